#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace clrlayout::native {

/// Turns a C# name into a C++ identifier. Keywords and common macros get an underscore, and punctuation becomes one:
/// `union` gives `union_`, and `Pair<int, byte>` gives `Pair_int_byte`.
std::string cppIdentifier(std::string_view name);

/// Makes text safe in a `//` comment.
std::string cppComment(std::string_view text);

/// Hands out the identifiers of one scope, each once.
class CppScope {
 public:
  std::string claim(std::string_view name);
  /// Gives `stem` followed by the next free number.
  std::string claimNumbered(std::string_view stem);

 private:
  std::unordered_set<std::string> taken_;
  std::size_t counter_ = 0;
};

}  // namespace clrlayout::native
