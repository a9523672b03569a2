#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/file/file_words.h"
#include "layout/baseline/file/merge_conflict.h"
#include "layout/io/json_document.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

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

std::vector<std::string> readStrings(std::span<const io::JsonNode> items) {
  std::vector<std::string> strings;
  strings.reserve(items.size());
  for (const io::JsonNode& item : items) strings.emplace_back(item.string());
  return strings;
}

std::optional<UnmanagedType> readForm(const std::optional<io::JsonNode>& node) {
  if (!node) return std::nullopt;
  const std::optional<UnmanagedType> form = findUnmanagedType(node->string());
  if (!form) node->fail("expected a member of UnmanagedType");
  return form;
}

FieldFacts readFacts(const io::JsonNode& node) {
  node.allowKeys({"names", "as", "of", "subType", "callback"});
  FieldFacts facts{.marshaledAs = readForm(node.find("as")), .elementMarshaledAs = readForm(node.find("of"))};
  if (const auto names = node.find("names")) {
    facts.lacksTupleNames = names->isNull();
    if (!facts.lacksTupleNames) facts.tupleNames = readStrings(names->items());
  }
  if (const auto subType = node.find("subType")) facts.safeArraySubType = subType->string();
  if (const auto callback = node.find("callback")) facts.callback = callback->string();
  return facts;
}

RecordedLayout readLayoutMembers(const io::JsonNode& node) {
  // No real size comes near this, and sums of such numbers cannot overflow.
  constexpr Bytes kLargest = Bytes{1} << 48;
  RecordedLayout layout{node.at("size").integer(0, kLargest), node.at("alignment").integer(0, kLargest), {}};
  if (const auto length = node.find("length")) layout.length = length->integer(0, kLargest);
  for (const io::JsonNode& row : node.at("fields").items()) {
    const std::vector<io::JsonNode> cells = row.items();
    if (cells.size() != 4 && cells.size() != 5) row.fail("expected [offset, size, name, type]");
    layout.fields.push_back({.name = std::string(cells[2].string()),
                             .type = std::string(cells[3].string()),
                             .offset = cells[0].integer(-kLargest, kLargest),
                             .size = cells[1].integer(0, kLargest),
                             .facts = cells.size() == 5 ? readFacts(cells[4]) : FieldFacts{}});
  }
  layout.sortFields();
  return layout;
}

EnumValues readEnumValues(const io::JsonNode& node) {
  EnumValues values{.underlyingType = std::string(node.at("underlying").string())};
  for (const io::JsonNode& member : node.at("members").members()) {
    std::string& value = values.members.emplace_back(EnumMember{.name = std::string(member.key())}).value;
    if (!member.isNull()) value = member.isString() ? std::string(member.string()) : std::to_string(member.integer());
  }
  return values;
}

void readCalls(const io::JsonNode& node, Variant& variant) {
  const auto readView = [](const io::JsonNode& word) {
    return word.oneOf({"marshaled", "managed"}) == 0 ? LayoutView::Marshaled : LayoutView::Managed;
  };
  if (const auto calls = node.find("calls")) variant.calls = readView(*calls);
  if (const auto callers = node.find("callsFrom")) {
    for (const io::JsonNode& caller : callers->members()) variant.callsFrom.emplace(caller.key(), readView(caller));
  }
}

Variant readVariant(const io::JsonNode& node, const std::vector<Platform>& all) {
  node.allowKeys({"on", "facts", "error", "underlying", "members", "bases", "heapSize", "size", "alignment", "length",
                  "fields", "marshaled", "calls", "callsFrom"});
  Variant variant;
  const std::optional<io::JsonNode> on = node.find("on");
  variant.platforms = on ? readSelection(*on, all) : all;
  if (const auto error = node.find("error")) {
    const bool failsToLoad = error->oneOf({"load-failure", "unresolved"}) == 0;
    variant.error = failsToLoad ? LayoutError::Kind::LoadFailure : LayoutError::Kind::Unresolved;
    return variant;
  }
  if (const auto facts = node.find("facts")) variant.hasFacts = facts->boolean();
  if (node.find("underlying") || node.find("members")) variant.values = readEnumValues(node);
  if (variant.values && !node.find("fields")) return variant;

  variant.managed = readLayoutMembers(node);
  if (const auto bases = node.find("bases")) variant.bases = readStrings(bases->items());
  readCalls(node, variant);
  if (const auto heapSize = node.find("heapSize")) variant.heapSize = heapSize->integer(0);
  if (const auto marshaled = node.find("marshaled"); marshaled && marshaled->isString()) {
    marshaled->oneOf({"same"});
    variant.marshaled = variant.managed;
  } else if (marshaled) {
    marshaled->allowKeys({"size", "alignment", "length", "fields"});
    variant.marshaled = readLayoutMembers(*marshaled);
  }
  return variant;
}

FieldType readFieldType(const io::JsonNode& node) {
  const std::vector<io::JsonNode> cells = node.items();
  if (cells.empty()) node.fail("expected a kind, and then its parts");
  FieldType type{FieldTypeNames::kKeys.at(cells.front().oneOf(FieldTypeNames::kRows)),
                 readStrings(std::span(cells).subspan(1))};
  if (type.kind == FieldType::Kind::Array && type.parts.empty()) node.fail("an array needs its element type");
  // A declaration has no parts, so what follows its kind is its digest.
  if (type.kind < FieldType::Kind::Various && !type.parts.empty()) type.digest = std::exchange(type.parts, {}).front();
  return type;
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

HeaderRecord readHeaderRecord(const io::JsonNode& node, const std::vector<Platform>& all) {
  HeaderRecord record;
  for (const io::JsonNode& item : node.items()) {
    item.allowKeys({"type", "on", "native", "waived"});
    RecordedComparison comparison;
    if (const auto native = item.find("native")) comparison.nativeType = native->string();
    if (const auto waived = item.find("waived")) {
      for (const io::JsonNode& key : waived->items()) comparison.waived.emplace(key.string());
    }
    const std::optional<io::JsonNode> on = item.find("on");
    auto& comparisons = record[std::string(item.at("type").string())];
    for (const Platform platform : on ? readSelection(*on, all) : all) comparisons.emplace(platform, comparison);
  }
  return record;
}

Baseline parseBaseline(const SourceFile& file, OnDamage onDamage) {
  const io::JsonDocument document(file);
  const io::JsonNode root = document.root();
  const std::optional<io::JsonNode> format = root.isObject() ? root.find("format") : std::nullopt;
  if (!format || !format->isString() || format->string() != kFormatName) {
    throw InputError("this is not a baseline; 'clrlayout check --update-baseline' writes one", {&file});
  }
  const std::int64_t version = root.at("schemaVersion").integer();
  if (version < kVersionWithoutFacts || version > kFormatVersion) {
    root.at("schemaVersion")
        .fail(fmt::format("this version of clrlayout reads baselines up to version {}", kFormatVersion));
  }
  root.allowKeys({"$schema", "format", "schemaVersion", "platforms", "types", "fieldTypes", "headers"});
  Baseline stored{.platforms = readPlatformTable(root.at("platforms"))};
  for (const io::JsonNode& item : root.at("types").items()) {
    RecordedType& type = stored.types.emplace_back(readStoredType(item, stored.platforms, onDamage));
    for (Variant& variant : type.variants) {
      // An error is all there is to know in any version.
      if (version == kVersionWithoutFacts && variant.managed) variant.hasFacts = false;
    }
  }
  if (const auto fieldTypes = root.find("fieldTypes")) {
    for (const io::JsonNode& entry : fieldTypes->members())
      stored.fieldTypes.emplace(entry.key(), readFieldType(entry));
  }
  if (const auto headers = root.find("headers")) stored.headers = readHeaderRecord(*headers, stored.platforms);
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

std::optional<std::string> noteOnMissingFacts(const Baseline& baseline, std::string_view path) {
  const std::int64_t count = baseline.countTypesWithoutFacts();
  if (count == 0) return std::nullopt;
  return fmt::format(
      "Baseline: {} pins only names, places and sizes for {}. 'clrlayout check --update-baseline' adds enum values, "
      "tuple names, marshaling and field types.",
      path, counted(count, "type"));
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
