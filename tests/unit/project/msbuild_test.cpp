// Replays what the real MSBuild gave the compiler, as `./dev oracle msbuild` has recorded it. That command also runs
// this test, on the answers that CLRLAYOUT_MSBUILD_ANSWERS names.

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "layout/io/json_document.h"
#include "layout/project/programs.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"
#include "tests/unit/project/project_test.h"

namespace clrlayout::test {
namespace {

/// The answers are from Linux, and no project has a platform for this processor, which it would otherwise get.
constexpr Target kComparedTarget = Target::LinuxArm;

struct MsBuildTally {
  int runs = 0;
  int unbuilt = 0;
  int compilations = 0;
  /// Those of them of which some symbol, file or reference is left undecided.
  int undecided = 0;
  int wrong = 0;
};

/// Compares one build of a project or solution.
class MsBuildComparison {
 public:
  MsBuildComparison(const io::FileSystem& files, std::string folder, const io::JsonNode& run, MsBuildTally& tally)
      : files_(files), folder_(std::move(folder)), compilations_(run.at("compilations").items()), tally_(tally) {
    inputs_.paths = {childPath(folder_, run.at("path").string())};
    for (const io::JsonNode& each : run.at("properties").members())
      inputs_.properties[toLower(each.key())] = each.string();
  }

  void compare() {
    ++tally_.runs;
    std::set<std::int64_t> referenced;
    for (const io::JsonNode& each : compilations_) {
      for (const io::JsonNode& index : each.at("references").items()) referenced.insert(index.integer());
    }
    const int before = tally_.compilations;
    for (std::size_t i = 0; i < compilations_.size(); ++i) {
      const bool isNamed = pathOf(compilations_[i]) == inputs_.paths.front();
      const bool isInSolution = extensionOf(inputs_.paths.front()).starts_with(".sln");
      if (isNamed || (isInSolution && !referenced.contains(static_cast<std::int64_t>(i))))
        compareRoot(compilations_[i]);
    }
    if (tally_.compilations == before) ++tally_.unbuilt;
  }

 private:
  std::string pathOf(const io::JsonNode& real) const { return resolvePath(folder_, real.at("project").string()); }

  /// Finds the build for the real one's framework. Not every framework is read unless it is asked for.
  void compareRoot(const io::JsonNode& real) {
    project::Inputs inputs = inputs_;
    const std::string framework(real.at("framework").string());
    for (const bool isAskedFor : {false, true}) {
      if (isAskedFor) inputs.properties["targetframework"] = framework;
      const project::Programs found = project::findPrograms(files_, inputs);
      const auto program = std::ranges::find_if(
          found.programs, [&](const project::Program& each) { return each.isReported && each.path == pathOf(real); });
      // A solution also builds projects that it does not list.
      if (program == found.programs.end()) return;
      for (const project::Build& build : program->builds) {
        if (build.framework != framework && !isAskedFor) continue;
        if (!build.variantFor.empty() && !contains(build.variantFor, kComparedTarget)) continue;
        compareBuild(real, build, "");
        compareReferences(real, build, found);
        return;
      }
    }
  }

  void compareReferences(const io::JsonNode& real, const project::Build& build, const project::Programs& found) {
    const bool leavesOut = std::ranges::count(build.missingReferences, project::MissingReference::Kind::NotEvaluated,
                                              &project::MissingReference::kind) > 0;
    std::map<std::string, const project::Build*> ours;
    for (const std::size_t index : build.references) {
      const project::Program& other = found.programs[index];
      ours[other.path] = &project::buildFor(other, {kComparedTarget, build.runtime.value_or(kDefaultRuntime)});
    }
    for (const io::JsonNode& index : real.at("references").items()) {
      const io::JsonNode& other = compilations_.at(static_cast<std::size_t>(index.integer()));
      if (const auto own = ours.find(pathOf(other)); own != ours.end()) {
        if (!leavesOut) compareBuild(other, *own->second, " for " + pathOf(real) + " " + build.framework);
      } else if (!leavesOut) {
        fail(real, "lacks the reference " + pathOf(other));
      }
    }
    // Ours has the indirect references too, which the real build gets only from a restore.
    for (const auto& [path, other] : ours) {
      const auto isBuilt = [&, &wanted = path](const io::JsonNode& each) { return pathOf(each) == wanted; };
      if (other->assemblyFile.empty() && std::ranges::none_of(compilations_, isBuilt)) fail(real, "refers to " + path);
    }
  }

  void compareBuild(const io::JsonNode& real, const project::Build& build, const std::string& user) {
    ++tally_.compilations;
    const std::vector<csharp::Alternative>& doubts = build.options.unevaluated;
    if (!doubts.empty()) ++tally_.undecided;
    std::vector<std::string> differences;
    if (build.framework != real.at("framework").string()) differences.push_back("is read for " + build.framework);

    csharp::Symbols ours = build.frameworkSymbols.value_or(csharp::Symbols());
    ours.insert(build.symbols.begin(), build.symbols.end());
    csharp::Symbols theirs;
    for (const std::string_view symbol : split(real.at("symbols").string(), " ")) theirs.emplace(symbol);
    csharp::Symbols different;
    std::ranges::set_symmetric_difference(ours, theirs, std::inserter(different, different.end()));
    for (const std::string& symbol : different) {
      const auto allows = [&](const csharp::Alternative& each) {
        return each.symbols.contains(symbol) || (each.mayDefineAnySymbol && !ours.contains(symbol));
      };
      if (std::ranges::none_of(doubts, allows))
        differences.push_back((ours.contains(symbol) ? "has " : "lacks ") + symbol);
    }
    compareSources(real, build, differences);
    if (!differences.empty()) fail(real, fmt::format("{}: {}", user, fmt::join(differences, ", ")));
  }

  void compareSources(const io::JsonNode& real, const project::Build& build, std::vector<std::string>& differences) {
    const std::vector<csharp::Alternative>& doubts = build.options.unevaluated;
    std::set<std::string> doubtful;
    for (const csharp::Alternative& each : doubts) doubtful.insert(each.files.begin(), each.files.end());
    const bool mayAddFiles = std::ranges::any_of(doubts, &csharp::Alternative::mayAddFiles);
    const std::set<std::string> ours(build.sourceFiles.begin(), build.sourceFiles.end());
    Names theirs;
    for (const io::JsonNode& each : real.at("sources").items()) theirs.push_back(resolvePath(folder_, each.string()));
    const std::size_t before = differences.size();
    for (const std::string& path : theirs) {
      if (!ours.contains(path) && !mayAddFiles) differences.push_back("lacks " + path);
    }
    for (const std::string& path : ours) {
      if (!doubtful.contains(path) && !contains(theirs, path)) differences.push_back("has " + path);
    }
    // The order of the files is that of the fields of a partial type.
    if (doubts.empty() && differences.size() == before && theirs != build.sourceFiles) {
      differences.push_back("has out of order " + *std::ranges::mismatch(theirs, build.sourceFiles).in2);
    }
  }

  void fail(const io::JsonNode& real, const std::string& difference) {
    ++tally_.wrong;
    ADD_FAILURE() << inputs_.paths.front() << ": " << pathOf(real) << " " << real.at("framework").string() << " "
                  << difference.substr(0, 400);
  }

  const io::FileSystem& files_;
  std::string folder_;
  project::Inputs inputs_;
  std::vector<io::JsonNode> compilations_;
  MsBuildTally& tally_;
};

void copyRepositoryFolder(const std::string& from, const std::string& to, MemoryFileSystem& files) {
  const std::filesystem::path top = std::filesystem::path(CLRLAYOUT_SOURCE_DIR) / from;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
    const std::string path = entry.path().lexically_relative(top).generic_string();
    if (entry.is_regular_file()) files.write(childPath(to, path), readRepositoryFile(childPath(from, path)));
  }
}

TEST(MsBuild, AgreesOnSymbolsFilesAndReferences) {
  const char* const given = std::getenv("CLRLAYOUT_MSBUILD_ANSWERS");
  const SourceFile text =
      io::disk().readText(given != nullptr ? given : CLRLAYOUT_SOURCE_DIR "/tests/conformance/msbuild/answers.json");
  const io::JsonDocument answers(text);
  MsBuildTally tally;
  for (const io::JsonNode& each : answers.root().at("cases").items()) {
    const std::optional<io::JsonNode> onDisk = each.find("folder");
    const std::string folder = onDisk ? std::string(onDisk->string()) : childPath("/cases", each.at("name").string());
    MemoryFileSystem files;
    for (const io::JsonNode& file : each.at("files").members()) {
      files.write(childPath(folder, file.key()), std::string(file.string()));
    }
    if (const auto original = each.find("copyOf")) copyRepositoryFolder(std::string(original->string()), folder, files);
    const MsBuildTally before = tally;
    for (const io::JsonNode& run : each.at("runs").items()) {
      EXPECT_NO_THROW(MsBuildComparison(onDisk ? io::disk() : files, folder, run, tally).compare()) << folder;
    }
    if (!each.at("hasUnknowns").boolean()) {
      EXPECT_EQ(tally.undecided, before.undecided) << folder;
    }
    if (onDisk) {
      fmt::print("{}: {} of {} projects built, {} compilations, {} in part undecided\n", each.at("name").string(),
                 tally.runs - before.runs - (tally.unbuilt - before.unbuilt), tally.runs - before.runs,
                 tally.compilations - before.compilations, tally.undecided - before.undecided);
    }
  }
  EXPECT_GT(tally.compilations, 0);
  if (given == nullptr) {
    EXPECT_EQ(tally.unbuilt, 0);
    return;
  }
  fmt::print("{} builds, {} that MSBuild refused; {} compilations, {} in part undecided, {} wrong\n", tally.runs,
             tally.unbuilt, tally.compilations, tally.undecided, tally.wrong);
}

}  // namespace
}  // namespace clrlayout::test
