// The best order of a type depends on the sizes of the structs inside it, so the plan goes in rounds. Each round
// settles the types that hold nothing that is about to change, and lays the edited source out for the next.
//
//     struct Inner { byte a; short b; byte c; }       6 bytes
//     struct Outer { Inner i; long l; Inner j; }     24 bytes, in any order
//
// Round 1 finds that Inner can take 4 bytes, and Outer waits. Round 2 sees the new Inner, and finds that Outer can take
// 16 with i and j side by side. Every edit is made in the original text, and a round's snapshot has the edited files in
// place of the originals. The store supplies all the other files, already parsed.
//
// At the end, the last snapshot is held to what was promised. A fault in the search or the rewriter therefore gives an
// error, and never a wrong edit.

#include "layout/optimize/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "layout/engine/inspect/holes.h"
#include "layout/optimize/counted_targets.h"
#include "layout/optimize/edit_set.h"
#include "layout/optimize/holders.h"
#include "layout/support/invariant.h"

namespace clrlayout::optimize {
namespace {

using Verdict = Advice::Verdict;

bool isWorse(const TypeLayout* before, const TypeLayout* after) {
  return !before->error &&
         (after->error || (after->defect && !before->defect) || after->leadingSize() > before->leadingSize());
}

NoGain whyNoOrderGains(const TypeEntry& entry) {
  const TypeDefinition* definition = entry.layouts.front()->definition;
  const auto all = [&](auto holds) { return std::ranges::all_of(entry.layouts, holds); };
  if (!all([](const TypeLayout* type) { return !type->error; })) return NoGain::NotLaidOut;
  if (definition == nullptr || definition->fields.size() < 2) return NoGain::TooFewFields;
  if (all([](const TypeLayout* type) { return type->managed->algorithm == LayoutKind::Auto; }))
    return NoGain::RuntimeReorders;
  if (all([](const TypeLayout* type) { return paddingOf(*type, *type->managed) == 0; })) return NoGain::NoPadding;
  if (definition->layout != LayoutKind::Sequential && definition->layout != LayoutKind::Auto)
    return NoGain::StatedLayout;
  return analysis::canBeRearranged(entry) ? NoGain::AlreadySmallest : NoGain::FieldsDifferByPlatform;
}

bool keepsPromise(const Advice& advice, const TypeEntry& after) {
  return std::ranges::equal(after.layouts, advice.saving->sizes, [&](const TypeLayout* type, const auto& size) {
    return !type->error && type->leadingSize() == size.after &&
           std::ranges::equal(type->definition->fields, advice.order.names, {}, &FieldDecl::name);
  });
}

void leaveAlone(Advice& advice, Obstacle obstacle) {
  advice.verdict = Verdict::LeftAlone;
  advice.obstacle = std::move(obstacle);
}

/// Until the plan is ranked, a type has the same index in the plan and in the types of every snapshot.
class Planner {
 public:
  Planner(const Snapshot& snapshot, const Request& request, const RewriteOptions& options)
      : original_(snapshot), request_(request), rewriter_(snapshot, request, options), targets_(snapshot, request) {
    plan_.advice.resize(snapshot.types().size());
  }

  Plan run() {
    constexpr int kMostRounds = 32;
    std::vector<std::size_t> open(plan_.advice.size());
    std::iota(open.begin(), open.end(), 0);
    for (int round = 0; round < kMostRounds && !open.empty(); ++round) {
      newEdits_.clear();
      open = settle(open);
      if (newEdits_.empty()) continue;
      do {
        layOutEdits();
      } while (withdrawHarmfulEdits());
    }
    for (const std::size_t i : open)
      plan_.advice[i] = {.entry = &original_.types()[i], .noGain = NoGain::NestsTooDeeply};
    measure();
    rank();
    return std::move(plan_);
  }

 private:
  struct NewEdit {
    std::size_t typeIndex = 0;
    EditSet::Key key;
  };

  const Snapshot& current() const { return edited_ ? *edited_ : original_; }
  const TypeLayout& originalLayoutOf(std::size_t index) const { return *original_.types()[index].layouts.front(); }

  /// Fills in a type's advice as things stand, and gives the edit if there is one to make.
  std::optional<TextEdit> propose(std::size_t index, analysis::SizeAdvisor& advisor) {
    Advice& advice = plan_.advice[index] = {.entry = &original_.types()[index]};
    const std::optional<analysis::Reordering> best = advisor.bestOrder(current().types()[index]);
    if (!best) return std::nullopt;
    if (targets_.bytesSaved(*best) == 0) {
      advice.noGain = NoGain::OnlyOn32BitTargets;
      return std::nullopt;
    }
    advice.saving = *best;
    advice.order = FieldOrder(*best);
    advice.isSmallest = best->isSmallest;
    advice.hasFewestMoves = best->hasFewestMoves;

    Rewrite rewrite = rewriter_.rewrite(*advice.entry, advice.order);
    if (Obstacle* obstacle = std::get_if<Obstacle>(&rewrite)) {
      leaveAlone(advice, std::move(*obstacle));
      return std::nullopt;
    }
    advice.verdict = Verdict::Reordered;
    return std::get<TextEdit>(std::move(rewrite));
  }

  /// Runs one round over the types that are `open`. Returns those that must wait for the next.
  std::vector<std::size_t> settle(const std::vector<std::size_t>& open) {
    analysis::SizeAdvisor advisor(current());
    std::map<std::size_t, TextEdit> proposed;
    std::set<DeclarationPlace> changing;
    for (const std::size_t i : open) {
      if (std::optional<TextEdit> edit = propose(i, advisor)) {
        proposed.emplace(i, std::move(*edit));
        changing.insert(placeOf(originalLayoutOf(i)));
      }
    }
    Holders holders(std::move(changing));
    std::vector<std::size_t> waiting;
    for (const std::size_t i : open) {
      if (holders.holdsOne(originalLayoutOf(i))) {
        waiting.push_back(i);
      } else if (const auto edit = proposed.find(i); edit != proposed.end()) {
        accept(i, std::move(edit->second));
      }
    }
    return waiting;
  }

  void accept(std::size_t index, TextEdit edit) {
    const EditSet::Key key{fileOfFields(original_.types()[index]), edit.begin};
    if (edits_.add(key.first, std::move(edit))) {
      newEdits_.emplace(placeOf(originalLayoutOf(index)), NewEdit{index, key});
    } else {
      leaveAlone(plan_.advice[index], {Obstacle::Reason::Overlap});
    }
  }

  void layOutEdits() {
    plan_.files = edits_.files();
    Request request = request_;
    for (const EditedFile& edited : plan_.files) {
      request.replacements.push_back({edited.file->path == "<stdin>" ? "-" : edited.file->path, edited.newText()});
    }
    edited_.emplace(original_.store(), std::move(request));
    const auto isSameType = [](const TypeEntry& a, const TypeEntry& b) {
      return a.name == b.name && a.layouts.size() == b.layouts.size();
    };
    if (!std::ranges::equal(edited_->types(), original_.types(), isSameType)) {
      throw InputError("the reordered source does not declare the same types, so nothing was changed");
    }
  }

  /// A smaller base class can make a derived one larger, whose fields used to fill the base's tail. This takes back
  /// this round's edits inside any type that has grown, even one that was not asked for. Returns true if it did.
  bool withdrawHarmfulEdits() {
    const auto allTypesOf = [&](const Snapshot& snapshot) {
      return request_.types.empty() ? snapshot.types() : snapshot.find("*");
    };
    const std::vector<TypeEntry> before = allTypesOf(original_);
    const std::vector<TypeEntry> after = allTypesOf(*edited_);
    const std::size_t count = newEdits_.size();
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      if (std::ranges::equal(before[i].layouts, after[i].layouts, std::not_fn(isWorse))) continue;
      for (const DeclarationPlace& place : placesWithin(*before[i].layouts.front())) {
        for (auto [at, end] = newEdits_.equal_range(place); at != end; at = newEdits_.erase(at)) {
          leaveAlone(plan_.advice[at->second.typeIndex], {Obstacle::Reason::Harmful, before[i].title});
          edits_.remove(at->second.key);
        }
      }
    }
    return newEdits_.size() < count;
  }

  /// Holds the edited source to what was promised, and gives each type its sizes from first to last.
  void measure() {
    const auto errorsOf = [](const Snapshot& snapshot) {
      return std::ranges::count(snapshot.diagnostics(), Severity::Error, &Diagnostic::severity);
    };
    if (errorsOf(current()) > errorsOf(original_)) {
      throw InputError("the reordered source has errors that the original has not, so nothing was changed");
    }
    analysis::SizeAdvisor advisor(original_);
    for (std::size_t i = 0; i < plan_.advice.size(); ++i) {
      Advice& advice = plan_.advice[i];
      invariant(advice.obstacle.has_value() == (advice.verdict == Verdict::LeftAlone),
                "only a type that is left alone has an obstacle");
      if (advice.verdict != Verdict::LeftAlone) measureType(advice, current().types()[i]);
      addAlternatives(advice, advisor);
    }
  }

  static void measureType(Advice& advice, const TypeEntry& after) {
    const TypeEntry& before = *advice.entry;
    std::optional<analysis::Saving> saving = analysis::savingBetween(before.layouts, after.layouts);
    if (advice.verdict == Verdict::Reordered && (!saving || !keepsPromise(advice, after))) {
      throw InputError(
          fmt::format("the reordered {} is not laid out as expected, so nothing was changed", before.title));
    }
    advice.saving = std::move(saving);
    if (advice.verdict == Verdict::Unchanged && advice.saving) advice.verdict = Verdict::Follows;
    if (advice.verdict == Verdict::Unchanged && !advice.noGain) advice.noGain = whyNoOrderGains(before);
  }

  void addAlternatives(Advice& advice, analysis::SizeAdvisor& advisor) {
    const Bytes gained =
        advice.saving && advice.verdict != Verdict::LeftAlone ? targets_.totalSaved(*advice.saving) : 0;
    advice.byAuto = advisor.savingByAuto(*advice.entry);
    if (advice.byAuto && targets_.totalSaved(*advice.byAuto) <= gained) advice.byAuto.reset();
    advice.byEnums = advisor.savingByEnums(*advice.entry);
    if (advice.byEnums && targets_.totalSaved(*advice.byEnums) <= gained) advice.byEnums.reset();
    if ((advice.byAuto || advice.byEnums) && rewriter_.isLayoutReliedOn(*advice.entry)) {
      advice.byAuto.reset();
      advice.byEnums.reset();
    }
  }

  /// Ranks by the bytes that an order saves, and the types without such an order by what the suggestions would.
  void rank() {
    const auto bytesOf = [&](const auto& saving) { return saving ? targets_.bytesSaved(*saving) : 0; };
    std::ranges::stable_sort(plan_.advice, std::greater(), [&](const Advice& advice) {
      return std::pair(bytesOf(advice.saving),
                       advice.saving ? 0 : std::max(bytesOf(advice.byAuto), bytesOf(advice.byEnums)));
    });
  }

  const Snapshot& original_;
  const Request& request_;
  GuardedRewriter rewriter_;
  CountedTargets targets_;
  /// The source with all of `edits_` made, once there are any.
  std::optional<Snapshot> edited_;
  EditSet edits_;
  /// The edits of this round, which can still be taken back, by the place of their type.
  std::multimap<DeclarationPlace, NewEdit> newEdits_;
  Plan plan_;
};

}  // namespace

std::int64_t Plan::count(Advice::Verdict verdict) const {
  return std::ranges::count(advice, verdict, &Advice::verdict);
}

Plan makePlan(const Snapshot& snapshot, const Request& request, const RewriteOptions& options) {
  return Planner(snapshot, request, options).run();
}

}  // namespace clrlayout::optimize
