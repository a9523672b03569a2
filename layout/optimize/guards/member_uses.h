#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "layout/optimize/guards/declaration_table.h"
#include "layout/support/numbering.h"

namespace clrlayout::optimize {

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

  explicit MemberUses(const DeclarationTable& table);

  /// Code may use the members of these names wherever it has their type, as `foreach`, `await` and deconstruction do.
  const std::vector<Name>& implicitlyUsedNames() const { return implicitlyUsedNames_; }

  /// Gives nothing if more than kMostInView types and members come into view. `user` must then be taken to use every
  /// member whose name it mentions or is implicitly used. The result lives as long as this object.
  const Members& of(const Declaration& user);

 private:
  using MemberList = std::vector<const Declaration*>;

  /// What all the types and aliases of one name have, beside their entries in `namedMembers_`.
  struct TypeInView {
    /// The members that code uses without naming them, such as an indexer or `GetEnumerator`.
    MemberList implicitMembers;
    /// The names in their heads: bases, type arguments of bases, and what an alias stands for.
    std::vector<Name> leadsTo;
    std::vector<Name> baseTypes;
  };

  /// Hands out each name that is added, once.
  class NameQueue {
   public:
    explicit NameQueue(std::size_t nameCount) : seen_(nameCount) {}

    /// Empties the queue, and forgets what it has handed out.
    void restart();
    void add(std::span<const Name> names);
    bool empty() const { return waiting_.empty(); }
    Name take();

   private:
    NumberSet seen_;
    std::vector<Name> waiting_;
  };

  /// In place of a type's name, this stands for the extension members, and for the members of types that `using
  /// static` imports anywhere.
  static constexpr Name kAlwaysInView = UINT32_MAX;

  TypeInView& typeCalled(Name name);
  void addType(const Declaration& type, const DeclarationTable& table);
  void addNamedMember(Name type, Name name, const Declaration& member);
  void addMember(const Declaration& member);
  void addToBaseTypes(const Declaration& member);
  Members find(const Declaration& user);

  std::vector<Name> implicitlyUsedNames_;
  /// Holds each type at its name, and null at any other name.
  std::vector<std::unique_ptr<TypeInView>> types_;
  /// The pairs of a type's name and a member's, and the members of each pair at its number.
  Numbering<std::uint64_t> namedMemberKeys_;
  std::vector<MemberList> namedMembers_;
  NumberSet memberNames_;
  /// Holds each answer at the number of its declaration, once it has been asked for.
  std::vector<std::optional<Members>> known_;
  /// All searches share this one, since making it takes time for every name.
  NameQueue queue_;
};

}  // namespace clrlayout::optimize
