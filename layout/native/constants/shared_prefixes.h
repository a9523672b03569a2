#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/native/constants/constant_index.h"

/// Finds the prefix that C puts before the names of a C# enum's members. shared_prefixes.cpp tells how.
namespace clrlayout::native {

struct NamePair {
  /// The place of the C# name in the list that was given.
  std::size_t member = 0;
  const CConstant* constant = nullptr;
};

struct SharedPrefix {
  /// As C spells it, such as "GIT_OBJECT_".
  std::string_view text;
  std::vector<NamePair> pairs;
};

/// Pairs C# names with the members of the one C enum or class that they are known to bind.
std::vector<NamePair> pairWithinScope(std::span<const std::string_view> names, const CScope& scope);

/// Lists the prefixes with which more than half of the names are those of C constants, the one with the most first.
std::vector<SharedPrefix> prefixesSharedBy(std::span<const std::string_view> names, const ConstantIndex& index);

}  // namespace clrlayout::native
