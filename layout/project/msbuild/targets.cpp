// Targets are never run, so whatever one would do may or may not happen. After
//
//     <Target Name="Stamp" BeforeTargets="CoreCompile">
//       <PropertyGroup> <DefineConstants>$(DefineConstants);STAMPED</DefineConstants> </PropertyGroup>
//       <ItemGroup> <Compile Remove="Plain.cs"/> </ItemGroup>
//     </Target>
//
// STAMPED is a doubtful symbol and Plain.cs a doubtful file, and all the others are as certain as before.

#include <fmt/core.h>

#include "layout/project/msbuild/evaluation.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Gives the property that an element of a target sets, in lower case, or an empty name.
std::string propertySetBy(pugi::xml_node element) {
  if (isNamed(element.parent(), "PropertyGroup")) return toLower(element.name());
  return isNamed(element, "Output") ? toLower(element.attribute("PropertyName").value()) : "";
}

Unevaluated causeFor(const XmlFile& file, pugi::xml_node target) {
  return std::make_shared<const UnevaluatedExpression>(
      UnevaluatedExpression{fmt::format("the target {}", target.attribute("Name").value()), file.locationOf(target)});
}

}  // namespace

void Evaluation::allowForTargets() {
  for (const PendingTarget& target : targets_) {
    forEachDescendant(target.element, [&](pugi::xml_node element) {
      const std::string name = propertySetBy(element);
      if (name.empty() || name == "defineconstants" || properties.setByTargets.contains(name)) return;
      properties.setByTargets[name] = causeFor(*target.context.file, target.element);
    });
  }
  properties.isInTarget = true;
  for (const PendingTarget& target : targets_) allowForTarget(target);
  properties.isInTarget = false;
}

void Evaluation::allowForTarget(const PendingTarget& target) {
  const XmlFile& file = *target.context.file;
  const Unevaluated cause = causeFor(file, target.element);
  // Items are not known yet, so a condition on them rules nothing out.
  const auto isRuledOut = [&](pugi::xml_node element) {
    const bool usesItems =
        std::string_view(element.attribute("Condition").value()).find("@(") != std::string_view::npos;
    return !usesItems && evaluateCondition(file, element).isKnownFalse();
  };
  forEachDescendant(target.element, [&](pugi::xml_node element) {
    // WriteCodeFragment writes assembly attributes, and no types.
    const bool givesItems = !element.attribute("ItemName").empty() && !isNamed(element.parent(), "WriteCodeFragment");
    // The files that a package's targets add count as the output of a generator.
    if ((givesItems || isNamed(element.parent(), "ItemGroup")) && !target.context.isInPackage) {
      itemElements.push_back({&file, element, {false, cause}, true});
    }
    if (propertySetBy(element) != "defineconstants") return;
    if (isRuledOut(target.element) || isRuledOut(element.parent()) || isRuledOut(element)) return;
    properties.setCurrentElement(file, element);
    const PropertyValue value = isNamed(element, "Output") ? unknownValue(cause) : properties.expand(textOf(element));
    properties.set("DefineConstants", eitherOf(properties.get("DefineConstants"), value, cause));
  });
}

}  // namespace clrlayout::project
