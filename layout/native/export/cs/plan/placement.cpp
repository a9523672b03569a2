// The plainest layout that gives C's offsets, size and alignment on every platform is taken:
//
//     C                                          C#
//     struct { char c; void *p; }                Sequential
//     the same under #pragma pack(2)             Sequential, Pack = 2
//     struct { int n; int : 32; }                Sequential, Size = 8
//     union { int n; void *p; }                  Explicit, which needs the same offsets everywhere
//     struct { char c[8]; } aligned(8)           Explicit, with a private ulong at 0 for the alignment
//     struct { void *p; int : 32; int n; }       Sequential, with 4 private bytes
//
// This only proposes a layout, by the rules that all runtimes share for blittable structs. The engine has the last
// word.

#include "layout/native/export/cs/plan/placement.h"

#include <optional>

#include "layout/support/lists.h"

namespace clrlayout::native::cs {
namespace {

Bytes capped(Bytes alignment, Bytes pack) {
  return pack == 0 ? alignment : std::min(alignment, pack);
}

class Placer {
 public:
  Placer(StructPlan& plan, const Setting& setting)
      : plan_(plan), setting_(setting), sizes_(eachOf(plan.records, &Record::size)) {
    // A Pack that C states is kept, unless it is too large to matter.
    for (const Record* record : plan.records) {
      if (record->pack != 0 && record->pack < kLargestAlignment) addOnce(packs_, record->pack);
    }
    if (!agree(plan.records, &Record::pack)) packs_.clear();
    for (const Bytes pack : {0, 8, 4, 2, 1}) addOnce(packs_, pack);
  }

  bool run() {
    if (std::ranges::count(sizes_, 0) == std::ssize(sizes_)) return finish(false, 0, 0);
    const auto withAnyPack = [&](auto attempt) { return std::ranges::any_of(packs_, attempt); };
    if (withAnyPack([&](Bytes pack) { return trySequential(pack, false); }) ||
        withAnyPack([&](Bytes pack) { return tryExplicit(pack); }) || tryWithAligner() ||
        withAnyPack([&](Bytes pack) { return trySequential(pack, true); })) {
      return true;
    }
    // MSVC gives a struct without data a size that is no multiple of its alignment.
    const auto isAlike = [](const Record* record) { return std::pair(record->size, record->alignment); };
    return hasFixedOffsets() && agree(plan_.records, isAlike) && finish(true, 1, sizes_.front());
  }

 private:
  std::size_t count() const { return sizes_.size(); }

  Bytes alignmentAt(std::size_t i, Bytes pack) const {
    Bytes alignment = 1;
    for (const MemberPlan& member : plan_.members) {
      if (member.takesRoom()) alignment = std::max(alignment, capped(member.extents[i].alignment, pack));
    }
    return alignment;
  }

  bool isAlignedAsInC(Bytes pack) const {
    for (std::size_t i = 0; i < count(); ++i) {
      const Bytes wanted = plan_.records[i]->alignment;
      const Bytes alignment = alignmentAt(i, pack);
      if (alignment > wanted || alignment < std::min(wanted, kLargestAlignment)) return false;
    }
    return true;
  }

  bool hasFixedOffsets() const {
    return std::ranges::all_of(plan_.members,
                               [](const MemberPlan& member) { return !member.takesRoom() || agree(member.offsets); });
  }

  /// Gives the one number of bytes after which alignment leads from `ends` to `goals` on every platform.
  std::optional<Bytes> paddingBetween(const std::vector<Bytes>& ends, const std::vector<Bytes>& goals,
                                      const auto& alignmentOn) const {
    Bytes least = 0;
    Bytes most = INT64_MAX;
    for (std::size_t i = 0; i < count(); ++i) {
      const Bytes alignment = alignmentOn(i);
      if (goals[i] % alignment != 0) return std::nullopt;
      least = std::max(least, goals[i] - ends[i] - alignment + 1);
      most = std::min(most, goals[i] - ends[i]);
    }
    if (least > most) return std::nullopt;
    return least == 0 ? 0 : most;
  }

  std::optional<Bytes> tailPadding(const std::vector<Bytes>& ends, Bytes pack) const {
    return paddingBetween(ends, sizes_, [&](std::size_t i) { return alignmentAt(i, pack); });
  }

  MemberPlan paddingOf(Bytes size, const std::vector<Bytes>& offsets) const {
    return {.kind = MemberPlan::Kind::Padding,
            .element = {.number = "byte"},
            .dimensions = {size},
            .offsets = offsets,
            .extents = std::vector(count(), Extent{size, 1})};
  }

  bool trySequential(Bytes pack, bool mayPad) {
    if (!isAlignedAsInC(pack)) return false;
    std::vector<Bytes> ends(count());
    std::vector<std::pair<std::ptrdiff_t, MemberPlan>> paddings;
    for (const MemberPlan& member : plan_.members) {
      if (!member.takesRoom()) continue;
      const std::optional<Bytes> gap = paddingBetween(
          ends, member.offsets, [&](std::size_t i) { return capped(member.extents[i].alignment, pack); });
      if (!gap || (*gap > 0 && !mayPad)) return false;
      if (*gap > 0) paddings.emplace_back(&member - plan_.members.data(), paddingOf(*gap, ends));
      for (std::size_t i = 0; i < count(); ++i) ends[i] = member.offsets[i] + member.extents[i].size;
    }
    const std::optional<Bytes> tail = tailPadding(ends, pack);
    const bool statesSize = tail > 0 && agree(sizes_);
    if (!tail || (*tail > 0 && !statesSize && !mayPad)) return false;
    if (*tail > 0 && !statesSize) paddings.emplace_back(std::ssize(plan_.members), paddingOf(*tail, ends));
    // The last goes in first, so that the places of the others stay right.
    std::ranges::reverse(paddings);
    for (auto& [place, padding] : paddings) plan_.members.insert(plan_.members.begin() + place, std::move(padding));
    return finish(false, pack, statesSize ? sizes_.front() : 0);
  }

  bool tryExplicit(Bytes pack) {
    if (!hasFixedOffsets() || !isAlignedAsInC(pack)) return false;
    std::vector<Bytes> ends(count());
    for (const MemberPlan& member : plan_.members) {
      for (std::size_t i = 0; member.takesRoom() && i < count(); ++i)
        ends[i] = std::max(ends[i], member.offsets[i] + member.extents[i].size);
    }
    const std::optional<Bytes> tail = tailPadding(ends, pack);
    if (!tail || (*tail > 0 && !agree(sizes_))) return false;
    return finish(true, pack, *tail > 0 ? sizes_.front() : 0);
  }

  bool tryWithAligner() {
    const std::vector<Bytes> wanted =
        eachOf(plan_.records, [](const Record* record) { return std::min(record->alignment, kLargestAlignment); });
    MemberPlan aligner = privateInteger(MemberPlan::Kind::Aligner, std::vector<Bytes>(count()), wanted, setting_);
    if (aligner.element.number.empty()) return false;
    plan_.members.push_back(std::move(aligner));
    if (std::ranges::any_of(packs_, [&](Bytes pack) { return tryExplicit(pack); })) return true;
    plan_.members.pop_back();
    return false;
  }

  bool finish(bool isExplicit, Bytes pack, Bytes size) {
    plan_.isExplicit = isExplicit;
    // Mono's marshaler gives up the alignment of an Explicit struct with a Size, unless it has a Pack too.
    const bool needsPack = isExplicit && size != 0 && pack == 0 && setting_.level.dotNet == 0;
    plan_.pack = needsPack ? kLargestAlignment : pack;
    plan_.size = size;
    for (std::size_t i = 0; i < count(); ++i) plan_.alignments.push_back(alignmentAt(i, pack));
    return true;
  }

  StructPlan& plan_;
  const Setting& setting_;
  std::vector<Bytes> sizes_;
  /// The values of Pack to try, in order.
  std::vector<Bytes> packs_;
};

}  // namespace

bool placeMembers(StructPlan& plan, const Setting& setting) {
  return Placer(plan, setting).run();
}

}  // namespace clrlayout::native::cs
