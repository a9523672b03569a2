// Learns a library's way with names, so that a type which no call or field leads to can still find its C type.
//
// A known pair is cut around the longest run of words that both names have. What is left on each side is a lesson:
//
//     C#              C                   prefix             suffix
//     Device          acme_device         "" is "acme"
//     NativeConfig    acme_config         "native" is "acme"
//     GitMergeOpts    git_merge_options                      "opts" is "options"
//
// A whole pair is a prefix too, so `git_certificate` = `git_cert` leads from `git_certificate_x509` to `git_cert_x509`.
// Functions teach as well: if the entry points of a library start with `acme_`, its types may.
//
// A guess applies the lessons to a name and looks the results up, so its cost does not depend on the size of the
// headers. The result that keeps the most of the name wins: `KeyEvent` takes `acme_key_event` before `acme_event`.

#include "layout/native/pairing/affixes.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// A longer name teaches nothing and is not guessed at.
constexpr std::size_t kMostWordsInName = 12;

using NameWords = std::span<const std::string>;

std::string joinWords(NameWords words) {
  return fmt::to_string(fmt::join(words, ""));
}

/// The first lessons are from the strongest evidence. A library that has more has no habit to learn.
void addReplacement(std::vector<std::string>& replacements, const std::string& theirs) {
  constexpr std::size_t kMostReplacements = 16;
  if (replacements.size() < kMostReplacements) addOnce(replacements, theirs);
}

/// The words from `first` up to `last`.
struct WordRun {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Gives each run of words by its letters, so that `Write Stream` and `writestream` are the same run.
std::map<std::string, WordRun> runsOfWords(NameWords words) {
  std::map<std::string, WordRun> runs;
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string letters;
    for (std::size_t last = first; last < words.size(); ++last) {
      runs.try_emplace(letters += words[last], WordRun{first, last + 1});
    }
  }
  return runs;
}

}  // namespace

void Affixes::learnFromFunctions(std::span<const NativeImport* const> imports) {
  struct Family {
    std::size_t count = 0;
    /// The words that all of its functions start with.
    std::vector<std::string> shared;
  };
  std::map<std::string_view, std::size_t> librarySizes;
  std::map<std::pair<std::string_view, std::string>, Family> families;
  for (const NativeImport* import : imports) {
    ++librarySizes[import->library];
    std::vector<std::string> words = wordsOfName(import->entryPoint);
    if (words.size() < 2) continue;
    words.pop_back();
    Family& family = families[{import->library, words.front()}];
    if (family.count++ == 0) family.shared = words;
    family.shared.erase(std::ranges::mismatch(family.shared, words).in1, family.shared.end());
  }
  for (const auto& [key, family] : families) {
    // A first word that few functions have is more likely a verb, such as the `Create` of `CreateFont`.
    constexpr std::size_t kSmallestShare = 3;
    if (family.count * kSmallestShare < librarySizes[key.first]) continue;
    for (std::size_t length = 1; length <= family.shared.size(); ++length) {
      addReplacement(prefixes_[""], joinWords(NameWords(family.shared).first(length)));
    }
  }
}

void Affixes::learnFromPair(std::string_view ours, std::string_view theirs) {
  if (theirs.empty() || plainTypeName(ours) == plainTypeName(theirs)) return;
  const std::vector<std::string> ourWords = wordsOfName(ours);
  const std::vector<std::string> theirWords = wordsOfName(theirs);
  if (ourWords.empty() || std::max(ourWords.size(), theirWords.size()) > kMostWordsInName) return;
  addReplacement(prefixes_[joinWords(ourWords)], joinWords(theirWords));

  const std::map<std::string, WordRun> theirRuns = runsOfWords(theirWords);
  // One or two letters in common may be a coincidence.
  std::size_t longest = 2;
  std::optional<std::pair<WordRun, WordRun>> common;
  for (const auto& [letters, run] : runsOfWords(ourWords)) {
    const auto same = theirRuns.find(letters);
    if (same == theirRuns.end() || letters.size() <= longest) continue;
    longest = letters.size();
    common = {run, same->second};
  }
  if (!common) return;

  const auto [ourRun, theirRun] = *common;
  const std::string ourPrefix = joinWords(NameWords(ourWords).first(ourRun.first));
  const std::string theirPrefix = joinWords(NameWords(theirWords).first(theirRun.first));
  addReplacement(prefixes_[ourPrefix], theirPrefix);
  // Longer prefixes of C's, such as the `git_indexer` that stands for `GitTransfer`, go only with their partner.
  if (theirRun.first <= 1) {
    markers_.insert(ourPrefix);
    addReplacement(prefixes_[""], theirPrefix);
  }
  addReplacement(suffixes_[joinWords(NameWords(ourWords).subspan(ourRun.last))],
                 joinWords(NameWords(theirWords).subspan(theirRun.last)));
}

std::vector<Affixes::Cut> Affixes::cutsOf(std::string_view name) const {
  const std::vector<std::string> words = wordsOfName(name);
  std::vector<Cut> cuts;
  for (std::size_t first = 0; first < words.size() && words.size() <= kMostWordsInName; ++first) {
    const std::string prefix = joinWords(NameWords(words).first(first));
    for (std::size_t last = words.size(); last > first && prefixes_.contains(prefix); --last) {
      const std::string suffix = joinWords(NameWords(words).subspan(last));
      if (!suffixes_.contains(suffix)) continue;
      cuts.push_back({prefix, joinWords(NameWords(words).subspan(first, last - first)), suffix, last - first});
    }
  }
  std::ranges::stable_sort(cuts, std::greater(), &Cut::stemWords);
  return cuts;
}

std::vector<std::string> Affixes::prefixesFor(const std::string& ours) const {
  std::vector<std::string> theirs = prefixes_.at(ours);
  if (markers_.contains(ours)) {
    for (const std::string& prefix : prefixes_.at("")) addOnce(theirs, prefix);
  }
  return theirs;
}

Affixes::Guess Affixes::guess(std::string_view name, const NameIndex& names) const {
  // A suffix that only C has often makes another type, as in `acme_device` and `acme_device_info`, so it comes second.
  Guess plain;
  Guess extended;
  for (const Cut& cut : cutsOf(name)) {
    if (cut.stemWords < std::max(plain.keptWords, extended.keptWords)) break;
    for (const std::string& prefix : prefixesFor(cut.prefix)) {
      for (const std::string& suffix : suffixes_.at(cut.suffix)) {
        Guess& found = cut.suffix.empty() && !suffix.empty() ? extended : plain;
        names.addStructsNamed(fmt::format("{}{}{}", prefix, cut.stem, suffix), found.candidates);
        if (!found.candidates.empty()) found.keptWords = cut.stemWords;
      }
    }
  }
  return plain.candidates.empty() ? extended : plain;
}

std::vector<std::string> Affixes::stemsOf(std::string_view name) const {
  std::vector<std::string> stems;
  for (Cut& cut : cutsOf(name)) {
    const bool isShortened = !cut.prefix.empty() || !cut.suffix.empty();
    if (isShortened && (cut.prefix.empty() || markers_.contains(cut.prefix))) stems.push_back(std::move(cut.stem));
  }
  return stems;
}

}  // namespace clrlayout::native
