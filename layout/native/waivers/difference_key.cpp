#include "layout/native/waivers/difference_key.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/native/compare/members.h"

namespace clrlayout::native {
namespace {

char letterOf(Form form) {
  switch (form) {
    case Form::Void: return 'v';
    case Form::Integer: return 'i';
    case Form::Float: return 'f';
    case Form::Pointer: return 'p';
    case Form::Record: break;
  }
  return 's';
}

std::string sideOfKey(Form form, Bytes elementSize, bool isArray, std::int64_t count, Bytes offset) {
  return fmt::format("{}{}{}@{}", letterOf(form), elementSize, isArray ? fmt::format("[{}]", count) : "", offset);
}

std::string sideOfKey(const CField& field, Bytes offset) {
  const CType& type = *field.type;
  const std::string side = sideOfKey(type.form, type.elementSize, type.isArray, type.count, offset);
  return field.bitWidth > 0 ? fmt::format("{}/{}", side, field.bitWidth) : side;
}

}  // namespace

std::vector<std::string> keysOf(const Comparison& comparison) {
  std::unordered_map<const FieldLayout*, Member> members;
  for (const Member& member : membersOf(*comparison.type, comparison.view)) members.emplace(member.field, member);
  std::unordered_map<const CField*, Bytes> offsets;
  for (const PlacedField& placed : namedFieldsOf(*comparison.record)) offsets.emplace(placed.field, placed.offset);

  std::vector<std::string> keys;
  for (const Difference& difference : comparison.differences) {
    std::string_view name = "-";
    std::string ours = "-";
    std::string theirs = "-";
    if (const CField* field = difference.nativeField) {
      const auto placed = offsets.find(field);
      if (!field->name.empty()) name = field->name;
      theirs = sideOfKey(*field, placed != offsets.end() ? placed->second : field->offset);
    }
    if (const auto found = members.find(difference.field); found != members.end()) {
      const Member& member = found->second;
      name = member.name;
      ours = sideOfKey(member.form, member.elementSize, member.isArray, member.count, member.offset);
    }
    // How much is lacking at the end is part of such a difference, whichever field it is blamed on.
    if (difference.kind == Difference::Kind::Prefix || (ours == "-" && theirs == "-")) {
      ours = std::to_string(layoutIn(*comparison.type, comparison.view)->size);
      theirs = std::to_string(comparison.record->size);
    }
    keys.push_back(fmt::format("{} {} {}:{}", nameOf(difference.kind), name, ours, theirs));
  }
  return keys;
}

}  // namespace clrlayout::native
