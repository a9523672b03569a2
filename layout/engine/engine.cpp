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
  std::optional<engine::Subjects> openTypes;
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

std::optional<LayoutError> Engine::loadFailureOfDefinition(const TypeDecl& definition) {
  TypeTable& types = state_->subjects.types;
  if (!state_->openTypes) state_->openTypes.emplace(platform(), types).loadsOpenTypes = true;
  const auto failureOver = [&](auto argumentFor) -> std::optional<LayoutError> {
    std::vector<const TypeRef*> arguments;
    for (const std::string& name : definition.genericParameters) {
      arguments.push_back(argumentFor(static_cast<int>(arguments.size()), name));
    }
    state_->openTypes->beginRequest();
    engine::Subject& type = state_->openTypes->of(types.named(definition, std::move(arguments)));
    engine::checkLoading(type, *state_->openTypes);
    return type.error && type.error->kind == LayoutError::Kind::LoadFailure ? type.error : std::nullopt;
  };
  std::optional<LayoutError> open =
      failureOver([&](int i, const std::string& name) { return types.parameter(i, name); });
  // What fails only because a type parameter counts as a reference does not fail over a byte.
  if (open && !failureOver([&](int, const std::string&) { return types.primitive(Primitive::Byte); })) open.reset();
  return open;
}

Platform Engine::platform() const {
  return state_->subjects.platform;
}

Bytes Engine::vectorWidth() const {
  return state_->subjects.rules.vectorWidth;
}

}  // namespace clrlayout
