// A mapping with a `*` on both sides carries text over. With `Acme.CS*=c_*`, the type `Acme.CSPacketInfo` gives
// `c_PacketInfo`, which is then looked up as any name is, and so finds `c_packet_info`. Only the stars in the last part
// of the C# pattern carry over, since a C name has no use for a namespace.

#include "layout/native/pairing/type_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "layout/model/type_name.h"
#include "layout/native/pairing/type_kinds.h"
#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

std::string_view lastPartOfPattern(std::string_view pattern) {
  return trim(pattern.substr(pattern.find_last_of(".+:") + 1));
}

bool carriesTextOver(const TypeMapping& mapping) {
  return mapping.nativeType.find('*') != std::string::npos;
}

/// Gives what each `*` matches, the earlier ones taking as little as they can.
std::optional<std::vector<std::string_view>> textOfStars(std::string_view glob, std::string_view name) {
  if (!matchesGlob(glob, name)) return std::nullopt;
  std::vector<std::string_view> texts;
  for (std::size_t star = 0; (star = glob.find('*')) != std::string_view::npos;) {
    glob.remove_prefix(star + 1);
    name.remove_prefix(star);
    std::size_t length = 0;
    while (!matchesGlob(glob, name.substr(length))) ++length;
    texts.push_back(name.substr(0, length));
    name.remove_prefix(length);
  }
  return texts;
}

/// Tells whether the mapping leads some type to a C type, or nothing if its targets cannot tell.
std::optional<bool> leadsToCType(const TypeMapping& mapping, const std::vector<ProgramTypes>& programs,
                                 const std::map<Abi, NameIndex>& indexes, std::optional<int> timeBits) {
  std::optional<bool> leads;
  for (const ProgramTypes& program : programs) {
    const Platform platform = program.program->platform;
    if (!mapping.holdsOn(platform.target)) continue;
    const auto index = indexes.find(abiOf(platform, timeBits));
    // The C type may well be where the headers do not compile.
    if (index == indexes.end()) return std::nullopt;
    if (carriesTextOver(mapping)) {
      TypeMap map({&mapping, 1}, platform.target, index->second);
      const auto isMapped = [&](const TypeLayout* type) { return map.find(*type).mapping != nullptr; };
      leads = std::ranges::any_of(program.types, isMapped) ||
              std::ranges::any_of(program.uses.all, isMapped, &NativeUse::type);
    } else {
      leads = index->second.findType(mapping.nativeType) != nullptr;
    }
    if (*leads) break;
  }
  return leads;
}

}  // namespace

std::optional<std::string> carriedOverName(const TypeMapping& mapping, std::string_view name) {
  if (!carriesTextOver(mapping)) return mapping.nativeType;
  const auto texts = textOfStars(lastPartOfPattern(mapping.type), name);
  const auto stars = static_cast<std::size_t>(std::ranges::count(mapping.nativeType, '*'));
  if (!texts || texts->size() < stars) return std::nullopt;
  std::string result;
  std::size_t next = 0;
  for (const char letter : mapping.nativeType) {
    result += letter == '*' ? (*texts)[next++] : std::string_view(&letter, 1);
  }
  return result;
}

TypeMap::TypeMap(std::span<const TypeMapping> mappings, Target target, const NameIndex& names)
    : mappings_(mappings), names_(names) {
  for (std::size_t i = 0; i < mappings.size(); ++i) {
    const std::string& pattern = mappings[i].type;
    patterns_.emplace_back(pattern);
    if (!mappings[i].holdsOn(target)) continue;
    const bool isPlain = pattern.find_first_of("*<([` ") == std::string::npos;
    (isPlain ? byName_[std::string(lastPartOfPattern(pattern))] : others_).push_back(i);
  }
}

const TypeMap::Answer& TypeMap::find(const TypeLayout& type) {
  const auto [entry, isNew] = answers_.try_emplace(&type);
  if (isNew && !mappings_.empty()) entry->second = search(type);
  return entry->second;
}

TypeMap::Answer TypeMap::search(const TypeLayout& type) const {
  // A mapping of an enum or an interface is about its members, and DeclarationMap applies it.
  const TypeDecl* decl = type.type->decl;
  if (decl != nullptr && (decl->kind == TypeKind::Enum || decl->kind == TypeKind::Interface)) return {};
  const std::string fullName = displayName(*type.type);
  const std::string name(lastPartOfPattern(fullName));
  std::vector<std::size_t> candidates = others_;
  if (const auto named = byName_.find(name); named != byName_.end()) {
    candidates.insert(candidates.end(), named->second.begin(), named->second.end());
    std::ranges::sort(candidates);
  }
  for (const std::size_t i : candidates) {
    const TypeMapping& mapping = mappings_[i];
    // A glob also matches classes that bind nothing, such as the managed `CSDevice` around a handle.
    if (!patterns_[i].matches(fullName) || (patterns_[i].isGlob() && !mayHaveCType(type))) continue;
    if (!carriesTextOver(mapping)) return {&mapping, {names_.findType(mapping.nativeType), true}};
    const std::optional<std::string> carried = carriedOverName(mapping, name);
    const NameIndex::Match match = carried && hasOwnName(type) ? names_.findType(type, *carried) : NameIndex::Match{};
    if (match.name != nullptr) return {&mapping, match};
  }
  return {};
}

void checkMappedCTypes(const CrosscheckOptions& options, const std::vector<ProgramTypes>& programs,
                       const std::map<Abi, NameIndex>& indexes) {
  for (const TypeMapping& mapping : options.map) {
    if (std::ranges::count(mapping.nativeType, '*') > std::ranges::count(lastPartOfPattern(mapping.type), '*')) {
      throw InputError(fmt::format("{} is mapped to '{}', which has a '*' that none in the type's name stands for",
                                   mapping.type, mapping.nativeType));
    }
    // Where the user names a few types, a glob may well be meant for others.
    if (options.allowsUnusedNames || (options.namedTypesOnly && carriesTextOver(mapping))) continue;
    if (!leadsToCType(mapping, programs, indexes, options.timeBits).value_or(true)) {
      throw InputError(fmt::format("{} is mapped to '{}', which the headers {}", mapping.type, mapping.nativeType,
                                   carriesTextOver(mapping) ? "declare for none of those types" : "do not declare"));
    }
  }
}

}  // namespace clrlayout::native
