// One C# declaration can follow a C type across targets if each field has a C# type that changes as the C one does,
// and its offsets are either the same everywhere or the result of one Pack.

#include <fmt/format.h>

#include <algorithm>

#include "layout/engine/sequential_layout.h"
#include "layout/native/differences.h"
#include "layout/workspace/lists.h"

namespace clrlayout::native {
namespace {

using Records = std::span<const RecordOnTarget>;

Bytes sizeOfCLong(Target target) {
  return infoOf(target).os == OperatingSystem::Windows ? 4 : infoOf(target).pointerSize;
}

/// "8 on win-x86, win-x64; 4 on linux-x64"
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

bool hasOneCSharpType(Records records, std::size_t index) {
  const CType& first = *records.front().record->fields[index].type;
  const auto follows = [&](const auto& expected) {
    return std::ranges::all_of(records, [&](const RecordOnTarget& each) {
      return each.record->fields[index].type->size() == expected(each.target);
    });
  };
  // A nested record is judged by its own comparison.
  return first.record != nullptr || follows([&](Target) { return first.size(); }) ||
         follows([&](Target target) { return first.count * infoOf(target).pointerSize; }) ||
         follows([&](Target target) { return first.count * sizeOfCLong(target); });
}

bool isPlacedByPack(const Record& record, Bytes pack) {
  std::vector<FieldLayout> fields;
  fields.reserve(record.fields.size());
  for (const CField& field : record.fields) fields.push_back({.size = field.size, .alignment = field.type->alignment});
  return engine::placeCStyle(fields, {.kind = LayoutKind::Sequential, .pack = pack}).size == record.size &&
         std::ranges::equal(fields, record.fields, {}, &FieldLayout::offset, &CField::offset);
}

std::string findObstacle(Records records) {
  const Record& first = *records.front().record;
  const auto agree = [&](auto member) {
    return std::ranges::all_of(records, [&](const RecordOnTarget& each) {
      return std::ranges::equal(each.record->fields, first.fields, {}, member, member);
    });
  };
  const auto sizes = [&] { return describeByTarget(records, [](const Record& record) { return record.size; }); };
  const bool isSameSize =
      std::ranges::all_of(records, [&](const auto& each) { return each.record->size == first.size; });
  if (isSameSize && agree(&CField::offset) && agree(&CField::size)) return {};
  if (std::ranges::any_of(records,
                          [&](const auto& each) { return each.record->fields.size() != first.fields.size(); })) {
    return "the header gives it other fields on some of them, and its size is " + sizes();
  }
  for (std::size_t i = 0; i < first.fields.size(); ++i) {
    if (hasOneCSharpType(records, i)) continue;
    return fmt::format("the size of '{}' is {}", first.fields[i].name,
                       describeByTarget(records, [&](const Record& record) { return record.fields[i].size; }));
  }
  if (first.isUnion || (isSameSize && agree(&CField::offset))) return {};
  if (std::ranges::any_of(first.fields, &CField::bitWidth)) return {};
  const auto suits = [&](Bytes pack) {
    return std::ranges::all_of(records, [&](const RecordOnTarget& each) { return isPlacedByPack(*each.record, pack); });
  };
  if (std::ranges::any_of(std::array<Bytes, 6>{1, 2, 4, 8, 16, 128}, suits)) return {};
  if (std::ranges::all_of(records, [&](const auto& each) { return each.record->pack == first.pack; })) return {};
  return "the header packs it to " + describeByTarget(records, [](const Record& record) {
           return record.pack != 0 ? record.pack : record.alignment;
         });
}

}  // namespace

std::string whyNoSingleDeclaration(Records records) {
  const std::string obstacle = findObstacle(records);
  if (obstacle.empty()) return {};
  return fmt::format(
      "No single declaration fits all targets: {}. Declare one type for each group, and choose at run "
      "time or with #if",
      obstacle);
}

}  // namespace clrlayout::native
