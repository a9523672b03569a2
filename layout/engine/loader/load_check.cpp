// Stage 2 decides whether a type loads. It does only if everything that is loaded with it does: its base, the structs
// in its instance and static fields, and its type arguments. A class that a field merely refers to is not loaded.
//
// Those types may refer back to it. Such a cycle is fine, unless each type in it must be laid out before the next can
// be. We call an edge with that need "early". With `struct Tag<T> { }`:
//
//     struct A { Tag<B> b; }  struct B { Tag<A> a; }    A -> Tag<B> -> B -> Tag<A> -> A, all early: both fail
//     struct C { Tag<D> d; }  class D { C c; }          Tag<D> need not wait for a class, so both load
//
// The check walks the graph with Tarjan's algorithm, which yields each strongly connected component once all that it
// depends on is judged. Within a component it then looks for a cycle of early edges.
//
// Source: MethodTable::DoFullyLoad in CoreCLR's methodtable.cpp loads the dependencies, and InitializeFieldDescs in
// methodtablebuilder.cpp loads the structs in fields early. Which cycles fail is known by measurement alone.
// pin:FailureSpreads pin:LoadCycle pin:StaticCycle

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

struct LoadEdge {
  enum class Kind : std::uint8_t { Base, Field, StaticField, Argument };

  MethodTable* target;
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
  explicit LoadCheck(ClassLoader& loader) : loader_(loader), traits_(loader.traits) {}

  void run(MethodTable& root) {
    enter(root);
    while (!path_.empty()) {
      Visit& visit = open_[path_.back()];
      if (visit.next == visit.edges.size()) {
        if (!leave()) return;
        continue;
      }
      MethodTable& target = *visit.edges[visit.next++].target;
      if (target.loadStage == Progress::Begun) visit.lowest = std::min(visit.lowest, target.loadIndex);
      if (target.loadStage == Progress::NotBegun) enter(target);
      // A type that is only unresolved may well load, and stage 1 has shown that the layout does not depend on it.
      if (failsToLoad(target.orRefusal())) {
        failAllOpen();
        return;
      }
    }
  }

 private:
  /// A type whose component is not complete yet.
  struct Visit {
    MethodTable* table;
    std::vector<LoadEdge> edges;
    /// The lowest index in `open_` that it is known to reach, which is Tarjan's "lowlink".
    std::size_t lowest;
    /// The index of the edge to follow next.
    std::size_t next = 0;
  };

  void enter(MethodTable& table) {
    layOutManaged(table, loader_);
    table.loadStage = table.error ? Progress::Done : Progress::Begun;
    if (table.error) return;
    table.loadIndex = open_.size();
    path_.push_back(open_.size());
    open_.push_back({&table, edgesOf(table), table.loadIndex});
  }

  /// Steps back from the current type. If that is the first of its component, it judges the component, and returns
  /// false if that fails.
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
    for (; open_.size() > index; open_.pop_back()) open_.back().table->loadStage = Progress::Done;
    return true;
  }

  std::vector<LoadEdge> edgesOf(const MethodTable& table) {
    using enum LoadEdge::Kind;
    std::vector<LoadEdge> edges;
    if (table.definition == nullptr) return edges;
    const auto add = [&](const TypeRef* type, LoadEdge::Kind kind, bool isEarly, const FieldDecl* field) {
      MethodTable& target = loader_.tableOf(type);
      if (kind == Field || kind == StaticField) {
        // Such a failure has no effect on the layout, which is all that a field needs.
        if (target.refusal != nullptr) return;
        if (!traits_.loadsFieldTypes) {
          layOutManaged(target, loader_);
          if (!target.error) return;
        }
      }
      if (target.loadStage == Progress::Done && !target.orRefusal().error) return;
      edges.push_back({&target, kind, isEarly, field});
    };

    if (table.base != nullptr) add(table.base->type, Base, false, nullptr);
    for (const FieldLayout& field : table.ownFields()) {
      if (field.nested != nullptr) add(field.type, Field, !isAllowedSelfReference(table, *field.type), field.decl);
    }
    for (const FieldDecl& field : table.definition->staticFields) {
      const TypeRef* type = loader_.typeIn(table, field.type);
      if (!isStruct(*type) || type == table.type) continue;
      add(type, StaticField, traits_.loadsStaticsEarly, &field);
    }
    for (const TypeRef* argument : table.type->arguments) {
      const TypeRef& named = withoutIndirections(*argument);
      if (named.kind != TypeRef::Kind::Named || !traits_.loadsTypeArguments) continue;
      add(&named, Argument, table.isValueType() && isStruct(*argument), nullptr);
    }
    return edges;
  }

  /// Tells whether `owner` is among the type arguments of its field's `type`, in a way that the runtime works around.
  /// It lays `Tag<Node>` out with a placeholder for Node, which is sound as long as Tag does not store its argument.
  /// Source: HandleRecursiveGenericsForFieldLayoutLoad, as InitializeFieldDescs uses it.
  /// pin:SelfReference pin:GenericSelfReference
  bool isAllowedSelfReference(const MethodTable& owner, const TypeRef& type) {
    const SelfReference needed =
        owner.decl().isGeneric() ? SelfReference::AllStructs : SelfReference::NonGenericStructs;
    if (traits_.selfReference < needed || !owner.isValueType()) return false;
    int budget = kMostArguments;
    return mentions(type, owner.type, budget) && !stores(type, owner.type, budget);
  }

  static bool mentions(const TypeRef& type, const TypeRef* wanted, int& budget) {
    --budget;
    return isStruct(type) && budget > 0 && std::ranges::any_of(type.arguments, [&](const TypeRef* argument) {
             return argument == wanted || mentions(*argument, wanted, budget);
           });
  }

  /// Tells whether `type`, or a struct among its type arguments, has a field that is `wanted`.
  bool stores(const TypeRef& type, const TypeRef* wanted, int& budget) {
    if (!isStruct(type) || &type == wanted || --budget <= 0) return false;
    MethodTable& table = loader_.tableOf(&type);
    layOutManaged(table, loader_);
    if (table.error) return false;
    return std::ranges::count(table.managed->fields, wanted, &FieldLayout::type) > 0 ||
           std::ranges::any_of(type.arguments, [&](const TypeRef* inner) { return stores(*inner, wanted, budget); });
  }

  /// Sorts the component that starts at `open_[first]` topologically by its early edges. Whatever cannot be sorted is
  /// on a cycle or waits for one, and fails. Returns true if anything does.
  bool refuseEarlyCycles(std::size_t first) {
    const std::size_t count = open_.size() - first;
    if (count == 1 || !traits_.refusesLoadCycles) return false;
    const auto waits = [](const LoadEdge& edge) { return edge.isEarly && edge.target->loadStage == Progress::Begun; };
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
        fail(*open_[first + i].table, Failure::LoadCycle, edge.field, describeEdge(edge),
             shortName(*edge.target->type));
      }
    }
    return ready.size() < count;
  }

  /// Every open type reaches the one that failed. The error goes back along the path, and from there to the rest.
  void failAllOpen() {
    const auto takeOver = [this](const Visit& visit) {
      for (const LoadEdge& edge : std::span(visit.edges).first(visit.next)) {
        const MethodTable& target = edge.target->orRefusal();
        if (visit.table->orRefusal().error || !failsToLoad(target)) continue;
        LayoutError error = errorSpreadFrom(target, describeEdge(edge), edge.field);
        if (traits_.loadsFieldTypes) {
          fail(*visit.table, std::move(error));
        } else {
          loader_.failAlone(*visit.table, std::move(error));
        }
      }
      return visit.table->orRefusal().error.has_value();
    };
    std::ranges::for_each(open_.rbegin(), open_.rend(), takeOver);
    // A type that still has no error is checked anew when it is next asked for, and then meets one that has.
    for (const Visit& visit : open_) visit.table->loadStage = takeOver(visit) ? Progress::Done : Progress::NotBegun;
  }

  /// Type arguments can share parts exponentially often, so `mentions` and `stores` give up after this many.
  static constexpr int kMostArguments = 1000;

  ClassLoader& loader_;
  const RuntimeTraits& traits_;
  /// Tarjan's stack.
  std::vector<Visit> open_;
  /// The indexes in `open_` of the types that lead to the current one. This takes the place of recursion.
  std::vector<std::size_t> path_;
};

}  // namespace

MethodTable& checkLoading(MethodTable& type, ClassLoader& loader) {
  // A run that meets a failure may leave the type undecided, and the next one then starts from what it has learnt.
  while (type.loadStage == Progress::NotBegun) LoadCheck(loader).run(type);
  return type.orRefusal();
}

}  // namespace clrlayout::engine
