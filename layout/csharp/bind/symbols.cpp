// The `#if` symbols: those that the SDK defines, and those that nobody defines although a layout depends on them. For
//
//     struct Packet { int id;
//     #if WITH_TIME
//       long time;
//     #endif
//     }
//
// the file is parsed again with WITH_TIME defined. The fields of Packet are summed up as text both times, and since the
// texts differ, Packet depends on the symbol. Nothing is bound for this, so it only ever leads to a warning.

#include "layout/csharp/bind/symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "layout/csharp/bind/attributes.h"
#include "layout/csharp/lexing/characters.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

/// Tells whether the SDK defines this symbol for some target framework, modelled or not.
bool isFrameworkSymbol(std::string_view symbol) {
  if (!symbol.starts_with("NET")) return false;
  symbol.remove_prefix(3);
  return symbol.empty() || isDigit(symbol.front()) || symbol.starts_with("COREAPP") || symbol.starts_with("STANDARD") ||
         symbol == "FRAMEWORK";
}

/// Sums up, as text, what a file says about the fields of each of its types.
class FieldDigests {
 public:
  struct Digest {
    std::string text;
    bool isPartial = false;
  };

  explicit FieldDigests(const SyntaxTree& tree) : source_(tree.source) {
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
    std::vector<std::string> names;
    for (const TypeDeclaration& type : tree.types) {
      names.push_back((type.enclosing == kNoIndex ? namespaces[type.scope] : names[type.enclosing] + '+') +
                      withArity(type.name, type.typeParameters.size()));
      if (type.kind == TypeKind::Interface || type.kind == TypeKind::Delegate) continue;
      Digest& digest = byType[names.back()];
      digest.isPartial = type.has(modifier::kPartial);
      describe(type, digest.text);
    }
  }

  std::map<std::string, Digest> byType;

 private:
  void describe(const TypeDeclaration& type, std::string& text) const {
    if (!type.has(modifier::kPartial)) text += nameOf(type.kind);
    appendAttributes(type.attributes, text);
    append(type.parameters, text);
    if (type.kind != TypeKind::Struct && !type.bases.empty() && !looksLikeInterface(type.bases.front())) {
      append(type.bases.front(), text);
    }
    for (const Member& member : type.members) {
      if (!mayHoldInstanceField(member)) continue;
      appendAttributes(member.attributes, text);
      append(member.type, text);
      text.append(member.name).append(";");
      append(member.parameters, text);
    }
  }

  /// Adding an interface under `#if` changes no layout, and the naming convention is all that can tell here.
  bool looksLikeInterface(Span type) const {
    std::string_view name = source_.textOf(type);
    name = name.substr(0, name.find('<'));
    name.remove_prefix(name.rfind('.') + 1);
    return name.size() > 1 && name[0] == 'I' && name[1] >= 'A' && name[1] <= 'Z';
  }

  void appendAttributes(Span sections, std::string& text) const {
    try {
      for (const AttributeSyntax& attribute : parseAttributes(source_, sections)) {
        const auto kind = attributeNamed(attribute.simpleName);
        if (kind && kind <= AttributeKind::MarshalAs) append(attribute.arguments, text);
      }
    } catch (const ReadFailure&) {
      // Attributes that cannot be read differ from any that can.
      text += '!';
    }
  }

  /// Appends the tokens of a span. After an alias or constant of this file it adds a hash of what that stands for, so
  /// that a change there shows too.
  void append(Span span, std::string& text) const {
    for (Lexer lexer(source_, span); !lexer.token.isEnd(); lexer.advance()) {
      text.append(lexer.token.text).append(" ");
      const auto meaning = meanings_.find(lexer.token.text);
      if (meaning != meanings_.end())
        text += std::to_string(std::hash<std::string_view>{}(source_.textOf(meaning->second)));
    }
  }

  const SourceText& source_;
  std::unordered_map<std::string_view, Span> meanings_;
};

/// Lists the types whose fields differ. A type that only one side has counts only if it is a part that brings fields.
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

void addDependencies(const SyntaxTree& tree, const Symbols& knownSymbols, SymbolDependencies& dependencies) {
  // Trying each symbol alone costs a reading of the file. Those past this many are only tried together.
  constexpr std::size_t kMostTriedAlone = 16;
  Symbols defined;
  Symbols undefined;
  for (const auto& [symbol, isDefined] : tree.testedSymbols) {
    if (isDefined) defined.insert(symbol);
    if (!isDefined && !knownSymbols.contains(symbol) && !isFrameworkSymbol(symbol)) undefined.insert(symbol);
  }
  if (undefined.empty()) return;

  const FieldDigests actual(tree);
  const auto changedBy = [&](Symbols added) {
    added.insert(defined.begin(), defined.end());
    return changedTypes(actual, FieldDigests(*parse(*tree.source.file, added)));
  };
  std::size_t tried = 0;
  for (const std::string& symbol : undefined) {
    if (++tried > kMostTriedAlone) break;
    for (const std::string& type : changedBy({symbol})) dependencies[type].insert(symbol);
  }
  if (undefined.size() == 1) return;
  for (const std::string& type : changedBy(undefined)) dependencies.try_emplace(type, undefined);
}

}  // namespace

SymbolDependencies findSymbolDependencies(std::span<const std::shared_ptr<const SyntaxTree>> trees,
                                          const Symbols& knownSymbols) {
  SymbolDependencies dependencies;
  for (const auto& tree : trees) addDependencies(*tree, knownSymbols, dependencies);
  return dependencies;
}

int defaultLanguageVersion(Runtime runtime) {
  // C# 10 came with .NET 6, and each has gone up by one since. .NET Framework stays at 7.3.
  return dotNetVersionOf(runtime) ? *dotNetVersionOf(runtime) + 4 : 7;
}

Symbols impliedSymbols(Runtime runtime) {
  // Mono runs what is built for .NET Framework.
  if (!dotNetVersionOf(runtime)) {
    Symbols symbols{"NETFRAMEWORK", "NET48"};
    for (const std::string_view version : split("20 30 35 40 45 451 452 46 461 462 47 471 472 48", " ")) {
      symbols.insert(fmt::format("NET{}_OR_GREATER", version));
    }
    return symbols;
  }
  const int major = *dotNetVersionOf(runtime);
  Symbols symbols{"NET", "NETCOREAPP", fmt::format("NET{}_0", major)};
  for (int version = 5; version <= major; ++version) symbols.insert(fmt::format("NET{}_0_OR_GREATER", version));
  for (const std::string_view version : split("1_0 1_1 2_0 2_1 2_2 3_0 3_1", " ")) {
    symbols.insert(fmt::format("NETCOREAPP{}_OR_GREATER", version));
  }
  return symbols;
}

}  // namespace clrlayout::csharp
