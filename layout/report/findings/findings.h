#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/check/outcome.h"
#include "layout/report/formats/terminal.h"

/// The outcome of a gate, a file for each format.
namespace clrlayout::report {

void writeFindingsText(Terminal& terminal, const check::Outcome& outcome);
/// As schemas/check.schema.json describes it.
void writeFindingsJson(io::Sink& sink, const check::Outcome& outcome);
void writeFindingsSarif(io::Sink& sink, const check::Outcome& outcome, std::string_view toolVersion);
/// The workflow commands of GitHub Actions.
void writeFindingsGitHub(io::Sink& sink, const check::Outcome& outcome);
/// The canonical lines that MSBuild and Visual Studio pick out of a tool's output.
void writeFindingsMsBuild(io::Sink& sink, const check::Outcome& outcome);
void writeFindingsJUnit(io::Sink& sink, const check::Outcome& outcome);
void writeFindingsMarkdown(io::Sink& sink, const check::Outcome& outcome);

/// "Checked 12 types for all targets on net10.0: 1 error, 2 warnings."
std::string summarize(const check::Outcome& outcome);

/// The message, then the platforms and the fix if there are any, with `separator` between them. All printable.
std::string describeInFull(const Diagnostic& finding, std::string_view separator);

/// Spells paths as a code host wants them: from the root of the Git work tree, or else from the current folder, or
/// else from the folder that holds all the files.
class RepositoryPaths {
 public:
  explicit RepositoryPaths(const check::Outcome& outcome);

  std::string of(const SourceFile& file) const;

 private:
  std::string here_;
  std::string root_;
};

/// A Markdown report stops here, since a comment on GitHub holds 65,536 characters.
inline constexpr std::size_t kCommentBytes = 60'000;

}  // namespace clrlayout::report
