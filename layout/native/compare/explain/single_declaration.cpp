// One C# declaration can follow a C type across targets if each field has a C# type that changes as the C one does,
// and its offsets are either the same everywhere or the result of one Pack and the same padding fields.
//
//     struct { void *p; int n; }   can be followed, by `nint p; int n;`
//     struct { long n; }           can be by CLong, but not on Mono, which has no such type
//     struct { wchar_t c; }        cannot: no C# type has 2 bytes on Windows and 4 elsewhere

#include "layout/native/compare/explain/single_declaration.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "layout/native/compare/explain/declarations.h"
#include "layout/native/compare/field_names.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// One C type on one platform.
struct RecordOnTarget {
  const Record* record = nullptr;
  Target target = Target::LinuxX64;
  std::string_view withoutCLong;
  /// The fields that a binding would declare one after another.
  std::vector<PlacedField> parts;
};

using Records = std::span<const RecordOnTarget>;

/// Lists a number by target, as in "8 on win-x86, win-x64; 4 on linux-x64".
std::string describeByTarget(Records records, const auto& valueOf) {
  std::vector<std::pair<Bytes, std::vector<std::string_view>>> groups;
  for (const RecordOnTarget& each : records) {
    const Bytes value = valueOf(*each.record);
    auto group = std::ranges::find_if(groups, [&](const auto& known) { return known.first == value; });
    if (group == groups.end()) group = groups.insert(group, {value, {}});
    addOnce(group->second, nameOf(each.target));
  }
  std::string text;
  for (const auto& [value, targets] : groups) {
    text += fmt::format("{}{} on {}", text.empty() ? "" : "; ", value, fmt::join(targets, ", "));
  }
  return text;
}

/// Tells whether the elements of a field have the size that `sizeOn` gives for each target.
bool hasElementsOf(Records records, std::size_t index, const auto& sizeOn) {
  const CType& first = *records.front().record->fields[index].type;
  return std::ranges::all_of(records, [&](const RecordOnTarget& each) {
    return each.record->fields[index].type->size() == first.count * sizeOn(each.target);
  });
}

std::string whyNoCSharpType(Records records, std::size_t index) {
  const CField& field = records.front().record->fields[index];
  const auto isFixed = [&](Target) { return field.type->elementSize; };
  if (hasElementsOf(records, index, isFixed) || hasElementsOf(records, index, sizeOfPointer)) return {};
  const bool isLong = hasElementsOf(records, index, sizeOfCLong);
  const std::string_view lacking = records.front().withoutCLong;
  if (isLong && lacking.empty()) return {};
  return fmt::format("the size of '{}' is {}{}", field.name,
                     describeByTarget(records, [&](const Record& record) { return record.fields[index].size; }),
                     isLong ? fmt::format(", and {} has no CLong", lacking) : "");
}

/// Leaves out bit-fields and reserved bytes, since a binding may fill those gaps in any way. `opensBases` puts the
/// fields of bases and anonymous structs in their place.
void addParts(const Record& record, Bytes start, bool opensBases, std::vector<PlacedField>& parts) {
  for (const CField& field : record.fields) {
    const Record* inner = field.type->record;
    if (opensBases && field.name.empty() && inner != nullptr && !inner->isUnion && !field.type->isArray) {
      addParts(*inner, start + field.offset, opensBases, parts);
    } else if (field.bitWidth == 0 && !isFillerName(field.name)) {
      parts.push_back({&field, start + field.offset});
    }
  }
}

/// Tells whether one run of padding fields closes the gap before a part (or before the end) on all targets. The run is
/// `words` fields whose size depends on the target, and then any fixed number of bytes. Each target allows a range of
/// such numbers, because alignment closes the last few bytes, and the ranges must meet.
bool isReachedAfterWords(Records records, std::size_t index, Bytes pack, Bytes words, Bytes (*sizeOfWord)(Target)) {
  Bytes least = 0;
  Bytes most = INT64_MAX;
  for (const RecordOnTarget& each : records) {
    const std::vector<PlacedField>& parts = each.parts;
    const bool isEnd = index == parts.size();
    const Bytes goal = isEnd ? each.record->size : parts[index].offset;
    const Bytes alignment = std::min(pack, isEnd ? each.record->alignment : parts[index].field->type->alignment);
    const Bytes word = sizeOfWord(each.target);
    Bytes from = index > 0 ? parts[index - 1].offset + parts[index - 1].field->type->size() : 0;
    if (words > 0) from = roundUp(from, std::min(pack, word)) + words * word;
    if (goal % alignment != 0) return false;
    least = std::max(least, goal - from - alignment + 1);
    most = std::min(most, goal - from);
  }
  return least <= most;
}

bool isPlacedByPack(Records records, Bytes pack) {
  constexpr Bytes kMostWords = 8;
  for (std::size_t i = 0; i <= records.front().parts.size(); ++i) {
    bool isReached = false;
    for (Bytes words = 0; words <= kMostWords && !isReached; ++words) {
      isReached = isReachedAfterWords(records, i, pack, words, sizeOfPointer) ||
                  (records.front().withoutCLong.empty() && isReachedAfterWords(records, i, pack, words, sizeOfCLong));
    }
    if (!isReached) return false;
  }
  return true;
}

/// A base may be a field of its own, or its fields in place, which lets later ones use its tail padding.
bool hasOnePack(std::span<RecordOnTarget> records) {
  for (const bool opensBases : {false, true}) {
    for (RecordOnTarget& each : records) {
      each.parts.clear();
      addParts(*each.record, 0, opensBases, each.parts);
    }
    const auto isAsLong = [&](const auto& each) { return each.parts.size() == records.front().parts.size(); };
    const auto suits = [&](Bytes pack) { return isPlacedByPack(records, pack); };
    if (std::ranges::all_of(records, isAsLong) && std::ranges::any_of(std::array<Bytes, 6>{1, 2, 4, 8, 16, 128}, suits))
      return true;
  }
  return false;
}

bool agreeIn(Records records, auto member) {
  return std::ranges::all_of(records, [&](const RecordOnTarget& each) {
    return std::ranges::equal(each.record->fields, records.front().record->fields, {}, member, member);
  });
}

/// Gives nothing if one declaration fits all of `records`. `seen` keeps a struct that several fields hold from being
/// searched again.
std::string whyRecordsDiverge(std::vector<RecordOnTarget> records, std::set<const Record*>& seen) {
  const Record& first = *records.front().record;
  const auto all = [&](const auto& holds) { return std::ranges::all_of(records, holds, &RecordOnTarget::record); };
  const auto sizes = [&] { return describeByTarget(records, [](const Record& record) { return record.size; }); };
  const bool isSameSize = all([&](const Record* each) { return each->size == first.size; });
  const bool isSamePlaces = isSameSize && agreeIn(records, &CField::offset);
  if (!seen.insert(&first).second || (isSamePlaces && agreeIn(records, &CField::size))) return {};
  if (!all([&](const Record* each) { return each->fields.size() == first.fields.size(); })) {
    return "the header gives it other fields on some of them, and its size is " + sizes();
  }
  for (std::size_t i = 0; i < first.fields.size(); ++i) {
    if (isFillerName(first.fields[i].name) && !first.isUnion) continue;
    std::string reason;
    if (!all([&](const Record* each) { return each->fields[i].type->record != nullptr; })) {
      reason = whyNoCSharpType(records, i);
    } else if (!first.isUnion) {
      std::vector<RecordOnTarget> inner = records;
      for (RecordOnTarget& each : inner) each.record = each.record->fields[i].type->record;
      reason = whyRecordsDiverge(std::move(inner), seen);
      const std::string& name = first.fields[i].name;
      if (!reason.empty() && !name.empty()) reason.insert(0, fmt::format("in '{}', ", name));
    }
    if (!reason.empty()) return reason;
  }
  if (first.isUnion || isSamePlaces || hasOnePack(records)) return {};
  if (all([&](const Record* each) { return each->pack == first.pack; })) {
    return "no one Pack or padding puts its fields where C does, and its size is " + sizes();
  }
  return "the header packs it to " + describeByTarget(records, [](const Record& record) {
           return record.pack != 0 ? record.pack : record.alignment;
         });
}

}  // namespace

std::string whyNoSingleDeclaration(std::span<const Comparison> pair, std::string_view withoutCLong) {
  std::vector<RecordOnTarget> records;
  for (const Comparison& each : pair) {
    if (each.verdict == Verdict::Skipped || !each.record->isComplete) continue;
    records.push_back({each.record, each.type->platform.target, withoutCLong});
  }
  std::set<const Record*> seen;
  return whyRecordsDiverge(records, seen);
}

}  // namespace clrlayout::native
