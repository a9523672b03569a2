#include "layout/model/signature.h"

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout {
namespace {

Signature signatureOfFunctionPointer(const TypeRef& pointer) {
  const auto parameterOf = [](const FunctionPointerPart& part) {
    return NativeParameter{.type = part.type,
                           .refKind = part.refKind,
                           .isIn = part.refKind == RefKind::In,
                           .isOut = part.refKind == RefKind::Out};
  };
  Signature signature{.result = {.type = pointer.parts.front().type, .refKind = pointer.parts.front().refKind},
                      .convention = pointer.convention};
  for (const FunctionPointerPart& part : std::span(pointer.parts).subspan(1)) {
    signature.parameters.push_back(parameterOf(part));
  }
  return signature;
}

/// The generator looks through `ref` and arrays for a marshaller of the elements.
bool hasMarshallerOfItsOwn(const TypeRef* type) {
  while (type->kind == TypeRef::Kind::ByRef || type->kind == TypeRef::Kind::Array) type = &type->element();
  return type->decl != nullptr && type->decl->definition().hasNativeMarshalling;
}

}  // namespace

std::optional<Signature> signatureOf(const TypeRef& callback) {
  if (!callback.parts.empty()) return signatureOfFunctionPointer(callback);
  if (callback.decl == nullptr || callback.decl->kind != TypeKind::Delegate) return std::nullopt;
  return callback.decl->module->delegateSignatureOf(callback);
}

Signature substitute(Signature signature, std::span<const TypeRef* const> arguments, TypeTable& types) {
  signature.result.type = types.substitute(signature.result.type, arguments);
  for (NativeParameter& parameter : signature.parameters) parameter.type = types.substitute(parameter.type, arguments);
  return signature;
}

Marshaling marshalingIn(const AssemblyInfo& assembly) {
  return assembly.disablesRuntimeMarshalling ? Marshaling::Disabled : Marshaling::Runtime;
}

void useGeneratedMarshaling(Signature& signature, std::optional<StringMarshalling> strings) {
  signature.marshaling = Marshaling::Generated;
  signature.stringMarshalling = strings;
  signature.charSet = strings == StringMarshalling::Utf16 ? CharSet::Unicode : CharSet::Ansi;
  const auto mark = [](NativeParameter& parameter) {
    parameter.hasCustomMarshaller = parameter.hasCustomMarshaller || hasMarshallerOfItsOwn(parameter.type);
  };
  mark(signature.result);
  for (NativeParameter& parameter : signature.parameters) mark(parameter);
}

}  // namespace clrlayout
