#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "layout/optimize/rewrite.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::optimize {

struct GuardOptions {
  /// The types were asked for with `--type`.
  bool areTypesNamed = false;
  /// The names of the types in the baseline.
  std::vector<std::string> baselineTypes;
  /// Those whose layout `check` holds to an expectation or to a header.
  std::vector<const TypeDecl*> configuredTypes;
};

/// Knows which types have an order that something depends on.
class Guards {
 public:
  Guards(const Snapshot& snapshot, const GuardOptions& options);

  /// Without a `kind` where there is none.
  Obstacle obstacleTo(const TypeDecl& decl) const;

 private:
  /// The message follows "it": "states its StructLayout".
  void guardAlone(const TypeDecl& decl, const Obstacle& obstacle);
  /// Also guards the structs that are stored in it, and its bases.
  void guard(const TypeDecl& decl, const Obstacle& obstacle);
  void guardNativeTypes(const Snapshot& snapshot);

  /// By full name, so that they hold for every runtime: a type's own reason, and that of a type that it is part of.
  std::map<std::string, Obstacle> own_;
  std::map<std::string, Obstacle> inherited_;
  std::set<const TypeDecl*> spread_;
};

/// By its name or its header, as the compiler's analyzers tell.
bool isGenerated(const SourceFile& file);

}  // namespace clrlayout::optimize
