#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

struct FieldDecl;

/// Explains a property of a type, such as its not being blittable: a reason, and the field that it applies to.
struct Cause {
  /// cause.cpp has the words for each.
  enum class Reason : std::uint8_t {
    // Why a type is not blittable, or does not keep its declared order.
    AutoLayout,
    ReferenceType,
    NoFixedSize,
    ExplicitBase,
    NonBlittableClass,
    Reference,
    RefField,
    Bool,
    OneByteChar,
    Decimal,
    DateTime,
    Nullable,
    AutoStruct,
    FunctionPointer,
    NotSequentialThroughout,
    CharOnMono,
    InlineArrayOnMono,
    OtherSizeOnMono,

    // Why `Marshal.SizeOf` throws.
    GenericType,
    TooLarge,
    ContainsHolder,
    ContainedInBase,
    UnfitMarshalAs,
    ZeroSizeConst,
    FieldTypeFailsToLoad,
    ParameterOnlyType,
    ReferenceTypeParameter,
    UnsupportedFunctionPointer,
    Color,
    LargeNestedStruct,
    GenericClass,
    NonBlittableGenericStruct,
    StringBuilder,
    AutoClass,
    ComPointerOutsideWindows,
    VariantOutsideWindows,
    VariantBoolOutsideWindows,
    SafeArrayOutsideWindows,
    LargeElements,
    UnfitArraySubType,
    NonBlittableGenericElements,
    UnmarshalableElements,
    SafeArrayOnNativeAot,
    RectangularArrayOnNativeAot,
    HandleOnNativeAot,

    // Why the marshaled layout cannot be predicted.
    UnknownFieldType,
    UnloadableOrUnknownFieldType,
    InlinedTooDeeply,
    SharedNativeLayout,
    ReorderedBlittableClass,
    VoidPointerElements,
    UnsettledOnIl2Cpp,
    AutoStructElements,
    RefOnNativeAot,
    UnsettledOnNativeAot,
    MarshalAsAbortsMono,
    InterfaceOnMono,
    FieldsIgnoredByMono,
    InlineArrayLimitOnMono,
    ExtendedLayoutOnMono,

    // Why the default `Equals` cannot compare raw bytes.
    Padding,
    OverlappingFields,
    InlineArray,
    InlineArrayThrows,
    OverridesEquality,
    Il2CppComparesFields,
    MonoComparesFields,
    HoldsReference,
    FloatingPoint,
    WideStruct,
    StructComparedByFields,

    // Why a native call throws, or passes other bytes than native code expects.
    AutoLayoutInCall,
    IndirectWithoutMarshaler,
    AutoStructWithoutMarshaler,
    ReferenceWithoutMarshaler,
    NonBlittableGenericInCall,
    GenericInCall,
    VectorInCall,
    WideNumberByValue,
    ReturnedArray,
    UnfitMarshalAsInCall,
    UnfitMarshalAsOfParameter,
    ComPointerInCall,
    VariantBoolInCall,
    ClassWithoutMarshaler,
    SpanInCall,
    GenericDelegate,
    JaggedArray,
    RectangularArrayInCall,
    CriticalHandleInCall,
    ComOnNativeAot,
    PointerElements,
    HandleElements,
    HandleInCallback,
    ArgumentOnlyType,
    NeedsInOut,
    OtherMarshaledSize,
    OtherMarshaledOffset,
  };

  Reason reason = Reason::AutoLayout;
  /// Leads through nested structs to the field, outermost first. It is empty if the reason is about the whole type.
  std::vector<const FieldDecl*> path;
};

/// Gives words that follow a field's name ("is a reference"), or that stand alone ("it has padding").
std::string_view describe(Cause::Reason reason);

/// Gives the path and the reason, as in "Header.Name is a reference".
std::string toString(const Cause& cause);

/// Gives `inner`, which is about the type of `field`, as it is seen from the type that holds `field`.
Cause through(const FieldDecl& field, const Cause& inner);

}  // namespace clrlayout
