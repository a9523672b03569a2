// Decides which C type each C# type binds, and has each pair compared. The stronger evidence goes first:
//
//  1. the user's map;
//  2. what C has in the same place: the parameter of a function or callback, or the field of a struct (by_places.cpp);
//  3. what C says of a pointer that the code converts to the type (by_conversions.cpp);
//  4. the type's name (by_names.cpp);
//  5. what C points to where a C# field has a pointer to the type;
//  6. the type's name, rewritten as the pairs so far were (affixes.cpp).
//
// So these pair up although no two names agree:
//
//     struct A { B b; C* c; }           struct p { struct q b; struct r *c; };
//     extern void go(ref A a);          void go(struct p *);
//
// The parameter pairs A with p. Comparing those meets the field b, which pairs B with q, and the pointer c, which pairs
// C with r once no name has claimed C.
//
// No step asks whether a candidate would match. A binding with a bug would otherwise be paired with whatever it fits.

#include "layout/native/pairing/header_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/model/type_pattern.h"
#include "layout/native/pairing/pairing.h"

namespace clrlayout::native {

Pairing::Pairing(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options)
    : program_(program),
      names_(names),
      options_(options),
      map_(options.map, program.program->platform.target, names),
      pairs_(program, options) {
  std::ranges::copy_if(program.types, std::back_inserter(types_),
                       [](const TypeLayout* type) { return isMeantForItsTarget(*type); });
  selected_.insert(types_.begin(), types_.end());
  // A field's place says more about its type than a name that is only similar, so outer types go first.
  std::ranges::stable_sort(types_, std::greater(),
                           [](const TypeLayout* type) { return type->managed ? type->managed->size : 0; });
  std::ranges::stable_partition(types_, [](const TypeLayout* type) { return !isNestedInStruct(*type); });
}

HeaderCheck Pairing::run() && {
  pairByCalls();
  pairByCallbacks();
  learnFromPairs();
  pairByConversions();
  for (const auto& import : program_.uses.imports) skipCustomMarshaled(*import);
  learnFromWrappers();
  pairByNames();
  pairByPointers();
  learnFromPairs();
  pairByLearnedNames();
  pairByPointers();

  HeaderCheck check{.declaredUses = std::move(declaredUses_), .storage = pairs_.storage()};
  std::unordered_set<const TypeDecl*> importers;
  for (const auto& import : program_.uses.imports) importers.insert(import->owner);
  for (const TypeLayout* type : types_) {
    // Some bindings keep their P/Invokes in a struct without fields.
    if (isDeclaredEmpty(*type) && importers.contains(type->type->decl) && !pairs_.crosses(*type)) continue;
    if (mayHaveCType(*type) && !pairs_.isPaired(*type)) check.unpaired[type] = nearestNameTo(*type);
  }
  check.comparisons = std::move(pairs_.comparisons);
  check.callbackFields = std::move(pairs_.callbackFields);
  check.paired = std::move(pairs_.paired);
  return check;
}

/// Beside the selected types, those that cross count, such as a Guid or a struct of a referenced library.
bool Pairing::isWanted(const TypeLayout& type) const {
  return selected_.contains(&type) || (!options_.namedTypesOnly && isMeantForItsTarget(type) && pairs_.crosses(type));
}

const CFunction* Pairing::functionOf(const NativeImport& import) const {
  return names_.findFunction(import, program_.program->platform);
}

/// Returns false if the map leaves the type to the other steps.
bool Pairing::pairByMap(const TypeLayout& type) {
  const auto& [mapping, match] = map_.find(type);
  if (mapping == nullptr) return false;
  if (!mapped_.insert(&type).second) return true;
  if (match.name != nullptr) {
    pairByMatch(type, match, PairedBy::Map);
  } else {
    pairs_.skip(type, fmt::format("the headers do not declare '{}' here", mapping->nativeType));
  }
  return true;
}

void Pairing::pairByMatch(const TypeLayout& type, const NameIndex::Match& match, PairedBy evidence) {
  if (match.rival == nullptr) return pairs_.add(type, *match.name, evidence);
  pairs_.skip(
      type, fmt::format("its name is as near to '{}' as to '{}'; --map chooses", match.name->name, match.rival->name));
}

bool namesType(std::string_view pattern, const TypeLayout& type) {
  return TypePattern(pattern).matches(displayName(*type.type));
}

HeaderCheck checkAgainstHeaders(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options) {
  return Pairing(program, names, options).run();
}

}  // namespace clrlayout::native
