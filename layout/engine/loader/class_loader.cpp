#include "layout/engine/loader/class_loader.h"

#include "layout/engine/loader/recursion_graph.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

/// Generics that do not expand for ever can still double at each level, so their number is limited too.
constexpr int kInstantiationsPerRequest = 20'000;

Shape shapeOf(const TypeRef& type) {
  if (type.kind == TypeRef::Kind::Array) return Shape::Array;
  if (type.is(Primitive::String)) return Shape::String;
  if (type.is(Primitive::Object)) return Shape::Class;
  if (type.kind != TypeRef::Kind::Named || type.decl->kind == TypeKind::Struct) return Shape::Struct;
  return type.decl->kind == TypeKind::Enum ? Shape::Enum : Shape::Class;
}

}  // namespace

ClassLoader::ClassLoader(Platform on, TypeTable& table, std::optional<Bytes> statedVectorWidth)
    : platform(on),
      model(modelOf(on)),
      traits(model.traits),
      vectorWidth(statedVectorWidth.value_or(traits.vectorWidth)),
      types(table) {}

MethodTable& ClassLoader::tableOf(const TypeRef* type) {
  const std::uint32_t number = knownTypes_.add(type);
  if (number < knownTables_.size()) return *knownTables_[number];
  MethodTable* table = knownTables_.emplace_back(&makeTable(type));
  // No real type nests this deep. So the definitions are searched for a generic that expands for ever only now, and if
  // there is none, the type is merely past our limit.
  if (type->depth > limits::kInstantiationDepth) {
    const bool isEndless = expandsForEver(*type, platform.target);
    fail(*table, isEndless ? Failure::ExpandsForEver : Failure::ArgumentsNestedTooDeeply, nullptr,
         limits::kInstantiationDepth);
  } else if (!type->arguments.empty() && ++instantiations_ > kInstantiationsPerRequest) {
    fail(*table, Failure::TooManyInstantiations, nullptr, kInstantiationsPerRequest);
  }
  return *table;
}

MethodTable& ClassLoader::makeTable(const TypeRef* type) {
  MethodTable& table = tables_.emplace_back();
  table.type = type;
  table.platform = platform;
  table.shape = shapeOf(*type);
  return table;
}

void ClassLoader::failAlone(MethodTable& type, LayoutError error) {
  if (type.refusal == nullptr) type.refusal = &makeTable(type.type);
  type.refusal->definition = type.definition;
  fail(*type.refusal, std::move(error));
}

const TypeDefinition& ClassLoader::definitionOf(const TypeDecl& decl) {
  const TypeDefinition& written = decl.definitionOn(platform.target);
  const bool isOpaque =
      decl.kind == TypeKind::Struct && written.fields.empty() && written.staticFields.empty() && written.size != 0;
  if (!traits.sizesEmptyAutoStructs || !isOpaque || written.layout != LayoutKind::Auto) return written;
  TypeDefinition& sequential = reinterpreted_.emplace_back(written);
  sequential.layout = LayoutKind::Sequential;
  return sequential;
}

std::unique_ptr<ClassLoader> ClassLoader::makeEmptyCopy() const {
  return std::make_unique<ClassLoader>(platform, types, vectorWidth);
}

ClassLoader* ClassLoader::scratchLoader() {
  constexpr int kLongestChain = 16;
  if (scratch_ == nullptr && scratchDepth_ < kLongestChain) {
    scratch_ = makeEmptyCopy();
    scratch_->scratchDepth_ = scratchDepth_ + 1;
  }
  return scratch_.get();
}

}  // namespace clrlayout::engine
