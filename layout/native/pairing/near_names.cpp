// Holding each unpaired type against each C name would take too long. So names are indexed by their trigrams, and only
// those that share the most of a type's rarest trigrams are measured.
//
// The measure is the share of both names' letters that are in their longest common subsequence. `DeviceInfo` and
// `device_info2` have 20 of 21, which is near by itself. `Config` and `acme_config` have 12 of 16, which is near only
// if the fields are named alike too, since `Point` and `joint` have more than that.

#include "layout/native/pairing/near_names.h"

#include <algorithm>
#include <map>
#include <utility>

#include "layout/native/pairing/name_words.h"

namespace clrlayout::native {
namespace {

/// The measure takes the product of two lengths, so longer names are left out.
constexpr std::size_t kLongestNearName = 100;

std::vector<std::uint32_t> trigramsOf(std::string_view plain) {
  std::vector<std::uint32_t> trigrams;
  std::uint32_t window = 0;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    window = (window << 8U | static_cast<unsigned char>(plain[i])) & 0xFFFFFFU;
    if (i >= 2) trigrams.push_back(window);
  }
  return trigrams;
}

std::size_t percentInCommon(std::string_view a, std::string_view b) {
  // After some letters of `a`, row[j] is the length of their longest common subsequence with j letters of `b`.
  std::vector<std::size_t> row(b.size() + 1);
  for (const char letter : a) {
    std::size_t diagonal = 0;
    for (std::size_t j = 0; j < b.size(); ++j) {
      diagonal = std::exchange(row[j + 1], letter == b[j] ? diagonal + 1 : std::max(row[j], row[j + 1]));
    }
  }
  return 100 * (2 * row.back()) / (a.size() + b.size());
}

}  // namespace

NearNames::NearNames(const Unit& unit) {
  for (const CName& name : unit.names) {
    if (name.type->record == nullptr || name.type->isArray || name.name.size() > kLongestNearName) continue;
    structs_.push_back({&name, plainTypeName(name.name)});
    for (const std::uint32_t each : trigramsOf(structs_.back().plain)) byTrigram_[each].push_back(structs_.size() - 1);
  }
}

std::vector<std::size_t> NearNames::shortlistFor(std::string_view plain) const {
  constexpr std::size_t kMostVotes = 500;
  constexpr std::size_t kShortlistSize = 16;
  std::vector<const std::vector<std::size_t>*> lists;
  for (const std::uint32_t trigram : trigramsOf(plain)) {
    if (const auto list = byTrigram_.find(trigram); list != byTrigram_.end()) lists.push_back(&list->second);
  }
  std::ranges::stable_sort(lists, {}, [](const std::vector<std::size_t>* list) { return list->size(); });
  std::map<std::size_t, int> votes;
  std::size_t cast = 0;
  for (const std::vector<std::size_t>* list : lists) {
    cast += list->size();
    if (cast > kMostVotes) break;
    for (const std::size_t index : *list) ++votes[index];
  }
  std::vector<std::pair<std::size_t, int>> ranked(votes.begin(), votes.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::size_t, int>::second);
  std::vector<std::size_t> shortlist;
  for (std::size_t i = 0; i < std::min(ranked.size(), kShortlistSize); ++i) shortlist.push_back(ranked[i].first);
  return shortlist;
}

const CName* NearNames::nearestTo(const TypeLayout& type, const std::unordered_set<const Record*>& taken) const {
  constexpr std::size_t kNearByItself = 90;
  constexpr std::size_t kNearWithAlikeFields = 60;
  const std::string plain = plainTypeName(type.type->decl->name);
  if (plain.size() > kLongestNearName) return nullptr;
  const CName* nearest = nullptr;
  std::size_t best = kNearWithAlikeFields - 1;
  for (const std::size_t index : shortlistFor(plain)) {
    const Struct& candidate = structs_[index];
    const Record& record = *candidate.name->type->record;
    const std::size_t percent = percentInCommon(plain, candidate.plain);
    if (percent <= best || taken.contains(&record)) continue;
    if (percent < kNearByItself && !hasFieldsNamedLike(type, record)) continue;
    nearest = candidate.name;
    best = percent;
  }
  return nearest;
}

}  // namespace clrlayout::native
