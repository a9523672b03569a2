// Weighs what the readers and the engine found, for a gate. An application's classes often derive from packages that
// are not among the inputs, and a class's layout is the runtime's own business. So an unresolved class is an error only
// when an expectation, the baseline or `--type` asks about it.

#include <fmt/core.h>

#include "layout/check/rules/context.h"
#include "layout/diagnostics/rules.h"
#include "layout/model/type_name.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

bool isUnresolved(const TypeLayout* type) {
  return type->error && type->error->kind == LayoutError::Kind::Unresolved;
}

void reportUnreadableImports(RuleContext& context) {
  for (std::size_t i = 0; i < context.nativeUses.size(); ++i) {
    for (Diagnostic diagnostic : context.nativeUses[i].unreadable) {
      if (context.isNarrowed) diagnostic.severity = Severity::Warning;
      context.found.add(std::move(diagnostic), context.snapshot.programs()[i].platform);
    }
  }
}

void checkGenericDefinition(RuleContext& context, const TypeDecl& decl, Engine& engine) {
  const std::optional<LayoutError> error = engine.loadFailureOfDefinition(decl);
  if (!error) return;
  const std::string title = qualifiedName(*context.snapshot.typeTable().declared(decl));
  context.report({.code = Code::LoadFailure,
                  .message = fmt::format("{} fails to load: {}", title, error->message),
                  .location = error->location,
                  .type = decl.fullName,
                  .fix = {error->fix},
                  .platforms = {engine.platform()}});
}

/// A generic type has no layout until it is instantiated, so it is not among the snapshot's types. Yet the runtime
/// refuses some whatever their type arguments, and then even `Assembly.GetTypes` throws.
void checkGenericDefinitions(RuleContext& context) {
  // A definition goes through all the platforms that share it while it is still in the processor's cache.
  for (const std::span<const ProgramView> run : runsOf(context.snapshot.programs(), &ProgramView::modules)) {
    for (Module* module : run.front().modules) {
      for (const TypeDecl* decl : module->types()) {
        if (!decl->isGeneric() || decl->isCompilerGenerated) continue;
        for (const ProgramView& program : run) checkGenericDefinition(context, *decl, *program.engine);
      }
    }
  }
}

void reportUnresolvedClasses(RuleContext& context, std::span<const TypeEntry* const> classes) {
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
  const auto isLeftToRuntime = [&](const TypeLayout* type) {
    return type->shape == Shape::Class && !context.isNarrowed && !isAskedAbout.contains(type);
  };
  const auto isExcused = [&](const TypeLayout* type) { return isUnresolved(type) && isLeftToRuntime(type); };
  std::vector<TypeEntry> counting;
  std::vector<const TypeEntry*> excused;
  std::unordered_set<std::string_view> withLayoutThatMatters;
  for (const TypeEntry& entry : context.snapshot.types()) {
    const TypeLayout* first = entry.layouts.front();
    if (!isLeftToRuntime(first) || (first->definition != nullptr && first->definition->statesLayout)) {
      withLayoutThatMatters.insert(entry.name);
    }
    TypeEntry kept = entry;
    if (std::erase_if(kept.layouts, isExcused) > 0) excused.push_back(&entry);
    if (!kept.layouts.empty()) counting.push_back(std::move(kept));
  }
  if (!excused.empty()) reportUnresolvedClasses(context, excused);

  // The snapshot's findings about unresolved types count the excused classes too, so those are made anew.
  std::vector<Diagnostic> known = context.snapshot.diagnostics();
  std::erase_if(known, [&](const Diagnostic& each) {
    return each.code == Code::Unresolved ||
           (each.code == Code::UndefinedSymbol && !context.isNarrowed && !withLayoutThatMatters.contains(each.type));
  });
  for (const Diagnostic& diagnostic : known) context.found.add(diagnostic);
  addLayoutFindings(context.found, counting, known);
  reportUnreadableImports(context);
  // With `--type`, an instantiation that is asked about fails by itself.
  if (!context.isNarrowed) checkGenericDefinitions(context);
}

void foldRepeats(std::vector<Diagnostic>& findings) {
  struct Quota {
    Code code;
    std::int64_t shown;
  };
  // A warning needs only a few examples to show its kind. Each unresolved name is an error of its own, and gets a
  // screenful.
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
