#include "layout/csharp/bind/signatures.h"

#include <fmt/core.h>

#include "layout/csharp/syntax/locations.h"
#include "layout/support/invariant.h"

namespace clrlayout::csharp {

Signature SignatureReader::read(const Member& method, const std::vector<Attribute>& attributes) {
  Parameter returned{.type = method.type};
  if (method.has(modifier::kRef)) returned.refKind = method.isRefReadOnly ? RefKind::In : RefKind::Ref;
  Signature signature{.result = readParameter(returned, attributes, "return"),
                      .marshaling = marshalingIn(compilation_.options.assembly)};
  const std::vector<Parameter> parameters = parseParameters(context_.source(), method.parameters, &signature.isVarArg);
  signature.parameters.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    signature.parameters.push_back(
        readParameter(parameter, compilation_.attributes.read(parameter.attributes, context_), "param"));
  }
  return signature;
}

NativeParameter SignatureReader::readParameter(const Parameter& parameter, const std::vector<Attribute>& attributes,
                                               std::string_view target) {
  const bool isResult = target == "return";
  const SourceText& source = context_.source();
  NativeParameter read{.name = std::string(parameter.name),
                       .type = compilation_.binder.bindType(parameter.type, context_),
                       .refKind = parameter.refKind,
                       .isIn = !isResult && parameter.refKind == RefKind::In,
                       .isOut = parameter.refKind == RefKind::Out,
                       .location = isResult ? locateSpan(source, parameter.type) : locateName(source, parameter)};
  if (parameter.refKind != RefKind::None) read.type = compilation_.binder.types().byRefTo(read.type);
  for (const Attribute& attribute : attributes) {
    // An attribute without a target is for what it stands on, and nothing stands on a result.
    if (attribute.target != target && (isResult || !attribute.target.empty())) continue;
    if (attribute.kind == AttributeKind::MarshalAs) read.marshalAs = compilation_.attributes.marshalAs(attribute);
    if (attribute.kind == AttributeKind::MarshalUsing) read.hasCustomMarshaller = isGenerated_;
    if (attribute.kind == AttributeKind::In) read.isIn = true;
    if (attribute.kind == AttributeKind::Out) read.isOut = true;
  }
  return read;
}

void SignatureReader::readOptions(Signature& signature, const std::function<void()>& read) {
  try {
    read();
  } catch (const ReadFailure&) {
    signature.hasUnknownOptions = true;
  }
}

CallingConvention::Kind SignatureReader::conventionIn(Span expression) {
  // The compiler takes a number that the enum does not name for Winapi.
  return conventionNumbered(compilation_.evaluator.evaluateInt(expression, context_))
      .value_or(CallingConvention::Kind::PlatformDefault);
}

std::optional<CallingConvention> SignatureReader::unmanagedCallConvIn(const std::vector<Attribute>& attributes) {
  const Attribute* attribute = findAttribute(attributes, AttributeKind::UnmanagedCallConv);
  const std::optional<Span> list = attribute != nullptr ? attribute->property("CallConvs") : std::nullopt;
  if (!list) return std::nullopt;
  // However the array is written, its elements can only be `typeof(...)`.
  CallingConvention convention;
  for (Lexer lexer(context_.source(), *list); !lexer.token.isEnd();) {
    if (!lexer.take().is("typeof")) continue;
    const TypeRef& type = *compilation_.binder.bindType(lexer.skipGroup('('), context_);
    // The runtime that is asked about may be older than the type.
    const std::string_view name = type.decl != nullptr ? type.decl->name : type.name;
    convention.addModifierType(name.substr(name.rfind('.') + 1));
  }
  return convention;
}

std::optional<StringMarshalling> SignatureReader::stringMarshallingOf(const Attribute& attribute) {
  const std::optional<Span> stated = attribute.property("StringMarshalling");
  if (!stated) return std::nullopt;
  const std::int64_t value = compilation_.evaluator.evaluateInt(*stated, attribute.context);
  if (value >= 0 && value <= static_cast<int>(StringMarshalling::Utf16)) return static_cast<StringMarshalling>(value);
  throw ReadFailure{fmt::format("{} is not a StringMarshalling", value), attribute.location};
}

Signature readDelegateSignature(Compilation& compilation, const TypeSymbol& symbol) {
  const Context context{symbol.parts.front().scope, &symbol};
  invariant(symbol.decl.kind == TypeKind::Delegate, "only a delegate has an Invoke method");
  const Member& invoke = symbol.syntax().members.front();
  const std::vector<Attribute> attributes = compilation.attributes.read(invoke.attributes, context);
  SignatureReader reader(compilation, context, false);
  Signature signature = reader.read(invoke, attributes);
  const Attribute* native = findAttribute(attributes, AttributeKind::UnmanagedFunctionPointer);
  if (native == nullptr) return signature;
  SignatureReader::readOptions(signature, [&] {
    signature.convention.kind = reader.conventionIn(native->firstArgument());
    signature.setsLastError = compilation.attributes.flag(*native, "SetLastError", false);
    if (const auto stated = native->property("CharSet")) {
      signature.charSet = compilation.attributes.charSet(*stated, context);
    }
  });
  return signature;
}

}  // namespace clrlayout::csharp
