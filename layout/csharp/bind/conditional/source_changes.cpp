#include "layout/csharp/bind/conditional/source_changes.h"

#include <algorithm>
#include <set>

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::csharp {
namespace {

using Words = std::vector<std::string_view>;
using Definitions = std::unordered_map<std::string_view, Words>;

void appendWords(const SourceText& source, Span span, Words& words) {
  for (Lexer lexer(source, span); !lexer.token.isEnd(); lexer.advance()) words.push_back(lexer.token.text);
}

/// Adds the words that define each constant and alias of a file. A member of an enum that has no value of its own
/// is defined by the one before it.
void addDefinitions(const SyntaxTree& tree, bool withLocalAliases, Definitions& definitions) {
  for (const ScopeDeclaration& scope : tree.scopes) {
    for (const UsingDirective& directive : scope.usings) {
      if (directive.alias.empty() || (!directive.isGlobal && !withLocalAliases)) continue;
      appendWords(tree.source, directive.target, definitions[directive.alias]);
    }
  }
  for (const TypeDeclaration& type : tree.types) {
    for (const Member& member : type.members) {
      if (!member.has(modifier::kConst)) continue;
      Words& words = definitions[member.name];
      appendWords(tree.source, member.body, words);
      if (type.kind != TypeKind::Enum || !member.body.empty() || &member == type.members.data()) continue;
      words.push_back((&member - 1)->name);
    }
  }
}

/// Lists the namespaces and types that a file imports, for itself or for all files.
std::set<Words> importsOf(const SyntaxTree& tree, bool isGlobal) {
  std::set<Words> imports;
  for (const ScopeDeclaration& scope : tree.scopes) {
    for (const UsingDirective& directive : scope.usings) {
      if (!directive.alias.empty() || directive.isGlobal != isGlobal) continue;
      Words words;
      appendWords(tree.source, directive.target, words);
      imports.insert(std::move(words));
    }
  }
  return imports;
}

/// A further import can only make a name ambiguous, but one that takes another's place can change what it means.
bool swapsImports(const SyntaxTree& a, const SyntaxTree& b, bool isGlobal) {
  const std::set<Words> some = importsOf(a, isGlobal);
  const std::set<Words> others = importsOf(b, isGlobal);
  return !std::ranges::includes(some, others) && !std::ranges::includes(others, some);
}

/// Lists the attributes of the assembly and the module that bear on every marshaled layout.
std::set<Words> marshalingAttributesOf(const SyntaxTree& tree) {
  std::set<Words> attributes;
  for (const Span section : tree.globalAttributes) {
    Words words;
    appendWords(tree.source, section, words);
    const auto bearsOnLayouts = [](std::string_view word) {
      return word.starts_with("DisableRuntimeMarshalling") || word.starts_with("DefaultCharSet");
    };
    if (std::ranges::any_of(words, bearsOnLayouts)) attributes.insert(std::move(words));
  }
  return attributes;
}

std::shared_ptr<const SyntaxTree> emptyTree() {
  static const SourceFile kEmptyFile;
  return parse(kEmptyFile, {});
}

}  // namespace

FieldDigests::Bases SourceChanges::bases() const {
  return question_ == Question::MayDiffer ? FieldDigests::Bases::All : FieldDigests::Bases::ExceptLikelyInterfaces;
}

const FieldDigests& SourceChanges::digestsOf(const SyntaxTree& own) {
  return digests_.try_emplace(&own, own, bases()).first->second;
}

void SourceChanges::replace(const SyntaxTree& own, const SyntaxTree& other, std::size_t cause) {
  const FieldDigests& before = digestsOf(own);
  const FieldDigests after(other, bases());
  for (const std::string& type : changedTypes(before, after)) types_.try_emplace(type, cause);
  for (const auto& [type, digest] : after.byType) {
    if (before.byType.contains(type) || digest.isPartial) continue;
    // It would take the place of a type of that name in another file, or hide one from elsewhere.
    types_.try_emplace(type, cause);
    if (question_ == Question::MayDiffer) names_.try_emplace(std::string(digest.simpleName), cause);
  }
  const bool swapsOwnImports = swapsImports(own, other, false);
  for (const auto& [type, digest] : before.byType) {
    const bool vanishes = question_ == Question::MayDiffer && !after.byType.contains(type) && !digest.isPartial;
    if (vanishes || (swapsOwnImports && digest.namesSomething)) types_.try_emplace(type, cause);
  }

  Definitions some;
  Definitions others;
  addDefinitions(own, false, some);
  addDefinitions(other, false, others);
  for (const auto& [one, twin] : {std::pair(&some, &others), std::pair(&others, &some)}) {
    for (const auto& [name, words] : *one) {
      if (const auto found = twin->find(name); found == twin->end() || found->second != words) {
        names_.try_emplace(std::string(name), cause);
      }
    }
  }
  if (!ofEveryType_ &&
      (swapsImports(own, other, true) || marshalingAttributesOf(own) != marshalingAttributesOf(other))) {
    ofEveryType_ = cause;
  }
}

void SourceChanges::drop(const SyntaxTree& own, std::size_t cause) {
  replace(own, *emptyTree(), cause);
}

void SourceChanges::add(const SyntaxTree& other, std::size_t cause) {
  const std::shared_ptr<const SyntaxTree> empty = emptyTree();
  replace(*empty, other, cause);
  digests_.erase(empty.get());
}

void SourceChanges::distrust(const SyntaxTree& own, std::size_t cause) {
  drop(own, cause);
  for (const std::string& type : digestsOf(own).names) types_.try_emplace(type, cause);
}

SourceChanges::Cause SourceChanges::causeFor(const TypeSymbol& symbol) {
  if (ofEveryType_ || (types_.empty() && names_.empty())) return ofEveryType_;
  Words words;
  for (const Part& part : symbol.parts) {
    const SyntaxTree& tree = *part.scope->tree;
    const FieldDigests& digests = digestsOf(tree);
    const std::string& name = digests.names[static_cast<std::size_t>(part.syntax - tree.types.data())];
    if (const auto changed = types_.find(name); changed != types_.end()) return changed->second;
    if (const auto digest = digests.byType.find(name); digest != digests.byType.end()) {
      words.insert(words.end(), digest->second.words.begin(), digest->second.words.end());
    }
  }
  return causeForWords(std::move(words));
}

SourceChanges::Cause SourceChanges::causeForWords(std::vector<std::string_view> words) {
  if (names_.empty()) return std::nullopt;
  if (!definitions_) {
    definitions_.emplace();
    for (const auto& tree : trees_) addDefinitions(*tree, true, *definitions_);
  }
  for (std::set<std::string_view> seen; !words.empty();) {
    const std::string_view word = words.back();
    words.pop_back();
    if (!seen.insert(word).second) continue;
    if (const auto changed = names_.find(word); changed != names_.end()) return changed->second;
    if (const auto definition = definitions_->find(word); definition != definitions_->end()) {
      words.insert(words.end(), definition->second.begin(), definition->second.end());
    }
  }
  return std::nullopt;
}

}  // namespace clrlayout::csharp
