#include "layout/report/crosscheck/cause_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "layout/model/type_name.h"
#include "layout/report/crosscheck/both_sides.h"
#include "layout/report/target_groups.h"
#include "layout/support/lists.h"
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
    case CrosscheckCause::Kind::Skipped: return {"skipped", Style::Yellow};
    case CrosscheckCause::Kind::Waived: return {"waived", Style::Yellow};
    case CrosscheckCause::Kind::ByDesign: return {"by design", Style::Yellow};
    case CrosscheckCause::Kind::Assumption: break;
  }
  return {"assumed", Style::Cyan};
}

/// The platforms on which the same words are said about one type.
struct Wording {
  const Instance* first = nullptr;
  std::vector<Platform> platforms;
  std::vector<std::string> keys;
};

std::vector<Wording> wordingsOf(const CrosscheckCause& cause) {
  std::vector<Wording> wordings;
  std::map<std::tuple<std::string, std::string_view, std::string_view>, std::size_t> places;
  for (const Instance& each : cause.instances) {
    const std::string_view fix = each.difference != nullptr ? std::string_view(each.difference->fix) : "";
    const auto [place, isNew] = places.try_emplace({displayName(*each.type->type), each.message, fix}, wordings.size());
    Wording& wording = isNew ? wordings.emplace_back(Wording{&each}) : wordings[place->second];
    addOnce(wording.platforms, each.type->platform);
    if (each.discrepancy != nullptr) addOnce(wording.keys, '"' + each.discrepancy->key + '"');
  }
  return wordings;
}

SourceLocation placeToBlame(const Instance& instance) {
  const FieldLayout* field = instance.difference != nullptr ? instance.difference->field : nullptr;
  if (instance.assumption != nullptr) field = instance.assumption->field;
  if (field != nullptr) return field->decl->location;
  const TypeDecl* decl = instance.type->type->decl;
  return decl != nullptr ? decl->location : SourceLocation();
}

/// Where the numbers differ between the platforms, this gives those that hold on most, and says on which.
std::string sayWhat(const CrosscheckCause& cause, std::span<const Platform> checked) {
  const Instance& first = cause.instances.front();
  const bool isUniform =
      std::ranges::all_of(cause.instances, [&](const Instance& each) { return each.message == first.message; });
  if (first.assumption != nullptr) {
    const native::Leniency rule = first.assumption->rule;
    return fmt::format("{} [{}]", isUniform ? first.message : native::Leniencies::rowOf(rule).summary, nameOf(rule));
  }
  if (isUniform) return std::string(first.message);
  std::map<std::string_view, std::vector<Platform>> platformsOf;
  for (const Instance& each : cause.instances) addOnce(platformsOf[each.message], each.type->platform);
  const auto& [message, platforms] =
      *std::ranges::max_element(platformsOf, {}, [](const auto& each) { return each.second.size(); });
  return fmt::format("{} (figures for {})", message, describeAsGroups(platforms, checked));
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
  return fmt::format(" (if {} is not its C type, use --map)", instance.comparison->record->name);
}

void writeLabelled(Terminal& terminal, std::string_view label, std::string_view text) {
  if (!text.empty()) terminal.spaces(4).write(fmt::format("{:<8}", label), Style::Faint).line(text);
}

std::string namedAt(const std::string& name, const std::string& place) {
  return name.empty() || place.empty() ? name + place : fmt::format("{} in {}", place, name);
}

void writeDifferenceDetails(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked) {
  const std::vector<Wording> wordings = wordingsOf(cause);
  const Instance& first = cause.instances.front();
  const native::Comparison& comparison = *first.comparison;
  const native::Difference& difference = *first.difference;
  writeLabelled(terminal, "C#:", namedAt(displayName(*first.type->type), toString(placeToBlame(first))));
  const native::Place& place =
      difference.nativeField != nullptr ? difference.nativeField->place : comparison.record->place;
  if (!place.file.empty()) writeLabelled(terminal, "native:", namedAt(comparison.record->name, toString(place)));
  if (comparison.pairedBy) writeLabelled(terminal, "paired:", fmt::format("by {}", rowOf(*comparison.pairedBy).phrase));
  for (const Wording& wording : wordings) {
    if (wordings.size() > 1) {
      writeLabelled(terminal,
                    "on:", fmt::format("{}: {}", describeAsGroups(wording.platforms, checked), wording.first->message));
    }
    writeLabelled(terminal, "fix:", wording.first->difference->fix);
    writeLabelled(terminal, "key:", fmt::to_string(fmt::join(wording.keys, ", ")));
  }
  if (!comparison.noSingleDeclaration.empty()) writeLabelled(terminal, "note:", comparison.noSingleDeclaration);
  writeLabelled(terminal, "note:", comparison.reason);
  if (comparison.shiftedFields > 0 && &difference == &comparison.differences.front()) {
    writeLabelled(terminal, "note:",
                  fmt::format("the type also has {} out of place on {}",
                              counted(comparison.shiftedFields, "later field"), nameOf(first.type->platform.target)));
  }
  const std::vector<std::string> names = cause.typeNames();
  writeLabelled(terminal, "in:", fmt::to_string(fmt::join(std::span(names).subspan(1), ", ")));
  if (difference.kind != native::Difference::Kind::Nested) writeBothSides(terminal, comparison, difference);
}

}  // namespace

std::string listFirst(std::span<const std::string> names, std::size_t most) {
  if (names.size() <= most) return fmt::to_string(fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.first(most), ", "),
                     withThousands(std::ssize(names.subspan(most))));
}

void writeCauseLine(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked) {
  constexpr std::size_t kMostTypes = 3;
  const auto [label, style] = labelOf(cause.kind);
  const std::vector<std::string> names = cause.typeNames();
  terminal.write(label, style).spaces(kLabelWidth - label.size()).write(listFirst(names, kMostTypes), Style::Bold);
  if (checked.size() > 1) terminal.write(" on ").write(describeAsGroups(cause.platforms(), checked));
  terminal.write(": ").write(sayWhat(cause, checked)).write(sayStanding(cause));
  terminal.write(sayGuess(cause.instances.front()), Style::Faint);
  if (cause.kind == CrosscheckCause::Kind::NotCompared)
    terminal.write(fmt::format(" [{}]", ruleOf(Code::NotCompared).id));
  terminal.endLine();
}

void writeCauseDetails(Terminal& terminal, const CrosscheckCause& cause, std::span<const Platform> checked) {
  if (cause.instances.front().difference != nullptr) return writeDifferenceDetails(terminal, cause, checked);
  for (const Wording& wording : wordingsOf(cause)) {
    const Instance& each = *wording.first;
    if (each.discrepancy != nullptr) {
      const Diagnostic& finding = each.discrepancy->finding;
      writeLabelled(terminal, "C#:", fmt::format("{}: {}", toString(finding.location), finding.message));
      if (!each.discrepancy->isExcused()) writeLabelled(terminal, "fix:", finding.fix.description);
    } else {
      const std::string where = namedAt(displayName(*each.type->type), toString(placeToBlame(each)));
      writeLabelled(terminal, "C#:", each.assumption != nullptr ? fmt::format("{}: {}", where, each.message) : where);
    }
  }
}

}  // namespace clrlayout::report
