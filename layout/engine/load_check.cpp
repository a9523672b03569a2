// Stage 2. A type loads only if all that is loaded with it does: its base, the structs in its instance and static
// fields, and its type arguments. These may refer back to it, so whole strongly connected components are judged at
// once. Such a cycle is fine unless each struct in it must be laid out before the next.

#include <fmt/core.h>

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

struct LoadEdge {
  enum class Kind : std::uint8_t { Base, Field, StaticField, Argument };

  Subject* target;
  Kind kind;
  /// The runtime lays `target` out before it can lay out the type that the edge leaves.
  bool isEarly;
  const FieldDecl* field = nullptr;
};

std::string describeEdge(const LoadEdge& edge) {
  if (edge.field == nullptr) return edge.kind == LoadEdge::Kind::Base ? "its base class" : "a type argument";
  return (edge.kind == LoadEdge::Kind::StaticField ? "static " : "") + describeField(*edge.field);
}

class LoadCheck {
 public:
  explicit LoadCheck(Subjects& subjects) : subjects_(subjects), rules_(subjects.rules) {}

  void run(Subject& root) {
    enter(root);
    while (!path_.empty()) {
      Visit& visit = open_[path_.back()];
      if (visit.next == visit.edges.size()) {
        if (!leave()) return;
        continue;
      }
      Subject& target = *visit.edges[visit.next++].target;
      if (target.loadProgress == Progress::Begun) visit.lowest = std::min(visit.lowest, target.loadIndex);
      if (target.loadProgress == Progress::NotBegun) enter(target);
      // What is unresolved may well load, and the layout does not depend on it.
      if (target.error && target.error->kind == LayoutError::Kind::LoadFailure) {
        failAllOpen();
        return;
      }
    }
  }

 private:
  struct Visit {
    Subject* subject;
    std::vector<LoadEdge> edges;
    std::size_t lowest;
    std::size_t next = 0;
  };

  void enter(Subject& subject) {
    layOutManaged(subject, subjects_);
    subject.loadProgress = subject.error ? Progress::Done : Progress::Begun;
    if (subject.error) return;
    subject.loadIndex = open_.size();
    path_.push_back(open_.size());
    open_.push_back({&subject, edgesOf(subject), subject.loadIndex});
  }

  /// False if the type that it leaves fails.
  bool leave() {
    const std::size_t index = path_.back();
    path_.pop_back();
    if (open_[index].lowest < index) {
      Visit& parent = open_[path_.back()];
      parent.lowest = std::min(parent.lowest, open_[index].lowest);
      return true;
    }
    if (refuseEarlyCycles(index)) {
      failAllOpen();
      return false;
    }
    for (; open_.size() > index; open_.pop_back()) open_.back().subject->loadProgress = Progress::Done;
    return true;
  }

  std::vector<LoadEdge> edgesOf(const Subject& subject) {
    using enum LoadEdge::Kind;
    std::vector<LoadEdge> edges;
    if (subject.definition == nullptr) return edges;
    const auto add = [&](const TypeRef* type, LoadEdge::Kind kind, bool isEarly, const FieldDecl* field) {
      Subject& target = subjects_.of(type);
      if (target.loadProgress == Progress::Done && !target.error) return;
      edges.push_back({&target, kind, isEarly && !rules_.isMono, field});
    };

    if (subject.base != nullptr) add(subject.base->type, Base, false, nullptr);
    for (const FieldLayout& field : subject.ownFields()) {
      if (field.nested != nullptr) add(field.type, Field, !isAllowedSelfReference(subject, *field.type), field.decl);
    }
    for (const FieldDecl& field : subject.definition->staticFields) {
      const TypeRef* type = subjects_.typeIn(subject, field.type);
      if (!isStruct(*type) || type == subject.type) continue;
      add(type, StaticField, rules_.loadsStaticsEarly, &field);
    }
    for (const TypeRef* argument : subject.type->arguments) {
      const TypeRef* named = argument;
      while (named->kind != TypeRef::Kind::Named && !named->arguments.empty()) named = &named->element();
      if (named->kind != TypeRef::Kind::Named || rules_.isMono) continue;
      add(named, Argument, subject.isValueType() && isStruct(*argument), nullptr);
    }
    return edges;
  }

  /// Whether `owner` is among the type arguments of `type`, in a way that the runtime works around: it puts a stand-in
  /// there, which does where the struct does not store that argument.
  bool isAllowedSelfReference(const Subject& owner, const TypeRef& type) {
    const SelfReference needed =
        owner.decl().isGeneric() ? SelfReference::AllStructs : SelfReference::NonGenericStructs;
    if (rules_.selfReference < needed || !owner.isValueType()) return false;
    int budget = kMostArguments;
    return mentions(type, owner.type, budget) && !stores(type, owner.type, budget);
  }

  static bool mentions(const TypeRef& type, const TypeRef* wanted, int& budget) {
    --budget;
    return isStruct(type) && budget > 0 && std::ranges::any_of(type.arguments, [&](const TypeRef* argument) {
             return argument == wanted || mentions(*argument, wanted, budget);
           });
  }

  /// Whether `type`, or a struct among its type arguments, has a field that is `wanted`.
  bool stores(const TypeRef& type, const TypeRef* wanted, int& budget) {
    if (!isStruct(type) || &type == wanted || --budget <= 0) return false;
    Subject& subject = subjects_.of(&type);
    layOutManaged(subject, subjects_);
    if (subject.error) return false;
    return std::ranges::count(subject.managed->fields, wanted, &FieldLayout::type) > 0 ||
           std::ranges::any_of(type.arguments, [&](const TypeRef* inner) { return stores(*inner, wanted, budget); });
  }

  /// Peels off the members of the component from `first` on that wait for no other member. Any that remain, fail.
  bool refuseEarlyCycles(std::size_t first) {
    const std::size_t count = open_.size() - first;
    if (count == 1) return false;
    const auto waits = [](const LoadEdge& edge) {
      return edge.isEarly && edge.target->loadProgress == Progress::Begun;
    };
    std::vector<std::size_t> waitingFor(count);
    std::vector<std::vector<std::size_t>> waiters(count);
    std::vector<std::size_t> ready;
    for (std::size_t i = 0; i < count; ++i) {
      for (const LoadEdge& edge : open_[first + i].edges) {
        if (!waits(edge)) continue;
        ++waitingFor[i];
        waiters[edge.target->loadIndex - first].push_back(i);
      }
      if (waitingFor[i] == 0) ready.push_back(i);
    }
    for (std::size_t i = 0; i < ready.size(); ++i) {
      for (const std::size_t waiter : waiters[ready[i]]) {
        if (--waitingFor[waiter] == 0) ready.push_back(waiter);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (const LoadEdge& edge : open_[first + i].edges) {
        if (!waits(edge) || waitingFor[edge.target->loadIndex - first] == 0) continue;
        fail(*open_[first + i].subject, Failure::LoadCycle, edge.field, describeEdge(edge),
             shortName(*edge.target->type));
      }
    }
    return ready.size() < count;
  }

  /// Every open type reaches the one that failed. The error goes back along the path, and from there to the rest.
  void failAllOpen() {
    const auto takeOver = [](const Visit& visit) {
      for (const LoadEdge& edge : std::span(visit.edges).first(visit.next)) {
        const std::optional<LayoutError>& error = edge.target->error;
        if (visit.subject->error || !error || error->kind != LayoutError::Kind::LoadFailure) continue;
        fail(*visit.subject, errorSpreadFrom(*edge.target, describeEdge(edge), edge.field));
      }
      return visit.subject->error.has_value();
    };
    std::ranges::for_each(open_.rbegin(), open_.rend(), takeOver);
    // What a pass leaves without an error is checked again when it is asked for, and then finds a failed type.
    for (const Visit& visit : open_)
      visit.subject->loadProgress = takeOver(visit) ? Progress::Done : Progress::NotBegun;
  }

  static constexpr int kMostArguments = 1000;

  Subjects& subjects_;
  const Rules& rules_;
  /// Tarjan's stack, and the indexes in it of the types that lead to the current one.
  std::vector<Visit> open_;
  std::vector<std::size_t> path_;
};

}  // namespace

void checkLoading(Subject& subject, Subjects& subjects) {
  while (subject.loadProgress == Progress::NotBegun) LoadCheck(subjects).run(subject);
}

}  // namespace clrlayout::engine
