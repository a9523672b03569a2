#include "layout/native/export/cs/plan/enum_planner.h"

#include <unordered_map>

namespace clrlayout::native::cs {
namespace {

constexpr Bytes kWidestEnum = 8;

/// MSVC makes every plain enum an `int`, and GCC makes one without negative values unsigned. Where the platforms thus
/// disagree, it is signed unless a value needs the top bit.
bool isSignedEverywhere(const std::vector<const CScope*>& scopes) {
  if (agree(scopes, &CScope::isSigned)) return scopes.front()->isSigned;
  return std::ranges::all_of(scopes, [](const CScope* scope) {
    const auto fits = [&](const CConstant* member) { return valueAs(*member, scope->size, true) >= 0; };
    return scope->isSigned || std::ranges::all_of(scope->members, fits);
  });
}

Obstacle valuesOf(const std::string& name, const std::vector<const CScope*>& scopes) {
  return {Obstacle::Kind::EnumValue, name, eachOf(scopes, [&](const CScope* scope) {
            const auto member = std::ranges::find(scope->members, name, &CConstant::name);
            return member != scope->members.end() ? std::to_string((*member)->value->value) : "missing";
          })};
}

}  // namespace

std::variant<EnumPlan, Obstacle> planEnum(const HeaderType& type, const Setting& setting) {
  const std::vector<const CScope*> scopes =
      eachOf(setting.group, [&](std::size_t platform) { return type.on[platform]->enumeration; });
  const std::vector<Bytes> sizes = eachOf(scopes, &CScope::size);
  if (!agree(sizes))
    return Obstacle{Obstacle::Kind::EnumSize, "", eachOf(sizes, [](Bytes size) { return std::to_string(size); })};
  EnumPlan plan{.size = sizes.front(), .isSigned = isSignedEverywhere(scopes)};
  plan.underlying = integerOfSizes(sizes, plan.isSigned, setting);
  const auto bitsOf = [&](const CConstant& constant) { return valueAs(constant, plan.size, plan.isSigned); };
  std::unordered_map<std::string_view, std::size_t> indexes;
  for (std::size_t i = 0; i < scopes.size(); ++i) {
    for (const CConstant* constant : scopes[i]->members) {
      const auto [index, isNew] = indexes.try_emplace(constant->name, plan.members.size());
      EnumeratorPlan& member =
          isNew ? plan.members.emplace_back(EnumeratorPlan{constant}) : plan.members[index->second];
      if (bitsOf(*member.constant) != bitsOf(*constant)) return valuesOf(constant->name, scopes);
      member.group.push_back(setting.group[i]);
    }
  }
  // Constants cost nothing to split, since no type holds them, and elsewhere one's name may be that of a macro.
  for (const EnumeratorPlan& member : plan.members) {
    if (type.kind == HeaderType::Kind::Constants && member.group != setting.group)
      return valuesOf(member.constant->name, scopes);
  }
  return plan;
}

std::string whyNotExported(const CScope& enumeration) {
  if (enumeration.size > kWidestEnum) return "no C# enum has more than 64 bits";
  for (const CConstant* member : enumeration.members) {
    if (!member->restsOn.empty())
      return "its values rest on " + member->restsOn + ", which only the real headers can give";
  }
  return {};
}

std::int64_t valueAs(const CConstant& constant, Bytes size, bool isSigned) {
  const Bytes unused = (kWidestEnum - size) * 8;
  const std::uint64_t top = static_cast<std::uint64_t>(constant.value->value) << unused;
  return isSigned ? static_cast<std::int64_t>(top) >> unused : static_cast<std::int64_t>(top >> unused);
}

}  // namespace clrlayout::native::cs
