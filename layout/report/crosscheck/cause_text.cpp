#include "layout/report/crosscheck/cause_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "layout/platform/target_groups.h"
#include "layout/report/crosscheck/both_sides.h"
#include "layout/support/lists.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

using Instance = CrosscheckCause::Instance;
using Standing = native::Discrepancy::Standing;

constexpr std::size_t kLabelWidth = 10;

std::pair<std::string_view, Style> labelOf(CrosscheckCause::Kind kind) {
  switch (kind) {
    case CrosscheckCause::Kind::Mismatch: return {"mismatch", Style::Red};
    case CrosscheckCause::Kind::NotCompared: return {"unchecked", Style::Red};
    case CrosscheckCause::Kind::Warning: return {"warning", Style::Yellow};
    case CrosscheckCause::Kind::Skipped: return {"skipped", Style::Yellow};
    case CrosscheckCause::Kind::Waived: return {"waived", Style::Yellow};
    case CrosscheckCause::Kind::ByDesign: return {"by design", Style::Yellow};
    case CrosscheckCause::Kind::Assumption: break;
  }
  return {"assumed", Style::Cyan};
}

/// The platforms on which the same words are said about one place in the code.
struct Wording {
  const Instance* first = nullptr;
  std::vector<Platform> platforms;
  std::vector<std::string> keys;
};

std::vector<Wording> wordingsOf(const CrosscheckCause& cause) {
  std::vector<Wording> wordings;
  std::map<std::tuple<std::string_view, std::uint32_t, std::string_view, std::string_view>, std::size_t> places;
  for (const Instance& each : cause.instances) {
    const auto [place, isNew] =
        places.try_emplace({each.fullName, each.location.offset, each.message, each.fix}, wordings.size());
    Wording& wording = isNew ? wordings.emplace_back(Wording{&each}) : wordings[place->second];
    addOnce(wording.platforms, each.platform);
    if (each.discrepancy != nullptr) addOnce(wording.keys, '"' + each.discrepancy->key + '"');
  }
  return wordings;
}

bool isSaidAlike(const CrosscheckCause& cause) {
  return std::ranges::count(cause.instances, cause.instances.front().message, &Instance::message) ==
         std::ssize(cause.instances);
}

/// Where the words differ within a cause, this gives those of its first name that hold on the most platforms, and says
/// so.
std::string sayWhat(const CrosscheckCause& cause, std::span<const Platform> checked) {
  const Instance& first = cause.instances.front();
  const bool isUniform = isSaidAlike(cause);
  if (first.assumption != nullptr) {
    const native::Leniency rule = first.assumption->rule;
    return fmt::format("{} [{}]", isUniform ? first.message : native::Leniencies::rowOf(rule).summary, nameOf(rule));
  }
  if (isUniform) return std::string(first.message);
  std::map<std::string_view, std::vector<Platform>> platformsOf;
  bool hasOtherNames = false;
  for (const Instance& each : cause.instances) {
    if (each.fullName == first.fullName) addOnce(platformsOf[each.message], each.platform);
    hasOtherNames |= each.fullName != first.fullName;
  }
  const auto& [message, platforms] =
      *std::ranges::max_element(platformsOf, {}, [](const auto& each) { return each.second.size(); });
  return fmt::format("{} (as for {}{}{})", message, hasOtherNames ? first.shortName : "",
                     hasOtherNames && platformsOf.size() > 1 ? " on " : "",
                     platformsOf.size() > 1 ? describeAsGroups(platforms, checked) : "");
}

std::string sayStanding(const CrosscheckCause& cause) {
  for (const Instance& each : cause.instances) {
    if (each.discrepancy == nullptr) continue;
    if (each.discrepancy->standing == Standing::OutgrewWaiver) return "; its waiver was written for something else";
    if (!each.discrepancy->reason.empty()) return "; reason: " + each.discrepancy->reason;
  }
  return "";
}

/// A mismatch may be the fault of the pairing where that rests on a guess, so the line says so.
std::string sayGuess(const Instance& instance) {
  if (instance.difference == nullptr) return "";
  const std::optional<native::PairedBy> evidence = instance.comparison->pairedBy;
  if (!evidence || !rowOf(*evidence).isGuess) return "";
  return fmt::format(" (if {} is not its C type, use --map)", instance.nativeName);
}

void writeLabelled(Terminal& terminal, std::string_view label, std::string_view text) {
  if (!text.empty()) terminal.spaces(4).write(fmt::format("{:<8}", label), Style::Faint).line(text);
}

std::string namedAt(std::string_view name, const std::string& place) {
  return fmt::format("{}{}{}", place, name.empty() || place.empty() ? "" : " in ", name);
}

void writePlaces(Terminal& terminal, const Instance& instance) {
  writeLabelled(terminal, "C#:", namedAt(instance.fullName, toString(instance.location)));
  if (instance.nativePlace != nullptr && !instance.nativePlace->file.empty()) {
    writeLabelled(terminal, "native:", namedAt(instance.nativeName, toString(*instance.nativePlace)));
  }
  if (instance.difference != nullptr && instance.comparison->pairedBy) {
    writeLabelled(terminal, "paired:", fmt::format("by {}", rowOf(*instance.comparison->pairedBy).phrase));
  }
}

void writeDetailsOfType(Terminal& terminal, const CrosscheckCause& cause) {
  const Instance& first = cause.instances.front();
  const native::Comparison& comparison = *first.comparison;
  writeLabelled(terminal, "note:", comparison.noSingleDeclaration);
  writeLabelled(terminal, "note:", comparison.reason);
  if (comparison.shiftedFields > 0 && first.difference == &comparison.differences.front()) {
    writeLabelled(terminal, "note:",
                  fmt::format("the type also has {} out of place on {}",
                              counted(comparison.shiftedFields, "later field"), nameOf(first.platform.target)));
  }
  const std::vector<std::string> names = cause.names();
  writeLabelled(terminal, "in:", fmt::to_string(fmt::join(std::span(names).subspan(1), ", ")));
  if (first.difference->kind != native::Difference::Kind::Nested)
    writeBothSides(terminal, comparison, *first.difference);
}

}  // namespace

void writeCauseLine(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked) {
  constexpr std::size_t kMostNames = 3;
  const auto [label, style] = labelOf(cause.kind);
  const Instance& first = cause.instances.front();
  terminal.write(label, style).spaces(kLabelWidth - label.size());
  terminal.write(listFirst(cause.names(), kMostNames), Style::Bold);
  if (checked.size() > 1) terminal.write(" on ").write(describeAsGroups(cause.platforms(), checked));
  terminal.write(": ").write(sayWhat(cause, checked)).write(sayStanding(cause)).write(sayGuess(first), Style::Faint);
  // The code is what a comment or `--rule` needs. That of a type's mismatch would only repeat the label.
  if (first.discrepancy != nullptr && first.difference == nullptr) {
    terminal.write(fmt::format(" [{}]", ruleOf(first.discrepancy->finding.code).id), Style::Faint);
  }
  terminal.endLine();
}

void writeCauseDetails(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked) {
  const std::vector<Wording> wordings = wordingsOf(cause);
  const std::size_t platformCount = cause.platforms().size();
  const bool isUniform = isSaidAlike(cause);
  const Instance* previous = nullptr;
  for (const Wording& wording : wordings) {
    const Instance& each = *wording.first;
    if (previous == nullptr || previous->fullName != each.fullName ||
        previous->location.offset != each.location.offset) {
      writePlaces(terminal, each);
    }
    previous = &each;
    if (wording.platforms.size() != platformCount || !isUniform) {
      writeLabelled(terminal, "on:", fmt::format("{}: {}", describeAsGroups(wording.platforms, checked), each.message));
    }
    writeLabelled(terminal, "fix:", each.fix);
    writeLabelled(terminal, "key:", fmt::to_string(fmt::join(wording.keys, ", ")));
  }
  if (cause.instances.front().difference != nullptr) writeDetailsOfType(terminal, cause);
}

}  // namespace clrlayout::report
