#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace clrlayout::native::cs {

/// Makes a C# identifier of a C or C++ name, in which punctuation becomes an underscore: `Vec<int>` gives `Vec_int`.
std::string identifierFor(std::string_view name);

/// Puts `@` before a keyword.
std::string escapedMember(std::string_view identifier);
/// Does the same, and also before words such as `record`, which only a type may not be called.
std::string escapedType(std::string_view identifier);

/// Gives the start of a member's declaration, such as "public int count". It has `new` if it hides one of `object`.
std::string publicMember(std::string_view type, const std::string& name);

/// Spells the namespace that the user chose. Throws InputError if C# cannot have one of that name.
std::string escapedNamespace(std::string_view name);

/// Hands out the identifiers of one scope, each once.
class Scope {
 public:
  bool has(const std::string& identifier) const { return taken_.contains(identifier); }
  /// Takes an identifier, and tells whether it was free.
  bool take(const std::string& identifier) { return taken_.insert(identifier).second; }
  /// Takes an identifier, with as many underscores after it as make it free.
  std::string claim(std::string identifier);

 private:
  std::unordered_set<std::string> taken_;
};

}  // namespace clrlayout::native::cs
