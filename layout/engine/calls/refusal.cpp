// Decides whether a marshaler accepts one parameter or result. CoreCLR does so in MarshalInfo::MarshalInfo
// (mlinfo.cpp) when it builds the stub for a first call. It takes off any `ref`, and then goes by the kind of type:
//
//     Plain[]           an array: its elements must have a native form, which they do
//     ref int[][]       an array of arrays, which is refused
//     Action<int>       a class, and a generic one, which is refused although it is a delegate
//     Plain[] f()       an array that would be fine as a parameter, but whose length nobody knows as a result
//
// The cases that comments name are rows of tests/unit/check/calls/recorded.txt, which holds what the real runtimes did
// with each type in each position. Mono refuses far less, and often passes the wrong bytes instead.

#include "layout/engine/calls/refusal.h"

#include <algorithm>
#include <array>

#include "layout/engine/field_types.h"
#include "layout/engine/marshaler_traits.h"
#include "layout/model/layouts/nested_walk.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

bool isOneOfFramework(const TypeRef& type, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return isFramework(type, name); });
}

bool isRuntimeHandle(const TypeRef& type) {
  return isOneOfFramework(type,
                          {"System.RuntimeTypeHandle", "System.RuntimeFieldHandle", "System.RuntimeMethodHandle"});
}

bool declaresAutoLayout(const TypeLayout& type) {
  return type.definition != nullptr && type.definition->layout == LayoutKind::Auto;
}

/// Native conventions treat these numbers specially, and the runtime does not yet. The decimals came with .NET 11.
bool holdsWideNumber(const TypeLayout& type) {
  return NestedWalk(LayoutView::Managed).any(type, [](const TypeLayout& inner) {
    return isOneOfFramework(*inner.type, {"System.Int128", "System.UInt128", "System.Numerics.Decimal32",
                                          "System.Numerics.Decimal64", "System.Numerics.Decimal128"});
  });
}

bool holdsAutoLayout(const TypeLayout& type) {
  return NestedWalk(LayoutView::Managed).any(type, declaresAutoLayout);
}

/// `void` counts as a number here, and an enum or IntPtr does not.
bool mayPointToNumber(const TypeRef& pointer) {
  if (pointer.kind != TypeRef::Kind::Pointer) return false;
  const TypeRef& pointee = pointer.element();
  return pointee.kind == TypeRef::Kind::Unresolved ||
         (pointee.kind == TypeRef::Kind::Primitive &&
          !isAnyOf(pointee.primitive, {PrimitiveGroup::NativeInteger, PrimitiveGroup::Reference}));
}

class ParameterJudge {
 public:
  ParameterJudge(const NativeParameter& parameter, CallPosition position, MarshalerTraits traits, Engine& engine)
      : parameter_(parameter),
        position_(position),
        traits_(traits),
        isByRef_(parameter.type->kind == TypeRef::Kind::ByRef),
        type_(isByRef_ ? parameter.type->element() : *parameter.type),
        crossing_(crossingOf(parameter, position.marshaling, engine)) {}

  std::optional<Refusal> judge() const {
    // What fails to load, or is not in the inputs, is reported for that.
    if (type_.isOpen || type_.is(Primitive::Void) || (crossing_.type != nullptr && !crossing_.type->managed)) return {};
    switch (position_.marshaling) {
      case Marshaling::Runtime: return withMarshaler();
      case Marshaling::Disabled: return withoutMarshaler();
      case Marshaling::Generated: return withGenerator();
    }
    return {};
  }

 private:
  using Reason = Cause::Reason;
  using Verdict = std::optional<Refusal>;
  using enum UnmanagedType;

  Refusal refuse(Reason reason) const { return {&type_, {reason, {}}}; }
  /// Blames the struct or class that would cross, if there is one.
  Refusal refuseCrossing(Reason reason, std::vector<const FieldDecl*> path = {}) const {
    return {crossing_.type != nullptr ? crossing_.type->type : &type_, {reason, std::move(path)}};
  }

  bool is(UnmanagedType form) const { return parameter_.marshalAs && parameter_.marshalAs->type == form; }

  /// Refuses a MarshalAs that is none of `forms`. Cases: `[MarshalAs(UnmanagedType.I4)] string` and its neighbours.
  Verdict requireForm(std::initializer_list<UnmanagedType> forms) const {
    if (!parameter_.marshalAs || !traits_.checksMarshalAs || contains(forms, parameter_.marshalAs->type)) return {};
    return refuse(Reason::UnfitMarshalAsOfParameter);
  }

  /// Refuses every position but that of a by-value argument in a call from managed code.
  Verdict requirePlainArgument() const {
    const bool isPlain = !isByRef_ && !position_.isResult && position_.caller == Caller::Managed;
    return isPlain || !traits_.restrictsHandles ? std::nullopt : Verdict(refuse(Reason::ArgumentOnlyType));
  }

  Verdict requireCom() const {
    if (traits_.hasCom || !traits_.refusesComFormsWithoutCom) return {};
    return refuseCrossing(Reason::ComPointerInCall);
  }

  /// The generator refuses most things while compiling, which leaves what it hands to the runtime unexamined.
  Verdict withGenerator() const {
    // It converts a delegate with Marshal.GetFunctionPointerForDelegate, which throws for a generic one.
    if (crossing_.callback != nullptr && !crossing_.callback->arguments.empty()) return ofGenericClass();
    const TypeLayout* type = crossing_.type;
    if (type == nullptr || crossing_.passing == Passing::ByPointer) return {};
    return declaresAutoLayout(*type) && !type->hasReferences ? Verdict(refuseCrossing(Reason::AutoLayoutInCall))
                                                             : std::nullopt;
  }

  /// GetDisabledMarshallerType (mlinfo.cpp) passes only values without references or Auto layout, and ignores
  /// MarshalAs. Cases: the rows that start with `disabled`.
  Verdict withoutMarshaler() const {
    if (isByRef_ || type_.kind == TypeRef::Kind::Array || isSpan(type_)) {
      return refuseCrossing(Reason::IndirectWithoutMarshaler);
    }
    if (categoryOf(type_) == FieldCategory::Reference) return refuse(Reason::ClassWithoutMarshaler);
    if (crossing_.type == nullptr || crossing_.passing != Passing::ByValue) return {};
    const TypeLayout& type = *crossing_.type;
    if (declaresAutoLayout(type)) return refuse(Reason::AutoLayoutInCall);
    for (const FieldLayout& field : type.managed->fields) {
      if (field.nested != nullptr && holdsAutoLayout(*field.nested)) {
        return refuseCrossing(Reason::AutoStructWithoutMarshaler, {field.decl});
      }
      if (field.category == FieldCategory::Reference || (field.nested != nullptr && field.nested->hasReferences)) {
        return refuseCrossing(Reason::ReferenceWithoutMarshaler, {field.decl});
      }
    }
    if (isFramework(type_, "System.Nullable`1")) return refuse(Reason::NonBlittableGenericInCall);
    return ofSpecialNumber(type);
  }

  Verdict withMarshaler() const {
    if (is(CustomMarshaler)) return {};
    const std::optional<FieldCategory> category = categoryOf(type_);
    if (category == FieldCategory::Scalar) return ofScalar();
    if (type_.kind == TypeRef::Kind::Array) return ofArray();
    if (type_.is(Primitive::String)) {
      return requireForm({LPStr, LPWStr, LPTStr, LPUTF8Str, BStr, AnsiBStr, TBStr, VBByRefStr, HString});
    }
    if (type_.kind == TypeRef::Kind::Unresolved || !category) return {};
    if (asksForCom(parameter_)) return requireCom();
    // An object is a VARIANT unless AsAny leaves the decision to each call. Cases: `object` and its AsAny row.
    if (type_.is(Primitive::Object)) return is(AsAny) ? requirePlainArgument() : requireCom();
    return category == FieldCategory::Struct ? ofStruct() : ofClass();
  }

  /// A number takes only a MarshalAs of its own width. Cases: `[MarshalAs(UnmanagedType.U4)] int`, and the same with
  /// U1.
  Verdict ofScalar() const {
    const TypeRef& scalar = withoutEnum(type_);
    if (scalar.kind == TypeRef::Kind::Pointer) return requireForm({});
    if (scalar.kind == TypeRef::Kind::FunctionPointer) return requireForm({FunctionPtr});
    if (scalar.kind != TypeRef::Kind::Primitive) return {};
    switch (scalar.primitive) {
      case Primitive::Bool:
        if (is(VariantBool) && requireCom()) return refuse(Reason::VariantBoolInCall);
        return requireForm({Bool, I1, U1, VariantBool});
      case Primitive::Char: return requireForm({I1, U1, I2, U2});
      case Primitive::SByte:
      case Primitive::Byte: return requireForm({I1, U1});
      case Primitive::Short:
      case Primitive::UShort: return requireForm({I2, U2});
      case Primitive::Int:
      case Primitive::UInt: return requireForm({I4, U4, Error});
      case Primitive::Long:
      case Primitive::ULong: return requireForm({I8, U8});
      case Primitive::Float: return requireForm({R4});
      case Primitive::Double: return requireForm({R8});
      default: return requireForm({SysInt, SysUInt});
    }
  }

  /// MarshalInfo::HandleArrayElemType and ArrayMarshalInfo::InitElementInfo judge the elements. The rank does not
  /// matter (case `int[,]`), since such an array is one block too.
  Verdict ofArray() const {
    const TypeRef& element = type_.element();
    if (asksForCom(parameter_) && !is(SafeArray)) return requireCom();
    if (element.kind == TypeRef::Kind::Array) return refuse(Reason::JaggedArray);
    if (is(SafeArray)) {
      const Verdict verdict = requireCom();
      return verdict ? verdict : ofElements(element);
    }
    if (Verdict unfit = requireForm({LPArray})) return unfit;
    if (Verdict elements = ofElements(element)) return elements;
    // ILNativeArrayMarshaler is not supported as a result, in either direction. Case: `int[]`.
    return position_.isResult ? Verdict(refuseCrossing(Reason::ReturnedArray)) : std::nullopt;
  }

  Verdict ofElements(const TypeRef& element) const {
    if (element.kind == TypeRef::Kind::Pointer || element.kind == TypeRef::Kind::FunctionPointer) {
      // Before .NET 11 the runtime asks what is pointed to, and knows only numbers. Cases: `byte*[]`, `Plain*[]`.
      const bool isPassed = traits_.passesAnyPointerArray || mayPointToNumber(element);
      return isPassed ? std::nullopt : Verdict(refuse(Reason::PointerElements));
    }
    if (element.is(Primitive::Object)) {
      const bool statesForm = parameter_.marshalAs && parameter_.marshalAs->arraySubType;
      return statesForm ? std::nullopt : requireCom();
    }
    if (element.kind != TypeRef::Kind::Named || element.decl->kind == TypeKind::Enum) return {};
    if (isStruct(element)) return crossing_.type != nullptr ? ofLaidOutStruct(*crossing_.type) : std::nullopt;
    // Any class in an array is a COM object, even one with a layout. Cases: `Sequential[]`, `Notify[]`, `Handle[]`.
    if (!element.arguments.empty()) return ofGenericClass();
    const ClassRole role = roleOf(element);
    if (role == ClassRole::SafeHandle || role == ClassRole::CriticalHandle) {
      return traits_.restrictsHandles ? Verdict(refuse(Reason::HandleElements)) : std::nullopt;
    }
    return isMeantAsStruct() ? refuseCrossing(Reason::AutoLayoutInCall) : requireCom();
  }

  Verdict ofStruct() const {
    if (isSpan(type_)) {
      return traits_.generics == GenericsInCalls::All ? std::nullopt : Verdict(refuse(Reason::SpanInCall));
    }
    // ArgIterator is also for parameters only, but it stands for a va_list, which may come from either side.
    if (isRuntimeHandle(type_) || isOneOfFramework(type_, {"System.Runtime.InteropServices.HandleRef",
                                                           "System.Runtime.InteropServices.ArrayWithOffset"})) {
      return ofArgumentOnlyStruct();
    }
    if (isFramework(type_, "System.Decimal")) {
      // ILCurrencyMarshaler is not supported as a result.
      return position_.isResult ? requireForm({Struct, LPStruct}) : requireForm({Struct, LPStruct, Currency});
    }
    if (isFramework(type_, "System.Guid")) return requireForm({Struct, LPStruct});
    if (crossing_.type != nullptr) {
      if (Verdict verdict = ofLaidOutStruct(*crossing_.type)) return verdict;
    }
    return requireForm({Struct}) ? Verdict(refuse(Reason::UnfitMarshalAsInCall)) : std::nullopt;
  }

  /// The marshalers of these types only turn a managed argument into a native one (their ArgumentOverride in
  /// ilmarshalers.cpp). Cases: `HandleRef`, `ArrayWithOffset`, `RuntimeTypeHandle`.
  Verdict ofArgumentOnlyStruct() const {
    // The result of a callback also goes from managed to native code, and the runtime's handles can be that.
    const bool isCallbackResult = position_.caller == Caller::Native && position_.isResult;
    if (isRuntimeHandle(type_) && isCallbackResult) return {};
    if (Verdict verdict = requirePlainArgument()) return verdict;
    const bool needsInOut =
        traits_.restrictsHandles && isFramework(type_, "System.Runtime.InteropServices.ArrayWithOffset");
    return needsInOut && !(parameter_.isIn && parameter_.isOut) ? Verdict(refuse(Reason::NeedsInOut)) : std::nullopt;
  }

  /// Cases: `Box<int>` is passed, and `Box<bool>`, `int?` and `Auto` are not.
  Verdict ofLaidOutStruct(const TypeLayout& type) const {
    if (!type.type->arguments.empty() && traits_.generics != GenericsInCalls::All) {
      if (type.notBlittable) return refuseCrossing(Reason::NonBlittableGenericInCall);
      if (traits_.generics == GenericsInCalls::None) return refuseCrossing(Reason::GenericInCall);
    }
    if (Verdict verdict = ofSpecialNumber(type)) return verdict;
    return declaresAutoLayout(type) ? refuseCrossing(Reason::AutoLayoutInCall) : refusalOfFields(type);
  }

  /// IsValidForGenericMarshalling keeps out vectors, and MethodTable::IsInt128OrHasInt128Fields the wide numbers.
  /// Cases: `Vector128<int>`, `Int128`, `WithInt128`, and their arrays, which are passed.
  Verdict ofSpecialNumber(const TypeLayout& type) const {
    if (traits_.refusesHardwareVectors && isHardwareVector(*type.type) && crossing_.passing != Passing::InArray) {
      return refuseCrossing(Reason::VectorInCall);
    }
    if (traits_.refusesWideNumbersByValue && crossing_.passing == Passing::ByValue && holdsWideNumber(type)) {
      return refuseCrossing(Reason::WideNumberByValue);
    }
    return {};
  }

  Verdict ofClass() const {
    if (!type_.arguments.empty() && traits_.generics != GenericsInCalls::All) return ofGenericClass();
    if (isFramework(type_, "System.Text.StringBuilder")) return requireForm({LPStr, LPWStr, LPTStr, LPUTF8Str});
    switch (roleOf(type_)) {
      case ClassRole::Unknown: return {};
      case ClassRole::Interface: return requireCom();
      case ClassRole::Delegate: return requireForm({FunctionPtr});
      case ClassRole::SafeHandle:
      case ClassRole::CriticalHandle: return ofHandle();
      case ClassRole::Ordinary: break;
    }
    if (isMeantAsStruct()) return refuseCrossing(Reason::AutoLayoutInCall);
    if (crossing_.type == nullptr) return {};
    if (declaresAutoLayout(*crossing_.type)) return requireCom();
    const Verdict unfit = requireForm({LPStruct});
    return unfit ? unfit : refusalOfFields(*crossing_.type);
  }

  /// A delegate that is nested in a generic type is generic too. Cases: `Action<int>`, `Outer<int>.Inner`.
  Verdict ofGenericClass() const {
    if (traits_.generics == GenericsInCalls::All) return {};
    return crossing_.callback != nullptr ? refuse(Reason::GenericDelegate)
                                         : refuseCrossing(Reason::NonBlittableGenericInCall);
  }

  /// ILSafeHandleMarshaler and ILCriticalHandleMarshaler work only when managed code calls. Cases: `Handle`,
  /// `Critical`.
  Verdict ofHandle() const {
    if (traits_.restrictsHandles && position_.caller == Caller::Native) return refuse(Reason::HandleInCallback);
    return requireForm({});
  }

  /// A class of the user's with fields and no layout was meant as a C struct. Windows does not refuse it, but passes a
  /// COM object in its place.
  bool isMeantAsStruct() const {
    const TypeLayout* type = crossing_.type;
    return type != nullptr && declaresAutoLayout(*type) && !type->type->decl->assembly->isFramework &&
           !type->managed->fields.empty();
  }

  const NativeParameter& parameter_;
  CallPosition position_;
  MarshalerTraits traits_;
  bool isByRef_;
  /// The parameter's type, without its `ref`.
  const TypeRef& type_;
  Crossing crossing_;
};

}  // namespace

std::optional<Refusal> refusalOf(const NativeParameter& parameter, CallPosition position, Engine& engine) {
  return ParameterJudge(parameter, position, marshalerTraitsOf(engine.platform()), engine).judge();
}

bool isRefusedByCoreClr(const NativeParameter& parameter, CallPosition position, Engine& engine) {
  return ParameterJudge(parameter, position, {}, engine).judge().has_value();
}

std::optional<Refusal> refusalOfFields(const TypeLayout& type) {
  // The private fields of the framework's types are nothing that a user can change.
  if (!type.notMarshalable || type.notMarshalable->path.empty() || type.type->decl->assembly->isFramework) return {};
  return Refusal{type.type, *type.notMarshalable};
}

}  // namespace clrlayout::engine
