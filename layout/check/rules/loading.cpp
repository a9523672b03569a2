// What the readers and the engine found, weighed for a gate. An application's classes often derive from packages that
// are not among the inputs, and their layout is the runtime's own business, so they only count when asked about.

#include <fmt/core.h>

#include "layout/check/rules/context.h"
#include "layout/diagnostics/rules.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

void reportUnresolvedClasses(RuleContext& context, std::span<const TypeEntry* const> classes) {
  const auto isUnresolved = [](const TypeLayout* type) {
    return type->error && type->error->kind == LayoutError::Kind::Unresolved;
  };
  const TypeLayout& example = **std::ranges::find_if(classes.front()->layouts, isUnresolved);
  const std::string count = classes.size() == 1
                                ? "1 class is unresolved and was"
                                : withThousands(std::ssize(classes)) + " classes are unresolved and were";
  Diagnostic diagnostic{
      .code = Code::UnresolvedClasses,
      .message = fmt::format("{} not checked{} {}: {}", count, classes.size() == 1 ? "," : ", such as",
                             classes.front()->title, example.error->message),
      .location = example.error->location,
      .fix = {"restore the packages, or add what is missing with --reference; 'clrlayout show' names it"}};
  for (const TypeEntry* entry : classes) {
    for (const TypeLayout* type : entry->layouts) {
      if (isUnresolved(type)) addOnce(diagnostic.platforms, type->platform);
    }
  }
  context.report(std::move(diagnostic));
}

}  // namespace

void checkLoading(RuleContext& context, const std::unordered_set<const TypeLayout*>& isAskedAbout) {
  const auto isFree = [&](const TypeLayout* type) {
    return type->shape == Shape::Class && !context.isNarrowed && !isAskedAbout.contains(type);
  };
  std::vector<TypeEntry> counting;
  std::vector<const TypeEntry*> excused;
  std::unordered_set<std::string_view> bound;
  for (const TypeEntry& entry : context.snapshot.types()) {
    const TypeLayout* first = entry.layouts.front();
    if (!isFree(first) || (first->definition != nullptr && first->definition->statesLayout)) bound.insert(entry.name);
    TypeEntry kept = entry;
    const auto isExcused = [&](const TypeLayout* type) {
      return type->error && type->error->kind == LayoutError::Kind::Unresolved && isFree(type);
    };
    if (std::erase_if(kept.layouts, isExcused) > 0) excused.push_back(&entry);
    if (!kept.layouts.empty()) counting.push_back(std::move(kept));
  }
  if (!excused.empty()) reportUnresolvedClasses(context, excused);

  DiagnosticSet found;
  for (const Diagnostic& diagnostic : context.snapshot.diagnostics()) {
    if (diagnostic.code != Code::Unresolved) found.add(diagnostic);
  }
  for (std::size_t i = 0; i < context.nativeUses.size(); ++i) {
    for (Diagnostic diagnostic : context.nativeUses[i].unreadable) {
      if (context.isNarrowed) diagnostic.severity = Severity::Warning;
      found.add(std::move(diagnostic), context.snapshot.programs()[i].platform);
    }
  }
  addFindings(found, counting, context.snapshot.programs(),
              context.isNarrowed ? Concern::NamedTypesOnly : Concern::AllTypes);
  for (const Diagnostic& diagnostic : found.sorted({})) {
    const bool isAboutFreeClass = diagnostic.code == Code::UndefinedSymbol && !bound.contains(diagnostic.type);
    if (!isAboutFreeClass || context.isNarrowed) context.found.add(diagnostic);
  }
}

void foldRepeats(std::vector<Diagnostic>& findings) {
  struct Quota {
    Code code;
    std::int64_t shown;
  };
  constexpr auto kQuotas = std::to_array<Quota>(
      {{Code::UndefinedSymbol, 3}, {Code::ProjectNotEvaluated, 3}, {Code::GeneratedFields, 1}, {Code::Unresolved, 20}});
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
