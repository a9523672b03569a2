#pragma once

#include <array>
#include <string_view>

#include "layout/report/findings/findings.h"

/// The formats of `check` and `diff`. To add one, write findings_NAME.cpp and give it a declaration and a row here.
namespace clrlayout::report {

void writeFindingsText(io::Sink& sink, const FindingsReport& report);
/// Follows schemas/check.schema.json.
void writeFindingsJson(io::Sink& sink, const FindingsReport& report);
/// Writes SARIF 2.1.0, within what GitHub's code scanning accepts.
void writeFindingsSarif(io::Sink& sink, const FindingsReport& report);
/// Writes the workflow commands of GitHub Actions.
void writeFindingsGitHub(io::Sink& sink, const FindingsReport& report);
/// Writes the canonical lines that MSBuild and Visual Studio pick out of a tool's output.
void writeFindingsMsBuild(io::Sink& sink, const FindingsReport& report);
void writeFindingsJUnit(io::Sink& sink, const FindingsReport& report);
void writeFindingsMarkdown(io::Sink& sink, const FindingsReport& report);

struct FindingsFormat {
  /// The value of `--format` that chooses it.
  std::string_view name;
  void (*write)(io::Sink& sink, const FindingsReport& report) = nullptr;
};

inline constexpr auto kFindingsFormats = std::to_array<FindingsFormat>({
    {"text", writeFindingsText},
    {"json", writeFindingsJson},
    {"sarif", writeFindingsSarif},
    {"github", writeFindingsGitHub},
    {"msbuild", writeFindingsMsBuild},
    {"junit", writeFindingsJUnit},
    {"markdown", writeFindingsMarkdown},
});

}  // namespace clrlayout::report
