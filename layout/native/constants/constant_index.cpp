#include "layout/native/constants/constant_index.h"

#include "layout/native/compare/field_names.h"
#include "layout/native/constants/constant_names.h"
#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

template <typename T>
std::span<const T> listedUnder(const std::unordered_map<std::string, std::vector<T>>& lists, const std::string& key) {
  const auto found = lists.find(key);
  return found != lists.end() ? std::span<const T>(found->second) : std::span<const T>();
}

}  // namespace

ConstantIndex::ConstantIndex(const Unit& unit) {
  for (const CConstant& constant : unit.constants) {
    if (constant.scope != nullptr && constant.scope->hidesNames) continue;
    const std::string_view name = constant.name;
    constants_[plainName(name)].push_back(&constant);
    const std::vector<std::size_t> starts = wordStartsOf(name);
    for (std::size_t i = 1; i < starts.size() && constant.value; ++i)
      endings_[plainName(name.substr(starts[i]))].push_back({&constant, starts[i]});
  }
  for (const CScope& scope : unit.scopes) {
    if (!scope.name.empty()) scopes_[plainTypeName(scope.name)].emplace_back(scope.name, &scope);
  }
  for (const CName& name : unit.names) {
    if (name.type->enumeration != nullptr && !name.type->isArray)
      scopes_[plainTypeName(name.name)].emplace_back(name.name, name.type->enumeration);
  }
}

std::span<const CConstant* const> ConstantIndex::withPlainName(const std::string& plain) const {
  return listedUnder(constants_, plain);
}

const CConstant* ConstantIndex::find(std::string_view name) const {
  const CConstant* found = nullptr;
  for (const CConstant* constant : withPlainName(plainName(name))) {
    if (constant->name != name) continue;
    if (found != nullptr) return nullptr;
    found = constant;
  }
  return found;
}

std::span<const ConstantIndex::Ending> ConstantIndex::endingWith(const std::string& plain) const {
  return listedUnder(endings_, plain);
}

std::vector<const CScope*> ConstantIndex::scopesNamed(std::string_view name) const {
  if (name.starts_with("enum ")) name.remove_prefix(name.rfind(' ') + 1);
  const bool isQualified = name != withoutScopes(name);
  std::vector<const CScope*> exact;
  std::vector<const CScope*> similar;
  for (const auto& [spelling, scope] : listedUnder(scopes_, plainTypeName(name))) {
    const bool isExact = isQualified ? spelling == name || spelling.ends_with("::" + std::string(name))
                                     : withoutScopes(spelling) == name;
    if (isExact || !isQualified) addOnce(isExact ? exact : similar, scope);
  }
  return exact.empty() ? similar : exact;
}

}  // namespace clrlayout::native
