#include "layout/csharp/bind/conditional/field_digests.h"

#include "layout/csharp/bind/attributes.h"
#include "layout/csharp/lexing/characters.h"

namespace clrlayout::csharp {

FieldDigests::FieldDigests(const SyntaxTree& tree, Bases bases) : source_(tree.source), bases_(bases) {
  std::vector<std::string> namespaces;
  for (const ScopeDeclaration& scope : tree.scopes) {
    namespaces.push_back(scope.parent == kNoIndex ? "" : namespaces[scope.parent]);
    for (const std::string_view part : scope.name) namespaces.back().append(part).append(".");
    for (const UsingDirective& directive : scope.usings) meanings_.emplace(directive.alias, directive.target);
  }
  for (const TypeDeclaration& type : tree.types) {
    for (const Member& member : type.members) {
      if (member.has(modifier::kConst)) meanings_.emplace(member.name, member.body);
    }
  }
  for (const TypeDeclaration& type : tree.types) {
    names.push_back((type.enclosing == kNoIndex ? namespaces[type.scope] : names[type.enclosing] + '+') +
                    withArity(type.name, type.typeParameters.size()));
    if (type.kind == TypeKind::Interface || type.kind == TypeKind::Delegate) continue;
    Digest& digest = byType[names.back()];
    digest.isPartial = type.has(modifier::kPartial);
    digest.simpleName = type.name;
    describe(type, digest);
  }
}

void FieldDigests::describe(const TypeDeclaration& type, Digest& digest) const {
  if (!type.has(modifier::kPartial)) digest.text += nameOf(type.kind);
  appendAttributes(type.attributes, digest);
  append(type.parameters, digest);
  if (type.kind != TypeKind::Struct && !type.bases.empty() &&
      (bases_ == Bases::All || !looksLikeInterface(type.bases.front()))) {
    append(type.bases.front(), digest);
  }
  for (const Member& member : type.members) {
    if (!mayHoldInstanceField(member)) continue;
    appendAttributes(member.attributes, digest);
    append(member.type, digest);
    digest.text.append(member.name).append(";");
    append(member.parameters, digest);
  }
  describeHiddenFields(type, digest);
}

/// A body makes a field if it uses a parameter of the primary constructor, or `field` in an accessor.
void FieldDigests::describeHiddenFields(const TypeDeclaration& type, Digest& digest) const {
  std::set<std::string_view> parameters;
  for (Lexer lexer(source_, type.parameters); !type.isRecord && !lexer.token.isEnd(); lexer.advance()) {
    if (isAsciiWordCharacter(lexer.token.text.back())) parameters.insert(lexer.token.text);
  }
  std::set<std::string_view> used;
  for (const Member& member : type.members) {
    const bool mayUseField = member.kind == Member::Kind::Property && !mayHoldInstanceField(member) &&
                             source_.textOf(member.body).find("field") != std::string_view::npos;
    if (member.has(modifier::kStatic) || member.kind == Member::Kind::Field || (parameters.empty() && !mayUseField))
      continue;
    bool usesField = false;
    for (Lexer lexer(source_, member.body); !lexer.token.isEnd(); lexer.advance()) {
      usesField = usesField || (mayUseField && lexer.token.text == "field");
      if (parameters.contains(lexer.token.text)) used.insert(lexer.token.text);
    }
    if (usesField) append(member.type, digest);
  }
  for (const std::string_view name : used) digest.text.append(name).append(";");
}

bool FieldDigests::looksLikeInterface(Span type) const {
  std::string_view name = source_.textOf(type);
  name = name.substr(0, name.find('<'));
  name.remove_prefix(name.rfind('.') + 1);
  return name.size() > 1 && name[0] == 'I' && name[1] >= 'A' && name[1] <= 'Z';
}

void FieldDigests::appendAttributes(Span sections, Digest& digest) const {
  try {
    for (const AttributeSyntax& attribute : parseAttributes(source_, sections)) {
      const auto kind = attributeNamed(attribute.simpleName);
      if (kind && kind <= AttributeKind::MarshalAs) append(attribute.arguments, digest);
    }
  } catch (const ReadFailure&) {
    // Attributes that cannot be read differ from any that can.
    digest.text += '!';
  }
}

/// Appends the tokens of a span. After an alias or constant of this file it adds a hash of what that stands for, so
/// that a change there shows too.
void FieldDigests::append(Span span, Digest& digest) const {
  for (Lexer lexer(source_, span); !lexer.token.isEnd(); lexer.advance()) {
    digest.text.append(lexer.token.text).append(" ");
    digest.words.insert(lexer.token.text);
    digest.namesSomething = digest.namesSomething || lexer.token.isIdentifier();
    const auto meaning = meanings_.find(lexer.token.text);
    if (meaning != meanings_.end())
      digest.text += std::to_string(std::hash<std::string_view>{}(source_.textOf(meaning->second)));
  }
}

std::vector<std::string> changedTypes(const FieldDigests& before, const FieldDigests& after) {
  std::vector<std::string> changed;
  for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const auto& [name, digest] : one->byType) {
      const auto twin = other->byType.find(name);
      const bool differs =
          twin != other->byType.end() ? twin->second.text != digest.text : digest.isPartial && !digest.text.empty();
      if (differs) changed.push_back(name);
    }
  }
  return changed;
}

bool isFrameworkSymbol(std::string_view symbol) {
  if (!symbol.starts_with("NET")) return false;
  symbol.remove_prefix(3);
  return symbol.empty() || isDigit(symbol.front()) || symbol.starts_with("COREAPP") || symbol.starts_with("STANDARD") ||
         symbol == "FRAMEWORK";
}

}  // namespace clrlayout::csharp
