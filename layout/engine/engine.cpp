// The engine answers for a type in three stages, in the order in which a runtime learns the same things.
//
//  1. The managed layout: offsets, size and alignment in managed memory (loader/managed_stage.cpp).
//  2. The load check: whether all else that the runtime loads with the type loads too (loader/load_check.cpp).
//  3. The marshaled layout and the cost on the heap (marshaling/marshaled_stage.cpp).
//
// A ClassLoader keeps one MethodTable for each type, which goes through each stage once. The stages are the same for
// all runtimes. Whatever differs is behind RuntimeModel, which each family of runtimes implements in a folder
// of its own: coreclr/, netframework/, mono/, nativeaot/ and il2cpp/.
//
// In the examples of the engine's comments, `b@8` means that field b is at offset 8. A quirk is anything that a runtime
// does and that one would not expect from the documentation.
//
// Comments give the evidence for each quirk. "Source" names a function of the runtime, and docs/platforms.md says in
// which release. A word that starts with "pin" and a colon names a case in tests/conformance/pins, for which the real
// runtimes' answers are recorded.

#include "layout/engine/engine.h"

#include "layout/engine/coreclr/shared_native_layouts.h"
#include "layout/engine/loader/generic_definitions.h"
#include "layout/engine/loader/stages.h"
#include "layout/support/invariant.h"

namespace clrlayout {

const engine::MethodTable& engine::layOutFully(const TypeRef* type, ClassLoader& loader) {
  MethodTable& known = loader.tableOf(type);
  const bool hasLength = known.shape == Shape::Array || known.shape == Shape::String;
  MethodTable& table = hasLength ? known : checkLoading(known, loader);
  if (hasLength) {
    if (!table.heap) layOutArrayOrString(table, {}, loader);
  } else {
    if (!table.error) layOutMarshaled(table, loader);
    if (table.error) addLeastSize(table, loader);
  }
  if (table.error) table.managed.reset();
  invariant(table.managed.has_value() != table.error.has_value(), "a type has either a layout or an error");
  return table;
}

class Engine::State {
 public:
  State(Platform platform, TypeTable& types, const EngineOptions& options)
      : loader(platform, types, options.vectorWidth), sharedLayouts(loader, options.typesInUse) {}

  engine::ClassLoader loader;
  engine::SharedNativeLayouts sharedLayouts;
  /// Generic definitions have a loader of their own, so that asking about them changes no other answer.
  std::unique_ptr<engine::ClassLoader> definitionLoader;
};

Engine::Engine(Platform platform, TypeTable& types, const EngineOptions& options)
    : state_(std::make_unique<State>(platform, types, options)) {}

Engine::~Engine() = default;

const TypeLayout& Engine::layoutOf(const TypeRef* type) {
  state_->loader.beginRequest();
  const TypeLayout& layout = engine::layOutFully(type, state_->loader);
  state_->sharedLayouts.reviewAfter(type);
  return layout;
}

const TypeLayout& Engine::layoutOf(const TypeRef* type, std::span<const std::int64_t> lengths) {
  state_->loader.beginRequest();
  engine::MethodTable& table = state_->loader.makeTable(type);
  engine::layOutArrayOrString(table, lengths, state_->loader);
  state_->sharedLayouts.reviewAfter(type);
  return table;
}

std::optional<LayoutError> Engine::loadFailureOfDefinition(const TypeDecl& definition) {
  if (state_->definitionLoader == nullptr) {
    state_->definitionLoader = state_->loader.makeEmptyCopy();
    state_->definitionLoader->loadsOpenTypes = true;
  }
  return engine::failureOfEveryInstantiation(definition, *state_->definitionLoader);
}

Platform Engine::platform() const {
  return state_->loader.platform;
}

Bytes Engine::vectorWidth() const {
  return state_->loader.vectorWidth;
}

}  // namespace clrlayout
