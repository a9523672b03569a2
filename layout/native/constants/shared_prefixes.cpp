// Each C# name votes for what is left of every C name that ends with it:
//
//     enum GitObjectType { Commit, Tree }     GIT_OBJECT_COMMIT, GIT_OBJECT_TREE     two votes for GIT_OBJECT_
//                                             GIT_FILEMODE_TREE                      one vote for GIT_FILEMODE_
//
// Only names are looked at. A wrong value must not lead a constant to another partner.

#include "layout/native/constants/shared_prefixes.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "layout/native/compare/field_names.h"
#include "layout/native/constants/constant_names.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// The votes for each plain prefix.
class PrefixBallot {
 public:
  explicit PrefixBallot(std::span<const std::string_view> names) : names_(names) {
    for (std::size_t i = 0; i < names.size(); ++i) byPlainName_[plainName(names[i])].push_back(i);
  }

  const std::unordered_map<std::string, std::vector<std::size_t>>& byPlainName() const { return byPlainName_; }

  /// Counts `constant` for the names whose plain spelling is the same as that of its ending.
  void add(const CConstant& constant, std::size_t start, std::span<const std::size_t> members) {
    const std::string_view text = std::string_view(constant.name).substr(0, start);
    SharedPrefix& prefix = prefixes.try_emplace(plainName(text), SharedPrefix{text}).first->second;
    for (const std::size_t member : members) prefix.pairs.push_back({member, &constant});
  }

  /// Where a name has several partners, or a partner several names, only an exact spelling counts, as for `XK_a`.
  void dropAmbiguous(SharedPrefix& prefix) const {
    std::unordered_map<std::size_t, int> partners;
    std::unordered_map<const CConstant*, int> claimants;
    const auto count = [&] {
      partners.clear();
      claimants.clear();
      for (const NamePair& pair : prefix.pairs) {
        ++partners[pair.member];
        ++claimants[pair.constant];
      }
    };
    const auto isAmbiguous = [&](const NamePair& pair) { return partners[pair.member] + claimants[pair.constant] > 2; };
    count();
    std::erase_if(prefix.pairs, [&](const NamePair& pair) {
      return isAmbiguous(pair) && !pair.constant->name.ends_with(names_[pair.member]);
    });
    count();
    std::erase_if(prefix.pairs, isAmbiguous);
  }

  /// Beside `VLC_DEBUG` and `VLC_NOTICE`, the `vlc_Error` of another enum has the same prefix only by chance.
  static void dropStrangers(SharedPrefix& prefix) {
    const auto familyOfPair = [&](const NamePair& pair) {
      return std::pair(pair.constant->scope, std::string_view(pair.constant->name).substr(0, prefix.text.size()));
    };
    std::map<std::pair<const CScope*, std::string_view>, std::size_t> counts;
    for (const NamePair& pair : prefix.pairs) ++counts[familyOfPair(pair)];
    const auto isMost = [&](const auto& entry) { return 2 * entry.second > prefix.pairs.size(); };
    const auto most = std::ranges::find_if(counts, isMost);
    if (most == counts.end()) return;
    std::erase_if(prefix.pairs, [&](const NamePair& pair) {
      const auto [scope, text] = familyOfPair(pair);
      return scope != most->first.first && text != most->first.second;
    });
  }

  std::vector<SharedPrefix> ranking(std::size_t leastVotes) {
    std::vector<SharedPrefix> ranked;
    for (auto& [plain, prefix] : prefixes) {
      if (prefix.pairs.size() < leastVotes) continue;
      dropStrangers(prefix);
      dropAmbiguous(prefix);
      if (prefix.pairs.size() >= leastVotes) ranked.push_back(prefix);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const SharedPrefix& each) { return each.pairs.size(); });
    return ranked;
  }

  std::map<std::string, SharedPrefix> prefixes;

 private:
  std::span<const std::string_view> names_;
  std::unordered_map<std::string, std::vector<std::size_t>> byPlainName_;
};

/// Gives the length of the whole words that all the names begin with, and that leave each of them a word.
std::size_t lengthOfCommonWords(std::span<const std::string_view> names) {
  if (names.empty()) return 0;
  std::size_t length = 0;
  for (const std::size_t start : wordStartsOf(names.front())) {
    const auto sharesIt = [&](std::string_view name) {
      return name.starts_with(names.front().substr(0, start)) && contains(wordStartsOf(name), start);
    };
    if (!std::ranges::all_of(names, sharesIt)) break;
    length = start;
  }
  return length;
}

/// Tells whether a prefix that is longer than the usual one has enough votes. One that ends inside a word, as the
/// `GIT_E` of `GIT_ENOTFOUND` does, needs more.
bool isWellAttested(const SharedPrefix& prefix) {
  const bool endsWord = contains(wordStartsOf(prefix.pairs.front().constant->name), prefix.text.size());
  return prefix.pairs.size() >= (endsWord ? 2U : 3U);
}

/// Takes the prefix with the most votes, and then for the other names the one that all the enumerators have.
std::vector<NamePair> pairByPrefixesOfScope(std::span<const std::string_view> names, const CScope& scope) {
  PrefixBallot ballot(names);
  std::vector<std::string_view> theirs;
  for (const CConstant* constant : scope.members) {
    const std::string_view name = theirs.emplace_back(constant->name);
    for (std::size_t start = 0; start < name.size(); ++start) {
      if (name[start] == '_') continue;
      const auto members = ballot.byPlainName().find(plainName(name.substr(start)));
      if (members != ballot.byPlainName().end()) ballot.add(*constant, start, members->second);
    }
  }
  const std::vector<SharedPrefix> ranked = ballot.ranking(1);
  if (ranked.empty()) return {};
  const std::size_t common = lengthOfCommonWords(theirs);
  const auto usual = std::ranges::find_if(ranked, [&](const SharedPrefix& each) {
    return each.text.size() <= common &&
           (each.text.empty() || contains(wordStartsOf(theirs.front()), each.text.size()));
  });
  const bool hasWinner = ranked.size() == 1 || ranked[0].pairs.size() > ranked[1].pairs.size();
  std::vector<NamePair> pairs = hasWinner && isWellAttested(ranked[0]) ? ranked[0].pairs : std::vector<NamePair>();
  if (usual == ranked.end()) return pairs;
  std::unordered_set<std::size_t> paired;
  std::unordered_set<const CConstant*> taken;
  for (const NamePair& pair : pairs) {
    paired.insert(pair.member);
    taken.insert(pair.constant);
  }
  std::ranges::copy_if(usual->pairs, std::back_inserter(pairs), [&](const NamePair& pair) {
    return !paired.contains(pair.member) && !taken.contains(pair.constant);
  });
  return pairs;
}

}  // namespace

std::vector<NamePair> pairWithinScope(std::span<const std::string_view> names, const CScope& scope) {
  std::vector<NamePair> pairs = pairByPrefixesOfScope(names, scope);
  // The C# names may have a prefix of their own, as `StatusFailed` has for `SHELF_FAILED`.
  const std::size_t ownPrefix = names.size() > 1 ? lengthOfCommonWords(names) : 0;
  if (ownPrefix == 0 || !pairs.empty()) return pairs;
  std::vector<std::string_view> stems(names.begin(), names.end());
  for (std::string_view& stem : stems) stem.remove_prefix(ownPrefix);
  pairs = pairByPrefixesOfScope(stems, scope);
  if (2 * pairs.size() <= names.size()) pairs.clear();
  return pairs;
}

std::vector<SharedPrefix> prefixesSharedBy(std::span<const std::string_view> names, const ConstantIndex& index) {
  // An ending such as "none" may have thousands of constants. It only seconds the prefixes that other names propose.
  constexpr std::size_t kMostProposals = 200;
  PrefixBallot ballot(names);
  std::vector<const std::string*> seconders;
  for (const auto& [plain, members] : ballot.byPlainName()) {
    const std::span<const ConstantIndex::Ending> endings = index.endingWith(plain);
    if (endings.size() > kMostProposals) {
      seconders.push_back(&plain);
      continue;
    }
    for (const auto& [constant, start] : endings) ballot.add(*constant, start, members);
  }
  const std::size_t majority = names.size() / 2 + 1;
  for (auto& [plainPrefix, prefix] : ballot.prefixes) {
    if (prefix.pairs.size() + seconders.size() < majority) continue;
    for (const std::string* plain : seconders) {
      for (const CConstant* constant : index.withPlainName(plainPrefix + *plain)) {
        for (const std::size_t member : ballot.byPlainName().at(*plain)) prefix.pairs.push_back({member, constant});
      }
    }
  }
  return ballot.ranking(majority);
}

}  // namespace clrlayout::native
