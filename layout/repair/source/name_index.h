#pragma once

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/csharp/edit/outline.h"
#include "layout/csharp/names/declarations.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::repair {

/// One place where an identifier is written.
struct Mention {
  const csharp::SourceText* source = nullptr;
  /// The declaration that it is in, and its index among the tokens of that.
  const csharp::OutlinePart* within = nullptr;
  std::size_t index = 0;
  /// The type around it, and the part of that type. Both are null outside types.
  const TypeDecl* type = nullptr;
  const csharp::Part* part = nullptr;

  /// Gives the token so many places on, or an End token beyond the declaration.
  const csharp::Token& token(std::ptrdiff_t distance = 0) const;
  SourceLocation location() const { return source->locate(token().span.begin); }
  /// Gives the member whose name this is, or null for any other mention.
  const csharp::Member* declaredMember() const;
};

/// Gives the value of an integer literal below 2^63, and nothing for any other token.
std::optional<std::int64_t> integerOf(const csharp::Token& token);

/// Finds the code that an edit may break: every identifier in the C# of the reported programs, on any of the platforms.
class NameIndex {
 public:
  /// The snapshot outlives it.
  explicit NameIndex(const Snapshot& snapshot);

  /// A file that `#if` makes different for some platforms gives its mentions once for each reading.
  std::span<const Mention> mentionsOf(std::string_view name) const;

  /// Lists the places where the name is a word in code that `#if` turns off on every platform.
  std::vector<SourceLocation> disabledMentionsOf(std::string_view name) const;

 private:
  void addModule(Module& module);
  void indexDisabledCode();

  std::deque<csharp::Outline> outlines_;
  std::vector<const csharp::SyntaxTree*> trees_;
  std::unordered_set<const csharp::SyntaxTree*> indexed_;
  std::unordered_map<std::string_view, std::vector<Mention>> mentions_;
  std::unordered_map<std::string_view, std::vector<SourceLocation>> disabled_;
};

}  // namespace clrlayout::repair
