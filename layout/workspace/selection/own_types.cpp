#include "layout/workspace/selection/own_types.h"

#include <algorithm>

namespace clrlayout {

OwnTypes::OwnTypes(std::span<const ProgramView> programs) {
  for (const ProgramView& program : programs) modules_.insert(program.modules.begin(), program.modules.end());
}

const TypeDecl* OwnTypes::findOutsideType(const TypeQuery::Answer& answer) {
  const auto outsideType =
      std::ranges::find_if(answer.abbreviated.rbegin(), answer.abbreviated.rend(), [&](const TypeDecl* decl) {
        return !declares(*decl) && !isInstantiatedOverOwnType(*decl, *answer.type) && !isHeldInAField(*decl);
      });
  return outsideType != answer.abbreviated.rend() ? *outsideType : nullptr;
}

bool OwnTypes::isInstantiatedOverOwnType(const TypeDecl& generic, const TypeRef& within) const {
  if (within.decl == &generic) return mentionsOwnType(within);
  return std::ranges::any_of(within.arguments,
                             [&](const TypeRef* argument) { return isInstantiatedOverOwnType(generic, *argument); });
}

bool OwnTypes::mentionsOwnType(const TypeRef& type) const {
  return (type.decl != nullptr && declares(*type.decl)) ||
         std::ranges::any_of(type.arguments, [&](const TypeRef* argument) { return mentionsOwnType(*argument); });
}

bool OwnTypes::isHeldInAField(const TypeDecl& decl) {
  if (held_) return held_->contains(&decl);
  std::vector<const TypeRef*> pending;
  for (Module* module : modules_) {
    for (const TypeDecl* own : module->types()) {
      pending.push_back(own->definition().base);
      for (const FieldDecl& field : own->definition().fields) pending.push_back(field.type);
    }
  }
  held_.emplace();
  for (std::unordered_set<const TypeRef*> seen{nullptr}; !pending.empty();) {
    const TypeRef* type = pending.back();
    pending.pop_back();
    if (!seen.insert(type).second) continue;
    held_->insert(type->decl);
    pending.insert(pending.end(), type->arguments.begin(), type->arguments.end());
  }
  return held_->contains(&decl);
}

}  // namespace clrlayout
