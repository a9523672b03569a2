#include "layout/native/crosscheck.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/model/type_name.h"
#include "layout/native/clang/parsing.h"
#include "layout/native/compare/single_declaration.h"
#include "layout/native/natural_check.h"
#include "layout/native/pairing/header_check.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"
#include "layout/workspace/findings.h"

namespace clrlayout::native {
namespace {

bool isWaived(const TypeLayout& type, const CrosscheckOptions& options) {
  return std::ranges::any_of(options.waivers, [&](const Waiver& waiver) { return namesType(waiver.type, type); });
}

/// Refuses a map or waiver that names no type, so that a misspelt name cannot pass for a check that was made.
void checkNames(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options) {
  const auto require = [&](const std::string& pattern, std::string_view role) {
    const bool isKnown = std::ranges::any_of(programs, [&](const ProgramTypes& program) {
      return std::ranges::any_of(program.types, [&](const TypeLayout* type) { return namesType(pattern, *type); }) ||
             std::ranges::any_of(program.uses.all, [&](const NativeUse& use) { return namesType(pattern, *use.type); });
    });
    if (!isKnown) throw InputError(fmt::format("'{}' is {}, but is no type of the inputs", pattern, role));
  };
  if (options.namedTypesOnly || options.allowsUnusedNames) return;
  for (const auto& entry : options.map) require(entry.type, "mapped to a C type");
  for (const Waiver& waiver : options.waivers) require(waiver.type, "waived");
}

/// Reports each type that a function of the headers takes, but that was skipped or has no partner.
void reportUncompared(const HeaderCheck& check, const CrosscheckOptions& options, DiagnosticSet& found) {
  std::unordered_map<const TypeLayout*, const Comparison*> skipped;
  for (const Comparison& comparison : check.comparisons) {
    if (comparison.verdict == Verdict::Skipped) skipped[comparison.type] = &comparison;
  }
  for (const NativeUse& use : check.declaredUses) {
    const TypeLayout& type = *use.type;
    const TypeDecl* decl = type.type->decl;
    const auto skip = skipped.find(&type);
    const bool needsPartner = !check.paired.contains(&type) && (decl == nullptr || !decl->assembly->isFramework);
    if ((skip == skipped.end() && !needsPartner) || isWaived(type, options)) continue;
    const std::string name = shortName(*type.type);
    found.add({.code = Code::NotCompared,
               .message = fmt::format("{} crosses {}, but was not compared: {}", displayName(*type.type), describe(use),
                                      needsPartner ? "no C type pairs with it" : skip->second->reason),
               .location = use.parameter->location,
               .type = reflectionName(*type.type),
               .fix = {needsPartner
                           ? fmt::format("name its C type with --map {0}=C_TYPE, or accept this with --waive {0}", name)
                           : fmt::format("remove that cause, or accept this with --waive {}", name)}},
              type.platform);
  }
}

void checkAgainstUserHeaders(const LoadedClang& clang, const Snapshot& snapshot,
                             const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options,
                             CrosscheckResult& result) {
  std::vector<Target> targets;
  std::set<std::string> functions;
  for (const ProgramTypes& program : programs) {
    const Target target = program.program->platform.target;
    addOnce(targets, target);
    for (const auto& import : program.uses.imports) {
      for (std::string& name : functionNamesFor(*import, target)) functions.insert(std::move(name));
    }
  }
  std::map<Target, NameIndex> indexes;
  for (const auto& [target, unit] :
       parseHeaders(clang, targets, {functions.begin(), functions.end()}, options, result)) {
    indexes.try_emplace(target, *unit);
  }
  for (const auto& [ours, theirs, onlyOn] : options.map) {
    const auto lacks = [&name = theirs](const auto& index) { return index.second.findType(name) == nullptr; };
    if (!options.allowsUnusedNames && std::ranges::all_of(indexes, lacks)) {
      throw InputError(fmt::format("{} is mapped to '{}', which the headers do not declare", ours, theirs));
    }
  }

  DiagnosticSet found;
  std::unordered_set<const TypeLayout*> paired;
  for (const ProgramTypes& program : programs) {
    HeaderCheck check = checkAgainstHeaders(program, indexes.at(program.program->platform.target), options);
    reportUncompared(check, options, found);
    paired.merge(check.paired);
    result.storage.push_back(check.storage);
    std::ranges::move(check.comparisons, std::back_inserter(result.comparisons));
  }
  for (const TypeEntry& entry : snapshot.types()) {
    const auto isPaired = [&](const TypeLayout* type) { return paired.contains(type); };
    if (mayHaveCType(*entry.layouts.front()) && std::ranges::none_of(entry.layouts, isPaired))
      result.unpaired.push_back({entry.name});
  }
  if (std::ranges::all_of(result.comparisons,
                          [](const Comparison& each) { return each.verdict == Verdict::Skipped; })) {
    found.add({.code = Code::NotCompared,
               .message = "nothing was compared with the headers",
               .fix = {result.comparisons.empty()
                           ? "check the headers, or pair types whose names differ with --map CS_TYPE=C_TYPE"
                           : ""}});
  }
  result.diagnostics = found.sorted(snapshot.platforms());
}

/// Puts the snapshot's types first, in its order, and then the others that P/Invokes use. A type that several programs
/// share is kept once, as a mismatch if it is one in any of them.
void sortComparisons(const Snapshot& snapshot, std::vector<Comparison>& comparisons) {
  std::unordered_map<const TypeLayout*, std::size_t> ranks;
  for (std::size_t i = 0; i < snapshot.types().size(); ++i) {
    for (const TypeLayout* type : snapshot.types()[i].layouts) ranks[type] = i;
  }
  std::map<std::tuple<std::size_t, std::string, std::string, Runtime, Target>, Comparison> sorted;
  for (Comparison& comparison : comparisons) {
    const auto rank = ranks.find(comparison.type);
    const bool isListed = rank != ranks.end();
    const Platform platform = comparison.type->platform;
    Comparison& kept =
        sorted[{isListed ? rank->second : SIZE_MAX, isListed ? "" : reflectionName(*comparison.type->type),
                comparison.record != nullptr ? comparison.record->name : "", platform.runtime, platform.target}];
    if (kept.type == nullptr || comparison.verdict == Verdict::Mismatch) kept = std::move(comparison);
  }
  comparisons.clear();
  for (auto& entry : sorted) comparisons.push_back(std::move(entry.second));
}

}  // namespace

bool CrosscheckResult::fails() const {
  return !diagnostics.empty() || std::ranges::any_of(comparisons, [](const Comparison& comparison) {
    return comparison.verdict == Verdict::Mismatch && !comparison.isWaived;
  });
}

CrosscheckResult crosscheck(const Snapshot& snapshot, const CrosscheckOptions& options) {
  if (options.headers.empty() &&
      !(options.clangArguments.empty() && options.compileDatabase.empty() && options.map.empty())) {
    throw InputError("Clang arguments, a compile database and a map are for headers, and no header was given");
  }
  const LoadedClang clang = loadClang();
  const std::vector<ProgramTypes> programs = typesByProgram(snapshot);
  checkNames(programs, options);
  CrosscheckResult result;
  if (options.headers.empty()) {
    checkAgainstNaturalCpp(clang, programs, options, result);
  } else {
    checkAgainstUserHeaders(clang, snapshot, programs, options, result);
  }
  sortComparisons(snapshot, result.comparisons);
  if (!options.headers.empty()) std::ranges::for_each(splitByPair(std::span(result.comparisons)), reconcileTargets);
  for (Comparison& comparison : result.comparisons) comparison.isWaived = isWaived(*comparison.type, options);
  return result;
}

std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Snapshot& snapshot) {
  DiagnosticSet found;
  for (const Diagnostic& diagnostic : result.diagnostics) found.add(diagnostic);
  for (const Comparison& comparison : result.comparisons) {
    if (comparison.verdict != Verdict::Mismatch || comparison.isWaived) continue;
    const TypeRef& type = *comparison.type->type;
    invariant(!comparison.differences.empty(), "a mismatch has a cause");
    const Difference& cause = comparison.differences.front();
    const std::string place = toString(cause.nativeField ? cause.nativeField->place : comparison.record->place);
    found.add({.code = Code::NativeMismatch,
               .message = fmt::format("{} does not match {}{}: {}", displayName(type), comparison.record->name,
                                      place.empty() ? "" : " (" + place + ")", cause.message),
               .location = cause.field != nullptr ? cause.field->decl->location : type.decl->location,
               .type = reflectionName(type),
               .fix = {comparison.noSingleDeclaration.empty() ? cause.fix
                                                              : cause.fix + ". " + comparison.noSingleDeclaration}},
              comparison.type->platform);
  }
  return found.sorted(snapshot.platforms());
}

}  // namespace clrlayout::native
