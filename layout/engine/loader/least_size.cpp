// Works out how large a type is at least, where a source generator may add to it. A generated part can bring a base
// class, fields and a [StructLayout], so neither the order of the known fields nor their padding is certain. What
// remains is that fields do not overlap unless they have offsets:
//
//     partial struct Id { byte kind; long value; }         at least 9 bytes, as with Pack = 1
//     class Holder { Id id; string name; }                 at least 17 bytes of fields, and so 40 on a 64-bit heap

#include <algorithm>
#include <unordered_map>

#include "layout/engine/field_types.h"
#include "layout/engine/loader/stages.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

class LeastSizes {
 public:
  explicit LeastSizes(ClassLoader& loader) : loader_(loader) {}

  /// Gives the bytes that a type's fields take at least, with those of its bases. What is unknown counts as 0.
  Bytes ofFields(const TypeRef& ref, int depth) {
    // The entry is made first, so that a type which contains itself comes to an end.
    if (ref.kind != TypeRef::Kind::Named || depth > limits::kSyntaxDepth) return 0;
    if (const auto [known, isNew] = sizes_.try_emplace(&ref, 0); !isNew) return known->second;
    const MethodTable& type = loader_.tableOf(&ref);
    const TypeDefinition& definition = loader_.definitionOf(*ref.decl);
    if (ref.depth > limits::kInstantiationDepth || (definition.problem && !definition.problem->listsCertainFields))
      return 0;

    const Bytes inherited =
        definition.base != nullptr ? ofFields(*loader_.typeIn(type, definition.base), depth + 1) : 0;
    Bytes sum = inherited;
    Bytes end = inherited;
    for (const FieldDecl& field : definition.fields) {
      const Bytes size = ofField(*loader_.typeIn(type, field.type), depth + 1);
      sum += size;
      end = std::max(end, field.offset.value_or(0) + size);
    }
    const bool mayOverlap =
        definition.layout == LayoutKind::CUnion ||
        std::ranges::any_of(definition.fields, [](const FieldDecl& each) { return each.offset.has_value(); });
    const Bytes one = std::min<Bytes>(mayOverlap ? end : sum, INT32_MAX);
    return sizes_[&ref] = std::clamp<Bytes>(one * definition.inlineArrayLength.value_or(1), 0, INT32_MAX);
  }

 private:
  Bytes ofField(const TypeRef& ref, int depth) {
    if (!categoryOf(ref)) return 0;
    if (ref.kind != TypeRef::Kind::Named || !ref.decl->isValueType()) {
      return fixedBufferElementSize(ref) != 0 ? fixedBufferElementSize(ref) : loader_.traits.pointerSize;
    }
    MethodTable& type = loader_.tableOf(&ref);
    layOutManaged(type, loader_);
    return type.error ? std::max<Bytes>(ofFields(ref, depth), 1) : type.managed->size;
  }

  ClassLoader& loader_;
  std::unordered_map<const TypeRef*, Bytes> sizes_;
};

}  // namespace

void addLeastSize(MethodTable& type, ClassLoader& loader) {
  LayoutError& error = *type.error;
  error.leastSize.reset();
  const TypeDefinition* blamed = (error.origin != nullptr ? *error.origin : type).definition;
  if (type.type->kind != TypeRef::Kind::Named || error.reason != Failure::UnreadableDefinition || blamed == nullptr ||
      !blamed->problem || !blamed->problem->listsCertainFields) {
    return;
  }
  const Bytes fields = LeastSizes(loader).ofFields(*type.type, 0);
  error.leastSize = type.isValueType() ? std::max<Bytes>(fields, 1) : allocate(loader.traits, 0, fields).total;
}

}  // namespace clrlayout::engine
