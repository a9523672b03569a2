// Finds a generic type that expands for ever from the definitions alone, as ECMA-335 II.9.2 does.
//
// Each type parameter is a node. Where a base class or a struct field passes parameter T on to parameter U, there is an
// edge from T to U. The edge is "expanding" if U gets more than T itself.
//
//     struct Pair<T> { Box<T> a; }       Pair.T -> Box.U
//     struct Box<U> { Pair<U[]> b; }     Box.U => Pair.T, which is expanding
//
// A cycle with an expanding edge means that the arguments grow on each way round.
//
// Source: RecursionGraph::CheckForIllegalRecursion in CoreCLR's generics.cpp. pin:ExpandsForEver

#include "layout/engine/loader/recursion_graph.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace clrlayout::engine {
namespace {

class RecursionGraph {
 public:
  RecursionGraph(const TypeRef& root, Target target) {
    addUse(nullptr, root);
    while (!pending_.empty()) {
      const TypeDecl* owner = pending_.back();
      pending_.pop_back();
      const TypeDefinition& definition = owner->definitionOn(target);
      if (definition.base != nullptr) addUse(owner, *definition.base);
      for (const auto* fields : {&definition.fields, &definition.staticFields}) {
        for (const FieldDecl& field : *fields) {
          if (field.type->decl != nullptr && field.type->decl->isValueType()) addUse(owner, *field.type);
        }
      }
    }
  }

  bool hasExpandingCycle() const {
    return std::ranges::any_of(expanding_, [&](const auto& edge) { return reaches(edge.second, edge.first); });
  }

 private:
  using Parameter = std::pair<const TypeDecl*, int>;

  /// Adds the edges of a type that `owner` uses, and gives the numbers of the owner's parameters that it mentions.
  const std::set<int>& addUse(const TypeDecl* owner, const TypeRef& type) {
    const auto [known, isNew] = mentioned_.try_emplace({owner, &type});
    std::set<int>& mentioned = known->second;
    if (!isNew) return mentioned;
    if (type.kind == TypeRef::Kind::Parameter) mentioned.insert(type.number);
    if (type.decl != nullptr && type.decl->isGeneric() && seen_.insert(type.decl).second) pending_.push_back(type.decl);
    for (int i = 0; i < std::ssize(type.arguments); ++i) {
      const TypeRef& argument = *type.arguments[static_cast<std::size_t>(i)];
      for (const int number : addUse(owner, argument)) {
        mentioned.insert(number);
        if (type.decl == nullptr) continue;
        edges_.emplace(Parameter{owner, number}, Parameter{type.decl, i});
        if (argument.kind != TypeRef::Kind::Parameter)
          expanding_.emplace(Parameter{owner, number}, Parameter{type.decl, i});
      }
    }
    return mentioned;
  }

  bool reaches(Parameter from, Parameter to) const {
    std::set<Parameter> seen{from};
    for (std::vector<Parameter> open{from}; !open.empty() && !seen.contains(to);) {
      const auto [first, last] = edges_.equal_range(open.back());
      open.pop_back();
      for (auto edge = first; edge != last; ++edge) {
        if (seen.insert(edge->second).second) open.push_back(edge->second);
      }
    }
    return seen.contains(to);
  }

  std::vector<const TypeDecl*> pending_;
  std::set<const TypeDecl*> seen_;
  std::map<std::pair<const TypeDecl*, const TypeRef*>, std::set<int>> mentioned_;
  std::multimap<Parameter, Parameter> edges_;
  std::set<std::pair<Parameter, Parameter>> expanding_;
};

}  // namespace

bool expandsForEver(const TypeRef& type, Target target) {
  return RecursionGraph(type, target).hasExpandingCycle();
}

}  // namespace clrlayout::engine
