#pragma once

#include <cstdint>
#include <string_view>

namespace clrlayout {

inline constexpr std::uint64_t kFnvPrime = 0x100000001B3;

/// Gives the 64-bit FNV-1a hash. Unlike std::hash it is the same on every machine, so files may store it.
constexpr std::uint64_t fnv1a(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * kFnvPrime;
  return hash;
}

}  // namespace clrlayout
