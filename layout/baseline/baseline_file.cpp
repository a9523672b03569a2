#include "layout/baseline/baseline_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/baseline/narrowing.h"
#include "layout/io/json_document.h"
#include "layout/io/json_writer.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::baseline {
namespace {

constexpr std::string_view kFormatName = "clrlayout-baseline";
constexpr std::int64_t kFormatVersion = 1;
constexpr std::array<std::string_view, 3> kRoleNames{"listed", "named", "nested"};
constexpr auto kInline = io::JsonWriter::Lines::One;

void writeLayoutMembers(io::JsonWriter& json, const RecordedLayout& layout) {
  json.key("size").number(layout.size).key("alignment").number(layout.alignment).key("fields").beginArray();
  for (const RecordedField& field : layout.fields) {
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

std::vector<Platform> readPlatformTable(const io::JsonNode& node) {
  std::vector<Platform> platforms;
  for (const io::JsonNode& member : node.members()) {
    const std::optional<Runtime> runtime = findRuntime(member.key());
    if (!runtime) member.fail("this version of clrlayout does not know that runtime");
    for (const io::JsonNode& item : member.items()) {
      const std::optional<Target> target = findTarget(item.string());
      if (!target) item.fail("this version of clrlayout does not know that target");
      addOnce(platforms, {*target, *runtime});
    }
  }
  if (platforms.empty()) node.fail("there is no platform");
  return platforms;
}

std::vector<Platform> readSelection(const io::JsonNode& node, std::span<const Platform> all) {
  std::vector<Platform> chosen;
  for (const io::JsonNode& item : node.items()) {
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

RecordedLayout readLayoutMembers(const io::JsonNode& node) {
  constexpr Bytes kLargest = Bytes{1} << 48;
  RecordedLayout layout{node.at("size").integer(0, kLargest), node.at("alignment").integer(0, kLargest), {}};
  for (const io::JsonNode& row : node.at("fields").items()) {
    const std::vector<io::JsonNode> cells = row.items();
    if (cells.size() != 4) row.fail("expected [offset, size, name, type]");
    layout.fields.push_back({std::string(cells[2].string()), std::string(cells[3].string()),
                             cells[0].integer(-kLargest, kLargest), cells[1].integer(0, kLargest)});
  }
  std::ranges::stable_sort(layout.fields, {}, [](const RecordedField& f) { return std::tie(f.offset, f.name); });
  return layout;
}

Variant readVariant(const io::JsonNode& node, const std::vector<Platform>& all) {
  node.allowKeys({"on", "error", "heapSize", "size", "alignment", "fields", "marshaled"});
  Variant variant;
  const std::optional<io::JsonNode> on = node.find("on");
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

RecordedType readStoredType(const io::JsonNode& node, const std::vector<Platform>& all) {
  node.allowKeys({"name", "program", "kind", "role", "layouts"});
  RecordedType type{.name = std::string(node.at("name").string()),
                    .shape = static_cast<Shape>(node.at("kind").oneOf({"struct", "class", "enum", "array", "string"}))};
  if (const auto program = node.find("program")) type.program = program->string();
  if (const auto role = node.find("role")) type.role = static_cast<RecordedType::Role>(role->oneOf(kRoleNames));
  for (const io::JsonNode& item : node.at("layouts").items()) {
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

void writeBaseline(io::Sink& sink, const Baseline& recorded) {
  io::JsonWriter json(sink);
  json.beginObject().key("format").string(kFormatName).key("schemaVersion").number(kFormatVersion);
  json.key("platforms").beginObject();
  for (const Runtime runtime : runtimesOf(recorded.platforms)) {
    json.key(nameOf(runtime)).beginArray(kInline);
    for (const Platform platform : recorded.platforms) {
      if (platform.runtime == runtime) json.string(nameOf(platform.target));
    }
    json.end();
  }
  json.end().key("types").beginArray();
  for (const RecordedType& type : recorded.types) {
    json.beginObject().key("name").string(type.name);
    if (!type.program.empty()) json.key("program").string(type.program);
    json.key("kind").string(nameOf(type.shape));
    if (type.role != RecordedType::Role::Listed) {
      json.key("role").string(kRoleNames.at(static_cast<std::size_t>(type.role)));
    }
    json.key("layouts").beginArray();
    for (const Variant& variant : type.variants) writeVariant(json, variant, recorded.platforms);
    json.end().end();
  }
  json.end().end();
}

Baseline readBaseline(const io::FileSystem& files, const std::string& path) {
  const SourceFile file = files.readText(path);
  const io::JsonDocument document(file);
  const io::JsonNode root = document.root();
  const std::optional<io::JsonNode> format = root.isObject() ? root.find("format") : std::nullopt;
  if (!format || !format->isString() || format->string() != kFormatName) {
    throw InputError("this is not a baseline; 'clrlayout check --update-baseline' writes one", {&file});
  }
  if (const io::JsonNode version = root.at("schemaVersion"); version.integer() != kFormatVersion) {
    version.fail(fmt::format("this version of clrlayout reads baselines of version {} only", kFormatVersion));
  }
  root.allowKeys({"$schema", "format", "schemaVersion", "platforms", "types"});
  Baseline recorded{.platforms = readPlatformTable(root.at("platforms"))};
  for (const io::JsonNode& item : root.at("types").items()) {
    recorded.types.push_back(readStoredType(item, recorded.platforms));
  }
  if (recorded.types.empty()) root.at("types").fail("there is no type, so the baseline would pass anything");
  recorded.sort();
  return recorded;
}

bool isBuildInput(const std::string& path) {
  constexpr std::array<std::string_view, 5> kExtensions{".dll", ".exe", ".csproj", ".sln", ".slnx"};
  return contains(kExtensions, extensionOf(path));
}

bool isBaseline(const io::FileSystem& files, const std::string& path) {
  if (isBuildInput(path) || extensionOf(path) == ".cs") return false;
  const io::FileKind kind = files.status(path).kind;
  // A pipe, as from `<(git show main:layouts.json)`, can be read only once.
  if (kind == io::FileKind::Stream) return extensionOf(path).empty();
  return kind == io::FileKind::File &&
         files.readText(path).text.find(fmt::format("\"{}\"", kFormatName)) != std::string::npos;
}

}  // namespace clrlayout::baseline
