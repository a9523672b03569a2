#include "layout/native/export/cs/write/enum_writer.h"

#include <fmt/core.h>

#include <bit>

#include "layout/native/export/cs/plan/enum_planner.h"

namespace clrlayout::native::cs {
namespace {

/// Flags and codes read better in hexadecimal, and counts in decimal.
bool readsAsBits(const EnumPlan& plan) {
  constexpr std::uint64_t kLargestCount = 0xFFFF;
  constexpr std::uint64_t kSmallestTellingFlag = 8;
  std::uint64_t largest = 0;
  bool areFlags = true;
  for (const EnumeratorPlan& member : plan.members) {
    const std::int64_t value = valueAs(*member.constant, plan.size, plan.isSigned);
    if (plan.isSigned && value < 0) continue;
    largest = std::max(largest, static_cast<std::uint64_t>(value));
    areFlags &= std::popcount(static_cast<std::uint64_t>(value)) <= 1;
  }
  return largest > kLargestCount || (areFlags && largest >= kSmallestTellingFlag && plan.members.size() > 1);
}

/// `declare` makes the line for a member of its name and its value.
Lines writeEnumerators(const Variant& variant, const Documentation& outer, Scope& names, const FileContext& file,
                       const auto& declare) {
  const EnumPlan& plan = variant.enumeration;
  const bool isHexadecimal = readsAsBits(plan);
  std::vector<Lines> members;
  for (const auto& [constant, group] : plan.members) {
    Documentation documentation = outer.ofMember(constant->name, constant->comment);
    if (group != variant.group)
      documentation.addRemark(fmt::format("C has this only on {}.", file.plan.platforms().describe(group)));
    const std::int64_t value = valueAs(*constant, plan.size, plan.isSigned);
    const auto bits = static_cast<std::uint64_t>(value);
    const std::string number = plan.isSigned && value < 0 ? std::to_string(value)
                               : isHexadecimal            ? fmt::format("0x{:X}", bits)
                                                          : std::to_string(bits);
    members.push_back(documentation.lines());
    members.back().push_back(declare(names.claim(identifierFor(constant->name)), number));
  }
  return joined(std::move(members));
}

}  // namespace

Lines writeEnum(const Variant& variant, const Documentation& documentation, const FileContext& file) {
  Scope names;
  // This is the field that holds an enum's value.
  names.take("value__");
  const auto declare = [](const std::string& name, const std::string& number) {
    return fmt::format("{} = {},", escapedMember(name), number);
  };
  const std::string_view underlying = variant.enumeration.underlying;
  Lines lines;
  appendBlock(lines,
              fmt::format("public enum {}{}", escapedType(variant.type->name),
                          underlying == "int" ? "" : fmt::format(" : {}", underlying)),
              writeEnumerators(variant, documentation, names, file, declare));
  return lines;
}

Lines writeConstants(const Variant& variant, Scope& names, const FileContext& file) {
  const auto declare = [&](const std::string& name, const std::string& number) {
    return fmt::format("{} = {};", publicMember(fmt::format("const {}", variant.enumeration.underlying), name), number);
  };
  return writeEnumerators(variant, Documentation(), names, file, declare);
}

}  // namespace clrlayout::native::cs
