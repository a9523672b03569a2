#include "layout/model/layouts/cause.h"

#include <optional>

#include "layout/model/type_decl.h"
#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"

namespace clrlayout {
namespace {

constexpr std::optional<std::string_view> wordsOfCause(Cause::Reason reason) {
  using enum Cause::Reason;
  switch (reason) {
    case AutoLayout: return "it has auto layout";
    case ReferenceType: return "it is a reference type";
    case NoFixedSize: return "it has no fixed size";
    case ExplicitBase: return "a base class has explicit layout";
    case NonBlittableClass: return "it is a class that is not blittable";
    case Reference: return "is a reference";
    case RefField: return "is a ref field";
    case Bool: return "is a bool";
    case OneByteChar: return "is a char that is marshaled as one byte";
    case Decimal: return "is a decimal, which is converted";
    case DateTime: return "is a DateTime, which is converted";
    case Nullable: return "is a Nullable, which holds a bool";
    case AutoStruct: return "is a struct with auto layout";
    case FunctionPointer: return "is a function pointer";
    case NotSequentialThroughout: return "is a struct that is not Sequential throughout";
    case CharOnMono: return "is a char, which Mono never counts as blittable";
    case InlineArrayOnMono: return "repeats in an inline array, of which this Mono marshals the first element only";
    case OtherSizeOnMono: return "its Pack or Size makes its managed and marshaled sizes differ";

    case GenericType: return "it is generic, which Marshal.SizeOf(Type) refuses";
    case TooLarge: return "it would take 2 GiB or more";
    case ContainsHolder: return "contains the type that holds it";
    case ContainedInBase: return "its base class contains it";
    case UnfitMarshalAs: return "has a MarshalAs that does not fit its type";
    case ZeroSizeConst: return "has a SizeConst of 0";
    case FieldTypeFailsToLoad: return "has a type that fails to load";
    case ParameterOnlyType: return "has a type that is marshaled only as a parameter";
    case ReferenceTypeParameter: return "is a type parameter that stands for a reference";
    case UnsupportedFunctionPointer: return "is a function pointer, which this runtime does not marshal";
    case Color: return "is a Color, which Windows marshals only in COM calls";
    case LargeNestedStruct: return "is a struct of more than 65,520 bytes, in a type that is not blittable";
    case GenericClass: return "is a generic class, interface or delegate";
    case NonBlittableGenericStruct: return "is a generic struct that is not blittable";
    case StringBuilder: return "is a StringBuilder";
    case AutoClass: return "is a class with auto layout";
    case ComPointerOutsideWindows: return "would be a COM interface pointer, which only Windows marshals";
    case VariantOutsideWindows: return "would be a VARIANT, which only Windows marshals";
    case VariantBoolOutsideWindows: return "is a VariantBool, which only Windows marshals";
    case SafeArrayOutsideWindows: return "is an array without MarshalAs(ByValArray), which only Windows marshals";
    case LargeElements: return "is an array whose elements are too large";
    case UnfitArraySubType: return "is an array whose ArraySubType does not fit its elements";
    case NonBlittableGenericElements: return "is an array of a generic struct that is not blittable";
    case UnmarshalableElements: return "is an array whose elements cannot be marshaled";
    case SafeArrayOnNativeAot: return "is an array without MarshalAs(ByValArray), which NativeAOT does not marshal";
    case RectangularArrayOnNativeAot: return "is an array of several dimensions, which NativeAOT does not marshal";
    case HandleOnNativeAot: return "is a handle, which NativeAOT does not marshal as a field";

    case UnknownFieldType: return "has a type that is not fully known";
    case UnloadableOrUnknownFieldType: return "has a type that does not load or is not fully known";
    case InlinedTooDeeply: return "the types that it inlines nest too deeply";
    case SharedNativeLayout:
      return "shares its native layout with another instantiation, and the first one marshaled decides it";
    case ReorderedBlittableClass: return "is a blittable class that was reordered, on which the runtime crashes";
    case VoidPointerElements: return "is an array of void*";
    case UnsettledOnIl2Cpp: return "has a form for which IL2CPP's marshaling is not known";
    case AutoStructElements: return "is an array of a struct with auto layout, which the runtime misreads";
    case RefOnNativeAot: return "is a ref or a ref struct, on which NativeAOT's compiler may crash";
    case UnsettledOnNativeAot: return "has a form for which NativeAOT's marshaling is not known";
    case MarshalAsAbortsMono: return "has a MarshalAs on which Mono ends the process";
    case InterfaceOnMono: return "is an interface, whose size depends on its COM attributes";
    case FieldsIgnoredByMono: return "Mono's marshaler does not measure it by its fields";
    case InlineArrayLimitOnMono:
      return "would make an inline array that is empty or over 1 MiB, after which Mono no longer loads the type";
    case ExtendedLayoutOnMono: return "it has [ExtendedLayout], for which Mono's Marshal.OffsetOf gives wrong offsets";

    case Padding: return "it has padding";
    case OverlappingFields: return "its fields overlap";
    case InlineArray: return "it is an inline array";
    case InlineArrayThrows: return "it is an inline array, for which it throws";
    case OverridesEquality: return "it overrides Equals or GetHashCode";
    case Il2CppComparesFields: return "IL2CPP always compares field by field";
    case MonoComparesFields: return "Mono always compares field by field";
    case HoldsReference: return "holds a reference";
    case FloatingPoint: return "is a floating-point number";
    case WideStruct: return "is a struct of more than one byte";
    case StructComparedByFields: return "is a struct that cannot be compared by its bytes";

    case AutoLayoutInCall: return "it has Auto layout";
    case IndirectWithoutMarshaler: return "DisableRuntimeMarshalling allows no ref, in, out or array";
    case AutoStructWithoutMarshaler: return "has Auto layout, which DisableRuntimeMarshalling does not allow";
    case ReferenceWithoutMarshaler: return "is or holds a reference, which DisableRuntimeMarshalling does not allow";
    case NonBlittableGenericInCall: return "it is generic and not a blittable struct";
    case GenericInCall: return "this runtime marshals no generic type";
    case VectorInCall: return "the runtime does not pass vectors";
    case WideNumberByValue:
      return "it is or holds a 128-bit integer or an IEEE decimal, which the runtime does not pass by value";
    case ReturnedArray: return "the marshaler cannot tell the length of an array that is returned";
    case UnfitMarshalAsInCall: return "its MarshalAs does not fit a struct";
    case UnfitMarshalAsOfParameter: return "its MarshalAs does not fit the type";
    case ComPointerInCall: return "it would be a COM interface pointer";
    case VariantBoolInCall: return "it would be a COM VARIANT_BOOL";
    case ClassWithoutMarshaler: return "it is a reference, which DisableRuntimeMarshalling does not allow";
    case SpanInCall: return "DllImport takes no span";
    case GenericDelegate: return "a generic delegate cannot become a function pointer";
    case JaggedArray: return "the marshaler takes no array of arrays";
    case RectangularArrayInCall: return "NativeAOT marshals no array of several dimensions";
    case CriticalHandleInCall: return "NativeAOT marshals no CriticalHandle";
    case ComOnNativeAot: return "it needs the built-in COM support, which NativeAOT lacks";
    case PointerElements:
      return "this runtime marshals an array of pointers only if they point to void or to a number of a fixed size";
    case HandleElements: return "the marshaler takes no array of SafeHandles or CriticalHandles";
    case HandleInCallback: return "a SafeHandle or CriticalHandle cannot cross in a call from native code";
    case ArgumentOnlyType: return "it can only be passed by value, from managed to native code";
    case NeedsInOut: return "it must be marked [In, Out]";
    case OtherMarshaledSize: return "has another size when marshaled";
    case OtherMarshaledOffset: return "has another offset when marshaled";
  }
  return std::nullopt;
}

}  // namespace

std::string_view describe(Cause::Reason reason) {
  return EnumTable<Cause::Reason, wordsOfCause>::rowOf(reason);
}

std::string toString(const Cause& cause) {
  std::string text;
  for (const FieldDecl* field : cause.path) {
    if (!text.empty()) text += '.';
    text += sourceNameOfField(field->name);
  }
  if (!text.empty()) text += ' ';
  return text += describe(cause.reason);
}

Cause through(const FieldDecl& field, const Cause& inner) {
  Cause cause{inner.reason, {}};
  cause.path.reserve(inner.path.size() + 1);
  cause.path.push_back(&field);
  cause.path.insert(cause.path.end(), inner.path.begin(), inner.path.end());
  return cause;
}

}  // namespace clrlayout
