#include "layout/native/constants/constant_owners.h"

#include <algorithm>
#include <climits>

#include "layout/csharp/named_files.h"
#include "layout/model/type_name.h"
#include "layout/native/compare/field_names.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// Gives the enum that a type is, or points or refers to, or is an array of.
const TypeDecl* enumBehind(const TypeRef& type) {
  const TypeRef* inner = &type;
  using enum TypeRef::Kind;
  while (inner->kind == Pointer || inner->kind == ByRef || inner->kind == Array) inner = &inner->element();
  return inner->decl != nullptr && inner->decl->kind == TypeKind::Enum ? inner->decl : nullptr;
}

}  // namespace

std::vector<ConstantOwner> constantOwnersOf(Module& module) {
  std::vector<ConstantOwner> owners;
  for (const TypeDecl* decl : csharp::reportedTypesOf(module)) {
    if (decl->isCompilerGenerated) continue;
    std::vector<ConstantDecl> constants = module.constantsOf(*decl);
    if (!constants.empty()) owners.push_back({decl, std::move(constants)});
  }
  return owners;
}

BindingEvidence::BindingEvidence(const ProgramTypes& program, const NameIndex& names,
                                 std::span<const Comparison> comparisons) {
  for (const auto& import : program.uses.imports) {
    bindings_.insert(import->owner);
    const CFunction* function = names.findFunction(*import, program.program->platform);
    if (function == nullptr || import->problem) continue;
    if (const auto words = wordsOfName(function->name); words.size() > 1) libraryWords_.insert(words.front());
    readCall(*import, *function, false);
  }
  for (const Comparison& comparison : comparisons) readFields(comparison);
}

bool BindingEvidence::isPartOfBinding(const TypeDecl& decl) const {
  return crosses(decl) || bindings_.contains(&decl) ||
         (decl.enclosing != nullptr && bindings_.contains(decl.enclosing));
}

std::span<const CScope* const> BindingEvidence::enumsInPlacesOf(const TypeDecl& decl) const {
  const auto found = places_.find(&decl);
  return found != places_.end() ? std::span(found->second) : std::span<const CScope* const>();
}

void BindingEvidence::readCall(const Signature& ours, const CFunction& theirs, bool isCallback) {
  for (std::size_t i = 0; i <= ours.parameters.size(); ++i) {
    const NativeParameter& parameter = i < ours.parameters.size() ? ours.parameters[i] : ours.result;
    const CPlace place = placeOf(parameter, ours, theirs);
    const CType* type = place.mayBeShifted ? nullptr : place.type;
    meet(*parameter.type, type);
    const CFunction* callback = type != nullptr && !isCallback ? followPointers(*type, 1).first->signature : nullptr;
    if (callback == nullptr) continue;
    if (const auto signature = signatureOf(*parameter.type); signature && !signature->problem)
      readCall(*signature, *callback, true);
  }
}

/// A field finds its partner by name, or by its offset where the whole struct matches.
void BindingEvidence::readFields(const Comparison& comparison) {
  const Layout* layout = comparison.record != nullptr ? layoutIn(*comparison.type, comparison.view) : nullptr;
  if (layout == nullptr) return;
  bindings_.insert(comparison.type->type->decl);
  const auto isEnum = [](const FieldLayout& field) { return enumBehind(*field.type) != nullptr; };
  if (std::ranges::none_of(layout->fields, isEnum)) return;
  std::unordered_map<std::string, const CType*> byName;
  std::unordered_map<Bytes, const CType*> byOffset;
  for (const PlacedField& native : namedFieldsOf(*comparison.record)) {
    byName[plainFieldName(native.field->name)] = native.field->type;
    if (comparison.verdict == Verdict::Match && !native.isInUnion && native.field->bitWidth == 0)
      byOffset[native.offset] = native.field->type;
  }
  for (const FieldLayout& field : layout->fields) {
    const CType* named = byName[plainFieldName(sourceNameOfField(field.decl->name))];
    meet(*field.type, named != nullptr ? named : byOffset[field.offset]);
  }
}

void BindingEvidence::meet(const TypeRef& ours, const CType* theirs) {
  const TypeDecl* decl = enumBehind(ours);
  if (decl == nullptr) return;
  std::vector<const CScope*>& enums = places_[decl];
  const CScope* enumeration = theirs != nullptr ? followPointers(*theirs, INT_MAX).first->enumeration : nullptr;
  if (enumeration != nullptr) addOnce(enums, enumeration);
}

}  // namespace clrlayout::native
