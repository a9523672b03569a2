#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "layout/model/native_import.h"
#include "layout/native/pairing/name_index.h"

namespace clrlayout::native {

/// How a binding's names differ from its library's, as learned from what is already paired. affixes.cpp tells how.
class Affixes {
 public:
  /// Learns the prefix that the entry points of one library share, from P/Invokes that the headers declare.
  void learnFromFunctions(std::span<const NativeImport* const> imports);
  /// Learns from the names of a C# type and of the C type that it binds.
  void learnFromPair(std::string_view ours, std::string_view theirs);

  struct Guess {
    /// The C structs that the name may mean, each once. More than one make the guess ambiguous.
    std::vector<const CName*> candidates;
    /// How many words of the C# name they have kept.
    std::size_t keptWords = 0;
  };

  /// Rewrites a C# name in each learned way, and gives the structs that keep the most of it.
  Guess guess(std::string_view name, const NameIndex& names) const;

  /// Gives the plain names that remain of a C# name without a learned prefix or suffix: "info" for `NativeInfo`.
  std::vector<std::string> stemsOf(std::string_view name) const;

 private:
  /// For each affix of C# names, these are the affixes that C has in its place. The empty text counts as one.
  using Replacements = std::unordered_map<std::string, std::vector<std::string>>;

  /// A C# name that is cut into three at word boundaries.
  struct Cut {
    std::string prefix;
    std::string stem;
    std::string suffix;
    std::size_t stemWords = 0;
  };

  /// Lists the cuts whose prefix and suffix are both known, with the longest stem first.
  std::vector<Cut> cutsOf(std::string_view name) const;
  std::vector<std::string> prefixesFor(const std::string& ours) const;

  Replacements prefixes_{{"", {""}}};
  Replacements suffixes_{{"", {""}}};
  /// The prefixes that only mark a C# name as a binding, and so go with any prefix of C's.
  std::unordered_set<std::string> markers_;
};

}  // namespace clrlayout::native
