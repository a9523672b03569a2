#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace clrlayout::native {

/// A C# name as a C++ identifier: keywords and common macros get an underscore, and other characters become one.
std::string cppIdentifier(std::string_view name);

/// Text that is safe in a `//` comment.
std::string cppComment(std::string_view text);

/// Hands out the identifiers of one scope, each once.
class CppScope {
 public:
  std::string claim(std::string_view name);
  /// `stem` and the next free number.
  std::string claimNumbered(std::string_view stem);

 private:
  std::unordered_set<std::string> taken_;
  std::size_t counter_ = 0;
};

}  // namespace clrlayout::native
