#include "layout/report/formats/diagnostics_json.h"

namespace clrlayout::report {

void beginDocument(io::JsonWriter& json) {
  json.beginObject().key("schemaVersion").number(1);
}

void writePlatform(io::JsonWriter& json, Platform platform) {
  json.key("target").string(nameOf(platform.target)).key("runtime").string(nameOf(platform.runtime));
}

void writePlatforms(io::JsonWriter& json, std::span<const Platform> platforms) {
  json.key("platforms").beginArray(io::JsonWriter::Lines::One);
  for (const Platform platform : platforms) {
    writePlatform(json.beginObject(), platform);
    json.end();
  }
  json.end();
}

void writeLocation(io::JsonWriter& json, SourceLocation location) {
  if (location.file != nullptr) json.key("file").string(location.file->path);
  if (!location.hasLine()) return;
  const SourcePosition position = positionOf(location);
  json.key("line").number(position.line).key("column").number(position.column);
}

void writeStrings(io::JsonWriter& json, std::string_view key, std::span<const std::string> strings) {
  json.key(key).beginArray();
  for (const std::string& each : strings) json.string(each);
  json.end();
}

void writeBuilds(io::JsonWriter& json, std::span<const UsedBuild> builds) {
  if (builds.empty()) return;
  json.key("builds").beginArray();
  for (const UsedBuild& build : builds) {
    json.beginObject(io::JsonWriter::Lines::One).key("project").string(build.project);
    json.key("assembly").string(build.assembly).key("upToDate").boolean(build.change.empty());
    if (!build.change.empty()) json.key("change").string(build.change);
    json.end();
  }
  json.end();
}

void writeDiagnostics(io::JsonWriter& json, std::span<const Diagnostic> diagnostics) {
  json.key("diagnostics").beginArray();
  for (const Diagnostic& diagnostic : diagnostics) {
    json.beginObject().key("code").string(ruleOf(diagnostic.code).id).key("name").string(ruleOf(diagnostic.code).name);
    json.key("severity").string(nameOf(diagnostic.severity)).key("message").string(diagnostic.message);
    if (!diagnostic.type.empty()) json.key("type").string(diagnostic.type);
    writeLocation(json, diagnostic.location);
    if (!diagnostic.fix.description.empty()) json.key("fix").string(diagnostic.fix.description);
    if (!diagnostic.platforms.empty()) writePlatforms(json, diagnostic.platforms);
    json.end();
  }
  json.end();
}

}  // namespace clrlayout::report
