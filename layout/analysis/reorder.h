#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

/// What a type would take if it were declared differently. Every size here comes from the engine.
namespace clrlayout::analysis {

/// A type's `leadingSize` on one platform, as it is and as it would be.
struct SizeChange {
  Platform platform;
  Bytes before = 0;
  Bytes after = 0;
};

/// A change that makes a type smaller on some platform and larger on none.
struct Saving {
  /// One for each of the type's layouts, in their order.
  std::vector<SizeChange> sizes;

  /// The platform that gains most.
  const SizeChange& largest() const;
  Bytes bytes() const { return largest().before - largest().after; }
  /// Over all the platforms, to compare one change with another.
  Bytes total() const;
};

struct Reordering : Saving {
  /// The fields that the type itself declares, in their new order, as its first layout has them.
  std::vector<const FieldDecl*> order;
  /// Those that move. The others keep their order among themselves.
  std::vector<const FieldDecl*> moved;
  /// False where the search for a smaller order, or for fewer moves, was cut short.
  bool isSmallest = true;
  bool hasFewestMoves = true;
};

struct NarrowerEnum {
  const TypeDecl* decl = nullptr;
  Primitive underlying = Primitive::Byte;
};

/// The sizes are those with these enums narrowed and the fields in the best order.
struct EnumNarrowing : Saving {
  std::vector<NarrowerEnum> enums;
};

/// One serves a whole snapshot, which outlives it. None of it asks whether the order of a type carries meaning.
class SizeAdvisor {
 public:
  explicit SizeAdvisor(const Snapshot& snapshot);
  SizeAdvisor(const SizeAdvisor&) = delete;
  SizeAdvisor& operator=(const SizeAdvisor&) = delete;
  ~SizeAdvisor();

  /// The one order that is smallest over all of the type's platforms together, reached with the fewest moves.
  std::optional<Reordering> bestOrder(const TypeEntry& entry);

  /// The sizes of `bestOrder`, without the search for the fewest moves. Cheap enough for every type.
  std::optional<Saving> savingByOrder(const TypeEntry& entry);

  /// `LayoutKind.Auto` in place of Sequential, with the fields as they are.
  std::optional<Saving> savingByAuto(const TypeEntry& entry);

  /// Only where it saves more than the best order alone. The members of an enum are known from C# source only.
  std::optional<EnumNarrowing> savingByEnums(const TypeEntry& entry);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Both are one type's layouts, on the same platforms.
std::optional<Saving> savingBetween(const std::vector<const TypeLayout*>& before,
                                    const std::vector<const TypeLayout*>& after);

/// A struct or class that is laid out everywhere, with the same fields, and whose offsets are not stated.
bool canBeRearranged(const TypeEntry& entry);

/// "24 -> 16 bytes for win-x64 on net10.0; 16 -> 12 bytes for win-x86 on net10.0", for the platforms that gain.
std::string describe(const Saving& saving);
/// The same, in parts.
std::vector<std::string> describeEach(const Saving& saving);

}  // namespace clrlayout::analysis
