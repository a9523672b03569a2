// Think of a baseline as a table with a row for each type and a column for each platform. An update takes every cell
// that the run has recorded. Each other cell of a pinned type is dropped if the run speaks for it, and kept if not.
// With `--type 'A*' --runtime net10.0`, after A2 was deleted:
//
//                net8.0    net10.0
//     A1         kept      replaced
//     A2         kept      dropped
//     B          kept      kept
//
// A nested type has no claim of its own. It stays on the platforms where a kept cell holds it.

#include "layout/baseline/update.h"

#include <algorithm>
#include <utility>

#include "layout/baseline/compare/type_pairs.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

bool hasAnyTypeOn(const Baseline& baseline, Platform platform) {
  return std::ranges::any_of(baseline.types, [&](const RecordedType& type) { return type.on(platform) != nullptr; });
}

bool losesKnownValue(const EnumValues& old, const EnumValues& now) {
  const auto had = old.index();
  return std::ranges::any_of(now.members, [&](const EnumMember& member) {
    return member.value.empty() && had.contains(member.name) && !had.at(member.name)->value.empty();
  });
}

bool becomesUnknown(const TypeOnPlatform& old, const TypeOnPlatform& now) {
  if (old.isUnresolved()) return false;
  return now.isUnresolved() || (old.marshaled && !now.marshaled && now.isMarshaledUnknown) ||
         (old.values && now.values && losesKnownValue(*old.values, *now.values));
}

bool differInWhatBothRecord(const TypeOnPlatform& old, TypeOnPlatform now) {
  if (old.values && now.values) return old.values != now.values;
  now.callsFrom.insert(old.callsFrom.begin(), old.callsFrom.end());
  return old.hasFacts ? old != now : old.managed != now.managed;
}

class Updater {
 public:
  Updater(const Baseline& stored, const Baseline& current, const Coverage& coverage)
      : stored_(stored), current_(current), coverage_(coverage), rows_(stored.types.size()) {
    for (const auto [old, now] : pairTypes(stored, current)) {
      if (old == nullptr || now == nullptr) continue;
      // A guess is good enough to report a change, but not to overwrite the entry of another project.
      if (old->program.empty() || old->program == now->program || old->program == now->declaringProgram) {
        rows_[stored.indexOf(*old)].now = now;
      }
    }
  }

  Update run() {
    for (const Platform platform : stored_.platforms) decideColumn(platform);
    update_.baseline = current_;
    update_.baseline.fieldTypes.insert(stored_.fieldTypes.begin(), stored_.fieldTypes.end());
    mergePlatforms();
    for (const RecordedType& old : stored_.types) {
      mergeRow(old, rowOf(old));
      describeRow(old, rowOf(old));
    }
    update_.baseline.sort();
    for (RecordedType& type : update_.baseline.types) {
      type.program = update_.baseline.named(type.name).size() == 1 ? "" : programOf(type);
    }
    update_.baseline.sort();
    return std::move(update_);
  }

 private:
  /// What becomes of one stored type.
  struct Row {
    /// The same type in the run, if it is there.
    const RecordedType* now = nullptr;
    /// The platforms whose cells are carried over from the stored baseline.
    std::vector<Platform> kept;
    /// The platforms on which the type is no longer pinned.
    std::vector<Platform> dropped;
    /// The type was pinned on some platform that the run does not speak for.
    bool staysPinned = false;
    /// The run changes a cell that is not its own alone, since it is pinned outside the run or a kept cell holds it.
    bool changesForOthers = false;

    const Variant* recordedOn(Platform platform) const { return now != nullptr ? now->on(platform) : nullptr; }
    bool isPinnedByRun() const { return now != nullptr && now->isPinned(); }
  };

  Row& rowOf(const RecordedType& old) { return rows_[stored_.indexOf(old)]; }

  static std::string programOf(const RecordedType& type) {
    return type.program.empty() ? type.declaringProgram : type.program;
  }

  void decideColumn(Platform platform) {
    std::vector<const RecordedType*> pending;
    for (const RecordedType& old : stored_.types) {
      Row& row = rowOf(old);
      if (!old.isPinned() || old.on(platform) == nullptr) continue;
      if (row.isPinnedByRun() && row.recordedOn(platform) != nullptr) continue;
      if (coverage_.coversType(old, platform)) {
        row.dropped.push_back(platform);
      } else {
        row.staysPinned = true;
        pending.push_back(&old);
      }
    }
    while (!pending.empty()) {
      const RecordedType& old = *pending.back();
      pending.pop_back();
      Row& row = rowOf(old);
      const Variant* cell = old.on(platform);
      if (cell == nullptr || contains(row.kept, platform)) continue;
      if (const TypeOnPlatform* now = row.recordedOn(platform)) {
        row.changesForOthers |= !row.isPinnedByRun() && differInWhatBothRecord(*cell, *now);
        continue;
      }
      row.kept.push_back(platform);
      std::ranges::copy(stored_.partsOf(*cell), std::back_inserter(pending));
    }
  }

  void mergePlatforms() {
    for (const Platform platform : stored_.platforms) {
      if (contains(current_.platforms, platform)) continue;
      const bool stays = std::ranges::any_of(rows_, [&](const Row& row) { return contains(row.kept, platform); }) ||
                         (!hasAnyTypeOn(stored_, platform) && !coverage_.coversPlatform(platform));
      (stays ? update_.keptPlatforms : update_.droppedPlatforms).push_back(platform);
      if (stays) update_.baseline.platforms.push_back(platform);
    }
  }

  void mergeRow(const RecordedType& old, const Row& row) {
    if (row.now == nullptr && row.kept.empty()) return;
    std::vector<RecordedType>& types = update_.baseline.types;
    if (row.now == nullptr) {
      types.push_back(
          {.name = old.name, .program = old.program, .shape = old.shape, .role = RecordedType::Role::Nested});
    }
    RecordedType& merged = row.now != nullptr ? types[current_.indexOf(*row.now)] : types.back();
    if (row.staysPinned && !merged.isPinned()) merged.role = old.role;
    if (merged.program.empty()) merged.program = old.program;
    keepOtherCallers(old, merged);
    for (const Platform platform : row.kept) merged.add(platform, *old.on(platform));
  }

  /// A run on a library alone does not see the projects that pass its types, so what is pinned about them stays.
  void keepOtherCallers(const RecordedType& old, RecordedType& merged) const {
    if (std::ranges::all_of(old.variants, [](const Variant& each) { return each.callsFrom.empty(); })) return;
    for (const Variant& variant : std::exchange(merged.variants, {})) {
      for (const Platform platform : variant.platforms) {
        TypeOnPlatform cell = static_cast<const TypeOnPlatform&>(variant);
        const Variant* before = old.on(platform);
        if (before != nullptr && cell.calls && !coverage_.coversPlatform(platform)) {
          cell.callsFrom.insert(before->callsFrom.begin(), before->callsFrom.end());
        }
        merged.add(platform, std::move(cell));
      }
    }
  }

  void describeRow(const RecordedType& old, Row& row) {
    const auto isDamaged = [&](Platform platform) { return old.on(platform)->isDamaged; };
    if (std::ranges::any_of(row.kept, isDamaged)) update_.damagedTypes.push_back(old.title());
    if (row.now != nullptr && losesKnownLayout(old, row)) update_.unknownTypes.push_back(old.title());
    if (row.changesForOthers) update_.changedInside.push_back(old.title());
    if (!old.isPinned()) return;

    if (!row.isPinnedByRun() && !row.staysPinned) {
      update_.droppedTypes.push_back(old.title());
      return;
    }
    if (!row.isPinnedByRun() && !row.changesForOthers) update_.keptTypes.push_back(old.title());
    std::erase_if(row.dropped, [&](Platform platform) { return contains(update_.droppedPlatforms, platform); });
    if (!row.dropped.empty()) update_.narrowedTypes.push_back({old.title(), row.dropped});
  }

  static bool losesKnownLayout(const RecordedType& old, const Row& row) {
    const auto wasKnown = [&](Platform platform) { return !old.on(platform)->isUnresolved(); };
    return std::ranges::any_of(row.now->platforms(), [&](Platform platform) {
      const Variant& now = *row.now->on(platform);
      if (const Variant* before = old.on(platform)) return becomesUnknown(*before, now);
      // After an upgrade, the layout on the new runtime takes the place of that on the old one.
      return now.isUnresolved() && std::ranges::any_of(row.dropped, wasKnown);
    });
  }

  const Baseline& stored_;
  const Baseline& current_;
  const Coverage& coverage_;
  /// There is one for each stored type, in the same order.
  std::vector<Row> rows_;
  Update update_;
};

}  // namespace

Update updateBaseline(const Baseline& stored, const Baseline& current, const Coverage& coverage) {
  return Updater(stored, current, coverage).run();
}

}  // namespace clrlayout::baseline
