#include "layout/engine/engine.h"

#include "layout/engine/coreclr/shared_native_layouts.h"
#include "layout/engine/stages.h"

namespace clrlayout {

const engine::Subject& engine::layOutFully(const TypeRef* type, Subjects& subjects) {
  Subject& subject = subjects.of(type);
  if (subject.shape == Shape::Array || subject.shape == Shape::String) {
    if (!subject.heap) layOutSized(subject, {}, subjects);
  } else {
    checkLoading(subject, subjects);
    if (!subject.error) layOutMarshaled(subject, subjects);
  }
  if (subject.error) subject.managed.reset();
  return subject;
}

class Engine::State {
 public:
  State(Platform platform, TypeTable& types, const EngineOptions& options)
      : subjects(platform, types), sharedLayouts(subjects, options.typesInUse) {}

  engine::Subjects subjects;
  engine::SharedNativeLayouts sharedLayouts;
};

Engine::Engine(Platform platform, TypeTable& types, const EngineOptions& options)
    : state_(std::make_unique<State>(platform, types, options)) {
  if (options.vectorWidth) state_->subjects.rules.vectorWidth = *options.vectorWidth;
}

Engine::~Engine() = default;

const TypeLayout& Engine::layoutOf(const TypeRef* type) {
  state_->subjects.beginRequest();
  const TypeLayout& layout = engine::layOutFully(type, state_->subjects);
  state_->sharedLayouts.settleAfter(type);
  return layout;
}

const TypeLayout& Engine::layoutOf(const TypeRef* type, std::span<const std::int64_t> lengths) {
  state_->subjects.beginRequest();
  engine::Subject& sized = state_->subjects.make(type);
  engine::layOutSized(sized, lengths, state_->subjects);
  state_->sharedLayouts.settleAfter(type);
  return sized;
}

Platform Engine::platform() const {
  return state_->subjects.platform;
}

Bytes Engine::vectorWidth() const {
  return state_->subjects.rules.vectorWidth;
}

}  // namespace clrlayout
