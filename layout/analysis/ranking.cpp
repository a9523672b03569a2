#include "layout/analysis/ranking.h"

#include <algorithm>

#include "layout/engine/inspect/holes.h"

namespace clrlayout::analysis {
namespace {

bool passesFilters(const TypeFigures& type, const RankingOptions& options) {
  return (!options.shape || type.entry->layouts.front()->shape == *options.shape) && type.size >= options.minSize &&
         type.padding >= options.minPadding && type.savedBytes() >= options.minSaving &&
         (!options.onlyDiffering || type.differsByPlatform) && (!options.onlyBlittable || type.isBlittable) &&
         (!options.onlyNotBlittable || (type.isLaidOut() && !type.isBlittable)) && (!options.onlyFailing || type.error);
}

Bytes rankingFigure(const TypeFigures& type, RankingOptions::Key key) {
  switch (key) {
    case RankingOptions::Key::Size: return type.size;
    case RankingOptions::Key::Padding: return type.padding;
    case RankingOptions::Key::Saving: return type.savedBytes();
    case RankingOptions::Key::Name:
    case RankingOptions::Key::Declaration: break;
  }
  return 0;
}

bool fieldsDifferByPlatform(const TypeEntry& entry) {
  const std::vector<LayoutGroup> groups = groupEqualLayouts(entry, HeapSizes::Ignore);
  return std::ranges::any_of(groups, [&](const LayoutGroup& group) {
    const TypeLayout& first = *groups.front().layout;
    if (group.layout == &first) return false;
    if (first.isValueType() || first.error || group.layout->error) return true;
    // A class's alignment is the pointer size whatever its fields, so that alone is no difference.
    TypeLayout aligned = *group.layout;
    aligned.managed->alignment = first.managed->alignment;
    return !sameLayout(first, aligned);
  });
}

}  // namespace

TypeFigures figuresOf(const TypeEntry& entry, SizeAdvisor& advisor) {
  TypeFigures figures{.entry = &entry};
  for (const TypeLayout* type : entry.layouts) {
    if (type->error) {
      if (figures.error != LayoutError::Kind::LoadFailure) figures.error = type->error->kind;
      figures.lowerBound = std::max(figures.lowerBound, type->error->leastSize.value_or(0));
      continue;
    }
    const bool isFirst = !figures.isLaidOut();
    figures.isBlittable = (isFirst || figures.isBlittable) && !type->notBlittable;
    figures.leastSize = isFirst ? type->leadingSize() : std::min(figures.leastSize, type->leadingSize());
    figures.size = std::max(figures.size, type->leadingSize());
    figures.padding = std::max(figures.padding, paddingOf(*type, *type->managed));
  }
  figures.differsByPlatform = fieldsDifferByPlatform(entry);
  // Only padding can be saved, so a type without any is spared the search.
  if (figures.padding > 0) figures.saving = advisor.savingByOrder(entry);
  return figures;
}

std::vector<TypeFigures> rankTypes(const Snapshot& snapshot, const RankingOptions& options) {
  SizeAdvisor advisor(snapshot);
  std::vector<TypeFigures> types;
  for (const TypeEntry& entry : snapshot.types()) {
    TypeFigures figures = figuresOf(entry, advisor);
    if (passesFilters(figures, options)) types.push_back(std::move(figures));
  }
  if (options.key != RankingOptions::Key::Declaration) {
    std::ranges::stable_sort(types, {}, [&](const TypeFigures& type) {
      return std::pair(-rankingFigure(type, options.key), std::string_view(type.entry->title));
    });
  }
  if (options.top && *options.top < std::ssize(types)) types.resize(static_cast<std::size_t>(*options.top));
  return types;
}

}  // namespace clrlayout::analysis
