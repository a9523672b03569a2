// Turns a signature into the native function that the marshaler really calls. Each type is read from the outside in.
// The marshaler converts what it reaches through `ref` and arrays, and nothing behind a pointer:
//
//     bool            a 4-byte BOOL
//     bool[]          1 pointer to BOOLs
//     bool*           1 pointer to 1-byte booleans
//     out string      2 pointers to characters, which are freed after the call
//
// With PreserveSig = false, `long f(int a)` becomes `HRESULT f(int a, long* result)`.
//
// Source: MarshalInfo::MarshalInfo in CoreCLR's mlinfo.cpp.

#include "layout/engine/calls/passed_value.h"

#include "layout/engine/calls/refusal.h"
#include "layout/engine/calls/unsettled_forms.h"
#include "layout/engine/field_types.h"
#include "layout/engine/marshaling/native_field.h"
#include "layout/support/lists.h"

namespace clrlayout::engine {
namespace {

/// Reads one type into a PassedValue.
class ValueReader {
 public:
  ValueReader(const Signature& signature, CallStyle style, Engine& engine)
      : signature_(signature), style_(style), engine_(engine), traits_(modelOf(engine.platform()).traits) {}

  PassedValue read(const TypeRef& declared, const std::optional<MarshalAs>& as) && {
    isConverted_ = style_.marshaling != Marshaling::Disabled;
    if (as && isConverted_) form_ = as->type;
    const TypeRef* type = &declared;
    for (; !isSafeArray(*type); type = &type->element()) {
      if (type->kind == TypeRef::Kind::Pointer) {
        addPointer(Holder::Pointer);
        isConverted_ = false;
        form_.reset();
      } else if (type->kind == TypeRef::Kind::ByRef) {
        addPointer(Holder::Reference);
      } else if (type->kind == TypeRef::Kind::Array || isSpan(*type)) {
        addPointer(Holder::Array);
        form_ = as ? as->arraySubType : std::nullopt;
      } else {
        break;
      }
    }
    value_.declared = type;
    value_.view = usesRuntime() ? LayoutView::Marshaled : LayoutView::Managed;
    readEnd(withoutEnum(*type));
    return value_;
  }

 private:
  using Kind = PassedValue::Kind;
  using Holder = PassedValue::Holder;
  using Obstacle = PassedValue::Obstacle;
  using enum UnmanagedType;

  bool usesRuntime() const { return isConverted_ && style_.marshaling == Marshaling::Runtime; }
  bool hasComDefaults() const { return usesRuntime() && style_.isComMethod; }
  bool isOnMonoOrIl2Cpp() const {
    const RuntimeFamily family = familyOf(engine_.platform());
    return usesRuntime() && (family == RuntimeFamily::Mono || family == RuntimeFamily::Il2Cpp);
  }
  bool isAnyForm(std::initializer_list<UnmanagedType> forms) const { return form_ && contains(forms, *form_); }

  bool isSafeArray(const TypeRef& type) const {
    return type.kind == TypeRef::Kind::Array && (form_ == SafeArray || (!form_ && hasComDefaults()));
  }

  void addPointer(Holder holder) {
    ++value_.indirections;
    value_.holder = holder;
  }

  void become(Kind kind, Bytes size, bool isSigned = false) {
    value_.kind = kind;
    value_.size = size;
    value_.isSigned = isSigned;
  }

  void becomeAddress(Kind kind) { become(kind, traits_.pointerSize); }

  void readEnd(const TypeRef& type) {
    if (type.kind == TypeRef::Kind::Unresolved || type.isOpen) {
      value_.obstacle = Obstacle::UnknownType;
    } else if (type.kind == TypeRef::Kind::FunctionPointer) {
      becomeAddress(Kind::Callback);
    } else if (type.kind == TypeRef::Kind::Array || isAnyForm({AsAny, HString})) {
      becomeAddress(Kind::Word);
    } else if (categoryOf(type) == FieldCategory::Reference) {
      readReference(type);
    } else if (type.kind == TypeRef::Kind::Primitive) {
      readPrimitive(type);
    } else if (form_ == Error && style_.marshaling == Marshaling::Generated) {
      // This is how generated code is told that a struct is an HRESULT.
      become(Kind::Integer, 4, true);
    } else {
      readStruct(type);
    }
  }

  void readPrimitive(const TypeRef& type) {
    const Bytes size = nativeCopyOf(type, traits_).size;
    switch (groupOf(type.primitive)) {
      case PrimitiveGroup::Bool: become(Kind::Boolean, booleanSize()); break;
      case PrimitiveGroup::Char: become(Kind::Character, characterSize()); break;
      case PrimitiveGroup::Float: return become(Kind::Float, size);
      case PrimitiveGroup::NativeInteger: return become(Kind::Word, size, type.is(Primitive::NInt));
      case PrimitiveGroup::Integer: {
        using enum Primitive;
        return become(Kind::Integer, size, contains(std::array{SByte, Short, Int, Long}, type.primitive));
      }
      default: return;
    }
    value_.isInitializedCopy = usesRuntime() && value_.holder == Holder::Reference;
    // They have conversions of their own for these arrays, which are not modelled.
    if (isOnMonoOrIl2Cpp() && value_.holder == Holder::Array) value_.obstacle = Obstacle::UnknownConversion;
  }

  Bytes booleanSize() const {
    if (isAnyForm({I1, U1})) return 1;
    if (form_ == VariantBool || (!form_ && hasComDefaults())) return 2;
    return form_ || usesRuntime() ? 4 : 1;
  }

  Bytes characterSize() const {
    if (isAnyForm({I1, U1})) return 1;
    return isAnyForm({I2, U2}) || !usesRuntime() || hasComDefaults() ? 2 : charSizeOf(signature_.charSet, traits_);
  }

  void readStruct(const TypeRef& type) {
    const auto isConvertedType = [&](std::string_view name) { return usesRuntime() && isFramework(type, name); };
    if (isConvertedType("System.DateTime")) return become(Kind::Float, 8);
    if (isConvertedType("System.Decimal") && form_ == Currency) return become(Kind::Integer, 8, true);
    if (usesRuntime() && becomesAddress(type)) return becomeAddress(Kind::Word);
    if (isConvertedType("System.Drawing.Color")) {
      value_.obstacle = Obstacle::UnknownConversion;
      return;
    }
    if (form_ == LPStruct && value_.holder != Holder::Array) addPointer(Holder::Reference);
    readFields(type);
  }

  static bool becomesAddress(const TypeRef& type) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"System.Runtime.InteropServices.HandleRef", "System.Runtime.InteropServices.ArrayWithOffset",
         "System.ArgIterator", "System.RuntimeTypeHandle", "System.RuntimeFieldHandle", "System.RuntimeMethodHandle"});
    return type.decl->assembly->isFramework && contains(kNames, type.decl->fullName);
  }

  void readFields(const TypeRef& type) {
    value_.type = &engine_.layoutOf(&type);
    if (value_.holder != Holder::Array && isPassedUnconverted(*value_.type)) value_.view = LayoutView::Managed;
    if (const Layout* layout = layoutIn(*value_.type, value_.view)) return become(Kind::Struct, layout->size);
    value_.obstacle = Obstacle::NoLayout;
  }

  void readReference(const TypeRef& type) {
    if (!isConverted_) {
      value_.obstacle = Obstacle::UnknownConversion;
    } else if (type.is(Primitive::String) || isFramework(type, "System.Text.StringBuilder")) {
      readText();
    } else if (isAnyForm({Interface, IUnknown, IDispatch, IInspectable})) {
      becomeAddress(Kind::Interface);
    } else if (form_ == SafeArray) {
      becomeAddress(Kind::Word);
    } else if (type.is(Primitive::Object)) {
      // A VARIANT has 8 bytes of type tag, and then a union whose largest member is two pointers.
      become(Kind::Variant, 8 + 2 * traits_.pointerSize);
    } else {
      readClass(type);
    }
  }

  void readText() {
    const bool isCustom = signature_.stringMarshalling.value_or(StringMarshalling::Custom) == StringMarshalling::Custom;
    if (!form_ && !usesRuntime() && isCustom) value_.obstacle = Obstacle::CustomMarshaller;
    if (form_ == VBByRefStr || (isOnMonoOrIl2Cpp() && isAnyForm({LPTStr, TBStr}))) {
      value_.obstacle = Obstacle::UnknownConversion;
    }
    addPointer(Holder::Text);
    if (form_) return become(Kind::Character, isAnyForm({LPStr, LPUTF8Str, AnsiBStr}) ? 1 : 2);
    become(Kind::Character, hasComDefaults() ? 2 : charSizeOf(signature_.charSet, traits_));
  }

  void readClass(const TypeRef& type) {
    switch (roleOf(type)) {
      case ClassRole::Unknown: value_.obstacle = Obstacle::UnknownType; return;
      case ClassRole::Interface: return becomeAddress(Kind::Interface);
      case ClassRole::SafeHandle:
      case ClassRole::CriticalHandle: return becomeAddress(Kind::Word);
      case ClassRole::Delegate:
        if (value_.holder == Holder::Array || (!form_ && hasComDefaults())) return becomeAddress(Kind::Interface);
        // `System.Delegate` itself has no signature.
        return becomeAddress(type.decl->kind == TypeKind::Delegate ? Kind::Callback : Kind::Word);
      case ClassRole::Ordinary: break;
    }
    if (usesRuntime() && (type.decl->definition().layout == LayoutKind::Auto || value_.holder == Holder::Array)) {
      becomeAddress(Kind::Interface);
    } else if (!usesRuntime() || (!form_ && hasComDefaults())) {
      value_.obstacle = Obstacle::UnknownConversion;
    } else {
      addPointer(Holder::Reference);
      readFields(type);
    }
  }

  const Signature& signature_;
  CallStyle style_;
  Engine& engine_;
  const RuntimeTraits& traits_;
  PassedValue value_;
  bool isConverted_ = true;
  /// What a MarshalAs says of the type that is being read.
  std::optional<UnmanagedType> form_;
};

/// The marshaler takes over the text, array or class that native code hands back, and frees it once it has a copy.
int freedDepthOf(const PassedValue& value, const NativeParameter& parameter, bool isResult) {
  const bool isByRef = parameter.type->kind == TypeRef::Kind::ByRef;
  const bool comesBack = isResult || parameter.isOut || (isByRef && !parameter.isIn);
  const bool isClass = value.kind == PassedValue::Kind::Struct && value.type->shape == Shape::Class;
  const bool isAllocated =
      isClass || value.holder == PassedValue::Holder::Text || value.holder == PassedValue::Holder::Array;
  // Native code cannot replace the first pointer of an argument.
  return comesBack && isAllocated && value.indirections > (isResult ? 0 : 1) ? value.indirections : 0;
}

PassedParameter passedParameterOf(const NativeParameter& parameter, const Signature& signature, CallStyle style,
                                  Engine& engine) {
  using Obstacle = PassedValue::Obstacle;
  const CallPosition position{style.marshaling, style.caller, &parameter == &signature.result};
  PassedValue value = ValueReader(signature, style, engine).read(*parameter.type, parameter.marshalAs);
  const bool asksForCustom = parameter.marshalAs && parameter.marshalAs->type == UnmanagedType::CustomMarshaler;
  const bool hasComDefault = style.isComMethod && !parameter.marshalAs && value.declared->kind == TypeRef::Kind::Array;
  if (parameter.hasCustomMarshaller || (asksForCustom && style.marshaling != Marshaling::Disabled)) {
    value.obstacle = Obstacle::CustomMarshaller;
  } else if (const std::optional<Refusal> refusal = refusalOf(parameter, position, engine); refusal && !hasComDefault) {
    value.obstacle = Obstacle::Refused;
    value.refusal = refusal->cause;
  } else if (!value.obstacle && isUnsettled(parameter, signature, position, engine)) {
    value.obstacle = Obstacle::UnknownConversion;
  }
  if (style.caller == Caller::Managed) value.freedDepth = freedDepthOf(value, parameter, position.isResult);
  if (value.indirections == 1 && value.holder == PassedValue::Holder::Reference && parameter.refKind == RefKind::Out) {
    value.holder = PassedValue::Holder::OutReference;
  }
  return {value, &parameter, callerOfCallback(parameter, position)};
}

PassedParameter behindOutPointer(PassedParameter result) {
  PassedValue& value = result.value;
  if (value.indirections++ == 0) value.holder = PassedValue::Holder::OutReference;
  if (value.freedDepth > 0) ++value.freedDepth;
  return result;
}

}  // namespace

PassedCall passedCallOf(const Signature& signature, CallStyle style, Engine& engine) {
  PassedCall call{passedParameterOf(signature.result, signature, style, engine)};
  if (style.isComMethod) {
    call.parameters.push_back(
        {{.kind = PassedValue::Kind::Word, .size = infoOf(engine.platform().target).pointerSize}});
  }
  for (const NativeParameter& parameter : signature.parameters) {
    call.parameters.push_back(passedParameterOf(parameter, signature, style, engine));
  }
  if (signature.preservesSig) return call;
  if (!signature.result.type->is(Primitive::Void)) call.parameters.push_back(behindOutPointer(call.result));
  call.result = {{.kind = PassedValue::Kind::Integer, .size = 4, .isSigned = true}};
  return call;
}

std::optional<PassedValue> wrappedValueOf(const PassedValue& value, Engine& engine) {
  if (value.kind != PassedValue::Kind::Struct) return std::nullopt;
  const Layout& layout = *layoutIn(*value.type, value.view);
  if (layout.fields.size() != 1 || layout.fields.front().size != layout.size) return std::nullopt;
  const FieldLayout& field = layout.fields.front();
  const bool isMarshaled = value.view == LayoutView::Marshaled;
  if (field.elementMarshaledAs) return std::nullopt;
  const Signature holder{.charSet = value.type->definition->charSet};
  PassedValue inner = ValueReader(holder, {isMarshaled ? Marshaling::Runtime : Marshaling::Disabled}, engine)
                          .read(*field.type, field.decl->marshalAs);
  // `Half` keeps its bits in an integer.
  if (isFramework(*value.type->type, "System.Half")) inner.kind = PassedValue::Kind::Float;
  // These two hold a native integer on Unix, and yet are never meant for an address.
  if (isFramework(*value.type->type, "System.Runtime.InteropServices.CLong") ||
      isFramework(*value.type->type, "System.Runtime.InteropServices.CULong")) {
    inner.kind = PassedValue::Kind::Integer;
  }
  if (field.category == FieldCategory::Reference && field.nativeForm == NativeForm::Struct) return std::nullopt;
  if (inner.obstacle) return std::nullopt;
  // What the field points to is for the comparison of the struct.
  if (inner.indirections > 0 || inner.kind == PassedValue::Kind::Callback) {
    inner = {.kind = PassedValue::Kind::Word, .size = field.size, .declared = field.type};
  }
  inner.indirections = value.indirections;
  inner.holder = value.holder;
  return inner.kind == PassedValue::Kind::Struct ? wrappedValueOf(inner, engine) : inner;
}

}  // namespace clrlayout::engine
