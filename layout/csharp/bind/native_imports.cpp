#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/bind/compilation.h"
#include "layout/csharp/syntax/member_parser.h"

namespace clrlayout::csharp {
namespace {

/// The `extern` local functions of a body, at any depth.
std::vector<Member> localExterns(const SourceText& source, Span body) {
  std::vector<Member> found;
  if (source.textOf(body).find("extern") == std::string_view::npos) return found;
  bool startsStatement = true;
  for (Lexer lexer(source, body); !lexer.token.isEnd();) {
    if (!startsStatement || !lexer.token.is('[')) {
      startsStatement = lexer.take().isAnyOf({"{", "}", ";"});
      continue;
    }
    Member start;
    start.attributes = skipAttributes(lexer);
    start.modifiers = parseModifiers(lexer);
    if (start.has(modifier::kExtern)) parseMember(lexer, start, {}, found);
  }
  return found;
}

/// None where `written` is only an alias of one.
std::vector<Parameter> parametersOfFunctionPointer(const SourceText& source, Span written) {
  std::vector<Parameter> parameters;
  Lexer lexer(source, written);
  while (!lexer.token.isEnd() && !lexer.token.is('<')) lexer.advance();
  while (lexer.accept('<') || lexer.accept(',')) {
    Parameter& parameter = parameters.emplace_back(Parameter{.nameOffset = lexer.token.span.begin});
    for (; lexer.token.isAnyOf({"ref", "in", "out", "readonly"}); lexer.advance()) parameter.isByRef = true;
    parameter.type = skipType(lexer);
  }
  if (!parameters.empty()) parameters.pop_back();
  return parameters;
}

class ImportReader {
 public:
  ImportReader(Compilation& compilation, std::vector<Diagnostic>& diagnostics)
      : compilation_(compilation), attributes_(compilation.attributes), diagnostics_(diagnostics) {}

  std::vector<NativeImport> imports;

  void readMember(const Member& member, const Context& context) {
    try {
      if (member.kind == Member::Kind::Method && member.has(modifier::kExtern | modifier::kPartial)) {
        readMethod(member, context);
      }
      for (const Member& local : localExterns(context.source(), member.body)) readMethod(local, context);
    } catch (const ReadFailure& failure) {
      diagnostics_.push_back({.code = Code::SyntaxError,
                              .message = fmt::format("a P/Invoke cannot be read: {}", failure.message),
                              .location = failure.location,
                              .fix = {failure.fix}});
    }
  }

 private:
  void readMethod(const Member& method, const Context& context) {
    const std::vector<Attribute> attributes = attributes_.read(method.attributes, context);
    const auto import = std::ranges::find_if(attributes, [](const Attribute& attribute) {
      return attribute.kind == AttributeKind::DllImport || attribute.kind == AttributeKind::LibraryImport;
    });
    if (import == attributes.end()) return;

    NativeImport result{.name = std::string(method.name), .entryPoint = std::string(method.name)};
    result.library = attributes_.text(import->firstArgument(), context);
    if (const auto entryPoint = import->property("EntryPoint"))
      result.entryPoint = attributes_.text(*entryPoint, context);
    result.isLibraryImport = import->kind == AttributeKind::LibraryImport;
    result.charSet = charSetOf(*import);
    result.owner = context.type != nullptr ? &context.type->decl : nullptr;
    const auto systems = attributes_.supportedSystems(attributes);
    result.supportedSystems = systems ? *systems : supportedSystemsOf(compilation_, context.type);
    result.location = context.source().locate(method.nameOffset);

    const Parameter returned{
        .nameOffset = method.type.begin, .type = method.type, .isByRef = method.has(modifier::kRef)};
    result.result = readParameter(returned, attributes, "return", context);
    for (const Parameter& parameter : parseParameters(context.source(), method.parameters)) {
      result.parameters.push_back(readParameter(parameter, context));
      result.parameters.back().callback = readCallback(parameter.type, *result.parameters.back().type, context);
    }
    imports.push_back(std::move(result));
  }

  CharSet charSetOf(const Attribute& import) {
    if (import.kind == AttributeKind::DllImport) {
      const auto stated = import.property("CharSet");
      return stated ? attributes_.charSet(*stated, import.context) : attributes_.defaultCharSet();
    }
    constexpr std::int64_t kUtf16 = 2;
    const auto strings = import.property("StringMarshalling");
    return strings && compilation_.evaluator.evaluateInt(*strings, import.context) == kUtf16 ? CharSet::Unicode
                                                                                             : CharSet::Ansi;
  }

  NativeParameter readParameter(const Parameter& parameter, const std::vector<Attribute>& attributes,
                                std::string_view target, const Context& context) {
    NativeParameter result{.name = std::string(parameter.name)};
    result.type = compilation_.binder.bindType(parameter.type, context);
    result.hasCustomMarshaller = hasNativeMarshalling(*result.type);
    if (parameter.isByRef) result.type = compilation_.binder.types().byRefTo(result.type);
    result.location = context.source().locate(parameter.nameOffset);
    for (const Attribute& attribute : attributes) {
      if (attribute.target != target && (target == "return" || !attribute.target.empty())) continue;
      if (attribute.kind == AttributeKind::MarshalAs) result.marshalAs = attributes_.marshalAs(attribute);
      if (attribute.kind == AttributeKind::MarshalUsing) result.hasCustomMarshaller = true;
    }
    return result;
  }

  NativeParameter readParameter(const Parameter& parameter, const Context& context) {
    return readParameter(parameter, attributes_.read(parameter.attributes, context), "param", context);
  }

  std::vector<NativeParameter> readCallback(Span written, const TypeRef& type, Context context) {
    std::vector<Parameter> parameters;
    const TypeSymbol* symbol = type.decl != nullptr ? compilation_.declarations.symbolOf(*type.decl) : nullptr;
    if (symbol != nullptr && type.decl->kind == TypeKind::Delegate && !type.decl->isGeneric()) {
      context = {symbol->parts.front().scope, symbol};
      Lexer lexer(context.source(), {symbol->syntax().nameOffset, symbol->syntax().span.end});
      lexer.advance();
      parameters = parseParameters(context.source(), lexer.skipGroup('('));
    } else if (type.kind == TypeRef::Kind::FunctionPointer) {
      parameters = parametersOfFunctionPointer(context.source(), written);
    }
    std::vector<NativeParameter> callback;
    callback.reserve(parameters.size());
    for (const Parameter& parameter : parameters) callback.push_back(readParameter(parameter, context));
    return callback;
  }

  bool hasNativeMarshalling(const TypeRef& type) {
    const TypeDecl* decl = type.kind == TypeRef::Kind::Array ? type.element().decl : type.decl;
    const TypeSymbol* symbol = decl != nullptr ? compilation_.declarations.symbolOf(*decl) : nullptr;
    return symbol != nullptr && std::ranges::count(attributesOf(compilation_, *symbol),
                                                   AttributeKind::NativeMarshalling, &Attribute::kind) > 0;
  }

  Compilation& compilation_;
  AttributeReader& attributes_;
  std::vector<Diagnostic>& diagnostics_;
};

}  // namespace

NativeImports readNativeImports(Compilation& compilation) {
  std::vector<Diagnostic> diagnostics;
  ImportReader reader(compilation, diagnostics);
  for (const Scope* file : compilation.declarations.files) reader.readMember({.body = file->tree->statements}, {file});
  for (const TypeSymbol& symbol : compilation.declarations.types) {
    for (const Part& part : symbol.parts) {
      for (const Member& member : part.syntax->members) reader.readMember(member, {part.scope, &symbol});
    }
  }
  return {std::move(reader.imports), std::move(diagnostics)};
}

}  // namespace clrlayout::csharp
