#include "layout/native/crosscheck.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/workspace/findings.h"

namespace clrlayout::native {

bool CrosscheckResult::fails() const {
  return !diagnostics.empty() || std::ranges::any_of(comparisons, [](const Comparison& comparison) {
    return comparison.verdict == Verdict::Mismatch && !comparison.isWaived;
  });
}

CrosscheckResult crosscheck(Workspace& /*workspace*/, const CrosscheckOptions& /*options*/) {
  throw InputError("this build of clrlayout has no Clang part");
}

std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Workspace& workspace) {
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : result.diagnostics) found.add(diagnostic);
  for (const Comparison& comparison : result.comparisons) {
    if (comparison.verdict != Verdict::Mismatch || comparison.isWaived) continue;
    const TypeRef& type = *comparison.type->type;
    const Difference& cause = comparison.differences.front();
    const std::string place = toString(cause.nativeField ? cause.nativeField->place : comparison.record->place);
    found.add(
        {.code = codes::kNativeMismatch,
         .message = fmt::format("{} does not match {}{}: {}", displayName(type), comparison.record->name,
                                place.empty() ? "" : " (" + place + ")", cause.message),
         .location = cause.field != nullptr ? cause.field->decl->location : type.decl->location,
         .type = reflectionName(type),
         .fix = comparison.noSingleDeclaration.empty() ? cause.fix : cause.fix + ". " + comparison.noSingleDeclaration},
        comparison.type->platform);
  }
  return found.sorted(workspace.platforms);
}

}  // namespace clrlayout::native
