#include "layout/engine/subject.h"

namespace clrlayout::engine {

void fail(Subject& subject, LayoutError error) {
  if (subject.error) return;
  if (error.location.file == nullptr && subject.type->decl != nullptr) error.location = subject.decl().location;
  subject.error = std::move(error);
}

}  // namespace clrlayout::engine
