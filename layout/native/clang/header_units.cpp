#include "layout/native/clang/header_units.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "layout/model/type_name.h"
#include "layout/native/system/time_note.h"
#include "layout/support/input_error.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

std::vector<Target> targetsAmong(const std::vector<Platform>& platforms) {
  std::vector<Target> targets;
  for (const Platform platform : platforms) addOnce(targets, platform.target);
  return targets;
}

/// Gives each type of a platform without a unit the name of its C type elsewhere, so that reports see one pair.
void nameMissingRecords(const HeaderUnits& units, CrosscheckResult& result) {
  const auto records = std::make_shared<std::map<std::string, Record>>();
  for (const Comparison& each : result.comparisons) {
    if (each.record != nullptr)
      records->try_emplace(reflectionName(*each.type->type), Record{.name = each.record->name, .isComplete = false});
  }
  for (Comparison& each : result.comparisons) {
    if (units.unitFor(each.type->platform) != nullptr) continue;
    if (const auto named = records->find(reflectionName(*each.type->type)); named != records->end())
      each.record = &named->second;
  }
  result.storage.push_back(records);
}

std::string remedyFor(Target target, const ParsedHeaders& parsed) {
  if (!parsed.folderWithMissingHeader.empty()) {
    return fmt::format("pass -I{} after '--', if this machine's {} suits other targets too",
                       parsed.folderWithMissingHeader, parsed.unit->missingHeader);
  }
  std::string remedy = "give Clang the arguments that they need, such as -I, -D or --sysroot, after '--'";
  const std::string_view package = packageOfRealHeaders(target);
  if (parsed.unit->lacksHeader && parsed.mayLackSystemHeaders && !package.empty())
    remedy += fmt::format(", or install the target's own system headers (on Debian, {})", package);
  return remedy;
}

}  // namespace

HeaderUnits::HeaderUnits(const LoadedClang& clang, std::vector<Platform> platforms, WantedFacts wanted,
                         const CrosscheckOptions& options)
    : options_(options), platforms_(std::move(platforms)) {
  const HeaderParser parser(clang, targetsAmong(platforms_), std::move(wanted), options);
  notes_ = parser.notes();
  std::vector<Abi> abis;
  for (const Platform platform : platforms_) addOnce(abis, abiOf(platform, options.timeBits));
  for (const Abi abi : abis) {
    parsed_[abi];
    alternatives_[abi];
  }
  parseEach(abis.size(), options, [&](std::size_t i) {
    const ParsedHeaders& parsed = parsed_.at(abis[i]) = parser.parse(abis[i]);
    if (abis[i].timeBits != 0 && mayDependOnTimeBits(*parsed.unit))
      alternatives_.at(abis[i]) = parser.parse(withOtherTimeBits(abis[i])).unit;
  });
  if (!platforms_.empty() && namesOfTargets(true).empty()) failToCompile();
}

const ParsedHeaders& HeaderUnits::parsedFor(Platform platform) const {
  return parsed_.at(abiOf(platform, options_.timeBits));
}

const Unit* HeaderUnits::unitFor(Platform platform) const {
  const Unit& unit = *parsedFor(platform).unit;
  return unit.compiles ? &unit : nullptr;
}

std::string HeaderUnits::whyNoUnit(Platform platform) const {
  return "the headers do not compile: " + parsedFor(platform).unit->firstError;
}

std::string HeaderUnits::adviceFor(Platform platform) const {
  return remedyFor(platform.target, parsedFor(platform));
}

std::vector<std::string_view> HeaderUnits::namesOfTargets(bool compiling) const {
  std::vector<std::string_view> names;
  for (const Platform platform : platforms_) {
    if ((unitFor(platform) != nullptr) == compiling) addOnce(names, nameOf(platform.target));
  }
  return names;
}

void HeaderUnits::failToCompile() const {
  const Target target = platforms_.front().target;
  const ParsedHeaders& first = parsedFor(platforms_.front());
  throw InputError(
      fmt::format("the headers do not compile for {}\nOn {}, with system headers from {}:\n{}\nTo go on, {}.",
                  fmt::join(namesOfTargets(false), ", "), nameOf(target), first.systemHeaders, trim(first.unit->errors),
                  remedyFor(target, first)));
}

Diagnostic HeaderUnits::failureOf(Platform platform) const {
  return {.code = Code::NotCompared,
          .message = "no type was compared, because " + whyNoUnit(platform),
          .fix = {fmt::format("{}; or check only the other targets, with '--target {}'", adviceFor(platform),
                              fmt::join(namesOfTargets(true), ","))},
          .platforms = {platform}};
}

std::string HeaderUnits::describeSystemHeaders() const {
  std::map<std::string, std::vector<std::string_view>> bySource;
  for (const auto& [abi, parsed] : parsed_) {
    if (parsed.unit->compiles) addOnce(bySource[parsed.systemHeaders], nameOf(abi.target));
  }
  if (bySource.size() == 1) return fmt::format("System headers: {}.", bySource.begin()->first);
  std::vector<std::string> parts;
  parts.reserve(bySource.size());
  for (const auto& [source, names] : bySource)
    parts.push_back(fmt::format("{} for {}", source, fmt::join(names, ", ")));
  return fmt::format("System headers: {}.", fmt::join(parts, "; "));
}

std::vector<std::string> HeaderUnits::filesRead() const {
  std::set<std::string> files;
  for (const auto& [abi, parsed] : parsed_) {
    for (const std::string& file : parsed.unit->files)
      files.insert(isRooted(file) ? file : childPath(options_.directory, file));
  }
  return {files.begin(), files.end()};
}

void HeaderUnits::addTo(CrosscheckResult& result) const {
  result.notes.insert(result.notes.end(), notes_.begin(), notes_.end());
  result.notes.push_back(describeSystemHeaders());
  for (const auto& [abi, parsed] : parsed_) {
    result.storage.push_back(parsed.unit);
    const std::shared_ptr<const Unit>& alternative = alternatives_.at(abi);
    if (alternative == nullptr) continue;
    if (auto note = noteOnTimeBits(abi, result.comparisons, *alternative, options_.timeBits))
      result.notes.push_back(std::move(*note));
  }
  std::ranges::move(filesRead(), std::back_inserter(result.inputPaths));
  if (!namesOfTargets(false).empty()) nameMissingRecords(*this, result);
  for (const Platform platform : platforms_) {
    if (unitFor(platform) == nullptr) result.diagnostics.push_back(failureOf(platform));
  }
}

}  // namespace clrlayout::native
