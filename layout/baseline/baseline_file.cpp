#include "layout/baseline/baseline_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/baseline/narrowing.h"
#include "layout/io/files.h"
#include "layout/io/json_writer.h"
#include "layout/json/document.h"
#include "layout/workspace/lists.h"

namespace clrlayout::baseline {
namespace {

constexpr std::string_view kFormatName = "clrlayout-baseline";
constexpr std::int64_t kFormatVersion = 1;
constexpr std::array<std::string_view, 3> kRoleNames{"listed", "named", "nested"};
constexpr auto kInline = io::JsonWriter::Lines::One;

void writeLayoutMembers(io::JsonWriter& json, const LayoutSnapshot& layout) {
  json.key("size").number(layout.size).key("alignment").number(layout.alignment).key("fields").beginArray();
  for (const FieldSnapshot& field : layout.fields) {
    json.beginArray(kInline).number(field.offset).number(field.size).string(field.name).string(field.type).end();
  }
  json.end();
}

/// A runtime stands for all its targets in the file, and a target for all its runtimes.
void writeSelection(io::JsonWriter& json, std::span<const Platform> chosen, std::span<const Platform> all) {
  const auto hasAll = [&](auto part, Platform like) {
    return std::ranges::all_of(all, [&](Platform p) { return p.*part != like.*part || contains(chosen, p); });
  };
  std::vector<std::string> words;
  for (const Platform platform : chosen) {
    if (hasAll(&Platform::runtime, platform)) {
      addOnce(words, std::string(nameOf(platform.runtime)));
    } else {
      addOnce(words, hasAll(&Platform::target, platform) ? std::string(nameOf(platform.target)) : nameOf(platform));
    }
  }
  json.key("on").beginArray(kInline);
  for (const std::string& word : words) json.string(word);
  json.end();
}

void writeVariant(io::JsonWriter& json, const Variant& variant, std::span<const Platform> all) {
  json.beginObject();
  if (variant.platforms.size() != all.size()) writeSelection(json, variant.platforms, all);
  if (variant.error) json.key("error").string(nameOf(*variant.error));
  if (variant.heapSize != 0) json.key("heapSize").number(variant.heapSize);
  if (variant.managed) writeLayoutMembers(json, *variant.managed);
  if (variant.marshaled && variant.marshaled == variant.managed) {
    json.key("marshaled").string("same");
  } else if (variant.marshaled) {
    writeLayoutMembers(json.key("marshaled").beginObject(), *variant.marshaled);
    json.end();
  }
  json.end();
}

std::vector<Platform> readPlatformTable(const json::Node& node) {
  std::vector<Platform> platforms;
  for (const json::Node& member : node.members()) {
    const std::optional<Runtime> runtime = findRuntime(member.key());
    if (!runtime) member.fail("this version of clrlayout does not know that runtime");
    for (const json::Node& item : member.items()) {
      const std::optional<Target> target = findTarget(item.string());
      if (!target) item.fail("this version of clrlayout does not know that target");
      addOnce(platforms, {*target, *runtime});
    }
  }
  if (platforms.empty()) node.fail("there is no platform");
  return platforms;
}

std::vector<Platform> readSelection(const json::Node& node, std::span<const Platform> all) {
  std::vector<Platform> chosen;
  for (const json::Node& item : node.items()) {
    const auto isMeant = [word = item.string()](Platform p) {
      return word == nameOf(p.target) || word == nameOf(p.runtime) || word == nameOf(p);
    };
    if (std::ranges::none_of(all, isMeant)) item.fail("that is not among the file's platforms");
    for (const Platform platform : all) {
      if (isMeant(platform)) addOnce(chosen, platform);
    }
  }
  if (chosen.empty()) node.fail("there is no platform");
  return chosen;
}

LayoutSnapshot readLayoutMembers(const json::Node& node) {
  constexpr Bytes kLargest = Bytes{1} << 48;
  LayoutSnapshot layout{node.at("size").integer(0, kLargest), node.at("alignment").integer(0, kLargest), {}};
  for (const json::Node& row : node.at("fields").items()) {
    const std::vector<json::Node> cells = row.items();
    if (cells.size() != 4) row.fail("expected [offset, size, name, type]");
    layout.fields.push_back({std::string(cells[2].string()), std::string(cells[3].string()),
                             cells[0].integer(-kLargest, kLargest), cells[1].integer(0, kLargest)});
  }
  std::ranges::stable_sort(layout.fields, {}, [](const FieldSnapshot& f) { return std::tie(f.offset, f.name); });
  return layout;
}

Variant readVariant(const json::Node& node, const std::vector<Platform>& all) {
  node.allowKeys({"on", "error", "heapSize", "size", "alignment", "fields", "marshaled"});
  Variant variant;
  const std::optional<json::Node> on = node.find("on");
  variant.platforms = on ? readSelection(*on, all) : all;
  if (const auto error = node.find("error")) {
    variant.error = static_cast<LayoutError::Kind>(error->oneOf({"load-failure", "unresolved"}));
    return variant;
  }
  variant.managed = readLayoutMembers(node);
  if (const auto heapSize = node.find("heapSize")) variant.heapSize = heapSize->integer(0);
  if (const auto marshaled = node.find("marshaled"); marshaled && marshaled->isString()) {
    marshaled->oneOf({"same"});
    variant.marshaled = variant.managed;
  } else if (marshaled) {
    marshaled->allowKeys({"size", "alignment", "fields"});
    variant.marshaled = readLayoutMembers(*marshaled);
  }
  return variant;
}

TypeSnapshot readStoredType(const json::Node& node, const std::vector<Platform>& all) {
  node.allowKeys({"name", "program", "kind", "role", "layouts"});
  TypeSnapshot type{.name = std::string(node.at("name").string()),
                    .shape = static_cast<Shape>(node.at("kind").oneOf({"struct", "class", "enum", "array", "string"}))};
  if (const auto program = node.find("program")) type.program = program->string();
  if (const auto role = node.find("role")) type.role = static_cast<TypeSnapshot::Role>(role->oneOf(kRoleNames));
  for (const json::Node& item : node.at("layouts").items()) {
    Variant variant = readVariant(item, all);
    for (const Platform platform : variant.platforms) {
      if (type.on(platform) != nullptr) item.fail(fmt::format("{} has a layout already", nameOf(platform)));
    }
    type.variants.push_back(std::move(variant));
  }
  if (type.variants.empty()) node.at("layouts").fail("there is no layout");
  return type;
}

}  // namespace

void writeBaseline(io::Sink& sink, const Snapshot& snapshot) {
  io::JsonWriter json(sink);
  json.beginObject().key("format").string(kFormatName).key("schemaVersion").number(kFormatVersion);
  json.key("platforms").beginObject();
  for (const Runtime runtime : runtimesOf(snapshot.platforms)) {
    json.key(nameOf(runtime)).beginArray(kInline);
    for (const Platform platform : snapshot.platforms) {
      if (platform.runtime == runtime) json.string(nameOf(platform.target));
    }
    json.end();
  }
  json.end().key("types").beginArray();
  for (const TypeSnapshot& type : snapshot.types) {
    json.beginObject().key("name").string(type.name);
    if (!type.program.empty()) json.key("program").string(type.program);
    json.key("kind").string(nameOf(type.shape));
    if (type.role != TypeSnapshot::Role::Listed) {
      json.key("role").string(kRoleNames.at(static_cast<std::size_t>(type.role)));
    }
    json.key("layouts").beginArray();
    for (const Variant& variant : type.variants) writeVariant(json, variant, snapshot.platforms);
    json.end().end();
  }
  json.end().end();
}

Snapshot readBaseline(const std::string& path) {
  const SourceFile file = io::readText(path);
  const json::Document document(file);
  const json::Node root = document.root();
  const std::optional<json::Node> format = root.isObject() ? root.find("format") : std::nullopt;
  if (!format || !format->isString() || format->string() != kFormatName) {
    throw InputError("this is not a baseline; 'clrlayout check --update-baseline' writes one", {&file});
  }
  if (const json::Node version = root.at("schemaVersion"); version.integer() != kFormatVersion) {
    version.fail(fmt::format("this version of clrlayout reads baselines of version {} only", kFormatVersion));
  }
  root.allowKeys({"$schema", "format", "schemaVersion", "platforms", "types"});
  Snapshot snapshot{.platforms = readPlatformTable(root.at("platforms"))};
  for (const json::Node& item : root.at("types").items()) {
    snapshot.types.push_back(readStoredType(item, snapshot.platforms));
  }
  if (snapshot.types.empty()) root.at("types").fail("there is no type, so the baseline would pass anything");
  snapshot.sort();
  return snapshot;
}

bool isBuildInput(const std::string& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".dll", ".exe", ".csproj", ".sln", ".slnx"};
  return contains(kExtensions, io::extensionOf(path));
}

bool isBaseline(const std::string& path) {
  if (isBuildInput(path) || io::extensionOf(path) == ".cs") return false;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(io::toPath(path), ignored);
  // A pipe, as from `<(git show main:layouts.json)`, can be read only once.
  if (std::filesystem::is_fifo(status)) return io::extensionOf(path).empty();
  return std::filesystem::is_regular_file(status) &&
         io::readText(path).text.find(fmt::format("\"{}\"", kFormatName)) != std::string::npos;
}

}  // namespace clrlayout::baseline
