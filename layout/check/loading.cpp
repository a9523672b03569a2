// What the readers and the engine found, weighed for a gate. An application's classes often derive from packages that
// are not among the inputs, and their layout is the runtime's own business, so they only count when asked about.

#include <fmt/core.h>

#include "layout/check/rules.h"
#include "layout/check/survey.h"
#include "layout/io/text.h"
#include "layout/workspace/lists.h"

namespace clrlayout::check {
namespace {

void reportUnresolvedClasses(Survey& survey, std::span<const TypeEntry* const> classes) {
  const auto isUnresolved = [](const TypeLayout* type) {
    return type->error && type->error->kind == LayoutError::Kind::Unresolved;
  };
  const TypeLayout& example = **std::ranges::find_if(classes.front()->layouts, isUnresolved);
  const std::string count = classes.size() == 1
                                ? "1 class is unresolved and was"
                                : withThousands(std::ssize(classes)) + " classes are unresolved and were";
  Diagnostic diagnostic{
      .code = codes::kUnresolvedClasses,
      .message = fmt::format("{} not checked{} {}: {}", count, classes.size() == 1 ? "," : ", such as",
                             classes.front()->title, example.error->message),
      .location = example.error->location,
      .fix = "restore the packages, or add what is missing with --reference; 'clrlayout show' names it"};
  for (const TypeEntry* entry : classes) {
    for (const TypeLayout* type : entry->layouts) {
      if (isUnresolved(type)) addOnce(diagnostic.platforms, type->platform);
    }
  }
  survey.report(std::move(diagnostic));
}

}  // namespace

void checkLoading(Survey& survey, const std::unordered_set<const TypeLayout*>& isAskedAbout) {
  const auto isFree = [&](const TypeLayout* type) {
    return type->shape == Shape::Class && !survey.isNarrowed && !isAskedAbout.contains(type);
  };
  std::vector<TypeEntry> counting;
  std::vector<const TypeEntry*> excused;
  for (const TypeEntry& entry : survey.workspace.types) {
    TypeEntry kept = entry;
    const auto isExcused = [&](const TypeLayout* type) {
      return type->error && type->error->kind == LayoutError::Kind::Unresolved && isFree(type);
    };
    if (std::erase_if(kept.layouts, isExcused) > 0) excused.push_back(&entry);
    if (!kept.layouts.empty()) counting.push_back(std::move(kept));
  }
  if (!excused.empty()) reportUnresolvedClasses(survey, excused);

  for (const Diagnostic& diagnostic : survey.workspace.diagnostics) {
    if (diagnostic.code != codes::kUnresolved) survey.found.add(diagnostic);
  }
  // Reading the P/Invokes may have found more, so the readers are asked again.
  addFindings(survey.found, counting, survey.workspace.programs,
              survey.isNarrowed ? Concern::NamedTypesOnly : Concern::AllTypes);
}

}  // namespace clrlayout::check
