#include "layout/report/targets.h"

#include <fmt/core.h>

#include "layout/platform/evidence.h"
#include "layout/report/formats/diagnostics_json.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

std::vector<Platform> everyPlatform() {
  std::vector<Platform> platforms;
  for (const Runtime runtime : kUsualRuntimes) {
    for (const Target target : kUsualTargets) {
      if (exists({target, runtime})) platforms.push_back({target, runtime});
    }
  }
  return platforms;
}

std::string describeEvidence(const Evidence& evidence) {
  if (!evidence.isMeasured()) return fmt::format("derived from {}", evidence.basis);
  return fmt::format("measured on {} {}", counted(evidence.measuredTypes, "type"), evidence.basis);
}

}  // namespace

void writeTargets(Terminal& terminal) {
  Table table("llrll");
  table.add({"runtime", "target", "pointer", "release", "evidence"}, Style::Bold);
  for (const Platform platform : everyPlatform()) {
    const Evidence evidence = evidenceFor(platform);
    table.add({std::string(nameOf(platform.runtime)), std::string(nameOf(platform.target)),
               std::to_string(infoOf(platform.target).pointerSize), std::string(evidence.version),
               std::string(trim(describeEvidence(evidence)))},
              evidence.isMeasured() ? Style::Plain : Style::Faint);
  }
  table.writeTo(terminal);
}

void writeTargetsJson(io::Sink& sink) {
  io::JsonWriter json(sink);
  beginDocument(json);
  json.key("platforms").beginArray();
  for (const Platform platform : everyPlatform()) {
    const Evidence evidence = evidenceFor(platform);
    writePlatform(json.beginObject(io::JsonWriter::Lines::One), platform);
    json.key("pointerSize").number(infoOf(platform.target).pointerSize).key("release").string(evidence.version);
    json.key("evidence").string(evidence.isMeasured() ? "measured" : "derived");
    json.key("measuredTypes").number(evidence.measuredTypes).key("basis").string(evidence.basis).end();
  }
  json.end().end();
}

}  // namespace clrlayout::report
