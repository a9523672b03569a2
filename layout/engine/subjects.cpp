#include "layout/engine/subjects.h"

#include <fmt/core.h>

#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

/// Generics that do not expand for ever can still double at each level.
constexpr int kInstantiationsPerType = 20'000;

Shape shapeOf(const TypeRef& type) {
  if (type.kind == TypeRef::Kind::Array) return Shape::Array;
  if (type.is(Primitive::String)) return Shape::String;
  if (type.is(Primitive::Object)) return Shape::Class;
  if (type.kind != TypeRef::Kind::Named || type.decl->kind == TypeKind::Struct) return Shape::Struct;
  return type.decl->kind == TypeKind::Enum ? Shape::Enum : Shape::Class;
}

}  // namespace

Subject& Subjects::of(const TypeRef* type) {
  Subject*& subject = byType_[type];
  if (subject != nullptr) return *subject;
  subject = &make(type);
  if (type->depth > limits::kInstantiationDepth) {
    fail(*subject, Failure::ExpandsForEver, nullptr, limits::kInstantiationDepth);
  } else if (!type->arguments.empty() && ++instantiations_ > kInstantiationsPerType) {
    fail(*subject, Failure::TooManyInstantiations, nullptr, kInstantiationsPerType);
  }
  return *subject;
}

const TypeDefinition& Subjects::definitionOf(const TypeDecl& decl) {
  const TypeDefinition& written = decl.definitionOn(platform.target);
  const bool isOpaque =
      decl.kind == TypeKind::Struct && written.fields.empty() && written.staticFields.empty() && written.size != 0;
  if (!rules.sizesEmptyAutoStructs || !isOpaque || written.layout != LayoutKind::Auto) return written;
  definitions_.push_back(written);
  definitions_.back().layout = LayoutKind::Sequential;
  return definitions_.back();
}

Subjects* Subjects::deputy() {
  constexpr int kLastRank = 16;
  if (deputy_ == nullptr && rank_ < kLastRank) {
    deputy_ = std::make_unique<Subjects>(platform, types);
    deputy_->rules = rules;
    deputy_->rank_ = rank_ + 1;
  }
  return deputy_.get();
}

Subject& Subjects::make(const TypeRef* type) {
  Subject& subject = all_.emplace_back();
  subject.type = type;
  subject.platform = platform;
  subject.shape = shapeOf(*type);
  return subject;
}

}  // namespace clrlayout::engine
