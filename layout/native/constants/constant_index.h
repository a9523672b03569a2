#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

/// Finds the constants and enums of a unit by name. A plain name is in lower case and has no underscores.
class ConstantIndex {
 public:
  explicit ConstantIndex(const Unit& unit);

  /// A constant whose name has some ending, which starts at `start`.
  struct Ending {
    const CConstant* constant = nullptr;
    std::size_t start = 0;
  };

  /// These three leave out the names that C++ keeps inside a class or an `enum class`.
  std::span<const CConstant* const> withPlainName(const std::string& plain) const;
  /// Gives null if there is none, or if several namespaces have one.
  const CConstant* find(std::string_view name) const;
  /// Lists the integers that end with these words, and have others before them.
  std::span<const Ending> endingWith(const std::string& plain) const;

  /// Lists the enums and classes with this tag or typedef, however it is spelled. An exact spelling hides the others.
  std::vector<const CScope*> scopesNamed(std::string_view name) const;

 private:
  std::unordered_map<std::string, std::vector<const CConstant*>> constants_;
  std::unordered_map<std::string, std::vector<Ending>> endings_;
  std::unordered_map<std::string, std::vector<std::pair<std::string_view, const CScope*>>> scopes_;
};

}  // namespace clrlayout::native
