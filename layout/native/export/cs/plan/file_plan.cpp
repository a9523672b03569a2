#include "layout/native/export/cs/plan/file_plan.h"

#include "layout/native/export/cs/plan/enum_planner.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

CSharpLevel levelOfAll(const std::vector<Platform>& platforms) {
  CSharpLevel level = csharpLevelOf(platforms.front().runtime);
  for (const Platform platform : platforms) level.lowerTo(csharpLevelOf(platform.runtime));
  // Mono's own compiler, and older versions of Unity, stop before C# 9.
  level.hasNint = level.dotNet > 0;
  return level;
}

std::string wordFor(const Variant& variant) {
  if (variant.state == Variant::State::Declared) return "declared";
  return variant.state == Variant::State::Opaque ? "opaque" : "left out";
}

}  // namespace

FilePlan::FilePlan(const HeaderTypes& types, const ChosenPlatforms& platforms, const Failures& failures)
    : types_(types),
      platforms_(platforms),
      failures_(failures),
      level_(levelOfAll(platforms.all())),
      names_(types.names()) {
  for (const HeaderType* type : types.all()) planOf(*type);
}

const TypePlan& FilePlan::planOf(const HeaderType& type) {
  if (const auto known = plans_.find(&type); known != plans_.end()) return known->second;
  // Platforms may disagree on which of two types holds the other. One of them then finds no variant of the other.
  TypePlan& plan = plans_[&type];
  auto whole = tryVariant(type, type.group);
  if (auto* variant = std::get_if<Variant>(&whole)) {
    // The class of constants cannot say that only some of its members are for a platform.
    if (type.kind == HeaderType::Kind::Constants && type.group.size() < platforms_.size())
      variant->nameSpace = namespaceOf(type.group);
    plan.variants.push_back(std::move(*variant));
    return plan;
  }
  plan.obstacle = std::get<Obstacle>(std::move(whole));
  const auto accepts = [&](const Group& group) { return std::holds_alternative<Variant>(tryVariant(type, group)); };
  std::vector<Variant> variants;
  for (const Group& group : platforms_.partition(type.group, accepts)) {
    auto part = tryVariant(type, group);
    if (!std::holds_alternative<Variant>(part))
      part = Variant{&type, group, Variant::State::LeftOut, "C# has no way to lay it out"};
    variants.emplace_back(std::get<Variant>(std::move(part))).nameSpace = namespaceOf(group);
  }
  plan.variants = std::move(variants);
  return plan;
}

Variant FilePlan::stateOn(const HeaderType& type, std::size_t platform) const {
  if (const auto failure = failures_.find({&type, platform}); failure != failures_.end())
    return {.state = Variant::State::Unproven, .whyLeftOut = failure->second};
  const SelectedType& selected = *type.on[platform];
  if (selected.record != nullptr && !selected.record->isComplete) return {.state = Variant::State::Opaque};
  std::string why =
      selected.record != nullptr ? whyNotExported(*selected.record) : whyNotExported(*selected.enumeration);
  return {.state = why.empty() ? Variant::State::Declared : Variant::State::LeftOut, .whyLeftOut = std::move(why)};
}

std::variant<Variant, Obstacle> FilePlan::tryVariant(const HeaderType& type, const Group& group) {
  std::vector<Variant> states = eachOf(group, [&](std::size_t platform) { return stateOn(type, platform); });
  if (!agree(states, &Variant::state)) return Obstacle{Obstacle::Kind::Availability, "", eachOf(states, wordFor)};
  Variant variant = std::move(states.front());
  variant.type = &type;
  variant.group = group;
  if (variant.state != Variant::State::Declared) return variant;
  if (type.kind == HeaderType::Kind::Struct) {
    const StructPlanner::Result& result = structs_.plan(
        eachOf(group, [&](std::size_t platform) { return type.on[platform]->record; }), settingFor(group));
    variant.layout = std::get_if<StructPlan>(&result);
    if (variant.layout == nullptr) return std::get<Obstacle>(result);
    return variant;
  }
  auto result = planEnum(type, settingFor(group));
  if (auto* obstacle = std::get_if<Obstacle>(&result)) return std::move(*obstacle);
  variant.enumeration = std::get<EnumPlan>(std::move(result));
  return variant;
}

const Variant* FilePlan::variantOf(const HeaderType& type, const Group& group) {
  const std::vector<Variant>& variants = planOf(type).variants;
  const auto found =
      std::ranges::find_if(variants, [&](const Variant& each) { return std::ranges::includes(each.group, group); });
  return found != variants.end() ? &*found : nullptr;
}

const Variant* FilePlan::writtenVariantOf(const std::vector<const CType*>& types, const Group& group) {
  const HeaderType* type = types_.of(*types.front());
  if (type == nullptr || type->kind == HeaderType::Kind::Constants ||
      !agree(types, [&](const CType* each) { return types_.of(*each); })) {
    return nullptr;
  }
  const Variant* variant = variantOf(*type, group);
  return variant != nullptr && variant->isWritten() ? variant : nullptr;
}

/// Makes "On64BitUnix" of "64-bit Unix".
const std::string& FilePlan::namespaceOf(const Group& group) {
  std::string& name = namespaces_[group];
  if (!name.empty()) return name;
  const std::string words = platforms_.describe(group);
  name = "On";
  for (const std::string_view word : split(words, " -,;.")) {
    if (word != "targets") name += toUpper(word.substr(0, 1)) + std::string(word.substr(1));
  }
  return name = names_.claim(name);
}

}  // namespace clrlayout::native::cs
