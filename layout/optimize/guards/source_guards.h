#pragma once

#include <future>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "layout/optimize/guards/nearness.h"
#include "layout/optimize/obstacle.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::optimize {

/// The guards that read source text, in every file and branch of `#if` in which a snapshot's types may be used.
///
/// They know a type by its own name and that of its outermost type. Two types that differ only in their namespace
/// therefore share their obstacles.
class SourceGuards {
 public:
  /// Reads the files.
  SourceGuards(const Snapshot& snapshot, const Request& request);

  /// Starts the search, which must have ended before `obstacleTo` is called. It does not use the snapshot, so the
  /// caller may do that meanwhile.
  std::future<void> startSearch();

  std::optional<Obstacle> obstacleTo(const TypeDecl& decl) const;

 private:
  using TypeKey = std::pair<Name, Name>;

  /// An obstacle whose place has not been spelt out, since few are ever shown.
  struct Finding {
    Obstacle::Reason reason;
    Origin origin;
    const Declaration* holder = nullptr;
  };

  DeclarationTable readFiles(const Snapshot& snapshot, const Request& request);
  /// Gives a visitor that records `reason` for each type that has none yet.
  TypeVisitor recorder(Obstacle::Reason reason);
  const PlacedName* firstUnknown(std::span<const PlacedName> names, bool (*isHarmless)(std::string_view)) const;
  Origin originAt(const Declaration& declaration, const PlacedName& name) const;

  void search();
  void guardOwnAttributes();
  void guardUsesByAttributes(Nearness& nearness);
  void guardBaseTypes(Nearness& nearness);
  void guardReflectedTypes(Nearness& nearness);
  void guardMemberOrder();

  /// This is set if some code could not be read. Any type may be used there.
  std::optional<Obstacle> missingEvidence_;
  /// The number of threads, as for `parallelFor`.
  unsigned jobs_;
  DeclarationTable table_;
  /// The names of the source's own aliases and interfaces, which are not the framework's harmless ones.
  NumberSet redefinedNames_{table_.nameCount()};
  /// The first reason that was found for each type.
  std::map<TypeKey, Finding> findings_;
};

}  // namespace clrlayout::optimize
