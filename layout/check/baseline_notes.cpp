#include "layout/check/baseline_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "layout/baseline/baseline_file.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

constexpr std::size_t kMostNamesInNote = 5;

struct CauseAndWayOut {
  std::string cause;
  std::string_view wayOut;
};

CauseAndWayOut explainRefusal(const UpdateRefusal& refusal) {
  const std::string names = listFirst(refusal.names, kMostNamesInNote);
  switch (refusal.cause) {
    case UpdateRefusal::Cause::SyntaxError:
      return {"a syntax error may hide types", "Correct it, or update other types with --type."};
    case UpdateRefusal::Cause::UnknownLayouts:
      return {fmt::format("the layout of {} is no longer known", names),
              "'clrlayout show' tells why. To stop pinning a type, delete its entry from the file."};
    case UpdateRefusal::Cause::UnmatchedPattern:
      return {fmt::format("no type matches '{}'", names), "Correct or remove that name in the configuration."};
    case UpdateRefusal::Cause::DamagedEntries:
      return {fmt::format("it is damaged or in conflict at {}, which this run does not replace", names),
              "Update the whole baseline, or add --prune to drop what the run does not cover."};
    case UpdateRefusal::Cause::NoTypes: break;
  }
  return {"no type is left for the baseline", "An empty one would pass anything, so do without the file."};
}

}  // namespace

std::string describe(const UpdateRefusal& refusal, std::string_view path, std::string_view separator) {
  const CauseAndWayOut words = explainRefusal(refusal);
  return fmt::format("{} was not written, since {}{}{}", path, words.cause, separator, words.wayOut);
}

std::vector<std::string> notesOn(const baseline::Update& update, std::string_view path) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& text) { notes.push_back(fmt::format("Baseline: {}.", text)); };
  // The values of an enum are a fact about the types that hold it.
  const std::int64_t written = std::ranges::count_if(update.baseline.types, [](const baseline::RecordedType& type) {
    return type.isPinned() || type.shape != Shape::Enum;
  });
  add(fmt::format("wrote {} to {}", counted(written, "type"), path));

  // What is lost is named in full, however long the list.
  if (!update.droppedTypes.empty()) add(fmt::format("dropped {}", fmt::join(update.droppedTypes, ", ")));
  if (!update.droppedPlatforms.empty()) add("dropped " + describePlatforms(update.droppedPlatforms));
  std::map<std::string, std::vector<std::string_view>> typesByPlatforms;
  for (const baseline::TypeAndPlatforms& type : update.narrowedTypes) {
    typesByPlatforms[describePlatforms(type.platforms)].push_back(type.title);
  }
  for (const auto& [platforms, types] : typesByPlatforms) {
    add(fmt::format("dropped {} for {}", fmt::join(types, ", "), platforms));
  }
  if (!update.changedInside.empty()) {
    add(fmt::format("also updated {}, inside the types of this run", fmt::join(update.changedInside, ", ")));
  }

  const auto addKept = [&](const std::string& what) {
    add(fmt::format("kept {}, which this run does not cover (--prune would drop that)", what));
  };
  if (!update.keptTypes.empty()) addKept(listFirst(update.keptTypes, kMostNamesInNote));
  if (!update.keptPlatforms.empty()) addKept(describePlatforms(update.keptPlatforms));
  if (auto note = baseline::noteOnMissingFacts(update.baseline, path)) notes.push_back(std::move(*note));
  return notes;
}

}  // namespace clrlayout::check
