// The convention is read off the fields that both sides have:
//
//     C has             C# has           so `max_count` becomes
//     item_size         item_size        max_count
//     item_size         ItemSize         MaxCount
//     item_size         _itemSize        _maxCount

#include "layout/repair/fields/new_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/csharp/bind/declaration_syntax.h"
#include "layout/model/type_name.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/compare/field_names.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

bool isCapital(char letter) {
  return letter >= 'A' && letter <= 'Z';
}

std::string inPascalCase(std::string_view name) {
  std::string joined;
  for (const std::string_view word : split(name, "_")) {
    const bool isShouted = word == toUpper(word);
    joined += toUpper(word.substr(0, 1)) + (isShouted ? toLower(word.substr(1)) : std::string(word.substr(1)));
  }
  return joined;
}

std::string_view prefixOfMember(std::string_view name) {
  return name.substr(0, name.starts_with("m_") ? 2 : std::min<std::size_t>(name.find_first_not_of('_'), 1));
}

}  // namespace

NewNames::NewNames(const TypeLayout& type, const native::Record& record) : type_(*type.type->decl) {
  std::set<std::string_view> exact;
  std::set<std::string> plain;
  std::set<std::string> stems;
  for (const native::PlacedField& each : native::namedFieldsOf(record)) {
    exact.insert(each.field->name);
    plain.insert(native::plainFieldName(each.field->name));
    stems.insert(native::stemOfField(each.field->name));
  }
  int count = 0;
  int asInC = 0;
  int capitals = 0;
  int dropped = 0;
  std::map<std::string_view, int> prefixes;
  for (const FieldDecl& field : type.definition->fields) {
    const std::string_view name = sourceNameOfField(field.name);
    if (native::isFillerName(name)) continue;
    const std::string_view prefix = prefixOfMember(name);
    ++count;
    ++prefixes[prefix];
    asInC += exact.contains(name) || name.find('_', prefix.size()) != std::string_view::npos ? 1 : 0;
    capitals += name.size() > prefix.size() && isCapital(name[prefix.size()]) ? 1 : 0;
    dropped += !plain.contains(native::plainFieldName(name)) && stems.contains(native::plainFieldName(name)) ? 1 : 0;
  }
  dropsPrefix_ = dropped * 2 > count;
  if (asInC == count || (asInC * 2 > count && capitals * 2 <= count && !dropsPrefix_ && asInC + 1 < count)) return;
  if (asInC * 2 > count && capitals * 2 > count) return;
  casing_ = capitals * 2 > count ? Casing::Pascal : Casing::Camel;
  const auto usual = std::ranges::max_element(prefixes, {}, &std::pair<const std::string_view, int>::second);
  if (usual->second * 2 > count) prefix_ = usual->first;
  // Names of one word fit any convention, so only a change of `a_b` to `aB` shows camel case.
  const auto isCamel = [&](const FieldDecl& field) {
    const std::string_view name = sourceNameOfField(field.name);
    return !exact.contains(name) && std::ranges::any_of(name, isCapital);
  };
  if (casing_ == Casing::Camel && prefix_.empty() && std::ranges::none_of(type.definition->fields, isCamel)) {
    casing_ = Casing::AsInC;
  }
}

std::string NewNames::forField(std::string_view nativeName) {
  std::string name(nativeName);
  if (const std::string stem = native::stemOfField(name); dropsPrefix_ && !stem.empty()) {
    while (!name.empty() && (native::plainName(name) != stem || name.front() == '_')) name.erase(0, 1);
    if (name.empty()) name = nativeName;
  }
  if (std::string cased = inPascalCase(name); casing_ != Casing::AsInC && !cased.empty() && isCapital(cased.front())) {
    if (casing_ == Casing::Camel) cased.front() = toLower(cased).front();
    name = prefix_ + cased;
  }
  std::ranges::replace(name, '$', '_');
  if (name.empty() || (name.front() >= '0' && name.front() <= '9')) name.insert(0, "_");
  name = unused(name);
  return csharp::classifyWord(name).kind != csharp::WordKind::Identifier ? '@' + name : name;
}

std::string NewNames::forBuffer(std::string_view fieldName) {
  if (fieldName.starts_with('@')) fieldName.remove_prefix(1);
  const std::string name = inPascalCase(fieldName.substr(prefixOfMember(fieldName).size()));
  return unused(fmt::format("{}{}Buffer", name.empty() || isCapital(name.front()) ? "" : "_", name));
}

std::string NewNames::unused(std::string_view name) {
  const csharp::TypeSymbol& symbol = dynamic_cast<const csharp::SourceModule&>(*type_.module).symbolOf(type_);
  const auto isTaken = [&](const std::string& each) {
    const auto isField = [&](const FieldDecl& field) { return sourceNameOfField(field.name) == each; };
    return each == withoutArity(type_.name) || symbol.findMember(each) != nullptr || taken_.contains(each) ||
           type_.module->findNested(type_, each) != nullptr || std::ranges::any_of(type_.definition().fields, isField);
  };
  std::string free(name);
  // An underscore keeps the name paired with C's.
  while (isTaken(free)) free += '_';
  return *taken_.insert(std::move(free)).first;
}

}  // namespace clrlayout::repair
