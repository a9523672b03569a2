// A waiver accepts the differences that it was written for, and no others. It is pinned to them by their keys, which it
// lists itself as `accepts`, or which the baseline has recorded for the type and the target. Say that a binding keeps a
// field of its own after C's last, and that C then gains a field in the middle:
//
//     recorded    extra-field Handle i8@16:-
//     now         missing-field odb -:p8@8      the waiver names the type, but was not written for this, so it fails
//
// A waiver that is not pinned accepts whatever it names. That suits the command line, where it lasts for one run. In
// the configuration it is reported.

#include "layout/native/waivers/waivers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/model/type_pattern.h"
#include "layout/native/pairing/type_kinds.h"

namespace clrlayout::native {
namespace {

using Standing = Discrepancy::Standing;

std::string spell(const Waiver& waiver) {
  return waiver.field.empty() ? waiver.type : waiver.type + '.' + waiver.field;
}

void explainOutgrown(Discrepancy& discrepancy) {
  discrepancy.finding.message += "; its waiver was written for something else";
  std::string& fix = discrepancy.finding.fix.description;
  fix += fmt::format("{}o waive this too, update the baseline, or list \"{}\" under the waiver's 'accepts'",
                     fix.empty() ? "t" : ". T", discrepancy.key);
}

class WaiverJudge {
 public:
  WaiverJudge(std::span<const Waiver> waivers, const CrosscheckOptions& options) : options_(options) {
    for (const Waiver& waiver : waivers) entries_.push_back({&waiver, TypePattern(waiver.type)});
    if (options.recorded == nullptr) return;
    for (const auto& [name, comparisons] : *options.recorded) {
      for (const auto& [platform, comparison] : comparisons) recordedTargets_.insert(platform.target);
    }
  }

  void judge(Discrepancy& discrepancy) {
    for (Entry* entry : entriesFor(discrepancy.owner, discrepancy.platform.target)) {
      const Waiver& waiver = *entry->waiver;
      if (!waiver.field.empty() && !contains(discrepancy.memberNames, waiver.field)) continue;
      entry->isNeeded = true;
      if (discrepancy.standing == Standing::Waived) continue;
      const std::optional<bool> isPinnedToIt = pinCovers(waiver, discrepancy);
      if (!isPinnedToIt) entry->unpinned.push_back(&discrepancy);
      discrepancy.standing = isPinnedToIt.value_or(true) ? Standing::Waived : Standing::OutgrewWaiver;
      discrepancy.reason = waiver.reason;
    }
    if (!discrepancy.isExcused() && options_.weigh && !options_.weigh(discrepancy.finding)) {
      discrepancy.standing = Standing::Silenced;
    }
  }

  /// A waiver also lets its subject stay uncompared. Tells whether there is one for a type, or for one of its members.
  bool waivesUncompared(const std::string& owner, std::string_view member, Target target) {
    bool isWaived = false;
    for (Entry* entry : entriesFor(owner, target)) {
      if (entry->waiver->field.empty() || entry->waiver->field == member) isWaived = entry->isNeeded = true;
    }
    return isWaived;
  }

  bool waivesUncompared(const TypeLayout& type) {
    return !entries_.empty() && waivesUncompared(displayName(*type.type), "", type.platform.target);
  }

  std::vector<Diagnostic> findings(const Snapshot& snapshot) const {
    std::vector<Diagnostic> found;
    for (const Entry& entry : entries_) {
      const Waiver& waiver = *entry.waiver;
      const bool isConfigured = waiver.location.file != nullptr;
      const auto isConcerned = [&](Platform platform) { return waiver.holdsOn(platform.target); };
      // The part of the configuration that this run leaves out may still need the waiver.
      const bool canTell = !(isConfigured && (options_.lacksInputs || options_.lacksPlatforms)) &&
                           !options_.namedTypesOnly && std::ranges::any_of(snapshot.platforms(), isConcerned);
      if (!entry.isNeeded && canTell) found.push_back(stale(waiver));
      if (!entry.unpinned.empty() && isConfigured && !options_.isRecording) found.push_back(unpinned(entry));
    }
    return found;
  }

 private:
  struct Entry {
    const Waiver* waiver;
    TypePattern pattern;
    bool isNeeded = false;
    /// What it accepted without being pinned.
    std::vector<const Discrepancy*> unpinned;
  };

  std::vector<Entry*> entriesFor(const std::string& name, Target target) {
    const auto [known, isNew] = naming_.try_emplace(name);
    if (isNew) {
      for (Entry& entry : entries_) {
        if (entry.pattern.matches(name)) known->second.push_back(&entry);
      }
    }
    std::vector<Entry*> holding = known->second;
    std::erase_if(holding, [&](const Entry* entry) { return !entry->waiver->holdsOn(target); });
    return holding;
  }

  /// Gives nothing for a waiver that is not pinned. The runtime does not count, so that an upgrade keeps the pins.
  std::optional<bool> pinCovers(const Waiver& waiver, const Discrepancy& discrepancy) const {
    if (!waiver.accepts.empty()) return contains(waiver.accepts, discrepancy.key);
    const Target target = discrepancy.platform.target;
    if (waiver.location.file == nullptr || options_.isRecording || !recordedTargets_.contains(target)) return {};
    const auto recorded = options_.recorded->find(discrepancy.owner);
    return recorded != options_.recorded->end() && std::ranges::any_of(recorded->second, [&](const auto& each) {
             return each.first.target == target && each.second.waived.contains(discrepancy.key);
           });
  }

  static Diagnostic stale(const Waiver& waiver) {
    return {.code = Code::StaleWaiver,
            .severity = Severity::Warning,
            .message = fmt::format("the waiver of {} accepts nothing on the checked platforms", spell(waiver)),
            .location = waiver.location,
            .fix = {"remove it, so that it cannot hide a later one"}};
  }

  static Diagnostic unpinned(const Entry& entry) {
    std::set<std::string> keys;
    for (const Discrepancy* each : entry.unpinned) keys.insert('"' + each->key + '"');
    const bool garbles = std::ranges::any_of(entry.unpinned, &Discrepancy::garblesData);
    // A glob can accept hundreds, and those belong in a baseline.
    constexpr std::size_t kMostListed = 8;
    std::string list;
    for (const std::string& key : keys) list += (list.empty() ? "" : ", ") + key;
    return {.code = Code::UnpinnedWaiver,
            .severity = garbles ? Severity::Warning : Severity::Note,
            .message = fmt::format("the waiver of {} {}would accept any later difference too", spell(*entry.waiver),
                                   garbles ? "hides wrong data, and " : ""),
            .location = entry.waiver->location,
            .fix = {"pin it to today's differences with 'clrlayout check --update-baseline'" +
                    (keys.size() > kMostListed ? "" : fmt::format(", or give it \"accepts\": [{}]", list))}};
  }

  const CrosscheckOptions& options_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string, std::vector<Entry*>> naming_;
  std::set<Target> recordedTargets_;
};

/// Static classes, enums and interfaces count too, since they hold functions and constants.
std::set<std::string> namesOfTypes(std::span<const ProgramTypes> programs) {
  std::set<std::string> names;
  std::unordered_set<const void*> seen;
  const auto add = [&](const TypeLayout& type) {
    if (seen.insert(type.type).second) names.insert(displayName(*type.type));
  };
  for (const ProgramTypes& program : programs) {
    for (const TypeLayout* type : program.types) add(*type);
    for (const NativeUse& use : program.uses.all) add(*use.type);
    for (Module* module : program.program->modules) {
      if (!seen.insert(module).second) continue;
      for (const TypeDecl* decl : module->types()) names.insert(decl->fullName);
    }
  }
  return names;
}

/// A type that holds a waived one needs no waiver of its own, provided that the inner type has C's size and so moves
/// nothing. Inner types come first, so that this carries through any depth.
void waiveHolders(std::vector<Discrepancy>& discrepancies) {
  std::vector<Discrepancy*> ofTypes;
  for (Discrepancy& each : discrepancies) {
    if (each.kind == Discrepancy::Kind::Layout) ofTypes.push_back(&each);
  }
  std::ranges::stable_sort(ofTypes, {}, [](const Discrepancy* each) { return each->comparison->record->depth; });
  std::map<std::pair<const TypeLayout*, const Record*>, bool> isAllExcused;
  for (Discrepancy* each : ofTypes) {
    const Comparison* inner = each->difference->inner.get();
    if (inner != nullptr && !each->isExcused() && layoutIn(*inner->type, inner->view)->size == inner->record->size) {
      const auto known = isAllExcused.find({inner->type, inner->record});
      if (known != isAllExcused.end() && known->second) each->standing = Standing::Waived;
    }
    isAllExcused.try_emplace({each->comparison->type, each->comparison->record}, true).first->second &=
        each->isExcused();
  }
}

/// A difference that repeats that of a struct or a callback has no discrepancy, and is waived only if that one is.
void openCallsWithOpenCauses(const CrosscheckResult& result, std::unordered_set<const void*>& open) {
  std::set<std::pair<const TypeRef*, Target>> causes;
  for (const Discrepancy& each : result.discrepancies) {
    if (each.isExcused()) continue;
    if (each.comparison != nullptr) causes.emplace(each.comparison->type->type, each.platform.target);
    if (each.callDifference != nullptr) causes.emplace(each.callDifference->remedy.callback(), each.platform.target);
  }
  for (const CallComparison& call : result.functions) {
    for (const CallDifference& each : call.differences) {
      if (each.isRepeated && causes.contains({each.wrongType, call.platform.target})) open.insert(&call);
    }
  }
}

/// Sets `isWaived` for calls or constants. `open` holds those with a discrepancy that is not excused.
template <typename Compared>
void markWaivedMembers(std::vector<Compared>& all, const std::unordered_set<const void*>& open, WaiverJudge& judge) {
  for (Compared& each : all) {
    each.isWaived = each.verdict == Verdict::Skipped
                        ? judge.waivesUncompared(each.owner, each.member, each.platform.target)
                        : each.verdict == Verdict::Mismatch && !open.contains(&each);
  }
}

}  // namespace

std::vector<Waiver> resolveWaivers(std::span<const ProgramTypes> programs, const CrosscheckOptions& options) {
  std::vector<Waiver> waivers = options.waivers;
  if (waivers.empty()) return waivers;
  const std::set<std::string> names = namesOfTypes(programs);
  const auto meansAType = [&](std::string_view text) {
    const TypePattern pattern(text);
    return std::ranges::any_of(names, [&](const std::string& name) { return pattern.matches(name); });
  };
  for (Waiver& waiver : waivers) {
    if (meansAType(waiver.type)) continue;
    const std::size_t dot = waiver.type.rfind('.');
    if (waiver.field.empty() && dot != std::string::npos && meansAType(waiver.type.substr(0, dot))) {
      waiver.field = waiver.type.substr(dot + 1);
      waiver.type.resize(dot);
    } else if (!options.namedTypesOnly && (!options.lacksInputs || waiver.location.file == nullptr)) {
      throw InputError(fmt::format("'{}' is waived, but is no type of the inputs", waiver.type), waiver.location);
    }
  }
  return waivers;
}

std::vector<Diagnostic> applyWaivers(std::span<const Waiver> waivers, const Snapshot& snapshot,
                                     const CrosscheckOptions& options, CrosscheckResult& result) {
  WaiverJudge judge(waivers, options);
  for (Discrepancy& discrepancy : result.discrepancies) judge.judge(discrepancy);
  waiveHolders(result.discrepancies);
  std::unordered_set<const void*> open;
  for (Discrepancy& each : result.discrepancies) {
    if (each.standing == Standing::OutgrewWaiver) explainOutgrown(each);
    if (!each.isExcused()) open.insert({each.comparison, each.call, each.constant});
  }
  openCallsWithOpenCauses(result, open);
  markWaivedMembers(result.functions, open, judge);
  markWaivedMembers(result.constants, open, judge);
  std::unordered_set<const TypeLayout*> paired;
  for (Comparison& comparison : result.comparisons) {
    paired.insert(comparison.type);
    if (comparison.verdict == Verdict::Skipped) {
      comparison.isWaived = judge.waivesUncompared(*comparison.type) && !open.contains(&comparison);
    }
    if (comparison.verdict == Verdict::Mismatch) comparison.isWaived = !open.contains(&comparison);
  }
  for (const TypeEntry& entry : waivers.empty() ? std::span<const TypeEntry>() : snapshot.types()) {
    for (const TypeLayout* type : entry.layouts) {
      if (!paired.contains(type) && mayHaveCType(*type)) judge.waivesUncompared(*type);
    }
  }
  return judge.findings(snapshot);
}

}  // namespace clrlayout::native
