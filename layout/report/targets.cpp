#include "layout/report/targets.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/platform/evidence.h"
#include "layout/report/formats/diagnostics_json.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// The targets of one runtime that have evidence of the same strength.
struct EvidenceGroup {
  /// This is 0 for the targets that are derived.
  int measuredTypes = 0;
  int emittedTypes = 0;
  std::vector<Target> targets;
  /// What all of the derived targets are derived from, if that is the same for each.
  std::string_view sharedBasis;

  std::pair<int, int> strength() const { return {measuredTypes, emittedTypes}; }
  bool operator==(const EvidenceGroup&) const = default;
};

struct RuntimesAlike {
  std::vector<std::string_view> names;
  std::vector<EvidenceGroup> groups;
};

std::vector<EvidenceGroup> groupByEvidence(Runtime runtime, std::span<const Platform> platforms) {
  std::vector<EvidenceGroup> groups;
  for (const Platform platform : platforms) {
    if (platform.runtime != runtime) continue;
    const Evidence evidence = evidenceFor(platform);
    const bool hasCount = evidence.isMeasured() || evidence.emittedTypes > 0;
    const std::string_view basis = hasCount ? std::string_view() : evidence.basis;
    const std::pair strength(evidence.measuredTypes, evidence.emittedTypes);
    auto group = std::ranges::find(groups, strength, &EvidenceGroup::strength);
    if (group == groups.end()) group = groups.insert(group, {evidence.measuredTypes, evidence.emittedTypes, {}, basis});
    if (group->sharedBasis != basis) group->sharedBasis = {};
    group->targets.push_back(platform.target);
  }
  std::ranges::sort(groups, std::greater(), &EvidenceGroup::strength);
  return groups;
}

std::vector<RuntimesAlike> groupRuntimes(std::span<const Platform> platforms) {
  std::vector<RuntimesAlike> all;
  for (const Runtime runtime : kAllRuntimes) {
    std::vector<EvidenceGroup> groups = groupByEvidence(runtime, platforms);
    if (groups.empty()) continue;
    if (all.empty() || all.back().groups != groups) all.push_back({{}, std::move(groups)});
    all.back().names.push_back(nameOf(runtime));
  }
  return all;
}

/// Writes the names after the label, on as many lines as they need.
void writeEvidenceGroup(Terminal& terminal, const EvidenceGroup& group) {
  constexpr std::size_t kWidth = 100;
  constexpr std::size_t kIndent = 12;
  const bool isMeasured = group.measuredTypes > 0;
  const Style style = isMeasured ? Style::Plain : Style::Faint;
  std::string line = fmt::format("{:{}}", isMeasured ? "  measured" : "  derived", kIndent - 1);
  const auto add = [&](std::string_view words) {
    if (line.size() + 1 + words.size() > kWidth) {
      terminal.line(line, style);
      line.assign(kIndent - 1, ' ');
    }
    line += fmt::format(" {}", words);
  };
  for (const Target target : group.targets) {
    add(fmt::format("{}{}", nameOf(target), target == group.targets.back() ? "" : ","));
  }
  if (isMeasured) add(fmt::format("({} each)", counted(group.measuredTypes, "type")));
  if (group.emittedTypes > 0) add(fmt::format("(from what is compiled for {})", counted(group.emittedTypes, "type")));
  if (!group.sharedBasis.empty()) add(fmt::format("(from {})", group.sharedBasis));
  terminal.line(line, style);
}

std::string describeEvidence(const Evidence& evidence) {
  if (!evidence.isMeasured()) return fmt::format("derived from {}", evidence.basis);
  return fmt::format("measured on {} {}", counted(evidence.measuredTypes, "type"), evidence.basis);
}

}  // namespace

void writeTargetsSummary(Terminal& terminal, std::span<const Platform> platforms) {
  for (const RuntimesAlike& runtimes : groupRuntimes(platforms)) {
    terminal.line(fmt::to_string(fmt::join(runtimes.names, ", ")), Style::Bold);
    for (const EvidenceGroup& group : runtimes.groups) writeEvidenceGroup(terminal, group);
  }
  terminal.line("Add --target or --runtime to see each release, how it was measured, and what it is derived from.");
}

void writeTargetsTable(Terminal& terminal, std::span<const Platform> platforms) {
  Table table("llrll");
  table.add({"runtime", "target", "pointer", "release", "evidence"}, Style::Bold);
  for (const Platform platform : platforms) {
    const Evidence evidence = evidenceFor(platform);
    table.add({std::string(nameOf(platform.runtime)), std::string(nameOf(platform.target)),
               std::to_string(infoOf(platform.target).pointerSize), std::string(evidence.version),
               std::string(trim(describeEvidence(evidence)))},
              evidence.isMeasured() ? Style::Plain : Style::Faint);
  }
  table.writeTo(terminal);
}

void writeTargetsJson(io::Sink& sink, std::span<const Platform> platforms) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("platforms").beginArray();
  for (const Platform platform : platforms) {
    const Evidence evidence = evidenceFor(platform);
    writePlatform(json.beginObject(io::JsonWriter::Lines::One), platform);
    json.key("pointerSize").number(infoOf(platform.target).pointerSize).key("release").string(evidence.version);
    json.key("evidence").string(evidence.isMeasured() ? "measured" : "derived");
    json.key("measuredTypes").number(evidence.measuredTypes).key("basis").string(evidence.basis).end();
  }
  json.end().end();
}

}  // namespace clrlayout::report
