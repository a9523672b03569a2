#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/optimize/guards/declarations.h"
#include "layout/optimize/guards/implied_names.h"

namespace clrlayout::optimize {

/// Code may use these members wherever it has their type, as `foreach`, `await` and deconstruction do.
inline constexpr auto kImplicitlyUsedNames =
    std::to_array<std::string_view>({kIndexerName, kConversionName, "GetEnumerator", "GetAsyncEnumerator", "Current",
                                     "GetAwaiter", "GetResult", "Deconstruct"});

/// Tells which members a declaration may use, without compiling it.
///
/// A name such as `Add` could mean any of a thousand methods. It is taken to mean those of the types *in view*: the
/// types that the declaration stands in or names, their bases, and those in the heads of the members found so far.
///
///     class Game  { Table table;  void Save() { Put(table.First.Cells); } }
///
/// Save has Game in view, where it finds `table`. That brings Table into view, where it finds `First`, and so on.
class MemberUses {
 public:
  using Members = std::optional<std::vector<const Declaration*>>;

  /// In generated bindings, thousands of types convert to one another or share a name such as `Vtbl`. To list all that
  /// for each member would take quadratic time.
  static constexpr std::size_t kMostInView = 200;

  explicit MemberUses(Declarations all);

  /// Gives nothing if more than kMostInView types and members come into view. `user` must then be taken to use every
  /// member whose name it mentions or is one of kImplicitlyUsedNames. The result lives as long as this object.
  const Members& of(const Declaration& user);

 private:
  using MembersByName = std::unordered_map<std::string_view, std::vector<const Declaration*>>;

  /// What all the types and aliases of one name have.
  struct TypeInView {
    MembersByName members;
    /// The members that code uses without naming them, such as an indexer or `GetEnumerator`.
    std::vector<const Declaration*> implicitMembers;
    /// The names in their heads: bases, type arguments of bases, and what an alias stands for.
    std::vector<std::string_view> leadsTo;
    std::vector<std::string_view> baseTypes;
  };

  void addMember(const Declaration& member);
  void addToBaseTypes(const Declaration& member);
  Members find(const Declaration& user) const;

  std::unordered_map<std::string_view, TypeInView> types_;
  /// Extension members, and the members of types that `using static` imports anywhere.
  MembersByName alwaysInView_;
  std::unordered_map<const Declaration*, Members> known_;
};

}  // namespace clrlayout::optimize
