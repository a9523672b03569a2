#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/csharp/bind/conditional/field_digests.h"
#include "layout/csharp/names/declarations.h"

namespace clrlayout::csharp {

/// Tells which types of a program would have other fields if it were compiled from other text: with other symbols, or
/// with more or fewer files. Each change is given a number, its cause, which is what a question about a type gives.
///
/// A type changes with its own declaration, and with the constants and global aliases that it names. Those are followed
/// by name alone, so a type may be said to change when only a namesake does, but never the other way round.
class SourceChanges {
 public:
  using Cause = std::optional<std::size_t>;

  /// What is asked: whether a layout is known to differ, or whether anything at all may. Only the second counts a type
  /// that does not exist on one side, and a base that looks like an interface.
  enum class Question : std::uint8_t { DiffersInLayout, MayDiffer };

  /// The program's files outlive this object.
  SourceChanges(std::span<const std::shared_ptr<const SyntaxTree>> trees, Question question)
      : trees_(trees), question_(question) {}

  /// Takes in that one of the program's files could read as `other`.
  void replace(const SyntaxTree& own, const SyntaxTree& other, std::size_t cause);
  /// Takes in that one of its files could be left out, or that another could be added.
  void drop(const SyntaxTree& own, std::size_t cause);
  void add(const SyntaxTree& other, std::size_t cause);
  /// Takes in that anything in one of its files could differ.
  void distrust(const SyntaxTree& own, std::size_t cause);

  Cause causeFor(const TypeSymbol& symbol);
  Cause causeForConstant(std::string_view name) { return causeForWords({name}); }

 private:
  FieldDigests::Bases bases() const;
  const FieldDigests& digestsOf(const SyntaxTree& own);
  Cause causeForWords(std::vector<std::string_view> words);

  std::span<const std::shared_ptr<const SyntaxTree>> trees_;
  Question question_;
  std::unordered_map<const SyntaxTree*, FieldDigests> digests_;
  /// The types by their full names, and the constants, aliases and types by their simple names, that change.
  std::map<std::string, std::size_t, std::less<>> types_;
  std::map<std::string, std::size_t, std::less<>> names_;
  Cause ofEveryType_;
  /// The words that define each constant and alias of the program. They are gathered when first needed.
  std::optional<std::unordered_map<std::string_view, std::vector<std::string_view>>> definitions_;
};

}  // namespace clrlayout::csharp
