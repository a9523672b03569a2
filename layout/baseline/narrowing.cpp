#include "layout/baseline/narrowing.h"

#include <fmt/core.h>

#include <set>

#include "layout/workspace/lists.h"
#include "layout/workspace/platform_names.h"

namespace clrlayout::baseline {
namespace {

/// The indexes of the types that `type` stores inline.
std::vector<std::size_t> partsOf(const TypeSnapshot& type, const Snapshot& snapshot) {
  std::vector<std::size_t> parts;
  for (const Variant& variant : type.variants) {
    for (const auto* layout : {&variant.managed, &variant.marshaled}) {
      if (!*layout) continue;
      for (const FieldSnapshot& field : (*layout)->fields) {
        for (const TypeSnapshot& part : snapshot.typesOf(field)) {
          const bool isInline = layout == &variant.managed
                                    ? part.shape == Shape::Struct && part.name == field.type
                                    : std::ranges::any_of(part.variants, [](auto& v) { return !!v.marshaled; });
          if (isInline) parts.push_back(static_cast<std::size_t>(&part - snapshot.types.data()));
        }
      }
    }
  }
  return parts;
}

void dropPlatforms(Snapshot& snapshot, const std::function<bool(Platform)>& isUnwanted) {
  std::erase_if(snapshot.platforms, isUnwanted);
  for (TypeSnapshot& type : snapshot.types) {
    for (Variant& variant : type.variants) std::erase_if(variant.platforms, isUnwanted);
    std::erase_if(type.variants, [](const Variant& variant) { return variant.platforms.empty(); });
  }
  std::erase_if(snapshot.types, [](const TypeSnapshot& type) { return type.variants.empty(); });
}

void addTo(Snapshot& snapshot, std::vector<TypeSnapshot> types, std::span<const Platform> platforms) {
  std::ranges::move(types, std::back_inserter(snapshot.types));
  for (const Platform platform : platforms) addOnce(snapshot.platforms, platform);
  snapshot.sort();
}

}  // namespace

void keepTypes(Snapshot& snapshot, const std::function<bool(const TypeSnapshot&)>& isWanted) {
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < snapshot.types.size(); ++i) {
    if (isWanted(snapshot.types[i])) {
      pending.push_back(i);
    } else {
      snapshot.types[i].role = TypeSnapshot::Role::Nested;
    }
  }
  std::set<std::size_t> kept;
  while (!pending.empty()) {
    const std::size_t next = pending.back();
    pending.pop_back();
    if (kept.insert(next).second) std::ranges::copy(partsOf(snapshot.types[next], snapshot), back_inserter(pending));
  }
  std::vector<TypeSnapshot> types;
  types.reserve(kept.size());
  for (const std::size_t index : kept) types.push_back(std::move(snapshot.types[index]));
  snapshot.types = std::move(types);
}

bool isNamed(const TypeSnapshot& type, std::span<const std::string> queries, const Snapshot& found) {
  const auto isRoot = [](const TypeSnapshot& each) { return each.role != TypeSnapshot::Role::Nested; };
  return std::ranges::any_of(found.named(type.name), isRoot) ||
         std::ranges::any_of(queries, [&](const std::string& query) { return namesType(query, type.name); });
}

void keepNamedTypes(Snapshot& snapshot, std::span<const std::string> queries, const Snapshot& found) {
  keepTypes(snapshot, [&](const TypeSnapshot& type) { return isNamed(type, queries, found); });
}

void keepPlatforms(Snapshot& snapshot, const Request& request, const std::string& path) {
  const std::string held = describePlatforms(snapshot.platforms);
  if (const std::vector<Target> targets = parseTargets(request.targets); !targets.empty()) {
    dropPlatforms(snapshot, [&](Platform platform) { return !contains(targets, platform.target); });
  }
  if (snapshot.platforms.empty()) {
    throw InputError(fmt::format("{} holds none of the chosen targets, only {}", path, held));
  }
  const std::vector<Runtime> runtimes = parseRuntimes(request.runtimes);
  const auto isOther = [&](Platform platform) { return !contains(runtimes, platform.runtime); };
  if (!std::ranges::all_of(snapshot.platforms, isOther)) dropPlatforms(snapshot, isOther);
}

void mergeTypes(Snapshot& snapshot, Snapshot older) {
  std::vector<TypeSnapshot> missing;
  for (TypeSnapshot& type : older.types) {
    const std::span<const TypeSnapshot> present = snapshot.named(type.name);
    if (present.empty()) {
      missing.push_back(std::move(type));
    } else if (present.front().role == TypeSnapshot::Role::Nested) {
      snapshot.types[static_cast<std::size_t>(present.data() - snapshot.types.data())].role = type.role;
    }
  }
  if (missing.empty()) return;
  addTo(snapshot, std::move(missing), older.platforms);
}

void mergeOtherTargets(Snapshot& snapshot, Snapshot older, std::span<const Target> updated) {
  const std::vector<Runtime> runtimes = runtimesOf(snapshot.platforms);
  dropPlatforms(older,
                [&](Platform each) { return contains(updated, each.target) || !contains(runtimes, each.runtime); });
  std::vector<TypeSnapshot> missing;
  for (TypeSnapshot& type : older.types) {
    const std::span<const TypeSnapshot> present = snapshot.named(type.name);
    const auto same = std::ranges::find(present, type.program, &TypeSnapshot::program);
    if (same == present.end()) {
      missing.push_back(std::move(type));
      continue;
    }
    TypeSnapshot& merged = snapshot.types[static_cast<std::size_t>(&*same - snapshot.types.data())];
    for (const Variant& variant : type.variants) {
      for (const Platform platform : variant.platforms) merged.add(platform, variant);
    }
  }
  addTo(snapshot, std::move(missing), older.platforms);
}

std::vector<TypeEntry> findAll(Workspace& workspace, std::span<const std::string> queries) {
  std::vector<TypeEntry> found;
  std::set<const TypeLayout*> seen;
  for (const std::string& query : queries) {
    for (TypeEntry& entry : workspace.find(query)) {
      if (seen.insert(entry.layouts.front()).second) found.push_back(std::move(entry));
    }
  }
  return found;
}

void addNamedTypes(std::vector<TypeEntry>& types, Workspace& workspace, const Snapshot& stored) {
  std::set<std::string> titles;
  for (const TypeEntry& entry : types) titles.insert(entry.title);
  for (const TypeSnapshot& type : stored.types) {
    if (type.role != TypeSnapshot::Role::Named || !titles.insert(type.name).second) continue;
    for (TypeEntry& entry : workspace.find(type.name)) {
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
