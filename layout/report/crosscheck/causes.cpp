// A result has an entry for each type, function and constant on each platform, and this folds those into causes.
//
//  1. What is said about one field, parameter or constant on several platforms becomes one cause, even where the
//  numbers
//     differ. A difference inside a struct takes in the types that hold that struct.
//  2. Causes on the same platforms are joined if they are of one sort: functions of which the same is said, constants
//  of
//     one type, and whatever was skipped for one reason or rests on one leniency.

#include "layout/report/crosscheck/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "layout/model/type_name.h"
#include "layout/support/lists.h"

namespace clrlayout::report {
namespace {

using native::Comparison;
using native::Difference;
using native::Discrepancy;
using CauseKind = CrosscheckCause::Kind;
using Instance = CrosscheckCause::Instance;

Instance instanceOf(const Comparison& comparison) {
  const TypeRef& type = *comparison.type->type;
  Instance instance{displayName(type), shortName(type), comparison.type->platform, comparison.reason};
  if (type.decl != nullptr) instance.location = type.decl->location;
  if (comparison.record != nullptr) {
    instance.nativeName = comparison.record->name;
    instance.nativePlace = &comparison.record->place;
  }
  instance.comparison = &comparison;
  return instance;
}

Instance instanceOf(const Comparison& comparison, const Difference& difference) {
  Instance instance = instanceOf(comparison);
  instance.message = difference.message;
  instance.fix = difference.fix;
  if (difference.field != nullptr) instance.location = difference.field->decl->location;
  if (difference.nativeField != nullptr) instance.nativePlace = &difference.nativeField->place;
  instance.difference = &difference;
  return instance;
}

std::string withoutNamespace(const std::string& owner) {
  return owner.substr(owner.find_last_of(".+", owner.find('<')) + 1);
}

/// `member` is a call or a constant.
template <typename Compared>
Instance instanceOfMember(const Compared& member) {
  const std::string owner = withoutNamespace(member.owner);
  return {.fullName = member.fullName(),
          .shortName = owner.empty() || member.member.empty() ? owner + member.member : owner + '.' + member.member,
          .platform = member.platform,
          .message = member.reason,
          .location = member.location,
          .nativeName = member.nativeName,
          .nativePlace = &member.nativePlace};
}

std::string_view whyNotCompared(const Discrepancy& discrepancy) {
  if (discrepancy.comparison != nullptr) return discrepancy.comparison->reason;
  return discrepancy.kind == Discrepancy::Kind::LostPartner
             ? "no C type pairs with it, though one did when the baseline was written"
             : "no C type pairs with it, though a function of the headers takes it";
}

Instance instanceOf(const Discrepancy& each) {
  if (each.kind == Discrepancy::Kind::Layout) return instanceOf(*each.comparison, *each.difference);
  Instance instance{each.owner, withoutNamespace(each.owner), each.platform, whyNotCompared(each)};
  if (each.kind == Discrepancy::Kind::Call) {
    instance = instanceOfMember(*each.call);
    instance.message = each.callDifference->message;
  } else if (each.kind == Discrepancy::Kind::Constant) {
    instance = instanceOfMember(*each.constant);
    instance.message = each.constant->message;
  }
  instance.location = each.finding.location;
  instance.fix = each.finding.fix.description;
  return instance;
}

/// Tells a difference from the others of its pair, in terms that are the same on every platform.
std::string topicOf(const Comparison& comparison, const Difference& difference) {
  const auto fields = [](Difference::Kind kind, const FieldLayout* ours, const native::CField* theirs) {
    return fmt::format(" {} {} {}", nameOf(kind), ours != nullptr ? ours->decl->name : "",
                       theirs != nullptr ? theirs->name : "");
  };
  const std::optional<Difference::Origin>& origin = difference.origin;
  return comparison.record->name + fields(difference.kind, difference.field, difference.nativeField) +
         (origin ? fields(origin->kind, origin->field, origin->nativeField) : "");
}

CauseKind kindOf(const Discrepancy& each) {
  if (each.isExcused()) return CauseKind::Waived;
  if (!each.fails()) return CauseKind::Warning;
  return each.isAboutUncomparedType() ? CauseKind::NotCompared : CauseKind::Mismatch;
}

class CauseList {
 public:
  void addDiscrepancy(const Discrepancy& each) {
    Instance instance = instanceOf(each);
    instance.discrepancy = &each;
    std::string message(instance.message);
    switch (each.kind) {
      case Discrepancy::Kind::Layout: return addDifferenceOfType(kindOf(each), std::move(instance));
      case Discrepancy::Kind::Call:
        add(kindOf(each),
            fmt::format("{} {} {}", nameOf(each.callDifference->kind), each.callDifference->parameter,
                        each.finding.location.offset),
            std::move(message), std::move(instance));
        return;
      case Discrepancy::Kind::Constant: add(kindOf(each), "", each.owner, std::move(instance)); return;
      case Discrepancy::Kind::UncomparedUse:
      case Discrepancy::Kind::LostPartner: break;
    }
    reported_.insert(each.comparison);
    add(kindOf(each), message, message, std::move(instance));
  }

  /// Adds what a type, call or constant says beside its discrepancies.
  template <typename Compared, typename MakeInstance>
  void addRemarks(const Compared& each, MakeInstance makeInstance) {
    if (each.verdict == native::Verdict::Skipped && !reported_.contains(&each)) {
      add(each.isWaived ? CauseKind::Waived : CauseKind::Skipped, each.reason, each.reason, makeInstance(each));
    }
    if (each.verdict != native::Verdict::Match) return;
    for (const native::Assumption& assumption : each.assumptions) {
      Instance instance = makeInstance(each);
      instance.message = assumption.message;
      instance.assumption = &assumption;
      if (assumption.field != nullptr) instance.location = assumption.field->decl->location;
      const std::string rule(nameOf(assumption.rule));
      add(CauseKind::Assumption, rule, rule, std::move(instance));
    }
  }

  void addDifferenceByDesign(const Comparison& each) {
    add(CauseKind::ByDesign, topicOf(each, each.differences.front()), "", instanceOf(each, each.differences.front()));
  }

  std::vector<CrosscheckCause> joined() && {
    std::vector<CrosscheckCause> all;
    std::map<std::tuple<CauseKind, std::string, std::string>, std::size_t> places;
    for (auto& [cause, sort] : causes_) {
      const auto [place, isNew] =
          places.try_emplace({cause.kind, sort, describePlatforms(cause.platforms())}, all.size());
      if (isNew || sort.empty()) {
        all.push_back(std::move(cause));
      } else {
        std::ranges::move(cause.instances, std::back_inserter(all[place->second].instances));
      }
    }
    return all;
  }

 private:
  /// Causes of one `sort` may be joined later. One with an empty sort stands alone. Gives the number of the cause.
  std::size_t add(CauseKind kind, const std::string& topic, std::string sort, Instance instance) {
    const auto [place, isNew] = places_.try_emplace({kind, instance.fullName, topic}, causes_.size());
    if (isNew) causes_.emplace_back(CrosscheckCause{kind}, std::move(sort));
    causes_[place->second].first.instances.push_back(std::move(instance));
    return place->second;
  }

  /// The differences of inner types are added first, so a holder finds the cause that it belongs to, if there is one.
  void addDifferenceOfType(CauseKind kind, Instance instance) {
    const Difference& difference = *instance.difference;
    const std::optional<Difference::Origin>& origin = difference.origin;
    const auto [target, runtime] = instance.platform;
    const Root root =
        origin
            ? Root{kind, target, runtime, origin->type, origin->kind, origin->field, origin->nativeField}
            : Root{
                  kind, target, runtime, instance.shortName, difference.kind, difference.field, difference.nativeField};
    if (const auto known = roots_.find(root); origin && known != roots_.end()) {
      causes_[known->second].first.holders.push_back(std::move(instance));
    } else {
      const std::string topic = topicOf(*instance.comparison, difference);
      roots_.emplace(root, add(kind, topic, "", std::move(instance)));
    }
  }

  /// A difference in the type that really has it, on one platform.
  using Root =
      std::tuple<CauseKind, Target, Runtime, std::string, Difference::Kind, const FieldLayout*, const native::CField*>;

  std::vector<std::pair<CrosscheckCause, std::string>> causes_;
  std::map<std::tuple<CauseKind, std::string, std::string>, std::size_t> places_;
  std::map<Root, std::size_t> roots_;
  std::unordered_set<const void*> reported_;
};

/// Native code writes past the end of a type that is too small, which is worse than a value that arrives wrong. The
/// mildest is a type that only has more than C at its end.
int harmOf(const Instance& instance) {
  const Discrepancy* discrepancy = instance.discrepancy;
  if (discrepancy == nullptr) return 0;
  if (const Comparison* comparison = instance.difference != nullptr ? instance.comparison : nullptr) {
    if (layoutIn(*comparison->type, comparison->view)->size < comparison->record->size) return 3;
  }
  if (!discrepancy->garblesData()) return 0;
  return discrepancy->kind == Discrepancy::Kind::Constant ? 1 : 2;
}

std::vector<CrosscheckCause> unsortedCausesOf(const native::CrosscheckResult& result) {
  std::vector<const Discrepancy*> innerFirst;
  innerFirst.reserve(result.discrepancies.size());
  for (const Discrepancy& each : result.discrepancies) innerFirst.push_back(&each);
  std::ranges::stable_sort(innerFirst, {}, [](const Discrepancy* each) {
    return each->difference != nullptr && each->difference->origin ? each->comparison->record->depth : 0;
  });
  CauseList list;
  for (const Discrepancy* each : innerFirst) list.addDiscrepancy(*each);
  for (const Comparison& each : result.comparisons) {
    list.addRemarks(each, [](const Comparison& comparison) { return instanceOf(comparison); });
    if (each.verdict == native::Verdict::Match && !each.differences.empty()) list.addDifferenceByDesign(each);
  }
  for (const auto& each : result.functions) list.addRemarks(each, instanceOfMember<native::CallComparison>);
  for (const auto& each : result.constants) list.addRemarks(each, instanceOfMember<native::ConstantComparison>);
  return std::move(list).joined();
}

}  // namespace

std::vector<std::string> CrosscheckCause::names() const {
  std::vector<std::string> found;
  std::set<std::string_view> seen;
  for (const std::vector<Instance>* list : {&instances, &holders}) {
    for (const Instance& each : *list) {
      if (seen.insert(each.fullName).second) found.push_back(each.shortName);
    }
  }
  return found;
}

std::vector<Platform> CrosscheckCause::platforms() const {
  std::vector<Platform> all;
  for (const Instance& instance : instances) addOnce(all, instance.platform);
  return all;
}

std::vector<CrosscheckCause> causesOf(const native::CrosscheckResult& result) {
  std::vector<CrosscheckCause> causes = unsortedCausesOf(result);
  using Rank = std::tuple<CauseKind, int, std::ptrdiff_t, std::ptrdiff_t, std::size_t>;
  std::vector<Rank> ranks;
  ranks.reserve(causes.size());
  for (const CrosscheckCause& cause : causes) {
    ranks.emplace_back(cause.kind, -harmOf(*std::ranges::max_element(cause.instances, {}, harmOf)),
                       -std::ssize(cause.names()), -std::ssize(cause.platforms()), ranks.size());
  }
  std::ranges::sort(ranks);
  std::vector<CrosscheckCause> sorted;
  sorted.reserve(causes.size());
  for (const Rank& rank : ranks) sorted.push_back(std::move(causes[std::get<std::size_t>(rank)]));
  return sorted;
}

}  // namespace clrlayout::report
