#include <algorithm>
#include <charconv>
#include <map>

#include "layout/baseline/baseline_file.h"
#include "layout/baseline/file/file_words.h"
#include "layout/io/json_writer.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

constexpr auto kInline = io::JsonWriter::Lines::One;

void writeStrings(io::JsonWriter& json, std::span<const std::string> strings) {
  json.beginArray(kInline);
  for (const std::string& text : strings) json.string(text);
  json.end();
}

void writeFacts(io::JsonWriter& json, const FieldFacts& facts) {
  json.beginObject();
  if (!facts.tupleNames.empty()) writeStrings(json.key("names"), facts.tupleNames);
  if (facts.lacksTupleNames) json.key("names").null();
  if (facts.marshaledAs) json.key("as").string(nameOf(*facts.marshaledAs));
  if (facts.elementMarshaledAs) json.key("of").string(nameOf(*facts.elementMarshaledAs));
  if (!facts.safeArraySubType.empty()) json.key("subType").string(facts.safeArraySubType);
  if (!facts.callback.empty()) json.key("callback").string(facts.callback);
  json.end();
}

void writeLayoutMembers(io::JsonWriter& json, const RecordedLayout& layout) {
  json.key("size").number(layout.size).key("alignment").number(layout.alignment);
  if (layout.length != 1) json.key("length").number(layout.length);
  json.key("fields").beginArray();
  for (const RecordedField& field : layout.fields) {
    json.beginArray(kInline).number(field.offset).number(field.size).string(field.name).string(field.type);
    if (field.facts != FieldFacts{}) writeFacts(json, field.facts);
    json.end();
  }
  json.end();
}

/// A ulong above the range of a long is a string, since JSON readers would round it.
void writeEnumValues(io::JsonWriter& json, const EnumValues& values) {
  json.key("underlying").string(values.underlyingType).key("members").beginObject();
  for (const EnumMember& member : values.members) {
    json.key(member.name);
    std::int64_t number = 0;
    if (member.value.empty()) {
      json.null();
    } else if (std::from_chars(member.value.data(), member.value.data() + member.value.size(), number).ec ==
               std::errc{}) {
      json.number(number);
    } else {
      json.string(member.value);
    }
  }
  json.end();
}

/// Writes only the entries that some type needs, so that those of dropped types go with them.
void writeFieldTypes(io::JsonWriter& json, const Baseline& baseline) {
  std::map<std::string_view, const FieldType*> needed;
  for (const RecordedType& type : baseline.types) {
    for (const Variant& variant : type.variants) {
      for (const std::string* name : baseline.fieldTypesIn(variant)) needed.emplace(*name, baseline.fieldType(*name));
    }
  }
  if (needed.empty()) return;
  json.key("fieldTypes").beginObject();
  for (const auto& [name, type] : needed) {
    json.key(name).beginArray(kInline).string(FieldTypeNames::rowOf(type->kind));
    for (const std::string& part : type->parts) json.string(part);
    if (!type->digest.empty()) json.string(type->digest);
    json.end();
  }
  json.end();
}

/// Names the platforms of a variant briefly. A runtime stands for all its targets in the file, and a target for all its
/// runtimes, so the 32-bit platforms of any number of runtimes are ["win-x86", "linux-arm"].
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
  writeStrings(json.key("on"), words);
}

void writeCalls(io::JsonWriter& json, const Variant& variant) {
  if (variant.calls) json.key("calls").string(nameOf(*variant.calls));
  if (variant.callsFrom.empty()) return;
  json.key("callsFrom").beginObject();
  for (const auto& [assembly, view] : variant.callsFrom) json.key(assembly).string(nameOf(view));
  json.end();
}

void writeVariant(io::JsonWriter& json, const Variant& variant, std::span<const Platform> all) {
  invariant(!variant.isDamaged, "an update replaces every damaged entry, or refuses");
  json.beginObject();
  if (variant.platforms.size() != all.size()) writeSelection(json, variant.platforms, all);
  if (!variant.hasFacts) json.key("facts").boolean(false);
  if (variant.error) json.key("error").string(nameOf(*variant.error));
  if (variant.values) writeEnumValues(json, *variant.values);
  if (!variant.bases.empty()) writeStrings(json.key("bases"), variant.bases);
  writeCalls(json, variant);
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

/// Writes a line for each type, and for each group of platforms on which it compared alike.
void writeHeaderRecord(io::JsonWriter& json, const Baseline& baseline) {
  if (baseline.headers.empty()) return;
  json.key("headers").beginArray();
  for (const auto& [name, comparisons] : baseline.headers) {
    std::vector<std::pair<const RecordedComparison*, std::vector<Platform>>> groups;
    for (const auto& entry : comparisons) {
      if (!contains(baseline.platforms, entry.first)) continue;
      auto group = std::ranges::find_if(groups, [&](const auto& known) { return *known.first == entry.second; });
      if (group == groups.end()) group = groups.insert(group, {&entry.second, {}});
      group->second.push_back(entry.first);
    }
    for (const auto& [comparison, platforms] : groups) {
      json.beginObject(kInline).key("type").string(name);
      if (platforms.size() != baseline.platforms.size()) writeSelection(json, platforms, baseline.platforms);
      if (comparison->nativeType) json.key("native").string(*comparison->nativeType);
      const std::vector<std::string> waived(comparison->waived.begin(), comparison->waived.end());
      if (!waived.empty()) writeStrings(json.key("waived"), waived);
      json.end();
    }
  }
  json.end();
}

}  // namespace

void writeBaseline(io::Sink& sink, const Baseline& baseline) {
  io::JsonWriter json(sink);
  json.beginObject().key("format").string(kFormatName).key("schemaVersion").number(kFormatVersion);
  json.key("platforms").beginObject();
  for (const Runtime runtime : runtimesOf(baseline.platforms)) {
    json.key(nameOf(runtime)).beginArray(kInline);
    for (const Platform platform : baseline.platforms) {
      if (platform.runtime == runtime) json.string(nameOf(platform.target));
    }
    json.end();
  }
  json.end().key("types").beginArray();
  for (const RecordedType& type : baseline.types) {
    json.beginObject().key("name").string(type.name);
    if (!type.program.empty()) json.key("program").string(type.program);
    json.key("kind").string(nameOf(type.shape));
    if (type.role != RecordedType::Role::Listed) {
      json.key("role").string(RoleNames::rowOf(type.role));
    }
    json.key("layouts").beginArray();
    for (const Variant& variant : type.variants) writeVariant(json, variant, baseline.platforms);
    json.end().end();
  }
  writeFieldTypes(json.end(), baseline);
  writeHeaderRecord(json, baseline);
  json.end();
}

}  // namespace clrlayout::baseline
