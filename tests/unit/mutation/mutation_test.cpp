// Holds `crosscheck` to random pairs of a C struct and its binding, each as it was made and with one change.
// truth.cpp says what the verdict must be, from Clang's and the engine's offsets alone.
//
// The environment variable CLRLAYOUT_SEEDS sets how many pairs are made, and CLRLAYOUT_FIRST_SEED the seed of the
// first.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include "layout/native/clang/clang_part.h"
#include "layout/support/lists.h"
#include "layout/support/parallel.h"
#include "layout/support/text.h"
#include "tests/unit/mutation/trial.h"

namespace clrlayout::mutation {
namespace {

using native::Verdict;

#ifdef NDEBUG
constexpr std::size_t kUsualSeeds = 20'000;
#else
constexpr std::size_t kUsualSeeds = 200;
#endif

/// The pairs are written for the first target. The second has the other width and the other compiler's rules.
struct Round {
  std::array<Target, 2> targets;
  LayoutView view = LayoutView::Marshaled;
};

constexpr auto kRounds = std::to_array<Round>({
    {{Target::LinuxX64, Target::WinX86}},
    {{Target::WinX64, Target::LinuxArm}},
    {{Target::WinX86, Target::OsxArm64}},
    {{Target::LinuxArm, Target::WinArm64}},
    {{Target::OsxX64, Target::WinX86}, LayoutView::Managed},
    {{Target::WinX86, Target::LinuxArm64}, LayoutView::Managed},
});

std::size_t fromEnvironment(const char* name, std::size_t usual) {
  const char* given = std::getenv(name);
  return static_cast<std::size_t>(parseCount(given != nullptr ? given : "").value_or(usual));
}

/// A seed decides its round, so that it gives the same case alone as among others.
std::vector<std::vector<std::size_t>> batchesOf(std::size_t count) {
  constexpr std::size_t kSeedsInBatch = 250;
  const std::size_t first = fromEnvironment("CLRLAYOUT_FIRST_SEED", 0);
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < count; ++i) {
    groups[{i / (kSeedsInBatch * kRounds.size()), i % kRounds.size()}].push_back(first + i);
  }
  std::vector<std::vector<std::size_t>> batches;
  batches.reserve(groups.size());
  for (auto& group : groups) batches.push_back(std::move(group.second));
  return batches;
}

std::string reproductionOf(std::size_t seed, const Mutant& mutant, const Finding& finding) {
  std::string text = fmt::format("CLRLAYOUT_FIRST_SEED={} CLRLAYOUT_SEEDS=1, --target {} --as {}\n", seed,
                                 nameOf(finding.target), nameOf(kRounds[seed % kRounds.size()].view));
  for (const Change& change : mutant.changes) text += fmt::format("change: {}\n", describe(change));
  text += cSourceOf(mutant.pair.c, 0) + csharpSourceOf(mutant.pair.csharp, 0);
  if (const native::Comparison* comparison = finding.comparison) {
    text += fmt::format("verdict: {} {}\n", nameOf(comparison->verdict), comparison->reason);
    for (const auto& difference : comparison->differences) text += fmt::format("  {}\n", difference.message);
    for (const auto& assumption : comparison->assumptions) text += fmt::format("  assumes: {}\n", assumption.message);
  }
  return text;
}

/// Names what is wrong with a verdict, if anything is.
std::string_view faultOf(const Finding& finding) {
  if (finding.comparison == nullptr) return "unpaired";
  if (!finding.truth) return "skipped";
  const bool isMatch = finding.comparison->verdict == Verdict::Match;
  const bool assumes = !finding.comparison->assumptions.empty();
  if (*finding.truth <= Truth::Right && (!isMatch || finding.hasMismatchedPart)) return "false alarm";
  if (*finding.truth == Truth::Exact && assumes) return "needless assumption";
  if (*finding.truth == Truth::Excusable && isMatch && !assumes) return "unstated assumption";
  return *finding.truth == Truth::Wrong && isMatch ? "false match" : "";
}

bool isBlamed(const Change& change, const native::Comparison& comparison) {
  return std::ranges::any_of(comparison.differences, [&](const native::Difference& difference) {
    return std::ranges::any_of(change.fields, [&](const std::string& name) {
      return (difference.field != nullptr && difference.field->decl->name == name) ||
             (difference.nativeField != nullptr && difference.nativeField->name == name);
    });
  });
}

/// Such a field may come to lie in C's padding once the other change is mended, and is then no fault.
bool leavesPrivateFieldAlone(const Change& change, const Pair& pair) {
  const auto anyField = [](const auto& aggregates, const auto& holds) {
    return std::ranges::any_of(aggregates,
                               [&](const Aggregate& each) { return std::ranges::any_of(each.fields, holds); });
  };
  return anyField(pair.csharp, [&](const Field& ours) {
    return ours.isPrivate && contains(change.fields, ours.name) &&
           !anyField(pair.c, [&](const Field& theirs) { return theirs.identity == ours.identity; });
  });
}

class MutationTest : public testing::Test {
 protected:
  void SetUp() override {
    try {
      native::loadClang();
    } catch (const InputError& error) {
      GTEST_SKIP() << error.what();
    }
  }

  void TearDown() override {
    for (const auto& [title, failure] : failures_) {
      ADD_FAILURE() << fmt::format("{}, for the seeds {}. The smallest:\n{}", title, fmt::join(failure.seeds, " "),
                                   failure.smallest);
    }
  }

  /// Makes a group of mutants from each seed, tries them, and calls `check(seed, group, findings)` for each target.
  /// The calls come one at a time.
  static void tryGroups(std::size_t seeds, bool allowsRenaming, const auto& makeGroup, const auto& check) {
    const auto batches = batchesOf(seeds);
    std::mutex mutex;
    parallelFor(batches.size(), 0, [&](std::size_t index) {
      const std::vector<std::size_t>& batch = batches[index];
      const Round& round = kRounds[batch.front() % kRounds.size()];
      std::vector<Mutant> mutants;
      for (const std::size_t seed : batch) {
        Random random(seed);
        std::ranges::move(makeGroup(random, Setting{round.targets.front(), round.view, allowsRenaming}),
                          std::back_inserter(mutants));
      }
      const Trial trial(mutants, round.view, round.targets);
      const std::size_t length = mutants.size() / batch.size();
      const std::scoped_lock lock(mutex);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        for (std::size_t target = 0; target < round.targets.size(); ++target) {
          std::vector<Finding> findings;
          findings.reserve(length);
          for (std::size_t j = 0; j < length; ++j) findings.push_back(trial.findingsOf(i * length + j)[target]);
          check(batch[i], std::span(mutants).subspan(i * length, length), findings);
        }
      }
    });
  }

  void fail(std::string_view fault, std::size_t seed, const Mutant& mutant, const Finding& finding) {
    if (fault.empty()) return;
    Failure& failure =
        failures_[fmt::format("{}: {}", fault, mutant.changes.empty() ? "no change" : mutant.changes.front().kind)];
    std::string text = reproductionOf(seed, mutant, finding);
    if (failure.seeds.empty() || std::pair(text.size(), text) < std::pair(failure.smallest.size(), failure.smallest)) {
      failure.smallest = std::move(text);
    }
    failure.seeds.insert(seed);
  }

  const std::size_t seeds = fromEnvironment("CLRLAYOUT_SEEDS", kUsualSeeds);

 private:
  struct Failure {
    std::set<std::size_t> seeds;
    std::string smallest;
  };
  std::map<std::string, Failure> failures_;
};

/// Counts the verdicts on changed pairs, by the kind of change and by the truth.
class Tally {
 public:
  void add(const Change& change, Truth truth) {
    ++byKind_[change.kind][truth];
    ++total_[truth];
  }

  /// Prints the counts, and makes sure that the test has not become an empty one.
  void expectEnoughOfEach() {
    const auto print = [](std::string_view kind, std::map<Truth, int>& counts) {
      fmt::print("{:18} {:6} wrong {:6} harmless {:5} excusable {:5} invisible\n", kind, counts[Truth::Wrong],
                 counts[Truth::Exact] + counts[Truth::Right], counts[Truth::Excusable], counts[Truth::Invisible]);
    };
    for (const std::string_view kind : changeKinds()) {
      print(kind, byKind_[kind]);
      EXPECT_GT(byKind_[kind][Truth::Wrong], 0) << kind;
    }
    print("all", total_);
    EXPECT_LT(total_[Truth::Invisible] + total_[Truth::Excusable], total_[Truth::Wrong] / 8);
  }

 private:
  std::map<std::string_view, std::map<Truth, int>> byKind_;
  std::map<Truth, int> total_;
};

TEST_F(MutationTest, HasNoFalseMatchAndNoFalseAlarm) {
  const auto makeGroup = [](Random& random, const Setting& setting) {
    Pair pair = randomPair(random, setting);
    Mutant mutant = withOneChange(pair, random, setting);
    return std::array{Mutant{std::move(pair)}, std::move(mutant)};
  };
  Tally tally;
  tryGroups(seeds, true, makeGroup, [&](std::size_t seed, auto group, const std::vector<Finding>& findings) {
    for (std::size_t i = 0; i < group.size(); ++i) fail(faultOf(findings[i]), seed, group[i], findings[i]);
    const bool isHome = findings[0].target == kRounds[seed % kRounds.size()].targets.front();
    if (isHome && findings[0].truth > Truth::Right) fail("the generator's own fault", seed, group[0], findings[0]);
    if (findings[1].truth) tally.add(group[1].changes.front(), *findings[1].truth);
  });
  if (seeds >= kUsualSeeds) tally.expectEnoughOfEach();
}

TEST_F(MutationTest, ReportsBothOfTwoIndependentChanges) {
  const auto makeGroup = [](Random& random, const Setting& setting) {
    for (;;) {
      Pair pair = randomPair(random, setting);
      if (auto mutants = withTwoChanges(pair, random, setting)) {
        auto& [first, second, both] = *mutants;
        return std::array{Mutant{std::move(pair)}, std::move(first), std::move(second), std::move(both)};
      }
    }
  };
  std::size_t judged = 0;
  const std::size_t count = (seeds + 9) / 10;
  tryGroups(count, false, makeGroup, [&](std::size_t seed, auto group, const std::vector<Finding>& findings) {
    const Finding& both = findings.back();
    fail(faultOf(both), seed, group.back(), both);
    // Each change must be a fault by itself, and the only one.
    const auto isWrong = [](const Finding& finding) { return finding.truth == Truth::Wrong; };
    if (findings[0].truth > Truth::Right || !std::all_of(findings.begin() + 1, findings.end(), isWrong)) return;
    ++judged;
    const auto isReported = [&](const Change& change) {
      return isBlamed(change, *both.comparison) || leavesPrivateFieldAlone(change, group.back().pair);
    };
    if (!std::ranges::all_of(group.back().changes, isReported)) fail("hidden cause", seed, group.back(), both);
  });
  EXPECT_GE(judged, count / 2);
}

}  // namespace
}  // namespace clrlayout::mutation
