#include <fmt/core.h>

#include "layout/report/diff/diff.h"
#include "layout/report/findings/findings.h"
#include "layout/report/formats/markdown.h"
#include "layout/support/text.h"

namespace clrlayout::report {

void writeDiffMarkdown(io::Sink& sink, const baseline::Versions& versions) {
  std::string text = fmt::format("### clrlayout: layout changes\n\n{}\n", summarize(versions.diff));
  if (const auto errors = std::ranges::count(versions.diagnostics, Severity::Error, &Diagnostic::severity)) {
    text += fmt::format("\nThe inputs have {}, so some layouts are not known.\n", counted(errors, "error"));
  }
  if (!versions.diff.types.empty()) text += "\n| Type | | Platforms | What |\n| --- | --- | --- | --- |\n";
  std::int64_t left = std::ssize(versions.diff.types);
  for (const baseline::TypeDiff& type : versions.diff.types) {
    std::string rows;
    for (const baseline::VariantDiff& variant : type.variants) {
      std::string what;
      for (const std::string& line : linesOf(variant)) what += (what.empty() ? "" : "<br>") + markdown::text(line);
      rows += fmt::format("| {} | {} | {} | {} |\n", markdown::text(type.type().title()), nameOf(type.kind),
                          describePlatforms(variant.platforms), what);
    }
    if (text.size() + rows.size() > kCommentBytes) break;
    text += rows;
    --left;
  }
  if (left > 0) text += fmt::format("\n{} left out, to fit a comment.\n", counted(left, "more type"));
  sink.write(text);
}

}  // namespace clrlayout::report
