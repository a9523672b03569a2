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
  /// There is one for each of the type's layouts, in their order.
  std::vector<SizeChange> sizes;

  /// Gives the platform that gains most.
  const SizeChange& largest() const;
  Bytes bytes() const { return largest().before - largest().after; }
  /// Sums the gains of all the platforms, to compare one change of a type with another.
  Bytes total() const;
};

struct Reordering : Saving {
  /// The fields that the type itself declares, in their new order, as its first layout has them.
  std::vector<const FieldDecl*> order;
  /// The fields that move. The others keep their order among themselves.
  std::vector<const FieldDecl*> moved;
  /// These are false where the search for a smaller order, or for fewer moves, was cut short.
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

/// Finds changes that make a type smaller. It does not ask whether anything depends on the type's layout, which is
/// the business of the guards in optimize/. One advisor serves a whole snapshot, which outlives it.
///
/// Each function gives nothing where the change would gain nothing, or would make the type larger on some platform.
class SizeAdvisor {
 public:
  explicit SizeAdvisor(const Snapshot& snapshot);
  SizeAdvisor(const SizeAdvisor&) = delete;
  SizeAdvisor& operator=(const SizeAdvisor&) = delete;
  ~SizeAdvisor();

  /// Finds the one order that is smallest over all of the type's platforms together, reached with the fewest moves.
  std::optional<Reordering> bestOrder(const TypeEntry& entry);

  /// Gives the sizes of `bestOrder`. It skips the search for the fewest moves, and so is cheap enough for every type.
  std::optional<Saving> savingByOrder(const TypeEntry& entry);

  /// Tries `LayoutKind.Auto` in place of Sequential, with the fields as they are.
  std::optional<Saving> savingByAuto(const TypeEntry& entry);

  /// Tries the narrowest underlying type for each enum that is declared in C# source. It answers only where that saves
  /// more than the best order alone.
  std::optional<EnumNarrowing> savingByEnums(const TypeEntry& entry);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Compares two versions of one type, on the same platforms. Gives nothing if none gains, or if any loses or breaks.
std::optional<Saving> savingBetween(const std::vector<const TypeLayout*>& before,
                                    const std::vector<const TypeLayout*>& after);

/// Tells whether a type is a struct or class without stated offsets, and has the same two or more fields everywhere.
bool canBeRearranged(const TypeEntry& entry);

/// Gives a text such as "24 -> 16 bytes for win-x64 on net10.0" for each group of platforms that gain alike.
std::vector<std::string> describeEach(const Saving& saving);
/// Joins those texts with semicolons.
std::string describe(const Saving& saving);

}  // namespace clrlayout::analysis
