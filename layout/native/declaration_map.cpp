#include "layout/native/declaration_map.h"

#include "layout/native/pairing/type_map.h"

namespace clrlayout::native {

DeclarationMap::DeclarationMap(std::span<const TypeMapping> mappings, std::optional<Target> target) {
  for (const TypeMapping& mapping : mappings) {
    if (!target || mapping.holdsOn(*target)) mappings_.emplace_back(&mapping, TypePattern(mapping.type));
  }
}

std::vector<DeclarationMap::Answer> DeclarationMap::find(const TypeDecl& type) const {
  return search(type.fullName, type.name, false);
}

std::vector<DeclarationMap::Answer> DeclarationMap::find(const TypeDecl& owner, std::string_view member) const {
  return mappings_.empty() ? std::vector<Answer>() : search(owner.fullName + '.' + std::string(member), member, true);
}

std::vector<DeclarationMap::Answer> DeclarationMap::search(const std::string& fullName, std::string_view name,
                                                           bool isMember) const {
  std::vector<Answer> answers;
  for (const auto& [mapping, pattern] : mappings_) {
    const std::size_t dot = mapping->type.rfind('.');
    if ((isMember && dot == std::string::npos) || !pattern.matches(fullName)) continue;
    // The `*` of `Shop.*` also matches "Cart.Limit", but is not meant for that member.
    if (isMember && !TypePattern(mapping->type.substr(0, dot)).matches(fullName.substr(0, fullName.rfind('.'))))
      continue;
    if (std::optional<std::string> nativeName = carriedOverName(*mapping, name))
      answers.push_back({mapping, std::move(*nativeName), !pattern.isGlob()});
  }
  return answers;
}

}  // namespace clrlayout::native
