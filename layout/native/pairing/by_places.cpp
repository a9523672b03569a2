// Pairs a C# type with what C has in the same place: in a call, in a callback, or behind a pointer in a struct.

#include <algorithm>
#include <array>
#include <climits>

#include "layout/engine/field_types.h"
#include "layout/native/pairing/name_words.h"
#include "layout/native/pairing/pairing.h"

namespace clrlayout::native {
namespace {

/// A `CLong` or an `NFloat` is no type of the binding. The call judges it as the number that it holds.
bool isFrameworkNumber(const TypeLayout& type) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"System.Runtime.InteropServices.CLong", "System.Runtime.InteropServices.CULong",
                                       "System.Runtime.InteropServices.NFloat", "System.Half"});
  return std::ranges::any_of(kNames, [&](std::string_view name) { return engine::isFramework(*type.type, name); });
}

}  // namespace

const Record* Pairing::Meeting::record() const {
  if (place.type == nullptr) return nullptr;
  const auto [reached, depth] = followPointers(*place.type, indirections);
  return depth == indirections && !reached->isArray ? reached->record : nullptr;
}

bool Pairing::Meeting::allowsCast(const Record& own, const Record& expected) const {
  // C steps through an array by the size of the struct that it declares, and a raw pointer may be to an array.
  if (indirections == 0 || (passing == engine::Passing::InArray && own.size != expected.size)) return false;
  const bool isSurelyOne = passing == engine::Passing::ByReference || evidence != PairedBy::Parameter;
  return standsInFor(own, expected) || (isSurelyOne && repeatsFieldsOf(own, expected));
}

void Pairing::pairByCalls() {
  std::vector<const NativeImport*> declared;
  for (const auto& import : program_.uses.imports) {
    if (functionOf(*import) != nullptr) declared.push_back(&*import);
  }
  affixes_.learnFromFunctions(declared);

  std::vector<Meeting> meetings;
  std::unordered_set<const TypeLayout*> seen;
  for (const NativeUse& use : program_.uses.all) {
    const CFunction* function = use.field == nullptr && isWanted(*use.type) ? functionOf(*use.import) : nullptr;
    if (function == nullptr) continue;
    if (seen.insert(use.type).second) declaredUses_.push_back(use);
    if (use.inCallback != nullptr) continue;
    const Meeting& meeting = meetings.emplace_back(Meeting{use.type, use.view, use.indirections,
                                                           placeOf(*use.parameter, *use.import, *function),
                                                           PairedBy::Parameter, use.passing});
    // A type that is passed for another may need these lessons to find its own C type.
    if (meeting.record() != nullptr && hasOwnName(*use.type) && !meeting.place.mayBeShifted) {
      affixes_.learnFromPair(use.type->type->decl->name, meeting.record()->name);
    }
  }
  // One call with a length shows that a type is an address, and that then holds for its other calls too.
  std::ranges::stable_partition(meetings, [](const Meeting& meeting) { return meeting.place.hasLength; });
  for (const Meeting& meeting : meetings) pairInPlace(meeting);

  for (const NativeUse& use : program_.uses.parameters) {
    const CFunction* function = use.inCallback == nullptr ? functionOf(*use.import) : nullptr;
    if (function == nullptr) continue;
    const CType* theirs = placeOf(*use.parameter, *use.import, *function).type;
    const TypeRef* callback =
        engine::crossingOf(*use.parameter, use.position.marshaling, *program_.program->engine).callback;
    if (theirs != nullptr && callback != nullptr) pairs_.callbacks.emplace_back(callback, theirs);
  }
}

/// What crosses in place of such a type is up to the user's code, so its own fields prove nothing.
void Pairing::skipCustomMarshaled(const NativeImport& import) {
  for (std::size_t i = 0; i <= import.parameters.size(); ++i) {
    const NativeParameter& parameter = i < import.parameters.size() ? import.parameters[i] : import.result;
    if (!parameter.hasCustomMarshaller) continue;
    const bool isDirect = parameter.type->kind != TypeRef::Kind::ByRef && parameter.type->kind != TypeRef::Kind::Array;
    const TypeRef* named = isDirect ? parameter.type : &parameter.type->element();
    if (named->decl == nullptr || named->isOpen) continue;
    const TypeLayout& type = program_.program->engine->layoutOf(named);
    if (!selected_.contains(&type) || !mayHaveCType(type) || pairs_.hasComparison(type) || program_.uses.has(type) ||
        functionOf(import) == nullptr || pairByMap(type)) {
      continue;
    }
    pairs_.skip(type, "a custom marshaller decides what crosses; --map can pair its native struct");
    declaredUses_.push_back({.type = &type,
                             .passing = isDirect ? NativeUse::Passing::ByValue : NativeUse::Passing::ByReference,
                             .import = &import,
                             .parameter = &parameter});
  }
}

/// Pairing the types of one callback may find more callbacks.
void Pairing::pairByCallbacks() {
  for (; !pairs_.callbacks.empty(); pairs_.callbacks.pop_front()) {
    pairByCallback(*pairs_.callbacks.front().first, *pairs_.callbacks.front().second);
  }
}

void Pairing::pairByCallback(const TypeRef& callback, const CType& pointer) {
  const CFunction* theirs = followPointers(pointer, INT_MAX).first->signature;
  if (theirs == nullptr || !followedCallbacks_.emplace(&callback, theirs).second) return;
  const std::optional<Signature> ours = signatureOf(callback);
  // With another number of parameters, it is likely the callback of another place.
  if (!ours || ours->problem || ours->parameters.size() != theirs->parameters.size()) return;
  const Marshaling marshaling = callback.kind == TypeRef::Kind::FunctionPointer
                                    ? marshalingIn(program_.program->modules.front()->assembly())
                                    : ours->marshaling;
  for (std::size_t i = 0; i <= ours->parameters.size(); ++i) {
    const NativeParameter& parameter = i < ours->parameters.size() ? ours->parameters[i] : ours->result;
    const engine::Crossing crossing = engine::crossingOf(parameter, marshaling, *program_.program->engine);
    const CPlace place = placeOf(parameter, *ours, *theirs);
    if (crossing.type != nullptr && isWanted(*crossing.type)) {
      pairInPlace({crossing.type, crossing.view, crossing.indirections, place, PairedBy::Callback, crossing.passing});
    }
    // A generic delegate can lead to ever new instantiations of itself.
    const bool isGeneric = callback.decl != nullptr && callback.decl->isGeneric();
    if (crossing.callback != nullptr && place.type != nullptr && !isGeneric) {
      pairs_.callbacks.emplace_back(crossing.callback, place.type);
    }
  }
}

/// Pairing a pointer's target may find more pointers and callbacks.
void Pairing::pairByPointers() {
  for (pairByCallbacks(); !pairs_.pointers.empty(); pairByCallbacks()) {
    auto [pointee, theirs] = pairs_.pointers.front();
    pairs_.pointers.pop_front();
    int indirections = 0;
    for (; pointee->kind == TypeRef::Kind::Pointer; pointee = &pointee->element()) ++indirections;
    if (pointee->decl == nullptr || pointee->decl->kind != TypeKind::Struct) continue;
    const TypeLayout& type = program_.program->engine->layoutOf(pointee);
    if (!pairs_.isPaired(type) && selected_.contains(&type)) {
      pairInPlace({&type, LayoutView::Managed, indirections, {theirs}, PairedBy::Pointer});
    }
  }
}

void Pairing::pairInPlace(const Meeting& meeting) {
  const auto& [type, view, indirections, place, evidence, passing] = meeting;
  if (place.type == nullptr || pairByMap(*type)) return;
  const CType& reached = *followPointers(*place.type, indirections).first;
  if (reached.record == nullptr && isFrameworkNumber(*type)) return;
  if (reached.form == Form::Pointer && isHandle(*type)) return pairs_.add(*type, view, reached, 1, evidence);

  const auto [theirs, depth] = followPointers(*place.type, reached.form == Form::Pointer ? INT_MAX : indirections);
  const Namesake namesake = namesakeOf(*type);
  const bool isNamed = namesake.name != nullptr && namesake.evidence == PairedBy::Name;
  // In a place that may be another parameter's, the type itself must look like what C has.
  if (place.mayBeShifted && namesake.name == nullptr &&
      (theirs->record == nullptr || !hasFieldsNamedLike(*type, *theirs->record))) {
    return;
  }
  // What C has at another depth may be anything, such as the elements of a slice that is passed by value. A type
  // without a layout goes on, to be skipped for that reason.
  if (depth != indirections && !isNamed && !isDeclaredEmpty(*type) && !type->error) return;
  if (theirs->record != nullptr && !theirs->isArray) return pairWithRecord(meeting, *theirs->record, namesake);
  if (isNamed) return pairs_.add(*type, view, pairs_.recordOf(*namesake.name, *type), PairedBy::Name);
  if (place.mayBeShifted) return;
  if (theirs->form == Form::Void ? isDeclaredEmpty(*type) : depth == 0 || theirs->size() > 1) {
    // A pointer to numbers may be to several, as when a Vector4 is passed for a `float*`.
    const Layout* layout = layoutIn(*type, view);
    const bool isRun = depth > 0 && layout != nullptr && !theirs->isArray && theirs->size() > 0;
    pairs_.add(*type, view, *theirs, isRun ? std::max<Bytes>(layout->size / theirs->size(), 1) : 1, evidence);
  }
}

/// Chooses between the struct that C expects in a place and the one that the type is named after.
void Pairing::pairWithRecord(const Meeting& meeting, const Record& expected, const Namesake& namesake) {
  const auto& [type, view, indirections, place, evidence, passing] = meeting;
  const Record* own = namesake.record();
  const bool isAddress = indirections == 1 && place.hasLength && isGenericAddress(expected);
  if (own != nullptr && own != &expected) {
    // A function may use all of the struct that it declares, so a smaller one cannot stand in for that without a
    // length. Where the binding is too small but its own C type is not, the comparison with that type gives the better
    // message.
    const Layout* layout = layoutIn(*type, options_.view.value_or(view));
    const bool isTooSmall = !place.hasLength && layout != nullptr && std::max(layout->size, own->size) < expected.size;
    if (place.mayBeShifted || (meeting.allowsCast(*own, expected) && !isTooSmall))
      return pairs_.add(*type, view, *own, namesake.evidence);
  }
  const bool isNamedAfterIt = own == &expected && namesake.evidence == PairedBy::Name;
  if (isAddress && !isNamedAfterIt) pairs_.noteAddress(*type, expected);
  pairs_.add(*type, view, expected, evidence);
}

}  // namespace clrlayout::native
