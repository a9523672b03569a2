// The C# for a header is made in five steps:
//
//  1. Clang reads the headers for each platform (clang/).
//  2. The wanted types are selected on each, and joined by their names (selection.cpp, header_types.cpp).
//  3. Each type is planned for all of its platforms, or else for groups of them (plan/).
//  4. The plan is written out (write/).
//  5. That text is laid out by the engine and compared with Clang's records (layout_check.cpp). A type that fails is
//     left out, and steps 3 to 5 run again, since the types that hold it or point to it change.

#include "layout/native/export/cs/csharp_export.h"

#include <fmt/format.h>

#include "layout/diagnostics/diagnostic_set.h"
#include "layout/native/clang/header_units.h"
#include "layout/native/export/cs/layout_check.h"
#include "layout/native/export/cs/write/file_writer.h"
#include "layout/native/headers/header_search.h"
#include "layout/platform/platform_names.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"
#include "layout/workspace/platform_choice.h"

namespace clrlayout::native {
namespace cs {
namespace {

/// The platforms are those that a loose C# file would get.
std::vector<Platform> platformsOf(const Request& request) {
  return PlatformChoice(request).platformsFor({.builds = {{}}}, {});
}

[[noreturn]] void failToFind(const std::string& wanted, const Unit& unit) {
  const auto isIt = [&](const CName& name) { return name.name == wanted; };
  if (std::ranges::any_of(unit.names, isIt))
    throw InputError(fmt::format("'{}' is not a struct, a union or an enum", wanted));
  const std::vector<std::string_view> names =
      eachOf(unit.names, [](const CName& name) { return std::string_view(name.name); });
  throw InputError(fmt::format("the headers declare no type '{}'{}", wanted, suggestion(wanted, names)));
}

void requireTypes(const std::vector<Selection>& selections, const std::vector<std::string>& wanted, const Unit& unit) {
  for (const std::string& name : wanted) {
    const auto hasIt = [&](const Selection& selection) { return contains(selection.found, name); };
    if (std::ranges::none_of(selections, hasIt)) failToFind(name, unit);
  }
  if (std::ranges::all_of(selections, [](const Selection& selection) { return selection.types.empty(); })) {
    throw InputError(
        "the headers declare no struct, union or enum\n"
        "For one from a header that they include, name that header, or the type with --type.");
  }
}

/// A target that the user did not ask for by name may be one that the library is not for.
Diagnostic findingForMissingUnit(Platform platform, const HeaderUnits& units, const Request& request) {
  const bool isNamed = !request.targets.empty() && !namesAll(request.targets);
  return {.code = Code::NotExported,
          .severity = isNamed ? Severity::Error : Severity::Warning,
          .message = "the C# does not serve some targets, for which " + units.whyNoUnit(platform),
          .fix = {fmt::format("{}; or export only for the others, with '--target {}'", units.adviceFor(platform),
                              fmt::join(units.namesOfTargets(true), ","))},
          .platforms = {platform}};
}

/// One cause, such as `long` on Mono, can split every type of a library. The file has each reason, so after the first
/// few, the rest are only counted.
void foldSplits(std::vector<Finding>& findings) {
  constexpr std::ptrdiff_t kSplitsExplained = 5;
  const auto splits = std::ranges::stable_partition(
      findings, [](const Finding& finding) { return finding.code != Code::SplitDeclaration; });
  const std::ptrdiff_t rest = std::ssize(splits) - kSplitsExplained;
  if (rest < 2) return;
  findings.erase(splits.begin() + kSplitsExplained, findings.end());
  findings.back().message += fmt::format(" ({} more types are split; the file gives the reason for each)", rest);
}

WrittenFile writeProvenFile(const HeaderTypes& types, const ChosenPlatforms& platforms, const std::string& nameSpace,
                            const CrosscheckOptions& options) {
  for (Failures failures;;) {
    FilePlan plan(types, platforms, failures);
    WrittenFile file = writeFile(plan, nameSpace, options.headers);
    Failures more = checkLayouts(plan, file.text, nameSpace, options.jobs);
    if (more.empty()) return file;
    failures.merge(more);
  }
}

SourceLocation locationOf(const Place& place, const std::string& directory, const io::FileSystem& files,
                          std::map<std::string, SourceFile>& sources) {
  if (place.file.empty()) return {};
  const std::string path = isRooted(place.file) || place.line == 0 ? place.file : childPath(directory, place.file);
  const auto [known, isNew] = sources.try_emplace(path, SourceFile{path});
  SourceFile& file = known->second;
  if (isNew && files.isFile(path)) file = files.readText(path);
  if (place.line == 0 || file.text.empty()) return {&file};
  // Asking for any position fills `lineStarts`.
  static_cast<void>(positionOf({&file, 0}));
  if (place.line > std::ssize(file.lineStarts)) return {&file};
  const std::size_t offset =
      file.lineStarts[static_cast<std::size_t>(place.line) - 1] + static_cast<std::size_t>(place.column) - 1;
  return {&file, static_cast<std::uint32_t>(std::min(offset, file.text.size()))};
}

}  // namespace
}  // namespace cs

ExportedCSharp exportCSharp(const Request& request, const CrosscheckOptions& options, std::string_view nameSpace) {
  const std::string spelledNamespace = cs::escapedNamespace(nameSpace);
  const std::vector<Platform> wanted = cs::platformsOf(request);
  const LoadedClang clang = loadClang();
  const CrosscheckOptions found = withHeadersFound(options, *clang.files);
  // This asks for the enums, but for no macro.
  const HeaderUnits units(clang, wanted, {.isConstant = [](std::string_view) { return false; }, .comments = true},
                          found);

  DiagnosticSet diagnostics;
  std::vector<Platform> compiling;
  std::vector<cs::Selection> selections;
  for (const Platform platform : wanted) {
    const Unit* unit = units.unitFor(platform);
    if (unit == nullptr) {
      diagnostics.add(cs::findingForMissingUnit(platform, units, request));
      continue;
    }
    cs::OwnHeaders own(*unit, found, *clang.files);
    selections.push_back(cs::selectTypes(*unit, request.types, own));
    compiling.push_back(platform);
  }
  const Unit& firstUnit = *units.unitFor(compiling.front());
  cs::requireTypes(selections, request.types, firstUnit);
  const cs::HeaderTypes types(std::move(selections), firstUnit, !nameSpace.empty());
  const cs::ChosenPlatforms platforms(compiling);
  cs::WrittenFile file = cs::writeProvenFile(types, platforms, spelledNamespace, found);

  ExportedCSharp result{.text = std::move(file.text), .inputPaths = units.filesRead()};
  cs::foldSplits(file.findings);
  for (cs::Finding& finding : file.findings) {
    std::ranges::replace(finding.message, '`', '\'');
    diagnostics.add({.code = finding.code,
                     .severity = ruleOf(finding.code).severity(),
                     .message = finding.message,
                     .location = cs::locationOf(finding.place, found.directory, *clang.files, result.sources),
                     .platforms = platforms.of(finding.group)});
  }
  result.diagnostics = diagnostics.sorted(compiling);
  return result;
}

}  // namespace clrlayout::native
