// CoreCLR keeps one native layout for all the instantiations that differ only in reference-type arguments, and the
// first one that is marshaled decides it. Where two of them would differ, the answer depends on what ran before.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "layout/engine/field_types.h"
#include "layout/engine/stages.h"

namespace clrlayout::engine {
namespace {

class CanonicalForms {
 public:
  explicit CanonicalForms(TypeTable& types) : types_(types) {}

  /// `type` with object in place of each reference-type argument, to any depth.
  const TypeRef* of(const TypeRef* type) {
    if (type->kind != TypeRef::Kind::Named || type->arguments.empty()) return type;
    if (const auto known = known_.find(type); known != known_.end()) return known->second;
    std::vector<const TypeRef*> arguments = type->arguments;
    for (const TypeRef*& argument : arguments) {
      argument = categoryOf(*argument) == FieldCategory::Reference ? types_.primitive(Primitive::Object) : of(argument);
    }
    return known_[type] = types_.named(*type->decl, std::move(arguments));
  }

 private:
  TypeTable& types_;
  std::unordered_map<const TypeRef*, const TypeRef*> known_;
};

bool agreeNatively(const Subject& a, const Subject& b) {
  const Layout* first = a.nativeLayout();
  const Layout* second = b.nativeLayout();
  if (first == nullptr || second == nullptr) return first == second;
  // Whether the type is marshalable shows in the classes that derive from it.
  return sameLayout(*first, *second) && (a.isValueType() || a.obstacle.has_value() == b.obstacle.has_value());
}

}  // namespace

void withdrawOrderDependentLayouts(Subjects& subjects) {
  if (subjects.rules.isMono || subjects.rules.hasEarlyMarshaler) return;
  CanonicalForms canonical(subjects.types);
  std::unordered_map<const TypeRef*, const Subject*> firstOfForm;
  std::unordered_set<const TypeRef*> disputed;
  for (const Subject* subject : subjects.finished) {
    if (subject->type->arguments.empty() || !subject->hasLayout() || subject->isBlittable()) continue;
    const TypeRef* form = canonical.of(subject->type);
    if (!agreeNatively(*firstOfForm.try_emplace(form, subject).first->second, *subject)) disputed.insert(form);
  }
  if (disputed.empty()) return;

  std::unordered_map<const TypeLayout*, Cause> withdrawn;
  for (Subject* subject : subjects.finished) {
    const Layout* layout = subject->nativeLayout();
    if (layout == nullptr) continue;
    const auto inlined = std::ranges::find_if(
        layout->fields, [&](const FieldLayout& field) { return withdrawn.contains(field.nested); });
    Cause cause{"shares its native layout with another instantiation, and the first one marshaled decides it", {}};
    if (inlined != layout->fields.end()) {
      cause = through(*inlined->decl, withdrawn.at(inlined->nested));
    } else if (!withdrawn.contains(subject->base) && !disputed.contains(canonical.of(subject->type))) {
      continue;
    }
    // A class that cannot be marshaled because of its base can be, if the base gets the other layout.
    if (subject->marshaled || (withdrawn.contains(subject->base) && subject->type->arguments.empty())) {
      subject->marshaledUnknown = cause;
      subject->notMarshalable.reset();
    }
    subject->marshaled.reset();
    subject->marshaledAsField.reset();
    subject->obstacle = NativeObstacle{NativeObstacle::Kind::Unknown, cause};
    withdrawn.emplace(subject, std::move(cause));
  }
}

}  // namespace clrlayout::engine
