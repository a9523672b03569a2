#pragma once

#include <string>
#include <string_view>

namespace clrlayout {

/// A type's name or a glob, as users write it for `--type`, `--waive`, `--map` and in the configuration. This is the
/// one place that decides whether such a text means a type.
///
/// A pattern may leave out the start of the name. For the type `Shop.Orders.Cart+Line`:
///
///     Line, Cart.Line, Cart+Line, Orders.Cart.Line   match, as any ending does
///     L*, Cart*, Shop*, Orders.*, *.Line             match, since `*` stands for any text, dots included
///     Ord*                                           does not: a glob without a dot never starts inside a namespace
///     global::Cart.Line                              does not: `global::` asks for the whole name
class TypePattern {
 public:
  explicit TypePattern(std::string_view text);

  bool isGlob() const { return isGlob_; }

  /// `name` is a full name, with `+` before a nested type, or a heading such as "Demo.Pair<int, long>".
  bool matches(std::string_view name) const;

  /// Tells whether the pattern spells out all of `name`.
  bool isWholeNameOf(std::string_view name) const;

 private:
  bool matchesEnding(std::string_view ending, bool startsInsideNamespace) const;

  /// The pattern with dots for `+`, and without spaces or `global::`.
  std::string text_;
  bool isGlob_;
  bool isGlobal_ = false;
};

}  // namespace clrlayout
