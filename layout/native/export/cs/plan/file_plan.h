#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "layout/native/export/cs/plan/struct_planner.h"

namespace clrlayout::native::cs {

/// For each type and platform whose C# has failed its check, what was wrong.
using Failures = std::map<std::pair<const HeaderType*, std::size_t>, std::string>;

struct TypePlan {
  /// Their groups make up the type's.
  std::vector<Variant> variants;
  /// Why there are several.
  std::optional<Obstacle> obstacle;
};

/// Decides what each C type becomes: one declaration if one suits all of its platforms, and else one for each group.
class FilePlan {
 public:
  FilePlan(const HeaderTypes& types, const ChosenPlatforms& platforms, const Failures& failures);
  FilePlan(const FilePlan&) = delete;
  FilePlan& operator=(const FilePlan&) = delete;
  ~FilePlan() = default;

  const HeaderTypes& types() const { return types_; }
  const ChosenPlatforms& platforms() const { return platforms_; }
  Setting settingFor(const Group& group) const { return {platforms_, group, level_}; }
  CSharpLevel level() const { return level_; }
  /// The names of the types and of the groups' namespaces.
  const Scope& names() const { return names_; }

  /// A type is planned when it is first asked for, and so after those that it holds.
  const TypePlan& planOf(const HeaderType& type);
  /// Gives the variant that serves all of a group, or null if the type differs within it.
  const Variant* variantOf(const HeaderType& type, const Group& group);
  /// Does the same for a type as each platform of the group has it, but gives only a variant that C# can name.
  const Variant* writtenVariantOf(const std::vector<const CType*>& types, const Group& group);

 private:
  std::variant<Variant, Obstacle> tryVariant(const HeaderType& type, const Group& group);
  Variant stateOn(const HeaderType& type, std::size_t platform) const;
  const std::string& namespaceOf(const Group& group);

  const HeaderTypes& types_;
  const ChosenPlatforms& platforms_;
  const Failures& failures_;
  CSharpLevel level_;
  Scope names_;
  StructPlanner structs_{*this};
  std::unordered_map<const HeaderType*, TypePlan> plans_;
  std::map<Group, std::string> namespaces_;
};

}  // namespace clrlayout::native::cs
