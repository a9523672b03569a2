#include "layout/report/diff/diff.h"

#include "layout/baseline/baseline_file.h"
#include "layout/config/configuration.h"
#include "layout/project/enclosing_project.h"
#include "layout/report/comparison_html.h"
#include "layout/support/paths.h"
#include "tool/commands.h"
#include "tool/findings_output.h"
#include "tool/inputs.h"

namespace clrlayout::tool {
namespace {

class Diff final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OLD", oldPath_, "A baseline, or any PATH: C#, JSON, an assembly, a project, a folder");
    arguments.required("NEW", newPath_, "The same");
    inputs_.declareWithoutPaths(arguments);
    output_.declare(arguments, findingsFormats());
    arguments.examples({"diff v1/Protocol.dll v2/Protocol.dll", "diff layouts.json src --format markdown",
                        "diff old.cs new.cs --type Packet --target win-x86"});
  }

  ExitStatus run() override {
    auto [before, after] = requests();
    const baseline::Versions& versions = versions_.emplace(inputs_.store, std::move(before), std::move(after));
    output_.open(versions.inputPaths());
    if (output_.format == "text") {
      report::writeDiffText(output_.terminal(), versions);
    } else if (output_.format == "json") {
      report::writeDiffJson(output_.sink(), versions);
    } else if (output_.format == "markdown") {
      report::writeDiffMarkdown(output_.sink(), versions);
    } else if (output_.format == "html") {
      report::writeDiffHtml(output_.sink(), versions);
    } else {
      writeFindings(output_, report::outcomeOf(versions), versions.inputPaths());
    }
    output_.finish();
    if (output_.format == "text" || output_.format == "markdown") inputs_.printDiagnostics(versions.diagnostics);
    return versions.fails() ? ExitStatus::TypesAtFault : ExitStatus::Fine;
  }

 private:
  /// Gives the requests for the old and the new side.
  std::pair<Request, Request> requests() const {
    // Two checkouts each have their own symbols and references, but are compared on the new one's platforms.
    Configuration older = inputs_.configurationFor({&oldPath_, 1});
    Configuration newer = inputs_.configurationFor({&newPath_, 1});
    if (!older.file) older = newer;
    if (!newer.file) newer = older;
    older.request.targets = newer.request.targets;
    older.request.runtimes = newer.request.runtimes;
    Request before = requestFor(oldPath_, older);
    Request after = requestFor(newPath_, newer);
    // The types that a baseline leaves out on purpose are not new.
    const io::FileSystem& files = inputs_.store.files();
    if (after.types.empty() && !newer.baselineTypes.empty() &&
        (baseline::isBaseline(files, oldPath_) || baseline::isBaseline(files, newPath_))) {
      for (const ConfiguredType& pattern : newer.baselineTypes) after.types.push_back(pattern.text);
      before.types = after.types;
    }
    before.keepsFilesLoose = after.keepsFilesLoose = areCopiesOfFiles();
    return {std::move(before), std::move(after)};
  }

  /// An old copy of a file lies beside the new one, or in no project. Both are then read in the same way: by
  /// themselves.
  bool areCopiesOfFiles() const {
    project::FileTree tree(inputs_.store.files());
    std::vector<std::string> projects;
    for (const std::string& path : {oldPath_, newPath_}) {
      if (path != "-" && extensionOf(path) != ".cs" && !tree.isFolder(path)) return false;
      projects.push_back(path == "-" ? ""
                                     : project::projectAround(tree, tree.isFolder(path) ? childPath(path, "") : path));
    }
    return projects[0].empty() || projects[1].empty() || projects[0] == projects[1];
  }

  Request requestFor(const std::string& path, const Configuration& configuration) const {
    Request request = inputs_.requestWithoutConfiguration();
    request.paths = {path};
    request.defaultRuntimes = Request::DefaultRuntimes::All;
    configuration.applyTo(request);
    return request;
  }

  Inputs inputs_;
  Output output_;
  std::string oldPath_;
  std::string newPath_;
  std::optional<baseline::Versions> versions_;
};

}  // namespace

std::unique_ptr<Command> makeDiff() {
  return std::make_unique<Diff>();
}

}  // namespace clrlayout::tool
