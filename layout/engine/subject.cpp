#include "layout/engine/subject.h"

#include <fmt/core.h>

#include "layout/model/type_name.h"

namespace clrlayout::engine {

Cause through(const FieldDecl& field, const Cause& inner) {
  Cause cause{inner.reason, {}};
  cause.path.reserve(inner.path.size() + 1);
  cause.path.push_back(&field);
  cause.path.insert(cause.path.end(), inner.path.begin(), inner.path.end());
  return cause;
}

void fail(Subject& subject, LayoutError error) {
  if (subject.error) return;
  if (error.location.file == nullptr && subject.type->decl != nullptr) error.location = subject.decl().location;
  subject.error = std::move(error);
}

void refuse(Subject& subject, std::string message, const FieldDecl* field, std::string fix) {
  fail(subject, {.kind = LayoutError::Kind::LoadFailure,
                 .message = std::move(message),
                 .location = field != nullptr ? field->location : SourceLocation{},
                 .fix = std::move(fix)});
}

void giveUp(Subject& subject, std::string message) {
  fail(subject, {.kind = LayoutError::Kind::Unresolved, .message = std::move(message)});
}

void spreadError(Subject& subject, const Subject& cause, std::string_view role, const FieldDecl* field) {
  const TypeLayout& origin = cause.error->origin != nullptr ? *cause.error->origin : cause;
  const bool failsToLoad = origin.error->kind == LayoutError::Kind::LoadFailure;
  fail(subject, {.kind = origin.error->kind,
                 .message = fmt::format("{} {} {}, which {}: {}", role, &origin == &cause ? "is" : "needs",
                                        shortName(*origin.type), failsToLoad ? "fails to load" : "is unresolved",
                                        origin.error->message),
                 .location = field != nullptr ? field->location : SourceLocation{},
                 .fix = origin.error->fix,
                 .origin = &origin,
                 .missing = origin.error->missing});
}

std::string describeField(const FieldDecl& field) {
  return fmt::format("field '{}'", sourceNameOfField(field.name));
}

}  // namespace clrlayout::engine
