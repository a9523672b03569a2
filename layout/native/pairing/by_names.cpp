// Pairs the types that nothing leads to by their names, first as they are and then as affixes.cpp rewrites them.
//
// Bindings often have an `Info` with strings for C# callers, beside a `NativeInfo` that crosses. Such a wrapper has the
// name of the C type but is not meant to match it, so both steps look out for one.

#include <algorithm>
#include <array>

#include "layout/native/pairing/name_words.h"
#include "layout/native/pairing/pairing.h"
#include "layout/support/lists.h"

namespace clrlayout::native {

void Pairing::learnFromPairs() {
  for (const Comparison& pair : pairs_.comparisons) {
    // A record that was made up for a number has one field without a name.
    const bool isStruct = pair.record != nullptr && (!pair.record->isComplete || pair.record->fields.size() != 1 ||
                                                     !pair.record->fields.front().name.empty());
    if (isStruct && hasOwnName(*pair.type)) affixes_.learnFromPair(pair.type->type->decl->name, pair.record->name);
  }
}

/// An `Info` with references beside an `InfoStruct` without shows that `Struct` marks this binding's native types.
void Pairing::learnFromWrappers() {
  constexpr auto kMarkers = std::to_array<std::string_view>(
      {"native", "struct", "structure", "raw", "interop", "unmanaged", "internal", "blittable", "ffi"});
  std::unordered_map<std::string, std::string_view> wrappers;
  for (const TypeLayout* type : types_) {
    if (hasOwnName(*type) && type->hasReferences && !pairs_.crosses(*type))
      wrappers.emplace(plainTypeName(type->type->decl->name), type->type->decl->name);
  }
  for (const TypeLayout* type : types_) {
    if (wrappers.empty() || !hasOwnName(*type) || !mayHaveCType(*type) || type->hasReferences) continue;
    const std::string_view name = type->type->decl->name;
    const std::vector<std::string> words = wordsOfName(name);
    if (words.size() < 2 || names_.findType(*type).name != nullptr) continue;
    std::string stem = plainTypeName(name);
    if (contains(kMarkers, words.back())) {
      stem.resize(stem.size() - words.back().size());
    } else if (contains(kMarkers, words.front())) {
      stem.erase(0, words.front().size());
    } else {
      continue;
    }
    if (const auto wrapper = wrappers.find(stem); wrapper != wrappers.end())
      affixes_.learnFromPair(name, wrapper->second);
  }
}

Pairing::OuterNames Pairing::listOuterNames() const {
  OuterNames found{.boundRecords = pairs_.taken};
  auto& [ourNames, wrappedNames, boundRecords] = found;
  for (const TypeLayout* type : types_) {
    if (type->type->decl == nullptr || isNestedInStruct(*type)) continue;
    ourNames.insert(type->type->decl->name);
    if (!mayHaveCType(*type)) continue;
    const NameIndex::Match match = names_.findType(*type);
    if (match.isExact && !match.isInOtherScope && match.name->type->record != nullptr)
      boundRecords.insert(match.name->type->record);
    if (type->hasReferences || match.name != nullptr) continue;
    for (std::string& stem : affixes_.stemsOf(type->type->decl->name)) wrappedNames.insert(std::move(stem));
  }
  return found;
}

void Pairing::pairByNames() {
  const OuterNames outer = listOuterNames();
  const bool keepsSpelling = keepsSpellingOfC();
  const std::unordered_set<const Record*> crossingRecords = pairs_.taken;
  const auto isWrapper = [&](const TypeLayout& type, const CName& name) {
    return type.hasReferences && !pairs_.crosses(type) &&
           (crossingRecords.contains(name.type->record) || outer.wrappedNames.contains(plainTypeName(name.name)));
  };

  for (const TypeLayout* type : types_) {
    if (pairByMap(*type) || pairs_.hasComparison(*type) || (!mayHaveCType(*type) && !pairs_.crosses(*type))) continue;
    const NameIndex::Match match = names_.findType(*type);
    if (match.name == nullptr || isWrapper(*type, *match.name)) continue;
    if (pairs_.isPaired(*type) && (!match.isExact || isNestedInStruct(*type))) continue;
    // `Ui.Point` does not bind `gfx::Point` where another type does.
    if (match.isInOtherScope && !pairs_.crosses(*type) && outer.boundRecords.contains(match.name->type->record))
      continue;
    // `Point` does not bind C's `POINT` where C# has a `POINT` too.
    const bool isCoincidence = !match.isExact && (outer.names.contains(match.name->name) ||
                                                  (keepsSpelling && !hasMoreThanItsName(*type, *match.name)));
    if (!isCoincidence) pairByMatch(*type, match, PairedBy::Name);
  }
}

/// Tells whether the binding nearly always spells its types as C does. Among `v4l2_buffer` and `v4l2_format`, a
/// `V4l2FrameBuffer` is then likely the program's own, and not C's `v4l2_framebuffer`.
bool Pairing::keepsSpellingOfC() const {
  constexpr int kExactForEachOther = 4;
  int balance = 0;
  for (const TypeLayout* type : types_) {
    const NameIndex::Match match = mayHaveCType(*type) ? names_.findType(*type) : NameIndex::Match{};
    if (match.name != nullptr) balance += match.isExact ? 1 : -kExactForEachOther;
  }
  return balance > 0;
}

bool Pairing::hasMoreThanItsName(const TypeLayout& type, const CName& name) const {
  const Record* record = name.type->record;
  return pairs_.crosses(type) || record == nullptr || !record->isComplete || hasFieldsNamedLike(type, *record);
}

void Pairing::pairByLearnedNames() {
  std::vector<std::pair<const TypeLayout*, const CName*>> guesses;
  // Of several types that lead to one struct, those without references are the bindings and the others wrappers.
  std::unordered_map<const Record*, std::pair<int, int>> withAndWithoutReferences;
  for (const TypeLayout* type : types_) {
    if (pairs_.isPaired(*type) || !mayHaveCType(*type) || names_.findType(*type).name != nullptr) continue;
    const CName* name = learnedNameOf(*type);
    if (name == nullptr || (pairs_.taken.contains(name->type->record) && !pairs_.crosses(*type))) continue;
    guesses.emplace_back(type, name);
    auto& [with, without] = withAndWithoutReferences[name->type->record];
    ++(type->hasReferences ? with : without);
  }
  for (const auto& [type, name] : guesses) {
    const auto [with, without] = withAndWithoutReferences[name->type->record];
    const bool isOnlyBinding = type->hasReferences ? with + without == 1 : without == 1;
    if (!pairs_.isPaired(*type) && (isOnlyBinding || pairs_.crosses(*type))) {
      pairs_.add(*type, *name, PairedBy::LearnedName);
    }
  }
}

/// Gives the one struct that the rewritten name leads to, if something beside a common word speaks for it. Any program
/// may have an `Options` that has nothing to do with `acme_options`.
const CName* Pairing::learnedNameOf(const TypeLayout& type) const {
  if (!hasOwnName(type)) return nullptr;
  const Affixes::Guess guess = affixes_.guess(type.type->decl->name, names_);
  if (guess.candidates.size() != 1) return nullptr;
  const CName* name = guess.candidates.front();
  const Record& record = *name->type->record;
  if (!record.isComplete) return isDeclaredEmpty(type) || isHandle(type) ? name : nullptr;
  // A struct inside another is often named after the field that holds it, as `_ProfileInfo_e__FixedBuffer` is.
  const bool isTellingName = guess.keptWords > 1 && !isHandle(type) && !isNestedInStruct(type) &&
                             (pairs_.crosses(type) || !type.hasReferences);
  return isTellingName || hasFieldsNamedLike(type, record) ? name : nullptr;
}

Pairing::Namesake Pairing::namesakeOf(const TypeLayout& type) const {
  const CName* name = names_.findType(type).name;
  return name != nullptr ? Namesake{name, PairedBy::Name} : Namesake{learnedNameOf(type), PairedBy::LearnedName};
}

/// Prefers a guess that was not sure enough to a name that is merely similar.
std::string Pairing::nearestNameTo(const TypeLayout& type) const {
  if (!hasOwnName(type)) return {};
  std::vector<const CName*> guessed = affixes_.guess(type.type->decl->name, names_).candidates;
  std::erase_if(guessed, [&](const CName* name) { return pairs_.taken.contains(name->type->record); });
  std::ranges::stable_partition(guessed,
                                [&](const CName* name) { return hasFieldsNamedLike(type, *name->type->record); });
  const CName* nearest = guessed.empty() ? names_.nearNames().nearestTo(type, pairs_.taken) : guessed.front();
  return nearest != nullptr ? nearest->name : "";
}

}  // namespace clrlayout::native
