#pragma once

#include <optional>
#include <set>

#include "layout/optimize/guards/guards.h"
#include "layout/optimize/rewrite.h"

namespace clrlayout::optimize {

struct RewriteOptions : GuardOptions {
  /// Ignore the guards. What cannot be rewritten safely is still left alone.
  bool isForced = false;
};

/// Gives the edit that reorders a type, unless something speaks against it. The guards read every method body, so they
/// are set up only when the first type needs them.
class GuardedRewriter {
 public:
  /// `snapshot` was made from `request`, and both outlive this object.
  GuardedRewriter(const Snapshot& snapshot, const Request& request, RewriteOptions options);

  Rewrite rewrite(const TypeEntry& entry, const FieldOrder& order);

  /// Tells whether something may depend on the type's layout, so that no change of it should be suggested.
  bool isLayoutReliedOn(const TypeEntry& entry);

 private:
  std::optional<Obstacle> obstacleOfDeclaration(const TypeEntry& entry) const;
  std::optional<Obstacle> obstacleOfGuards(const TypeEntry& entry);

  const Snapshot& snapshot_;
  const Request& request_;
  RewriteOptions options_;
  std::set<const SourceFile*> sources_;
  std::optional<Guards> guards_;
};

/// Gives the file that an edit of this type's fields applies to.
const SourceFile* fileOfFields(const TypeEntry& entry);

}  // namespace clrlayout::optimize
