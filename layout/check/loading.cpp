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
  std::unordered_set<std::string_view> bound;
  for (const TypeEntry& entry : survey.workspace.types) {
    const TypeLayout* first = entry.layouts.front();
    if (!isFree(first) || (first->definition != nullptr && first->definition->statesLayout)) bound.insert(entry.name);
    TypeEntry kept = entry;
    const auto isExcused = [&](const TypeLayout* type) {
      return type->error && type->error->kind == LayoutError::Kind::Unresolved && isFree(type);
    };
    if (std::erase_if(kept.layouts, isExcused) > 0) excused.push_back(&entry);
    if (!kept.layouts.empty()) counting.push_back(std::move(kept));
  }
  if (!excused.empty()) reportUnresolvedClasses(survey, excused);

  DiagnosticSet found;
  for (const Diagnostic& diagnostic : survey.workspace.diagnostics) {
    if (diagnostic.code != codes::kUnresolved) found.add(diagnostic);
  }
  // Reading the P/Invokes may have found more, so the readers are asked again.
  addFindings(found, counting, survey.workspace.programs,
              survey.isNarrowed ? Concern::NamedTypesOnly : Concern::AllTypes);
  for (const Diagnostic& diagnostic : found.sorted({})) {
    const bool isAboutFreeClass = diagnostic.code == codes::kUndefinedSymbol && !bound.contains(diagnostic.type);
    if (!isAboutFreeClass || survey.isNarrowed) survey.found.add(diagnostic);
  }
}

void foldRepeats(std::vector<Diagnostic>& findings) {
  struct Quota {
    Code code;
    std::int64_t shown;
  };
  constexpr auto kQuotas = std::to_array<Quota>({{codes::kUndefinedSymbol, 3},
                                                 {codes::kProjectNotEvaluated, 3},
                                                 {codes::kGeneratedFields, 1},
                                                 {codes::kUnresolved, 20}});
  for (const Quota& quota : kQuotas) {
    std::int64_t seen = 0;
    const auto isAlike = [&](const Diagnostic& each) {
      return each.code == quota.code && each.severity != Severity::Note;
    };
    std::erase_if(findings, [&](const Diagnostic& each) { return isAlike(each) && ++seen > quota.shown; });
    if (seen <= quota.shown) continue;
    std::find_if(findings.rbegin(), findings.rend(), isAlike)->message +=
        fmt::format(" (and {} more of this rule, which 'clrlayout show' lists)", withThousands(seen - quota.shown));
  }
}

}  // namespace clrlayout::check
