#include "layout/optimize/guarded_rewriter.h"

#include <algorithm>

#include "layout/optimize/holders.h"
#include "layout/support/invariant.h"

namespace clrlayout::optimize {

GuardedRewriter::GuardedRewriter(const Snapshot& snapshot, const Request& request, RewriteOptions options)
    : snapshot_(snapshot), request_(request), options_(std::move(options)) {
  for (const SourceFile* file : snapshot.sourceFiles()) sources_.insert(file);
}

Rewrite GuardedRewriter::rewrite(const TypeEntry& entry, const FieldOrder& order) {
  if (std::optional<Obstacle> obstacle = obstacleOfDeclaration(entry)) return std::move(*obstacle);
  // Someone who reorders the type by hand most needs to hear that its layout is relied on.
  std::optional<Obstacle> guard = obstacleOfGuards(entry);
  if (guard && guard->concernsLayout()) return std::move(*guard);
  const TypeLayout& type = *entry.layouts.front();
  Rewrite rewrite = rewriteFields(*type.type->decl, *type.definition, order);
  if (guard && std::holds_alternative<TextEdit>(rewrite)) return std::move(*guard);
  return rewrite;
}

bool GuardedRewriter::isLayoutReliedOn(const TypeEntry& entry) {
  const std::optional<Obstacle> guard = obstacleOfGuards(entry);
  return guard && guard->concernsLayout();
}

std::optional<Obstacle> GuardedRewriter::obstacleOfDeclaration(const TypeEntry& entry) const {
  using enum Obstacle::Reason;
  const TypeLayout& type = *entry.layouts.front();
  const SourceFile* file = fileOfFields(entry);
  if (!sources_.contains(file)) return Obstacle{NotSource};
  if (isGenerated(*file)) return Obstacle{Generated};
  if (type.type->decl->isGeneric()) return Obstacle{Generic};
  const auto isElsewhere = [&](const TypeLayout* other) { return placeOf(*other) != placeOf(type); };
  if (std::ranges::any_of(entry.layouts, isElsewhere)) return Obstacle{OtherDeclaration};
  return std::nullopt;
}

std::optional<Obstacle> GuardedRewriter::obstacleOfGuards(const TypeEntry& entry) {
  if (options_.isForced) return std::nullopt;
  if (!guards_) guards_.emplace(snapshot_, request_, options_);
  return guards_->obstacleTo(*entry.layouts.front()->type->decl);
}

const SourceFile* fileOfFields(const TypeEntry& entry) {
  const TypeDefinition* definition = entry.layouts.front()->definition;
  invariant(definition != nullptr && !definition->fields.empty(), "a type that can be reordered has fields");
  return definition->fields.front().location.file;
}

}  // namespace clrlayout::optimize
