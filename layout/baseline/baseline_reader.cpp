#include <fmt/core.h>

#include <algorithm>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/file_words.h"
#include "layout/baseline/merge_conflict.h"
#include "layout/io/json_document.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::baseline {
namespace {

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
  layout.sortFields();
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

std::vector<Variant> readVariants(const io::JsonNode& node, const std::vector<Platform>& all) {
  std::vector<Variant> variants;
  std::vector<Platform> taken;
  for (const io::JsonNode& item : node.items()) {
    for (const Platform platform : variants.emplace_back(readVariant(item, all)).platforms) {
      if (contains(taken, platform)) item.fail(fmt::format("{} has a layout already", nameOf(platform)));
      taken.push_back(platform);
    }
  }
  if (variants.empty()) node.fail("there is no layout");
  return variants;
}

/// Says what becomes of a type whose layouts cannot be read.
enum class OnDamage : std::uint8_t { Fail, Mark };

RecordedType readStoredType(const io::JsonNode& node, const std::vector<Platform>& all, OnDamage onDamage) {
  node.allowKeys({"name", "program", "kind", "role", "layouts"});
  RecordedType type{.name = std::string(node.at("name").string()),
                    .shape = static_cast<Shape>(node.at("kind").oneOf({"struct", "class", "enum", "array", "string"}))};
  if (const auto program = node.find("program")) type.program = program->string();
  if (const auto role = node.find("role")) type.role = RoleNames::kKeys.at(role->oneOf(RoleNames::kRows));
  try {
    type.variants = readVariants(node.at("layouts"), all);
  } catch (const InputError&) {
    if (onDamage == OnDamage::Fail) throw;
    type.variants = {Variant{{.isDamaged = true}, all}};
  }
  return type;
}

Baseline parseBaseline(const SourceFile& file, OnDamage onDamage) {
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
  Baseline stored{.platforms = readPlatformTable(root.at("platforms"))};
  for (const io::JsonNode& item : root.at("types").items()) {
    stored.types.push_back(readStoredType(item, stored.platforms, onDamage));
  }
  if (stored.types.empty() && onDamage == OnDamage::Fail) {
    root.at("types").fail("there is no type, so the baseline would pass anything");
  }
  stored.sort();
  return stored;
}

}  // namespace

Baseline readBaseline(const io::FileSystem& files, const std::string& path) {
  const SourceFile file = files.readText(path);
  if (const std::optional<MergeConflict> conflict = findMergeConflict(file)) {
    throw InputError(
        "the baseline has a merge conflict\nResolve those in the code, and run 'clrlayout check --update-baseline'.",
        conflict->location);
  }
  return parseBaseline(file, OnDamage::Fail);
}

Baseline readBaselineToUpdate(const io::FileSystem& files, const std::string& path) {
  const SourceFile file = files.readText(path);
  try {
    const std::optional<MergeConflict> conflict = findMergeConflict(file);
    if (!conflict) return parseBaseline(file, OnDamage::Mark);
    const Baseline ours = parseBaseline(conflict->ours, OnDamage::Mark);
    return uniteSides(ours, parseBaseline(conflict->theirs, OnDamage::Mark));
  } catch (const InputError& cause) {
    InputError refusal(fmt::format(
        "{}\nAn update would forget which platforms and types the file pins, so it is left alone. Restore it from "
        "version control, or delete it to start afresh.",
        cause.what()));
    refusal.where = cause.where;
    refusal.lineText = cause.lineText;
    refusal.before = cause.before;
    throw InputError(std::move(refusal));
  }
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
