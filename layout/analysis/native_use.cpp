// Finds everything that P/Invokes lead to, breadth first, so that each type is explained by its shortest way. For
//
//     delegate void Visit(ref Item item);
//     struct Options { Limits limits; Visit visit; }
//     [DllImport("x")] static extern void walk(Options* options);   // or: ref Options options
//
// the parameter gives Options, and its fields then give Limits. With `ref`, the marshaler also turns `visit` into a
// function pointer, and so Item crosses too. The engine says what each parameter and field leads to.
//
// This is not a NestedWalk, because it also follows pointers and callbacks, and changes the view on its way.

#include "layout/analysis/native_use.h"

#include <fmt/core.h>

#include <array>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "layout/model/type_name.h"
#include "layout/support/invariant.h"
#include "layout/support/lists.h"

namespace clrlayout {
namespace {

std::string spellField(const TypeLayout& holder, const FieldLayout& field) {
  return fmt::format("{}.{}", shortName(*holder.type), sourceNameOfField(field.decl->name));
}

NativeUse withCrossing(NativeUse use, const engine::Crossing& crossing) {
  use.type = crossing.type;
  use.view = crossing.view;
  use.passing = crossing.passing;
  use.indirections = crossing.indirections;
  return use;
}

}  // namespace

std::string describeParameter(const NativeUse& use) {
  std::string place = use.parameter == &use.import->result
                          ? fmt::format("the result of {}", use.import->name)
                          : fmt::format("'{}' of {}", use.parameter->name, use.import->name);
  if (use.inCallback == nullptr) return place;
  const std::string_view role = use.position.isResult ? "the result" : "an argument";
  if (use.callbackField != nullptr) {
    return fmt::format("{} of the callback {}, through {}", role, spellField(*use.callbackHolder, *use.callbackField),
                       place);
  }
  return fmt::format("{} of the callback {}{}", role, use.parameter == &use.import->result ? "that is " : "", place);
}

namespace {

std::string_view describePassing(engine::Passing passing) {
  switch (passing) {
    case engine::Passing::ByValue: return "by value";
    case engine::Passing::ByReference: return "by reference";
    case engine::Passing::ByPointer: return "by pointer";
    case engine::Passing::InArray: return "in an array";
    case engine::Passing::Nested: return "inline";
  }
  return {};
}

}  // namespace

std::string describe(const NativeUse& use) {
  using enum engine::Passing;
  if (use.field != nullptr) {
    return fmt::format("{} {}, through {}", use.passing == Nested ? "in" : "by pointer in",
                       spellField(*use.holder, *use.field), describeParameter(use));
  }
  invariant(use.passing != Nested, "only a field holds a type inline");
  return fmt::format("{} as {}", describePassing(use.passing), describeParameter(use));
}

class NativeUses::Search {
 public:
  Search(NativeUses& uses, Engine& engine) : uses_(uses), engine_(engine) {}

  void addImport(const NativeImport& import, const AssemblyInfo& assembly) {
    assemblies_[&import] = &assembly;
    for (std::size_t i = 0; i <= import.parameters.size(); ++i) {
      const bool isResult = i == import.parameters.size();
      addParameter({.import = &import,
                    .parameter = isResult ? &import.result : &import.parameters[i],
                    .position = {.marshaling = import.marshaling, .isResult = isResult}});
      addPendingCallbacks();
    }
  }

  void addWhatFieldsLeadTo() {
    std::set<std::pair<const TypeLayout*, LayoutView>> opened;
    // `all` grows as it is read.
    for (std::size_t next = 0; next != uses_.all.size();) {
      const NativeUse outer = uses_.all[next++];
      const Layout* layout = layoutIn(*outer.type, outer.view);
      if (layout == nullptr || !opened.emplace(outer.type, outer.view).second) continue;
      for (const FieldLayout& field : layout->fields) addField(outer, field);
      addPendingCallbacks();
    }
  }

 private:
  struct PendingCallback {
    /// The use through which the callback crosses.
    NativeUse origin;
    const TypeRef* type;
    engine::Caller caller;
  };

  /// A generic delegate can lead to ever new instantiations of itself: `delegate void D<T>(D<T[]> a, D<List<T>> b)`.
  static constexpr int kMostInstantiations = 1000;

  void add(const NativeUse& use) {
    if (use.type == nullptr) return;
    uses_.byType_[use.type].push_back(uses_.all.size());
    uses_.all.push_back(use);
  }

  void addParameter(const NativeUse& place) {
    const engine::Crossing crossing = engine::crossingOf(place.declared(), place.position.marshaling, engine_);
    const NativeUse use = withCrossing(place, crossing);
    uses_.parameters.push_back(use);
    add(use);
    if (crossing.callback == nullptr) return;
    const PendingCallback callback{use, crossing.callback, engine::callerOfCallback(use.declared(), use.position)};
    // Each P/Invoke gets uses of its own for the callbacks that it names. Deeper ones may form a cycle.
    if (use.inCallback == nullptr || isFirstVisit(callback, !crossing.callback->arguments.empty())) {
      pending_.push_back(callback);
    }
  }

  void addField(const NativeUse& outer, const FieldLayout& field) {
    const engine::Crossing crossing = engine::crossingOf(field, outer.view, engine_);
    NativeUse use = withCrossing(outer, crossing);
    use.holder = outer.type;
    use.field = &field;
    if (use.type != nullptr && reached_.emplace(use.type, use.view, use.passing).second) add(use);
    if (crossing.callback == nullptr) return;
    use.callbackHolder = outer.type;
    use.callbackField = &field;
    // Either side may fill in a field.
    const PendingCallback callback{use, crossing.callback, engine::Caller::Managed};
    if (isFirstVisit(callback, field.decl->type->isOpen)) pending_.push_back(callback);
  }

  bool isFirstVisit(const PendingCallback& callback, bool isInstantiation) {
    if (!visited_.emplace(callback.type, callback.caller).second) return false;
    return !isInstantiation || ++instantiations_ <= kMostInstantiations;
  }

  void addPendingCallbacks() {
    for (; !pending_.empty(); pending_.pop_front()) addCallback(pending_.front());
  }

  void addCallback(const PendingCallback& callback) {
    const Signature* signature = knownSignatureOf(*callback.type);
    if (signature == nullptr) return;
    NativeUse place = callback.origin;
    place.holder = nullptr;
    place.field = nullptr;
    // A delegate is marshaled as its own assembly says, even for a LibraryImport. A function pointer is marshaled only
    // when managed code calls it, as the calling assembly says.
    place.position = {.marshaling = signature->marshaling, .caller = callback.caller};
    if (callback.type->kind == TypeRef::Kind::FunctionPointer) {
      place.position = {.marshaling = marshalingIn(*assemblies_.at(place.import))};
    }
    for (std::size_t i = 0; i <= signature->parameters.size(); ++i) {
      place.position.isResult = i == signature->parameters.size();
      place.inCallback = place.position.isResult ? &signature->result : &signature->parameters[i];
      addParameter(place);
    }
  }

  const Signature* knownSignatureOf(const TypeRef& callback) {
    const auto [entry, isNew] = uses_.signatures_.try_emplace(&callback);
    if (!isNew) return entry->second.get();
    std::optional<Signature> signature = signatureOf(callback);
    if (signature && signature->problem) {
      uses_.unreadable.push_back({.code = Code::SyntaxError,
                                  .message = fmt::format("the callback {} cannot be read: {}", shortName(callback),
                                                         signature->problem->message),
                                  .location = signature->problem->location,
                                  .fix = {signature->problem->fix}});
    } else if (signature) {
      entry->second = std::make_unique<Signature>(std::move(*signature));
    }
    return entry->second.get();
  }

  NativeUses& uses_;
  Engine& engine_;
  std::unordered_map<const NativeImport*, const AssemblyInfo*> assemblies_;
  std::set<std::tuple<const TypeLayout*, LayoutView, engine::Passing>> reached_;
  std::set<std::pair<const TypeRef*, engine::Caller>> visited_;
  /// A deque keeps the entry that is being read in place while others are added.
  std::deque<PendingCallback> pending_;
  int instantiations_ = 0;
};

NativeUses::NativeUses(const ProgramView& program, Imports wanted) {
  const OperatingSystem system = infoOf(program.platform.target).os;
  std::vector<const AssemblyInfo*> assemblies;
  std::size_t parameterCount = 0;
  for (Module* module : program.modules) {
    const NativeImports& declared = module->nativeImports();
    unreadable.insert(unreadable.end(), declared.unreadable.begin(), declared.unreadable.end());
    for (const NativeImport& found : declared.all) {
      const bool isLeftOut = wanted == Imports::MeantForTheTarget
                                 ? contains(found.excludedSystems, system)
                                 : !found.supportedSystems.empty() && !contains(found.supportedSystems, system);
      if (isLeftOut) continue;
      imports.push_back(&found);
      assemblies.push_back(&module->assembly());
      parameterCount += found.parameters.size() + 1;
    }
  }
  // Callbacks add more. Room that stays unused costs next to nothing, whereas growing copies all the uses.
  parameters.reserve(2 * parameterCount);
  all.reserve(parameterCount);
  Search search(*this, *program.engine);
  for (std::size_t i = 0; i < imports.size(); ++i) search.addImport(*imports[i], *assemblies[i]);
  search.addWhatFieldsLeadTo();
}

std::vector<const NativeUse*> NativeUses::of(const TypeLayout& type) const {
  std::vector<const NativeUse*> uses;
  if (const auto found = byType_.find(&type); found != byType_.end()) {
    for (const std::size_t index : found->second) uses.push_back(&all[index]);
  }
  return uses;
}

}  // namespace clrlayout
