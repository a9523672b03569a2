#include "layout/baseline/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "layout/support/invariant.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

std::pair<Runtime, Target> orderOfPlatform(Platform platform) {
  return {platform.runtime, platform.target};
}

}  // namespace

void RecordedLayout::sortFields() {
  std::ranges::stable_sort(fields, {}, [](const RecordedField& field) { return std::tie(field.offset, field.name); });
}

std::unordered_map<std::string_view, const EnumMember*> EnumValues::index() const {
  std::unordered_map<std::string_view, const EnumMember*> byName;
  for (const EnumMember& member : members) byName.emplace(member.name, &member);
  return byName;
}

bool TypeOnPlatform::operator==(const TypeOnPlatform& other) const {
  const auto stored = [](const TypeOnPlatform& type) {
    return std::tie(type.error, type.heapSize, type.isDamaged, type.hasFacts, type.managed, type.marshaled, type.values,
                    type.bases, type.calls, type.callsFrom);
  };
  return stored(*this) == stored(other);
}

std::string RecordedType::title() const {
  return program.empty() ? name : fmt::format("{} in {}", name, program);
}

std::vector<Platform> RecordedType::platforms() const {
  std::vector<Platform> all;
  for (const Variant& variant : variants) all.insert(all.end(), variant.platforms.begin(), variant.platforms.end());
  return all;
}

const Variant* RecordedType::on(Platform platform) const {
  const auto found = std::ranges::find_if(variants, [&](const Variant& v) { return contains(v.platforms, platform); });
  return found == variants.end() ? nullptr : &*found;
}

void RecordedType::add(Platform platform, TypeOnPlatform layouts) {
  auto same = std::ranges::find_if(variants, [&](const TypeOnPlatform& other) { return other == layouts; });
  if (same == variants.end()) {
    same = variants.insert(same, Variant{std::move(layouts), {}});
  } else {
    same->isMarshaledUnknown |= layouts.isMarshaledUnknown;
  }
  same->platforms.push_back(platform);
}

const FieldType* Baseline::fieldType(const std::string& name) const {
  const auto found = fieldTypes.find(name);
  return found == fieldTypes.end() ? nullptr : &found->second;
}

std::vector<const std::string*> Baseline::fieldTypesIn(const TypeOnPlatform& holder) const {
  std::vector<const std::string*> names;
  std::vector<const FieldType*> pending;
  std::unordered_set<const FieldType*> seen;
  const auto add = [&](const std::string& name) {
    const auto found = fieldTypes.find(name);
    if (found == fieldTypes.end() || !seen.insert(&found->second).second) return;
    names.push_back(&found->first);
    pending.push_back(&found->second);
  };
  std::ranges::for_each(holder.bases, add);
  for (const LayoutView view : {LayoutView::Managed, LayoutView::Marshaled}) {
    if (!holder.layoutIn(view)) continue;
    for (const RecordedField& field : holder.layoutIn(view)->fields) {
      add(field.type);
      add(field.facts.callback);
    }
  }
  while (!pending.empty()) {
    const FieldType& next = *pending.back();
    pending.pop_back();
    std::ranges::for_each(next.parts, add);
  }
  return names;
}

std::int64_t Baseline::countTypesWithoutFacts() const {
  return std::ranges::count_if(types, [](const RecordedType& type) {
    return type.isPinned() && !std::ranges::all_of(type.variants, &Variant::hasFacts);
  });
}

std::span<const RecordedType> Baseline::named(std::string_view name) const {
  return std::ranges::equal_range(types, name, {}, [](const RecordedType& t) { return std::string_view(t.name); });
}

std::span<const RecordedType> Baseline::typesOf(const RecordedField& field) const {
  const FieldType* type = fieldType(field.type);
  if (type != nullptr && type->kind == FieldType::Kind::Array) return named(type->parts.back());
  // An array of the framework's types has no FieldType, and neither has any array in version 1 of the file.
  const std::string_view name = field.type;
  return named(name.ends_with("[]") ? name.substr(0, name.size() - 2) : name);
}

std::vector<const RecordedType*> Baseline::partsOf(const TypeOnPlatform& holder) const {
  std::vector<const RecordedType*> parts;
  for (const LayoutView view : {LayoutView::Managed, LayoutView::Marshaled}) {
    if (!holder.layoutIn(view)) continue;
    for (const RecordedField& field : holder.layoutIn(view)->fields) {
      for (const RecordedType& part : typesOf(field)) {
        // The marshaler also copies classes and the elements of arrays into the type that refers to them.
        const bool isInline = view == LayoutView::Managed
                                  ? part.shape == Shape::Struct && part.name == field.type
                                  : std::ranges::any_of(part.variants, [](auto& v) { return v.marshaled.has_value(); });
        if (isInline) parts.push_back(&part);
      }
    }
  }
  for (const std::string* name : fieldTypesIn(holder)) {
    for (const RecordedType& part : named(*name)) {
      if (part.shape == Shape::Enum) parts.push_back(&part);
    }
  }
  return parts;
}

std::size_t Baseline::indexOf(const RecordedType& type) const {
  const auto index = static_cast<std::size_t>(&type - types.data());
  invariant(index < types.size(), "a type is looked up in its own baseline");
  return index;
}

void Baseline::sort() {
  std::ranges::sort(platforms, {}, orderOfPlatform);
  for (RecordedType& type : types) {
    for (Variant& variant : type.variants) std::ranges::sort(variant.platforms, {}, orderOfPlatform);
    std::ranges::sort(type.variants, {}, [](const Variant& v) { return orderOfPlatform(v.platforms.front()); });
  }
  std::ranges::stable_sort(types, {}, [](const RecordedType& type) { return std::tie(type.name, type.program); });
}

std::vector<Runtime> runtimesOf(std::span<const Platform> platforms) {
  std::vector<Runtime> runtimes;
  for (const Platform platform : platforms) addOnce(runtimes, platform.runtime);
  return runtimes;
}

}  // namespace clrlayout::baseline
