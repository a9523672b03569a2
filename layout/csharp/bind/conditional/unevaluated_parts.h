#pragma once

#include <memory>
#include <optional>
#include <span>

#include "layout/csharp/bind/conditional/source_changes.h"

namespace clrlayout::csharp {

/// Knows which types rest on a part of the project that is not evaluated.
class UnevaluatedParts {
 public:
  /// Both arguments outlive this object. No work is done before the first question.
  UnevaluatedParts(std::span<const std::shared_ptr<const SyntaxTree>> trees, const ProgramOptions& options)
      : trees_(trees), defined_(options.symbols), alternatives_(options.unevaluated) {}

  /// Throws ReadFailure if the real compilation may give the type other fields.
  void requireSettled(const TypeSymbol& symbol);

  bool bearOnConstant(std::string_view name) { return !alternatives_.empty() && changes().causeForConstant(name); }

 private:
  SourceChanges& changes();
  /// Gives the index of the alternative under which a symbol, as the program has it, may be otherwise.
  SourceChanges::Cause causeForSymbol(const std::string& symbol, bool isDefined) const;
  void trySymbols(const SyntaxTree& tree);

  std::span<const std::shared_ptr<const SyntaxTree>> trees_;
  const Symbols& defined_;
  std::span<const Alternative> alternatives_;
  std::optional<SourceChanges> changes_;
};

}  // namespace clrlayout::csharp
