#include "layout/native/export/cs/header_types.h"

#include <algorithm>

namespace clrlayout::native::cs {
namespace {

HeaderType::Kind kindOf(const SelectedType& type) {
  if (type.record != nullptr) return HeaderType::Kind::Struct;
  return type.name.empty() ? HeaderType::Kind::Constants : HeaderType::Kind::Enum;
}

std::string tagSuffixOf(const SelectedType& type) {
  if (type.record == nullptr) return "_enum";
  return type.record->isUnion ? "_union" : "_struct";
}

/// Turns "gfx::Vec<a::b>" into "Vec<a::b>".
std::string_view withoutNamespaces(std::string_view name) {
  const std::size_t colon = name.substr(0, name.find('<')).rfind(':');
  return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

}  // namespace

HeaderTypes::HeaderTypes(std::vector<Selection> selections, const Unit& firstUnit, bool hasNamespace)
    : selections_(std::move(selections)) {
  for (std::size_t platform = 0; platform < selections_.size(); ++platform) join(platform);
  order(firstUnit);
  // A type would hide the framework's namespace.
  if (!hasNamespace) names_.take("System");
  giveNames();
}

/// C keeps tags apart from typedefs, and C# does not. So the typedefs go first, and a tag gives way to them.
void HeaderTypes::join(std::size_t platform) {
  for (const bool isTypedef : {true, false}) {
    for (const SelectedType& each : selections_[platform].types) {
      if ((each.alias != nullptr) != isTypedef) continue;
      const HeaderType::Kind kind = kindOf(each);
      const std::string& cName = kind == HeaderType::Kind::Constants ? each.enumeration->members[0]->name : each.name;
      std::string key = kind == HeaderType::Kind::Constants ? ' ' + cName : cName;
      const auto isAnothers = [&](const HeaderType* known) {
        return known != nullptr && (known->kind != kind || known->on[platform] != nullptr);
      };
      while (isAnothers(byKey_[key])) key += tagSuffixOf(each);
      HeaderType*& type = byKey_[key];
      if (type == nullptr) {
        type = &types_.emplace_back(HeaderType{kind, cName, kind == HeaderType::Kind::Constants ? "" : key});
        type->on.resize(selections_.size());
      }
      type->group.push_back(platform);
      type->on[platform] = &each;
      byDeclaration_[declarationOf(each)] = type;
    }
  }
}

void HeaderTypes::order(const Unit& firstUnit) {
  std::unordered_map<std::string_view, std::size_t> fileRanks;
  for (const CName& name : firstUnit.names) fileRanks.try_emplace(name.place.file, fileRanks.size());
  for (const HeaderType& type : types_) {
    fileRanks.try_emplace(type.first().place().file, fileRanks.size());
    ordered_.push_back(&type);
  }
  std::ranges::stable_sort(ordered_, {}, [&](const HeaderType* type) {
    const Place& place = type->first().place();
    return std::tuple(!type->first().isOwn, fileRanks.at(place.file), place.line);
  });
}

/// A C++ type drops its namespaces unless another would then have its name.
void HeaderTypes::giveNames() {
  std::unordered_map<std::string, int> uses;
  for (const HeaderType& type : types_) ++uses[identifierFor(withoutNamespaces(type.name))];
  std::vector<HeaderType*> renamed;
  for (HeaderType& type : types_) {
    if (type.kind == HeaderType::Kind::Constants) continue;
    const std::string brief = identifierFor(withoutNamespaces(type.name));
    type.name = uses[brief] == 1 ? brief : identifierFor(type.name);
    if (type.name != type.cName || !names_.take(type.name)) renamed.push_back(&type);
  }
  for (HeaderType* type : renamed) type->name = names_.claim(type->name);
}

const HeaderType* HeaderTypes::of(const CType& type) const {
  const auto found = byDeclaration_.find(declarationOf(type));
  return found != byDeclaration_.end() ? found->second : nullptr;
}

}  // namespace clrlayout::native::cs
