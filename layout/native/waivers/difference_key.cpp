#include "layout/native/waivers/difference_key.h"

#include <fmt/core.h>

#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/support/text.h"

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

/// A struct without a name is not compared by itself, so the key of its holder has to say what differs inside.
std::string keyOfOrigin(const Difference& difference) {
  const Difference::Origin& origin = *difference.origin;
  const auto side = [](std::optional<Bytes> size, std::optional<Bytes> offset) {
    return (size ? std::to_string(*size) : "-") + (offset ? fmt::format("@{}", *offset) : "");
  };
  std::string_view name = origin.nativeField != nullptr ? std::string_view(origin.nativeField->name) : "-";
  if (origin.field != nullptr) name = sourceNameOfField(origin.field->decl->name);
  return fmt::format(" {} {} {}:{}", nameOf(origin.kind), name, side(difference.size, difference.offset),
                     side(difference.nativeSize, difference.nativeOffset));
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
    if (difference.origin) keys.back() += keyOfOrigin(difference);
  }
  return keys;
}

std::string keyOf(const CallComparison& call, const CallDifference& difference) {
  const std::string_view dot = call.member.empty() || difference.parameter.empty() ? "" : ".";
  std::string key =
      fmt::format("{} {}{}{} {}", nameOf(difference.kind), call.member, dot, difference.parameter, difference.facts);
  return std::string(trim(key));
}

std::string keyOf(const ConstantComparison& constant) {
  return fmt::format("value {} {}:{}", constant.member, toString(*constant.value), toString(*constant.nativeValue));
}

std::string toString(const ConstantValue& value) {
  return value.type == Primitive::ULong ? std::to_string(static_cast<std::uint64_t>(value.value))
                                        : std::to_string(value.value);
}

}  // namespace clrlayout::native
