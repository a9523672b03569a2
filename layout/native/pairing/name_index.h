#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/model/native_import.h"
#include "layout/native/clang/interface.h"
#include "layout/native/pairing/near_names.h"

namespace clrlayout::native {

/// Lists the names that an entry point may have in a header, in the order in which the runtime tries them.
std::vector<std::string> functionNamesFor(const NativeImport& import, Platform platform);

/// Lists those names, and the ones that would show why none of them is found.
std::vector<std::string> functionNamesNear(const NativeImport& import, Platform platform);

/// Finds the C types and functions of a unit by the names that C# gives them.
///
/// Types are indexed by plain name, so `JobInfo` finds `job_info_t`. Of several, an exact spelling wins, then a type of
/// the user's over one of the system's, then shared namespaces (`Gfx.Mesh` takes `gfx::Mesh` over `audio::Mesh`), and
/// then a struct over a number.
class NameIndex {
 public:
  explicit NameIndex(const Unit& unit);

  struct Match {
    const CName* name = nullptr;
    bool isExact = false;
    /// Another type whose name is just as near, which makes the match ambiguous.
    const CName* rival = nullptr;
    /// C++ has it in namespaces or classes, none of which is around the C# type.
    bool isInOtherScope = false;
  };

  Match findType(const TypeLayout& type) const;
  /// Searches as if the type had another name, which may have `struct` and namespaces before it.
  Match findType(const TypeLayout& type, std::string_view name) const;
  /// Finds a type by its C name, with or without `struct` and namespaces.
  const CName* findType(std::string_view name) const;
  /// Finds the function that the runtime would call, or else a static one with a name that it tries.
  const CFunction* findFunction(const NativeImport& import, Platform platform) const;
  /// Finds one of the requested functions by its symbol, or else by its name.
  const CFunction* findFunction(std::string_view name) const;
  const Unit& unit() const { return unit_; }
  /// Adds the structs and unions with this plain name, unless `found` has them under any name.
  void addStructsNamed(const std::string& plain, std::vector<const CName*>& found) const;
  /// This index is made when it is first needed.
  const NearNames& nearNames() const;

 private:
  Match findBest(const std::string& name, const TypeLayout& type) const;

  const Unit& unit_;
  mutable std::optional<NearNames> nearNames_;
  std::unordered_map<std::string, std::vector<const CName*>> types_;
  std::unordered_map<std::string_view, const CFunction*> functions_;
};

}  // namespace clrlayout::native
