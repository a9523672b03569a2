// A result has an entry for each type on each platform, and this folds those into causes in two steps. First, what is
// said about the same field or type on several platforms becomes one cause, even where the numbers differ. Then a
// difference inside a struct takes in the types that hold that struct, and types that were skipped for one reason, or
// that rest on one leniency, share a cause if their platforms agree.

#include "layout/report/crosscheck/causes.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/native/compare/members.h"
#include "layout/support/lists.h"

namespace clrlayout::report {
namespace {

using native::Comparison;
using native::Difference;
using native::Discrepancy;

/// Tells a difference from the others of its pair, in terms that are the same on every platform.
std::string topicOf(const Comparison& comparison, const Difference& difference) {
  std::string topic = comparison.record->name + ' ' + std::string(nameOf(difference.kind)) + ' ';
  if (difference.field != nullptr) topic += difference.field->decl->name;
  if (difference.nativeField != nullptr) topic += ' ' + difference.nativeField->name;
  return topic;
}

std::string_view whyNotCompared(const Discrepancy& discrepancy) {
  if (discrepancy.comparison != nullptr) return discrepancy.comparison->reason;
  return discrepancy.kind == Discrepancy::Kind::LostPartner
             ? "no C type pairs with it, though one did when the baseline was written"
             : "no C type pairs with it, though a function of the headers takes it";
}

class CauseList {
 public:
  void addDiscrepancy(const Discrepancy& each) {
    CrosscheckCause::Instance instance{each.type, "", each.comparison, each.difference, &each};
    if (each.difference == nullptr) {
      instance.message = whyNotCompared(each);
      reported_.insert(each.comparison);
      add(each.isExcused() ? CrosscheckCause::Kind::Waived : CrosscheckCause::Kind::NotCompared,
          std::string(instance.message), instance);
    } else {
      instance.message = each.difference->message;
      add(each.isExcused() ? CrosscheckCause::Kind::Waived : CrosscheckCause::Kind::Mismatch,
          topicOf(*each.comparison, *each.difference), instance);
    }
  }

  void addRestOf(const Comparison& each) {
    if (each.verdict == native::Verdict::Skipped && !reported_.contains(&each)) {
      add(each.isWaived ? CrosscheckCause::Kind::Waived : CrosscheckCause::Kind::Skipped, each.reason,
          {each.type, each.reason, &each});
    }
    if (each.verdict != native::Verdict::Match) return;
    if (!each.differences.empty()) {
      const Difference& first = each.differences.front();
      add(CrosscheckCause::Kind::ByDesign, topicOf(each, first), {each.type, first.message, &each, &first});
    }
    for (const native::Assumption& assumption : each.assumptions) {
      add(CrosscheckCause::Kind::Assumption, std::string(nameOf(assumption.rule)),
          {.type = each.type, .message = assumption.message, .comparison = &each, .assumption = &assumption});
    }
  }

  /// Joins the causes that are not about one field, where they have the same topic and platforms.
  std::vector<CrosscheckCause> joinAcrossTypes() && {
    std::vector<CrosscheckCause> joined;
    std::map<std::tuple<CrosscheckCause::Kind, std::string, std::string>, std::size_t> places;
    for (std::size_t i = 0; i < causes_.size(); ++i) {
      CrosscheckCause& cause = causes_[i];
      if (cause.instances.front().difference == nullptr) {
        const auto [place, isNew] =
            places.try_emplace({cause.kind, topics_[i], describePlatforms(cause.platforms())}, joined.size());
        if (!isNew) {
          std::ranges::copy(cause.instances, std::back_inserter(joined[place->second].instances));
          continue;
        }
      }
      joined.push_back(std::move(cause));
    }
    return joined;
  }

 private:
  void add(CrosscheckCause::Kind kind, const std::string& topic, const CrosscheckCause::Instance& instance) {
    const auto [place, isNew] = places_.try_emplace({kind, displayName(*instance.type->type), topic}, causes_.size());
    if (isNew) {
      causes_.push_back({kind});
      topics_.push_back(topic);
    }
    causes_[place->second].instances.push_back(instance);
  }

  std::vector<CrosscheckCause> causes_;
  std::vector<std::string> topics_;
  std::map<std::tuple<CrosscheckCause::Kind, std::string, std::string>, std::size_t> places_;
  std::unordered_set<const Comparison*> reported_;
};

/// Native code writes past the end of a type that is too small, which is worse than a field that gets a wrong value.
/// The mildest is a type that only has more than C at its end.
int harmOf(const CrosscheckCause::Instance& instance) {
  if (instance.difference == nullptr) return 0;
  const Comparison& comparison = *instance.comparison;
  if (layoutIn(*comparison.type, comparison.view)->size < comparison.record->size) return 2;
  return native::garblesAField(comparison, *instance.difference) ? 1 : 0;
}

}  // namespace

std::vector<std::string> CrosscheckCause::typeNames() const {
  std::vector<std::string> names;
  std::set<std::string> seen;
  const auto add = [&](const TypeLayout& type) {
    if (seen.insert(displayName(*type.type)).second) names.push_back(shortName(*type.type));
  };
  for (const Instance& instance : instances) add(*instance.type);
  for (const TypeLayout* holder : holders) add(*holder);
  return names;
}

std::vector<Platform> CrosscheckCause::platforms() const {
  std::vector<Platform> all;
  for (const Instance& instance : instances) addOnce(all, instance.type->platform);
  return all;
}

std::vector<CrosscheckCause> causesOf(const native::CrosscheckResult& result) {
  CauseList list;
  for (const Discrepancy& discrepancy : result.discrepancies) list.addDiscrepancy(discrepancy);
  for (const Comparison& comparison : result.comparisons) list.addRestOf(comparison);
  std::vector<CrosscheckCause> causes = std::move(list).joinAcrossTypes();

  using Rank = std::tuple<CrosscheckCause::Kind, int, std::ptrdiff_t, std::ptrdiff_t, std::size_t>;
  std::vector<Rank> ranks;
  for (const CrosscheckCause& cause : causes) {
    ranks.emplace_back(cause.kind, -harmOf(std::ranges::max(cause.instances, {}, harmOf)),
                       -std::ssize(cause.typeNames()), -std::ssize(cause.platforms()), ranks.size());
  }
  std::ranges::sort(ranks);
  std::vector<CrosscheckCause> sorted;
  sorted.reserve(causes.size());
  for (const Rank& rank : ranks) sorted.push_back(std::move(causes[std::get<std::size_t>(rank)]));
  return sorted;
}

}  // namespace clrlayout::report
