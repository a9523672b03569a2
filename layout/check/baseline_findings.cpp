#include "layout/check/baseline_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "layout/diagnostics/rules.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

using baseline::Change;
using baseline::TypeDiff;
using baseline::VariantDiff;

constexpr std::string_view kUpdateFix = "if this is meant, run 'clrlayout check --update-baseline' and commit the file";

/// Gives the causes and the new size, but not each field that they shift.
std::string summarizeChanges(const std::vector<Change>& changes) {
  constexpr std::size_t kShown = 3;
  std::vector<std::string> parts;
  std::int64_t omitted = 0;
  for (const Change& change : changes) {
    if (parts.size() < kShown || change.kind == Change::Kind::Size || change.kind == Change::Kind::HeapSize) {
      parts.push_back(describe(change));
    } else {
      ++omitted;
    }
  }
  if (omitted > 0) parts.push_back(fmt::format("and {}", counted(omitted, "more change")));
  return fmt::to_string(fmt::join(parts, "; "));
}

/// A type that had no known layout was not pinned, so whatever it is now cannot be a change.
bool wasUncovered(const VariantDiff& variant) {
  return variant.before == nullptr || variant.before->error == LayoutError::Kind::Unresolved;
}

/// Points at the nested type that the change follows from, which is where the edit was made.
void addNoteOnCause(Diagnostic& finding, const std::vector<Change>& changes, const baseline::Diff& diff) {
  const auto change = std::ranges::find_if(changes, [](const Change& each) { return !each.cause.empty(); });
  if (change == changes.end()) return;
  const auto nameOfType = [](const TypeDiff& each) { return std::string_view(each.type().name); };
  const auto causes = std::ranges::equal_range(diff.types, std::string_view(change->cause), {}, nameOfType);
  if (causes.size() != 1 || causes.front().variants.front().changes.empty()) return;
  const Change& first = causes.front().variants.front().changes.front();
  const SourceLocation place = first.location.hasLine() ? first.location : causes.front().type().location;
  if (place.hasLine()) finding.notes.push_back({fmt::format("in {}, {}", change->cause, messageOf(first)), place});
}

}  // namespace

Diagnostic findingOf(const TypeDiff& type, const baseline::Diff& diff, SourceLocation oldFile) {
  const std::string& name = type.type().name;
  Diagnostic finding{.code = Code::BaselineChanged, .location = type.type().location, .type = name};
  // The finding tells of one group of platforms: the gravest, and of those the largest.
  const auto weight = [](const VariantDiff& each) {
    return std::tuple(!wasUncovered(each), each.changesLayout(), each.platforms.size());
  };
  const VariantDiff& main = *std::ranges::max_element(type.variants, {}, weight);
  for (const VariantDiff& variant : type.variants) {
    finding.platforms.insert(finding.platforms.end(), variant.platforms.begin(), variant.platforms.end());
  }
  if (main.changes.empty()) {
    finding.message = fmt::format("{} {}", name, main.after == nullptr ? "is gone" : "is new");
  } else {
    const std::string example = type.variants.size() > 1 ? fmt::format(" (on {})", nameOf(main.platforms.front())) : "";
    finding.message = fmt::format("{} changed{}: {}", name, example, summarizeChanges(main.changes));
    if (main.changes.front().location.hasLine()) finding.location = main.changes.front().location;
    addNoteOnCause(finding, main.changes, diff);
  }
  if (finding.location.file == nullptr) finding.location = oldFile;
  if (type.kind == TypeDiff::Kind::Retyped) {
    finding.code = Code::FieldRetyped;
    finding.severity = Severity::Warning;
  }
  return finding;
}

std::vector<Diagnostic> baselineFindings(const baseline::Diff& diff, SourceLocation file) {
  std::vector<Diagnostic> findings;
  const auto warn = [&](std::string message, SourceLocation place) -> Diagnostic& {
    return findings.emplace_back(Diagnostic{.code = Code::BaselineIncomplete,
                                            .severity = Severity::Warning,
                                            .message = std::move(message),
                                            .location = place.file != nullptr ? place : file});
  };
  for (const TypeDiff& type : diff.types) {
    const auto isLaidOut = [](const VariantDiff& each) { return each.after != nullptr && each.after->managed; };
    if (!std::ranges::all_of(type.variants, wasUncovered)) {
      findings.push_back(findingOf(type, diff, file));
    } else if (std::ranges::any_of(type.variants, isLaidOut)) {
      Diagnostic& finding = warn(fmt::format("{} is not in the baseline", type.after->name), type.after->location);
      finding.type = type.after->name;
      finding.platforms = findingOf(type, diff, file).platforms;
    }
  }
  if (!diff.onlyAfter.empty()) warn("the baseline does not cover " + describePlatforms(diff.onlyAfter), file);
  if (!diff.onlyBefore.empty()) {
    findings.push_back({.code = Code::BaselineChanged,
                        .message = "the code is no longer laid out for " + describePlatforms(diff.onlyBefore),
                        .location = file});
  }
  for (Diagnostic& finding : findings) finding.fix.description = kUpdateFix;
  return findings;
}

}  // namespace clrlayout::check
