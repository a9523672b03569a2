#include "layout/native/calls/call_check.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/native/calls/entry_points.h"
#include "layout/native/calls/signature_comparer.h"

namespace clrlayout::native {
namespace {

/// Lists the P/Invokes that the named types own or are used by, or all of them if the user has named none.
std::vector<const NativeImport*> wantedImportsOf(const ProgramTypes& program, const CrosscheckOptions& options) {
  std::unordered_set<const TypeDecl*> named;
  std::unordered_set<const NativeImport*> users;
  if (options.namedTypesOnly) {
    for (const TypeLayout* type : program.types) {
      named.insert(type->type->decl);
      for (const NativeUse* use : program.uses.of(*type)) users.insert(use->import);
    }
  }
  std::vector<const NativeImport*> wanted;
  for (const auto& import : program.uses.imports) {
    const bool isOwned = import->owner != nullptr && named.contains(import->owner);
    if (!options.namedTypesOnly || isOwned || users.contains(&*import)) wanted.push_back(&*import);
  }
  return wanted;
}

CallComparison compareImport(const NativeImport& import, const EntryPoint& entryPoint, Platform platform,
                             SignatureComparer& comparer) {
  const AssemblyInfo* assembly = import.owner != nullptr ? import.owner->assembly : nullptr;
  CallComparison comparison = entryPoint.function != nullptr
                                  ? comparer.compare(import, *entryPoint.function, {.assembly = assembly})
                                  : CallComparison{{.platform = platform}};
  comparison.owner = import.owner != nullptr ? import.owner->fullName : "";
  comparison.declaringType = import.owner;
  comparison.member = import.name;
  comparison.location = import.location;
  addEntryPoint(entryPoint, comparison);
  return comparison;
}

/// Either side may fill in a field. Most are there for C to call, so that is what the grades assume.
CallComparison compareField(const CallbackField& callback, SignatureComparer& comparer) {
  const FieldLayout& field = *callback.field;
  CallComparison comparison = comparer.compareCallback(
      *callback.type, *callback.nativeField->type,
      {.caller = engine::Caller::Native, .assembly = field.owner->assembly, .isCallerAssumed = true});
  comparison.owner = field.owner->fullName;
  comparison.declaringType = field.owner;
  comparison.member = sourceNameOfField(field.decl->name);
  comparison.location = field.decl->location;
  if (!callback.nativeField->name.empty()) comparison.nativeName = callback.nativeField->name;
  comparison.nativePlace = callback.nativeField->place;
  for (CallDifference& difference : comparison.differences) {
    auto& steps = difference.remedy.steps;
    steps.insert(steps.begin(), {.callback = callback.type, .nativeType = callback.nativeField->type, .isField = true});
  }
  return comparison;
}

}  // namespace

std::vector<CallComparison> checkCalls(const ProgramTypes& program, const NameIndex& names, const HeaderCheck& types,
                                       const CrosscheckOptions& options) {
  SignatureComparer comparer(*program.program->engine, types.comparisons);
  std::vector<CallComparison> comparisons;
  const Platform platform = program.program->platform;
  const EntryPoints entryPoints(names, platform, program.uses.imports);
  for (const NativeImport* import : wantedImportsOf(program, options)) {
    const EntryPoint entryPoint = entryPoints.find(*import);
    if (!entryPoint.nativeName.empty()) comparisons.push_back(compareImport(*import, entryPoint, platform, comparer));
  }
  // A type that crosses in both views has each field twice.
  std::set<std::tuple<const FieldDecl*, const TypeRef*, const CField*>> seen;
  for (const CallbackField& each : types.callbackFields) {
    const bool isFunction = each.nativeField->type->pointee->signature != nullptr;
    if (isFunction && seen.emplace(each.field->decl, each.type, each.nativeField).second) {
      comparisons.push_back(compareField(each, comparer));
    }
  }
  std::ranges::move(comparer.delegates, std::back_inserter(comparisons));
  return comparisons;
}

}  // namespace clrlayout::native
