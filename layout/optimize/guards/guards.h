#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/optimize/obstacle.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::optimize {

class SourceGuards;

struct GuardOptions {
  /// A person has chosen the types with `--type`, and so vouches for those that are public.
  bool areTypesNamed = false;
  /// The names of the types in the baseline.
  std::vector<std::string> baselineTypes;
  /// The types whose layout `check` holds to an expectation or to a header.
  std::vector<const TypeDecl*> configuredTypes;
};

/// Knows which types have an order that something may depend on.
///
/// No reading of source can prove that an order is unobserved, so a person decides with `--type`. The guards are a
/// second line behind that decision, and would rather stop a harmless change than let a harmful one through.
class Guards {
 public:
  Guards(const Snapshot& snapshot, const Request& request, const GuardOptions& options);
  Guards(const Guards&) = delete;
  Guards& operator=(const Guards&) = delete;
  ~Guards();

  std::optional<Obstacle> obstacleTo(const TypeDecl& decl) const;

 private:
  /// By full name, so that an obstacle that is found for one runtime holds for all.
  using ObstaclesByType = std::map<std::string, Obstacle, std::less<>>;

  /// The types whose layout is certainly relied on: by native code, the configuration, or their own StructLayout.
  ObstaclesByType fixed_;
  /// The types that are in the baseline or public, which says less than what the source shows.
  ObstaclesByType published_;
  std::unique_ptr<SourceGuards> source_;
};

/// Tells by a file's name or its opening comment, as the compiler's analyzers do.
bool isGenerated(const SourceFile& file);

}  // namespace clrlayout::optimize
