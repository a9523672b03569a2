#include "layout/csharp/names/type_builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/csharp/csharp.h"

namespace clrlayout::csharp {
namespace {

/// Builds a type that stands outside any C# file, as on the command line or in JSON.
class FreeTypeBuilder final : public TypeBuilder {
 public:
  FreeTypeBuilder(const SourceText& source, std::span<const std::string> parameters, const NameResolver& resolve,
                  Module& framework, TypeTable& types)
      : TypeBuilder(source, &framework, types), parameters_(parameters), resolve_(resolve), table_(types) {}

 private:
  const TypeRef* bindName(const TypeSyntax& name) override {
    std::vector<NamePart> parts;
    std::vector<const TypeRef*> arguments;
    for (const NameSegment& segment : name.segments) {
      parts.push_back({segment.name, segment.arguments.size()});
      appendAll(segment.arguments, arguments);
    }
    if (parts.size() == 1 && arguments.empty() && name.alias.empty()) {
      const auto found = std::find(parameters_.rbegin(), parameters_.rend(), parts.front().name);
      if (found != parameters_.rend())
        return table_.parameter(static_cast<int>(parameters_.rend() - found - 1), *found);
    }
    const TypeDecl* decl = resolve_(parts, !name.alias.empty());
    if (decl == nullptr) return nullptr;
    // A nested type that is named without its generic enclosing type shares that type's parameters.
    const std::size_t implied =
        decl->genericParameters.size() - std::min(decl->genericParameters.size(), arguments.size());
    if (implied > parameters_.size()) return nullptr;
    for (std::size_t i = implied; i-- > 0;) {
      arguments.insert(arguments.begin(), table_.parameter(static_cast<int>(i), parameters_[i]));
    }
    return table_.named(*decl, std::move(arguments));
  }

  /// With no constraints to go by, `T?` can only mean Nullable.
  bool isValueTypeParameter(const TypeRef& /*parameter*/) override { return true; }

  std::span<const std::string> parameters_;
  const NameResolver& resolve_;
  TypeTable& table_;
};

}  // namespace

const TypeRef* TypeBuilder::build(const TypeSyntax& syntax) {
  using enum TypeSyntax::Kind;
  switch (syntax.kind) {
    case Keyword: {
      const auto primitive = findPrimitiveByKeyword(syntax.keyword);
      return primitive ? types_.primitive(*primitive) : systemType("Decimal", {});
    }
    case Tuple: return tuple(syntax.elements);
    case FunctionPointer: return functionPointer(syntax);
    case Pointer: return types_.pointerTo(build(syntax.elements.front()));
    case Nullable: return nullable(build(syntax.elements.front()));
    case Array: return types_.arrayOf(build(syntax.elements.front()), syntax.rank);
    default: return named(syntax);
  }
}

void TypeBuilder::appendAll(std::span<const TypeSyntax> list, std::vector<const TypeRef*>& built) {
  for (const TypeSyntax& syntax : list) built.push_back(build(syntax));
}

const TypeRef* TypeBuilder::named(const TypeSyntax& name) {
  if (const TypeRef* type = bindName(name)) return type;
  // These are keywords only where nothing else has their name.
  const std::string text = spell(source_, name.span);
  if (text == "nint") return types_.primitive(Primitive::NInt);
  if (text == "nuint") return types_.primitive(Primitive::NUInt);
  return text == "dynamic" ? types_.primitive(Primitive::Object) : types_.unresolved(text);
}

const TypeRef* TypeBuilder::nullable(const TypeRef* type) {
  bool isValueType = false;
  switch (type->kind) {
    case TypeRef::Kind::Primitive: isValueType = !type->is(Primitive::Object) && !type->is(Primitive::String); break;
    case TypeRef::Kind::Named: isValueType = type->decl->isValueType(); break;
    case TypeRef::Kind::Parameter: isValueType = isValueTypeParameter(*type); break;
    default: break;
  }
  return isValueType ? systemType("Nullable", {type}) : type;
}

const TypeRef* TypeBuilder::functionPointer(const TypeSyntax& syntax) {
  std::vector<FunctionPointerPart> parts;
  parts.reserve(syntax.elements.size());
  for (const TypeSyntax& element : syntax.elements) {
    const TypeRef* type = build(element);
    parts.push_back({element.refKind == RefKind::None ? type : types_.byRefTo(type), element.refKind});
  }
  // C# writes the result last, and the model has it first.
  std::rotate(parts.begin(), parts.end() - 1, parts.end());
  return types_.functionPointer(spell(source_, syntax.span), syntax.convention, std::move(parts));
}

/// A ValueTuple holds seven items, and any more in a tuple of its own as the eighth.
const TypeRef* TypeBuilder::tuple(std::span<const TypeSyntax> items) {
  constexpr std::size_t kBeforeRest = 7;
  std::vector<const TypeRef*> arguments;
  appendAll(items.first(std::min(items.size(), kBeforeRest)), arguments);
  if (items.size() > kBeforeRest) arguments.push_back(tuple(items.subspan(kBeforeRest)));
  return systemType("ValueTuple", std::move(arguments));
}

const TypeRef* TypeBuilder::systemType(std::string_view name, std::vector<const TypeRef*> arguments) {
  const TypeDecl* decl =
      framework_ != nullptr ? framework_->findType("System", withArity(name, arguments.size())) : nullptr;
  return decl != nullptr ? types_.named(*decl, std::move(arguments))
                         : types_.unresolved(fmt::format("System.{}", name));
}

const TypeRef* parseTypeName(std::string_view text, std::span<const std::string> genericParameters,
                             const NameResolver& resolve, Module& framework, TypeTable& types) {
  const SourceFile file{.text = std::string(text)};
  const SourceText source(file);
  try {
    Lexer lexer(source, {0, source.size()});
    const bool isByRef = lexer.accept("ref");
    if (isByRef) lexer.accept("readonly");
    const TypeSyntax syntax = parseType(lexer, TypeDialect::Reflection);
    if (!lexer.token.isEnd()) lexer.failExpecting("the end of the type");
    const TypeRef* type = FreeTypeBuilder(source, genericParameters, resolve, framework, types).build(syntax);
    return isByRef ? types.byRefTo(type) : type;
  } catch (const ReadFailure& failure) {
    constexpr std::size_t kLongestQuote = 200;
    throw InputError(fmt::format("'{}' is not a C# type: {}", text.substr(0, kLongestQuote), failure.message));
  }
}

}  // namespace clrlayout::csharp
