#include "layout/baseline/empty_inputs.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::baseline {
namespace {

bool holdsCode(const Snapshot& snapshot) {
  for (const ProgramView& view : snapshot.programs()) {
    if (std::ranges::any_of(view.modules, [](Module* module) { return !module->types().empty(); })) return true;
  }
  // An assembly may only forward types, and a program may have only top-level statements.
  for (const project::Program& program : snapshot.projects().programs) {
    if (program.isReported && !program.builds.front().assemblyFile.empty()) return true;
  }
  return std::ranges::any_of(snapshot.sourceFiles(), [](const SourceFile* file) { return !trim(file->text).empty(); });
}

}  // namespace

void requireCode(const Snapshot& snapshot) {
  if (!snapshot.types().empty()) return;
  const bool mayHideTypes = std::ranges::count(snapshot.diagnostics(), Code::SyntaxError, &Diagnostic::code) > 0;
  if (mayHideTypes || !holdsCode(snapshot)) snapshot.requireTypes();
}

bool isLooseWithoutTypes(const Snapshot& snapshot) {
  const auto isProjectOrAssembly = [](const project::Program& program) {
    return program.isReported && !program.builds.front().options.isLooseSource;
  };
  return snapshot.types().empty() && std::ranges::none_of(snapshot.projects().programs, isProjectOrAssembly);
}

}  // namespace clrlayout::baseline
