#include "layout/native/system/time_note.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

bool isLaidOutAlike(const Record& a, const Record& b) {
  return a.size == b.size && std::ranges::equal(a.fields, b.fields, [](const CField& ours, const CField& theirs) {
           return ours.offset == theirs.offset && ours.size == theirs.size;
         });
}

std::string someOf(const std::set<std::string_view>& names) {
  constexpr std::ptrdiff_t kShown = 3;
  if (std::ssize(names) <= kShown) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.begin(), std::next(names.begin(), kShown), ", "),
                     std::ssize(names) - kShown);
}

}  // namespace

bool mayDependOnTimeBits(const Unit& unit) {
  constexpr std::array<std::string_view, 9> kNames{"time_t", "timeval", "timespec",   "off_t", "fpos_t",
                                                   "ino_t",  "rlim_t",  "fsblkcnt_t", "statfs"};
  return std::ranges::any_of(unit.names, [&](const CName& name) { return contains(kNames, name.name); });
}

std::optional<std::string> noteOnTimeBits(Abi abi, std::span<const Comparison> comparisons, const Unit& alternative,
                                          std::optional<int> chosenBits) {
  std::unordered_map<std::string_view, const Record*> others;
  for (const Record& record : alternative.records) {
    if (record.isComplete && !record.name.empty()) others.try_emplace(record.name, &record);
  }
  std::set<std::string_view> dependent;
  for (const Comparison& each : comparisons) {
    if (each.record == nullptr || each.verdict == Verdict::Skipped || abiOf(each.type->platform, chosenBits) != abi)
      continue;
    const auto other = others.find(each.record->name);
    if (other != others.end() && !isLaidOutAlike(*each.record, *other->second)) dependent.insert(each.record->name);
  }
  if (dependent.empty()) return std::nullopt;
  return fmt::format(
      "On {}, time_t was taken to have {} bits, {}. That decides the layout of {}; --time-bits {} takes "
      "the other ABI.",
      nameOf(abi.target), abi.timeBits, chosenBits ? "as chosen" : whoNeedsTimeBits(abi), someOf(dependent),
      withOtherTimeBits(abi).timeBits);
}

}  // namespace clrlayout::native
