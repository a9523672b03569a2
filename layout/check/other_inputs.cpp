#include "layout/check/other_inputs.h"

#include <algorithm>

#include "layout/csharp/named_files.h"
#include "layout/support/paths.h"

namespace clrlayout::check {
namespace {

/// Gives the outermost of the current folder and the baseline's that holds all of `paths`, or else `paths`.
std::vector<std::string> surroundingsOf(const std::vector<std::string>& paths, const std::string& baselinePath,
                                        const std::string& here) {
  const auto holdsPaths = [&](std::string_view folder) {
    return std::ranges::all_of(paths,
                               [&](const std::string& path) { return isWithin(resolvePath(here, path), folder); });
  };
  const std::string baselineFolder(parentOf(resolvePath(here, baselinePath)));
  if (holdsPaths(here) && isWithin(baselineFolder, here)) return {"."};
  if (holdsPaths(baselineFolder)) return {baselineFolder};
  return holdsPaths(here) ? std::vector<std::string>{"."} : paths;
}

std::set<std::string> reportedFilesOf(const project::Programs& found, const std::string& here) {
  std::set<std::string> files;
  for (const project::Program& program : found.programs) {
    if (!program.isReported) continue;
    for (const project::Build& build : program.builds) {
      const auto& named = build.options.namedFiles;
      for (const std::string& path : build.sourceFiles) {
        if (named.empty() || named.contains(path)) files.insert(resolvePath(here, path));
      }
      for (const std::string& path : build.jsonFiles) files.insert(resolvePath(here, path));
      if (!build.assemblyFile.empty()) files.insert(resolvePath(here, build.assemblyFile));
    }
  }
  return files;
}

bool findsAny(const Snapshot& snapshot, const std::string& nameOrGlob) {
  try {
    return !snapshot.find(nameOrGlob).empty();
  } catch (const InputError&) {
    // The name is ambiguous or malformed. Whoever uses it reports that, at the right place.
    return true;
  }
}

}  // namespace

OtherInputs::Declarations::Declarations(const Snapshot& snapshot) : snapshot_(snapshot) {
  std::set<const Module*> seen;
  for (const ProgramView& view : snapshot.programs()) {
    for (Module* module : view.modules) {
      if (!seen.insert(module).second) continue;
      for (const TypeDecl* decl : csharp::reportedTypesOf(*module)) {
        names_.emplace(decl->fullName, stemOf(view.path));
        names_.emplace(decl->fullName, "");
      }
    }
  }
}

bool OtherInputs::Declarations::has(const baseline::RecordedType& type) const {
  if (type.role == baseline::RecordedType::Role::Named) return findsAny(snapshot_, type.name);
  return names_.contains({type.name, type.program});
}

std::vector<std::string_view> OtherInputs::Declarations::programsDeclaring(std::string_view name) const {
  std::vector<std::string_view> programs;
  for (auto next = names_.upper_bound({name, ""}); next != names_.end() && next->first == name; ++next) {
    programs.push_back(next->second);
  }
  return programs;
}

OtherInputs::OtherInputs(const Snapshot& run, Request request, const Configuration& configuration)
    : run_(run), wholeRequest_(std::move(request)), isConfigured_(!configuration.request.paths.empty()) {
  std::vector<std::string> given = std::move(wholeRequest_.paths);
  if (given.empty()) given = {"."};
  wholeRequest_.paths = isConfigured_
                            ? configuration.request.paths
                            : surroundingsOf(given, configuration.baseline, run.store().files().currentFolder());
  wholeRequest_.types.clear();
  if (wholeRequest_.paths == given) overlap_ = Overlap::Whole;
}

OtherInputs::Overlap OtherInputs::overlap() {
  if (overlap_) return *overlap_;
  try {
    const std::string here = run_.store().files().currentFolder();
    const auto found = run_.store().programs({wholeRequest_.paths, wholeRequest_.references, wholeRequest_.properties});
    const std::set<std::string> all = reportedFilesOf(*found, here);
    const std::set<std::string> read = reportedFilesOf(run_.projects(), here);
    if (std::ranges::includes(read, all)) return overlap_.emplace(Overlap::Whole);
    return overlap_.emplace(std::ranges::includes(all, read) ? Overlap::Part : Overlap::Other);
  } catch (const InputError&) {
    // The user did not ask for this code, so its faults do not end the run. Nothing is then taken for deleted.
    return overlap_.emplace(Overlap::Other);
  }
}

const Snapshot* OtherInputs::whole() {
  if (!std::exchange(hasTriedWhole_, true) && overlap() != Overlap::Whole) {
    try {
      inWhole_.emplace(whole_.emplace(run_.store(), wholeRequest_));
    } catch (const InputError&) {
      whole_.reset();
    }
  }
  return whole_ ? &*whole_ : nullptr;
}

bool OtherInputs::isInRun(const baseline::RecordedType& type) {
  if (!inRun_) inRun_.emplace(run_);
  return inRun_->has(type);
}

bool OtherInputs::isRunOnPart() {
  return isConfigured_ && overlap() == Overlap::Part;
}

bool OtherInputs::declares(const baseline::RecordedType& type) {
  return !isInRun(type) && whole() != nullptr && inWhole_->has(type);
}

bool OtherInputs::mayDeclare(const baseline::RecordedType& type) {
  if (isInRun(type) || overlap() == Overlap::Whole) return false;
  return whole() == nullptr || inWhole_->has(type) ||
         std::ranges::count(whole_->diagnostics(), Code::SyntaxError, &Diagnostic::code) > 0;
}

std::string OtherInputs::otherProgramDeclaring(const baseline::RecordedType& type) {
  if (whole() == nullptr) return {};
  const std::vector<std::string_view> programs = inWhole_->programsDeclaring(type.name);
  // Loose files are named after whichever folder was read, so a lone program may be the run's under another name.
  if (programs.size() < 2) return {};
  return std::string(programs.front() != type.declaringProgram ? programs.front() : programs[1]);
}

bool OtherInputs::aloneMatch(const std::string& nameOrGlob) {
  return !findsAny(run_, nameOrGlob) && whole() != nullptr && findsAny(*whole_, nameOrGlob);
}

bool OtherInputs::haveTypesOn(Platform platform) {
  return whole() != nullptr && std::ranges::count(whole_->platforms(), platform) > 0;
}

}  // namespace clrlayout::check
