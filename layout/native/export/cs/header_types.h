#pragma once

#include <deque>
#include <unordered_map>

#include "layout/native/export/cs/identifiers.h"
#include "layout/native/export/cs/platform_groups.h"
#include "layout/native/export/cs/selection.h"

namespace clrlayout::native::cs {

/// One C type, as each platform sees it.
struct HeaderType {
  enum class Kind : std::uint8_t {
    Struct,
    Enum,
    /// An enum without a name, whose members become constants.
    Constants,
  };

  Kind kind = Kind::Struct;
  /// Its name in C. For Constants, that of its first member.
  std::string cName;
  /// Its name in C#, without `@`. It is empty for Constants.
  std::string name;
  /// The platforms that have it.
  Group group;
  /// There is one for each of the chosen platforms. It is null where the platform lacks the type.
  std::vector<const SelectedType*> on;

  const SelectedType& first() const { return *on[group.front()]; }
};

/// Joins the types that were selected on each platform by their names, and gives each a name in C#.
class HeaderTypes {
 public:
  /// `selections` has one for each platform.
  HeaderTypes(std::vector<Selection> selections, const Unit& firstUnit, bool hasNamespace);
  HeaderTypes(const HeaderTypes&) = delete;
  HeaderTypes& operator=(const HeaderTypes&) = delete;
  ~HeaderTypes() = default;

  /// Lists the user's own types in the order of the headers, and then the others.
  const std::vector<const HeaderType*>& all() const { return ordered_; }

  /// Gives null for a type whose elements are no exported struct, union or enum.
  const HeaderType* of(const CType& type) const;

  /// The names of all the types.
  const Scope& names() const { return names_; }

 private:
  void join(std::size_t platform);
  void order(const Unit& firstUnit);
  void giveNames();

  std::vector<Selection> selections_;
  std::deque<HeaderType> types_;
  std::vector<const HeaderType*> ordered_;
  std::unordered_map<std::string, HeaderType*> byKey_;
  std::unordered_map<const void*, const HeaderType*> byDeclaration_;
  Scope names_;
};

}  // namespace clrlayout::native::cs
