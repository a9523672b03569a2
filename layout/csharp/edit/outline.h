#pragma once

#include <optional>
#include <span>
#include <vector>

#include "layout/csharp/lexing/lexer.h"
#include "layout/csharp/syntax/syntax.h"

namespace clrlayout::csharp {

/// One declaration of a file, with all its tokens, those of its body included.
struct OutlinePart {
  /// The type that this part begins, or that its members belong to. It is null outside types.
  const TypeDeclaration* type = nullptr;
  /// The member, or the several of `int a, b;`. This is empty for the head of a type.
  std::span<const Member> members;
  /// This is set for a using directive.
  const UsingDirective* directive = nullptr;
  std::span<const Token> tokens;
};

/// Cuts a file into its declarations, for questions about which names stand together.
///
///     using A = B;  struct S : I {  int x;  void F() { G($"{x}"); } }
///     '----------'  '------------'  '----'  '-----------------------'
///
/// A part runs up to the start of the next, so every token is in one, but for the names of namespaces. The
/// expressions inside an interpolated string follow the string's own token.
class Outline {
 public:
  /// `tree` outlives the outline.
  explicit Outline(const SyntaxTree& tree);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;
  ~Outline() = default;

  /// These are in source order, so a type comes before its members and its nested types.
  const std::vector<OutlinePart>& parts() const { return parts_; }

 private:
  std::vector<Token> tokens_;
  std::vector<OutlinePart> parts_;
};

/// Gives a copy of a file in which every branch of `#if` is on, and every token has the offset that it had. Gives
/// nothing for a file without `#if`. Branches that repeat the head of a declaration make the copy malformed.
std::optional<SourceFile> withEveryBranchOn(const SourceFile& file);

}  // namespace clrlayout::csharp
