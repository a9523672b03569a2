// The best order of a type depends on the sizes of the structs inside it. So the plan goes in rounds: each settles the
// types that hold nothing that is about to change, and lays the edited source out again for the next.

#include "layout/optimize/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "layout/engine/inspect/holes.h"
#include "layout/optimize/holders.h"

namespace clrlayout::optimize {
namespace {

using Verdict = Advice::Verdict;

bool isWorse(const TypeLayout* before, const TypeLayout* after) {
  return !before->error &&
         (after->error || (after->defect && !before->defect) || after->leadingSize() > before->leadingSize());
}

void explainNoGain(Advice& advice) {
  const std::vector<const TypeLayout*>& layouts = advice.entry->layouts;
  const TypeLayout& first = *layouts.front();
  const auto all = [&](auto holds) { return std::ranges::all_of(layouts, holds); };
  if (!all([](const TypeLayout* type) { return !type->error; })) {
    advice.whyUnchanged = "it cannot be laid out on every platform";
  } else if (first.definition == nullptr || first.definition->fields.size() < 2) {
    advice.whyUnchanged = "it has no two fields to exchange";
  } else if (all([](const TypeLayout* type) { return type->managed->algorithm == LayoutKind::Auto; })) {
    advice.isReorderedByRuntime = true;
    advice.whyUnchanged = "the runtime already reorders its fields";
    if (first.reordered) advice.whyUnchanged += ", since " + toString(*first.reordered);
  } else if (all([](const TypeLayout* type) { return paddingOf(*type, *type->managed) == 0; })) {
    advice.whyUnchanged = "it has no padding";
  } else if (first.definition->layout != LayoutKind::Sequential && first.definition->layout != LayoutKind::Auto) {
    advice.whyUnchanged = "it states its layout";
  } else if (!analysis::canBeRearranged(*advice.entry)) {
    advice.whyUnchanged = "#if gives it different fields on different platforms";
  } else {
    advice.whyUnchanged = "its order is already the smallest";
  }
}

class Planner {
 public:
  Planner(const Snapshot& snapshot, const Request& request, const PlanOptions& options)
      : original_(snapshot), request_(request), options_(options) {
    for (const TypeEntry& entry : snapshot.types()) plan_.advice.push_back({.entry = &entry});
    for (const SourceFile* file : snapshot.sourceFiles()) sources_.insert(file);
  }

  Plan run() {
    constexpr int kMostRounds = 32;
    std::vector<std::size_t> open(plan_.advice.size());
    for (std::size_t i = 0; i < open.size(); ++i) open[i] = i;
    for (int round = 0; round < kMostRounds && !open.empty(); ++round) {
      fresh_.clear();
      open = settle(open);
      if (fresh_.empty()) continue;
      do {
        layOutEdits();
      } while (withdrawHarmfulEdits());
    }
    for (const std::size_t i : open) {
      plan_.advice[i] = {.entry = &original_.types()[i], .whyUnchanged = "it nests too deeply for one run; run again"};
    }
    measure();
    return std::move(plan_);
  }

 private:
  const Snapshot& current() const { return edited_ ? *edited_ : original_; }

  Obstacle obstacleOfMeaning(const TypeDecl& decl) {
    if (options_.isForced) return {};
    if (!guards_) guards_.emplace(original_, options_);
    return guards_->obstacleTo(decl);
  }

  Obstacle obstacleTo(const TypeEntry& entry) {
    const TypeLayout& type = *entry.layouts.front();
    const SourceFile* file = type.definition->fields.front().location.file;
    if (!sources_.contains(file)) return {"not-source", "it is not declared in the C# source of the inputs"};
    if (isGenerated(*file)) return {"generated", "its file is generated"};
    if (type.type->decl->isGeneric())
      return {"generic", "it is generic, and its best order depends on the type arguments"};
    const auto isElsewhere = [&](const TypeLayout* other) { return placeOf(*other) != placeOf(type); };
    if (std::ranges::any_of(entry.layouts, isElsewhere))
      return {"directive", "#if gives it another declaration on other platforms"};
    return obstacleOfMeaning(*type.type->decl);
  }

  /// Fills the advice as things stand, and gives the edit if there is one to make.
  std::optional<TextEdit> propose(std::size_t index, analysis::SizeAdvisor& advisor) {
    Advice& advice = plan_.advice[index] = {.entry = &original_.types()[index]};
    const std::optional<analysis::Reordering> best = advisor.bestOrder(current().types()[index]);
    if (!best) return std::nullopt;
    advice.saving = *best;
    advice.isSmallest = best->isSmallest;
    advice.hasFewestMoves = best->hasFewestMoves;
    for (const FieldDecl* field : best->order) advice.order.names.push_back(field->name);
    for (const FieldDecl* field : best->moved) advice.order.moved.insert(field->name);

    const TypeLayout& type = *advice.entry->layouts.front();
    advice.verdict = Verdict::LeftAlone;
    advice.obstacle = obstacleTo(*advice.entry);
    if (!advice.obstacle.kind.empty()) return std::nullopt;
    Rewrite rewrite = rewriteFields(*type.type->decl, *type.definition, advice.order);
    advice.obstacle = std::move(rewrite.obstacle);
    if (!advice.obstacle.kind.empty()) return std::nullopt;
    advice.verdict = Verdict::Reordered;
    return std::move(rewrite.edit);
  }

  /// Returns the types that must wait for the next round.
  std::vector<std::size_t> settle(const std::vector<std::size_t>& open) {
    analysis::SizeAdvisor advisor(current());
    Holders holders;
    std::map<std::size_t, TextEdit> proposed;
    for (const std::size_t i : open) {
      if (std::optional<TextEdit> edit = propose(i, advisor)) {
        proposed.emplace(i, std::move(*edit));
        holders.changing.insert(placeOf(*original_.types()[i].layouts.front()));
      }
    }
    std::vector<std::size_t> waiting;
    for (const std::size_t i : open) {
      const TypeEntry& entry = original_.types()[i];
      if (holders.holdsOne(*entry.layouts.front())) {
        waiting.push_back(i);
      } else if (const auto edit = proposed.find(i); edit != proposed.end()) {
        const DeclarationPlace start{entry.layouts.front()->definition->fields.front().location.file,
                                     edit->second.begin};
        if (accept(start, std::move(edit->second))) {
          fresh_.emplace(placeOf(*entry.layouts.front()), std::pair(i, start));
        } else {
          leaveAlone(i, {"overlap", "another edit covers the same text; run again after writing"});
        }
      }
    }
    return waiting;
  }

  void leaveAlone(std::size_t index, Obstacle obstacle) {
    plan_.advice[index].verdict = Verdict::LeftAlone;
    plan_.advice[index].obstacle = std::move(obstacle);
  }

  /// Two projects can share a file, and a nested type can stand among the fields of its outer one.
  bool accept(DeclarationPlace start, TextEdit edit) {
    const auto next = edits_.lower_bound(start);
    if (next != edits_.end() && next->first.first == start.first && next->second.begin < edit.end) {
      return next->second.begin == edit.begin && next->second.text == edit.text;
    }
    const auto previous = next == edits_.begin() ? edits_.end() : std::prev(next);
    if (previous != edits_.end() && previous->first.first == start.first && previous->second.end > edit.begin)
      return false;
    edits_.emplace(start, std::move(edit));
    return true;
  }

  /// A smaller base class can still make a derived one larger, since that fills the base's tail.
  bool withdrawHarmfulEdits() {
    const std::vector<TypeEntry> before = options_.areTypesNamed ? original_.find("*") : original_.types();
    const std::vector<TypeEntry> after = options_.areTypesNamed ? edited_->find("*") : edited_->types();
    const std::size_t count = fresh_.size();
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      if (std::ranges::equal(before[i].layouts, after[i].layouts, std::not_fn(isWorse))) continue;
      for (const DeclarationPlace& place : placesWithin(*before[i].layouts.front())) {
        for (auto [at, end] = fresh_.equal_range(place); at != end; at = fresh_.erase(at)) {
          leaveAlone(at->second.first,
                     {"harmful", fmt::format("{} would grow or break on some platform", before[i].title)});
          edits_.erase(at->second.second);
        }
      }
    }
    return fresh_.size() < count;
  }

  void layOutEdits() {
    plan_.files.clear();
    for (const auto& [place, edit] : edits_) {
      if (plan_.files.empty() || plan_.files.back().file != place.first) plan_.files.push_back({place.first});
      plan_.files.back().edits.push_back(edit);
    }
    std::ranges::sort(plan_.files, {}, [](const EditedFile& edited) { return edited.file->path; });
    Request request = request_;
    for (const EditedFile& edited : plan_.files) {
      request.replacements.push_back({edited.file->path == "<stdin>" ? "-" : edited.file->path, edited.newText()});
    }
    edited_.reset();
    edited_.emplace(original_.store(), std::move(request));
    const auto isSameType = [](const TypeEntry& a, const TypeEntry& b) {
      return a.name == b.name && a.layouts.size() == b.layouts.size();
    };
    if (!std::ranges::equal(edited_->types(), original_.types(), isSameType)) {
      throw InputError("the reordered source does not declare the same types, so nothing was changed");
    }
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
      const TypeEntry& before = original_.types()[i];
      const TypeEntry& after = current().types()[i];
      if (advice.verdict == Verdict::Reordered && !keepsPromise(advice, after)) {
        throw InputError(
            fmt::format("the reordered {} is not laid out as expected, so nothing was changed", before.title));
      }
      if (advice.verdict != Verdict::LeftAlone) advice.saving = analysis::savingBetween(before.layouts, after.layouts);
      if (advice.verdict == Verdict::Reordered && !advice.saving)
        throw InputError(fmt::format("{} would not shrink, so nothing was changed", before.title));
      if (advice.verdict == Verdict::Unchanged && advice.saving) advice.verdict = Verdict::Follows;
      if (advice.verdict == Verdict::Unchanged && advice.whyUnchanged.empty()) explainNoGain(advice);
      addAlternatives(advice, advisor);
    }
  }

  static bool keepsPromise(const Advice& advice, const TypeEntry& after) {
    return std::ranges::equal(after.layouts, advice.saving->sizes, [&](const TypeLayout* type, const auto& size) {
      return !type->error && type->leadingSize() == size.after &&
             std::ranges::equal(type->definition->fields, advice.order.names, {}, &FieldDecl::name);
    });
  }

  void addAlternatives(Advice& advice, analysis::SizeAdvisor& advisor) {
    const Bytes gained = advice.saving && advice.verdict != Verdict::LeftAlone ? advice.saving->total() : 0;
    advice.byAuto = advisor.savingByAuto(*advice.entry);
    if (advice.byAuto && advice.byAuto->total() <= gained) advice.byAuto.reset();
    advice.byEnums = advisor.savingByEnums(*advice.entry);
    // Whatever depends on the order would be broken by these just the same.
    if ((advice.byAuto || advice.byEnums) &&
        !obstacleOfMeaning(*advice.entry->layouts.front()->type->decl).kind.empty()) {
      advice.byAuto.reset();
      advice.byEnums.reset();
    }
  }

  const Snapshot& original_;
  const Request& request_;
  const PlanOptions& options_;
  std::set<const SourceFile*> sources_;
  std::optional<Guards> guards_;
  std::optional<Snapshot> edited_;
  /// By where they start.
  std::map<DeclarationPlace, TextEdit> edits_;
  /// This round's, by the place of the type: its index, and where its edit starts.
  std::multimap<DeclarationPlace, std::pair<std::size_t, DeclarationPlace>> fresh_;
  Plan plan_;
};

}  // namespace

std::string_view nameOf(Advice::Verdict verdict) {
  constexpr std::array kNames{"reordered", "left-alone", "follows", "unchanged"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::int64_t Plan::count(Advice::Verdict verdict) const {
  return std::ranges::count(advice, verdict, &Advice::verdict);
}

Plan makePlan(const Snapshot& snapshot, const Request& request, const PlanOptions& options) {
  return Planner(snapshot, request, options).run();
}

}  // namespace clrlayout::optimize
