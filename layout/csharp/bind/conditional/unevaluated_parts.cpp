#include "layout/csharp/bind/conditional/unevaluated_parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::csharp {

SourceChanges::Cause UnevaluatedParts::causeForSymbol(const std::string& symbol, bool isDefined) const {
  auto found =
      std::ranges::find_if(alternatives_, [&](const Alternative& each) { return each.symbols.contains(symbol); });
  if (found == alternatives_.end() && !isDefined && !isFrameworkSymbol(symbol)) {
    found = std::ranges::find(alternatives_, true, &Alternative::mayDefineAnySymbol);
  }
  if (found == alternatives_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - alternatives_.begin());
}

/// Reads a file under every combination of the doubtful symbols that it tests. Each reading may reach further tests, as
/// of B in `#if A` `#if B`, so the combinations are found on the way, those with the fewest changes first.
void UnevaluatedParts::trySymbols(const SyntaxTree& tree) {
  constexpr std::size_t kMostReadings = 256;
  struct Reading {
    Symbols changed;
    std::size_t cause;
  };
  std::deque<Reading> waiting;
  std::set<Symbols> seen{{}};
  const auto branchFrom = [&](const SyntaxTree& read, const Symbols& changed) {
    for (const auto& [symbol, isDefined] : read.testedSymbols) {
      const SourceChanges::Cause cause = causeForSymbol(symbol, defined_.contains(symbol));
      Symbols next = changed;
      if (cause && next.insert(symbol).second && seen.insert(next).second) waiting.push_back({std::move(next), *cause});
    }
  };
  branchFrom(tree, {});
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto& [changed, cause] = waiting.front();
    if (seen.size() > kMostReadings) {
      // There are too many to try, so any type of the file may differ.
      changes_->distrust(tree, cause);
      return;
    }
    Symbols symbols;
    std::ranges::set_symmetric_difference(defined_, changed, std::inserter(symbols, symbols.end()));
    const std::shared_ptr<const SyntaxTree> other = parse(*tree.source.file, symbols);
    changes_->replace(tree, *other, cause);
    branchFrom(*other, changed);
  }
}

SourceChanges& UnevaluatedParts::changes() {
  if (changes_) return *changes_;
  changes_.emplace(trees_, SourceChanges::Question::MayDiffer);
  std::unordered_map<std::string_view, std::size_t> causeByFile;
  for (std::size_t cause = 0; cause < alternatives_.size(); ++cause) {
    for (const std::string& path : alternatives_[cause].files) causeByFile.try_emplace(path, cause);
  }
  for (const auto& tree : trees_) {
    const auto doubt = causeByFile.find(tree->source.file->path);
    if (doubt != causeByFile.end()) changes_->drop(*tree, doubt->second);
    if (!tree->testedSymbols.empty()) trySymbols(*tree);
  }
  return *changes_;
}

void UnevaluatedParts::requireSettled(const TypeSymbol& symbol) {
  if (alternatives_.empty() || symbol.decl.kind == TypeKind::Interface || symbol.decl.isStatic) return;
  const auto decline = [&](const Alternative& alternative, std::string_view reason) {
    throw ReadFailure{.message = fmt::format("{} {}, which is not evaluated", reason, alternative.cause),
                      .location = symbol.decl.location,
                      .fix = alternative.remedy,
                      .remedy = Remedy::Build};
  };
  if (const SourceChanges::Cause cause = changes().causeFor(symbol)) decline(alternatives_[*cause], "it depends on");
  const auto adding = std::ranges::find(alternatives_, true, &Alternative::mayAddFiles);
  if (adding != alternatives_.end() && symbol.syntax().has(modifier::kPartial)) {
    decline(*adding, "it is partial, and a further part may come from");
  }
}

}  // namespace clrlayout::csharp
