#include "layout/native/user_headers.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "layout/native/calls/call_check.h"
#include "layout/native/calls/com/com_check.h"
#include "layout/native/calls/entry_points.h"
#include "layout/native/calls/fixes/call_fixes.h"
#include "layout/native/clang/header_units.h"
#include "layout/native/constants/constant_check.h"
#include "layout/native/headers/header_search.h"
#include "layout/native/pairing/header_check.h"
#include "layout/native/pairing/type_map.h"
#include "layout/support/lists.h"

namespace clrlayout::native {

struct ParsedUserHeaders {
  ParsedUserHeaders(const LoadedClang& clang, const std::vector<Platform>& wantedPlatforms, const WantedFacts& wanted,
                    const CrosscheckOptions& given)
      : options(withHeadersFound(given, *clang.files)),
        platforms(wantedPlatforms),
        functions(wanted.functions),
        isForNamedTypes(given.namedTypesOnly),
        units(clang, wantedPlatforms, wanted, options) {}

  /// An edit adds no constants or interfaces, but may name another function.
  bool serve(const std::vector<Platform>& wantedPlatforms, const WantedFacts& wanted,
             const CrosscheckOptions& given) const {
    return platforms == wantedPlatforms && isForNamedTypes == given.namedTypesOnly &&
           std::ranges::includes(functions, wanted.functions);
  }

  CrosscheckOptions options;
  std::vector<Platform> platforms;
  std::vector<std::string> functions;
  bool isForNamedTypes;
  HeaderUnits units;
};

namespace {

/// Refuses a map that names no type, so that a misspelt name cannot pass for a check that was made.
void checkMappedTypesExist(const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options) {
  if (options.namedTypesOnly || options.allowsUnusedNames) return;
  for (const TypeMapping& entry : options.map) {
    const auto isMeant = [&](const TypeLayout* type) { return namesType(entry.type, *type); };
    const bool isKnown = std::ranges::any_of(programs, [&](const ProgramTypes& program) {
      return std::ranges::any_of(program.types, isMeant) ||
             std::ranges::any_of(program.uses.all, isMeant, &NativeUse::type);
    });
    if (!isKnown) throw InputError(fmt::format("'{}' is mapped to a C type, but is no type of the inputs", entry.type));
  }
}

/// The types do not count as paired, so that those which no other platform pairs are still listed as unpaired.
HeaderCheck skipEveryType(const ProgramTypes& program, const std::string& reason) {
  HeaderCheck check;
  for (const TypeLayout* type : program.types) {
    if (mayHaveCType(*type) && isMeantForItsTarget(*type))
      check.comparisons.push_back({.type = type, .verdict = Verdict::Skipped, .reason = reason});
  }
  return check;
}

/// Leaves out the mappings that have been dealt with elsewhere, such as those for enums.
CrosscheckOptions withoutMappings(const CrosscheckOptions& options,
                                  const std::function<bool(const TypeMapping&)>& isDealtWith) {
  CrosscheckOptions rest = options;
  rest.map.clear();
  std::ranges::remove_copy_if(options.map, std::back_inserter(rest.map), isDealtWith);
  return rest;
}

std::vector<UnpairedType> typesPairedNowhere(const Snapshot& snapshot, const PairedTypes& types,
                                             const NearestNames& unpaired) {
  std::vector<UnpairedType> found;
  for (const TypeEntry& entry : snapshot.types()) {
    const auto isPaired = [&](const TypeLayout* type) { return types.paired.contains(type); };
    const auto isUnpaired = [&](const TypeLayout* type) { return unpaired.contains(type); };
    if (std::ranges::any_of(entry.layouts, isPaired) || std::ranges::none_of(entry.layouts, isUnpaired)) continue;
    std::string& nearest = found.emplace_back(UnpairedType{entry.name}).nearest;
    for (const TypeLayout* type : entry.layouts) {
      if (nearest.empty() && isUnpaired(type)) nearest = unpaired.at(type);
    }
  }
  return found;
}

}  // namespace

PairedTypes checkAgainstUserHeaders(const LoadedClang& clang, const Snapshot& snapshot,
                                    const std::vector<ProgramTypes>& programs, const CrosscheckOptions& options,
                                    CrosscheckResult& result) {
  ConstantCheck constants(programs, options);
  ComCheck com(programs, options);
  const auto isForNoStruct = [&](const TypeMapping& each) { return constants.isMeantBy(each) || com.isMeantBy(each); };
  checkMappedTypesExist(programs, withoutMappings(options, isForNoStruct));
  std::vector<Platform> platforms;
  std::set<std::string> functions;
  for (const ProgramTypes& program : programs) {
    const Platform platform = program.program->platform;
    addOnce(platforms, platform);
    for (const auto& import : program.uses.imports) {
      for (std::string& name : functionNamesNear(*import, platform)) functions.insert(std::move(name));
    }
  }
  const WantedFacts wanted{{functions.begin(), functions.end()}, constants.wantedMacros(), com.hasInterfaces()};
  if (!result.headers || !result.headers->serve(platforms, wanted, options)) {
    result.headers = std::make_shared<const ParsedUserHeaders>(clang, platforms, wanted, options);
  }
  const HeaderUnits& units = result.headers->units;
  std::map<Abi, NameIndex> indexes;
  for (const Platform platform : platforms) {
    if (const Unit* unit = units.unitFor(platform)) indexes.try_emplace(abiOf(platform, options.timeBits), *unit);
  }

  PairedTypes types;
  NearestNames unpaired;
  for (const ProgramTypes& program : programs) {
    const Platform platform = program.program->platform;
    const auto index = indexes.find(abiOf(platform, options.timeBits));
    HeaderCheck check = index != indexes.end() ? checkAgainstHeaders(program, index->second, options)
                                               : skipEveryType(program, units.whyNoUnit(platform));
    if (index != indexes.end()) {
      constants.add(program, *units.unitFor(platform), index->second, check.comparisons);
      std::ranges::move(checkCalls(program, index->second, check, options), std::back_inserter(result.functions));
      std::ranges::move(com.compare(program, index->second, check.comparisons), std::back_inserter(result.functions));
    }
    std::ranges::copy(check.declaredUses, std::back_inserter(types.declaredUses));
    types.paired.merge(check.paired);
    unpaired.merge(check.unpaired);
    result.storage.push_back(check.storage);
    std::ranges::move(check.comparisons, std::back_inserter(result.comparisons));
  }
  const auto isUsed = [&](const TypeMapping& each) { return constants.hasUsed(each) || com.hasUsed(each); };
  checkMappedCTypes(withoutMappings(options, isUsed), programs, indexes);
  result.constants = constants.finish();
  excuseFunctionsOfOtherTargets(result.functions);
  settleCallFixes(result.functions, result.comparisons, snapshot);
  units.addTo(result);
  result.unpaired = typesPairedNowhere(snapshot, types, unpaired);
  const auto isSkipped = [](const auto& each) { return each.verdict == Verdict::Skipped; };
  if (std::ranges::all_of(result.comparisons, isSkipped) && std::ranges::all_of(result.functions, isSkipped) &&
      std::ranges::all_of(result.constants, isSkipped)) {
    result.diagnostics.push_back(
        {.code = Code::NotCompared,
         .message = "nothing was compared with the headers",
         .fix = {result.comparisons.empty() && result.functions.empty()
                     ? "check the headers, or pair types whose names differ with --map CS_TYPE=C_TYPE"
                     : ""}});
  }
  return types;
}

}  // namespace clrlayout::native
