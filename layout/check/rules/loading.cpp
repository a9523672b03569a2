// Weighs what the readers and the engine found, for a gate. An application's classes often derive from packages that
// are not among the inputs, and a class's layout is the runtime's own business. So an unresolved class is an error only
// when an expectation, the baseline or `--type` asks about it.

#include <fmt/core.h>

#include <map>

#include "layout/check/rules/context.h"
#include "layout/csharp/named_files.h"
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
      for (const TypeDecl* decl : csharp::reportedTypesOf(*module)) {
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
  if (remedyFor(example) == Remedy::Build)
    diagnostic.fix = {.description = example.error->fix, .remedy = Remedy::Build};
  for (const TypeEntry* entry : classes) {
    diagnostic.blockedTypes.push_back(entry->title);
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
  // Those that only wait for a build are counted apart from the rest.
  std::map<bool, std::vector<const TypeEntry*>> excused;
  std::unordered_set<std::string_view> withLayoutThatMatters;
  for (const TypeEntry& entry : context.snapshot.types()) {
    const TypeLayout* first = entry.layouts.front();
    if (!isLeftToRuntime(first) || (first->definition != nullptr && first->definition->statesLayout)) {
      withLayoutThatMatters.insert(entry.name);
    }
    TypeEntry kept = entry;
    if (std::erase_if(kept.layouts, isExcused) > 0) {
      excused[remedyFor(**std::ranges::find_if(entry.layouts, isUnresolved)) == Remedy::Build].push_back(&entry);
    }
    if (!kept.layouts.empty()) counting.push_back(std::move(kept));
  }
  for (const auto& entry : excused) reportUnresolvedClasses(context, entry.second);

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

}  // namespace clrlayout::check
