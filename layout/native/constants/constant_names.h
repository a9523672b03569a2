#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/type_decl.h"

/// How much the spelling of a constant's name tells.
namespace clrlayout::native {

/// Gives the places where the words of a name start: 0, 4 and 11 for `GIT_OBJECT_TAG`, and 0 and 1 for `kLimit`.
std::vector<std::size_t> wordStartsOf(std::string_view name);

/// These go from the name that is the least likely to be the same by chance to the one that is the most likely.
enum class NameShape : std::uint8_t {
  /// An abbreviation and an underscore begin it: `O_RDONLY`, `XK_a`.
  Prefixed,
  /// `MAX_INPUT`, `VAULT_OPEN_UNCACHED`.
  Underscored,
  /// One word in capitals that is not everyday English: `EINTR`.
  Abbreviated,
  /// `KeyPressMask`.
  Compound,
  /// `None`, `ERROR`.
  Everyday,
};

NameShape shapeOfName(std::string_view name);

/// Tells whether C's prefix is a way to write the name of a C# type, as `GIT_OBJECT_` is for `GitObjectType`, `PROT_`
/// for `MemoryProtections` and `WM_` for `WindowMessage`.
bool prefixEchoesName(std::string_view prefix, const TypeDecl& owner);

/// Gives the letters that C may join to the names of an enum's members: "t" and "ty" for `LuaType`, as in `LUA_TNIL`.
std::vector<std::string> initialsOf(const TypeDecl& owner);

}  // namespace clrlayout::native
