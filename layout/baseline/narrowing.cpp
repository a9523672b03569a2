#include "layout/baseline/narrowing.h"

#include <fmt/core.h>

#include <set>

#include "layout/model/type_pattern.h"
#include "layout/platform/platform_names.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

/// The indexes of the types that `type` stores inline.
std::vector<std::size_t> partsOf(const RecordedType& type, const Baseline& recorded) {
  std::vector<std::size_t> parts;
  for (const Variant& variant : type.variants) {
    for (const auto* layout : {&variant.managed, &variant.marshaled}) {
      if (!*layout) continue;
      for (const RecordedField& field : (*layout)->fields) {
        for (const RecordedType& part : recorded.typesOf(field)) {
          const bool isInline = layout == &variant.managed
                                    ? part.shape == Shape::Struct && part.name == field.type
                                    : std::ranges::any_of(part.variants, [](auto& v) { return !!v.marshaled; });
          if (isInline) parts.push_back(static_cast<std::size_t>(&part - recorded.types.data()));
        }
      }
    }
  }
  return parts;
}

void dropPlatforms(Baseline& recorded, const std::function<bool(Platform)>& isUnwanted) {
  std::erase_if(recorded.platforms, isUnwanted);
  for (RecordedType& type : recorded.types) {
    for (Variant& variant : type.variants) std::erase_if(variant.platforms, isUnwanted);
    std::erase_if(type.variants, [](const Variant& variant) { return variant.platforms.empty(); });
  }
  std::erase_if(recorded.types, [](const RecordedType& type) { return type.variants.empty(); });
}

void addTo(Baseline& recorded, std::vector<RecordedType> types, std::span<const Platform> platforms) {
  std::ranges::move(types, std::back_inserter(recorded.types));
  for (const Platform platform : platforms) addOnce(recorded.platforms, platform);
  recorded.sort();
}

}  // namespace

void keepTypes(Baseline& recorded, const std::function<bool(const RecordedType&)>& isWanted) {
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < recorded.types.size(); ++i) {
    if (isWanted(recorded.types[i])) {
      pending.push_back(i);
    } else {
      recorded.types[i].role = RecordedType::Role::Nested;
    }
  }
  std::set<std::size_t> kept;
  while (!pending.empty()) {
    const std::size_t next = pending.back();
    pending.pop_back();
    if (kept.insert(next).second) std::ranges::copy(partsOf(recorded.types[next], recorded), back_inserter(pending));
  }
  std::vector<RecordedType> types;
  types.reserve(kept.size());
  for (const std::size_t index : kept) types.push_back(std::move(recorded.types[index]));
  recorded.types = std::move(types);
}

bool isNamed(const RecordedType& type, std::span<const std::string> queries, const Baseline& found) {
  const auto isRoot = [](const RecordedType& each) { return each.role != RecordedType::Role::Nested; };
  return std::ranges::any_of(found.named(type.name), isRoot) ||
         std::ranges::any_of(queries, [&](const std::string& query) { return TypePattern(query).matches(type.name); });
}

void keepNamedTypes(Baseline& recorded, std::span<const std::string> queries, const Baseline& found) {
  keepTypes(recorded, [&](const RecordedType& type) { return isNamed(type, queries, found); });
}

void keepPlatforms(Baseline& recorded, const Request& request, const std::string& path) {
  const std::string held = describePlatforms(recorded.platforms);
  if (const std::vector<Target> targets = parseTargets(request.targets); !targets.empty()) {
    dropPlatforms(recorded, [&](Platform platform) { return !contains(targets, platform.target); });
  }
  if (recorded.platforms.empty()) {
    throw InputError(fmt::format("{} holds none of the chosen targets, only {}", path, held));
  }
  const std::vector<Runtime> runtimes = parseRuntimes(request.runtimes);
  const auto isOther = [&](Platform platform) { return !contains(runtimes, platform.runtime); };
  if (!std::ranges::all_of(recorded.platforms, isOther)) dropPlatforms(recorded, isOther);
}

void mergeTypes(Baseline& recorded, Baseline older) {
  std::vector<RecordedType> missing;
  for (RecordedType& type : older.types) {
    const std::span<const RecordedType> present = recorded.named(type.name);
    if (present.empty()) {
      missing.push_back(std::move(type));
    } else if (present.front().role == RecordedType::Role::Nested) {
      recorded.types[static_cast<std::size_t>(present.data() - recorded.types.data())].role = type.role;
    }
  }
  if (missing.empty()) return;
  addTo(recorded, std::move(missing), older.platforms);
}

void mergeOtherTargets(Baseline& recorded, Baseline older, std::span<const Target> updated) {
  const std::vector<Runtime> runtimes = runtimesOf(recorded.platforms);
  dropPlatforms(older,
                [&](Platform each) { return contains(updated, each.target) || !contains(runtimes, each.runtime); });
  std::vector<RecordedType> missing;
  for (RecordedType& type : older.types) {
    const std::span<const RecordedType> present = recorded.named(type.name);
    const auto same = std::ranges::find(present, type.program, &RecordedType::program);
    if (same == present.end()) {
      missing.push_back(std::move(type));
      continue;
    }
    RecordedType& merged = recorded.types[static_cast<std::size_t>(&*same - recorded.types.data())];
    for (const Variant& variant : type.variants) {
      for (const Platform platform : variant.platforms) merged.add(platform, variant);
    }
  }
  addTo(recorded, std::move(missing), older.platforms);
}

std::vector<TypeEntry> findAll(const Snapshot& snapshot, std::span<const std::string> queries) {
  std::vector<TypeEntry> found;
  std::set<const TypeLayout*> seen;
  for (const std::string& query : queries) {
    for (TypeEntry& entry : snapshot.find(query)) {
      if (seen.insert(entry.layouts.front()).second) found.push_back(std::move(entry));
    }
  }
  return found;
}

void addNamedTypes(std::vector<TypeEntry>& types, const Snapshot& snapshot, const Baseline& stored) {
  std::set<std::string> titles;
  for (const TypeEntry& entry : types) titles.insert(entry.title);
  for (const RecordedType& type : stored.types) {
    if (type.role != RecordedType::Role::Named || !titles.insert(type.name).second) continue;
    for (TypeEntry& entry : snapshot.find(type.name)) {
      if (entry.title == type.name) types.push_back(std::move(entry));
    }
  }
}

std::vector<Runtime> runtimesOf(std::span<const Platform> platforms) {
  std::vector<Runtime> runtimes;
  for (const Platform platform : platforms) addOnce(runtimes, platform.runtime);
  return runtimes;
}

}  // namespace clrlayout::baseline
