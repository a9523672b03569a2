#include "layout/native/calls/fixes/type_choice.h"

#include <fmt/core.h>

#include "layout/native/calls/value_rules.h"
#include "layout/native/pairing/c_idioms.h"
#include "layout/support/lists.h"

namespace clrlayout::native {

Natives behindPointers(Natives natives, int count) {
  for (CTypeOnTarget& each : natives) {
    for (int i = 0; i < count; ++i) {
      const auto [reached, depth] = followPointers(withoutWrappers(*each.type), 1);
      if (depth == 0) return {};
      each.type = reached;
    }
  }
  return natives;
}

StructsByRecord structsByRecord(std::span<const Comparison> comparisons) {
  StructsByRecord structs;
  for (const Comparison& each : comparisons) {
    const TypeDecl* decl = each.type->type->decl;
    if (each.record != nullptr && each.type->shape == Shape::Struct && decl != nullptr && !decl->isGeneric())
      addOnce(structs[each.record], each.type);
  }
  return structs;
}

bool TypeChoice::isMarshaled() const {
  return owner_ != SignatureOwner::FunctionPointer && signature_.marshaling != Marshaling::Disabled;
}

NewType TypeChoice::number(const Natives& natives) const {
  const bool isPlain = holdsEverywhere(natives, [](const CType& type) {
    const Bytes least = type.form == Form::Float ? 4 : 1;
    return type.record == nullptr && !type.isArray && type.elementSize >= least && type.elementSize <= 8;
  });
  if (!isPlain) return {};
  return {.builtIn = NumberTypes(natives, level_).numberType(),
          .older = NumberTypes(natives, {0, level_.hasNint}).numberType()};
}

NewType TypeChoice::value(const Natives& natives) const {
  if (holdsEverywhere(natives, [](const CType& type) { return type.form == Form::Void; })) return {.builtIn = "void"};
  const bool isConverted = isMarshaled() && signature_.marshaling == Marshaling::Runtime;
  // The next comparison gives it the MarshalAs that it needs.
  if (isConverted &&
      holdsEverywhere(natives, [](const CType& type) { return type.width == Width::Bool && !type.isArray; }))
    return {.builtIn = "bool"};
  if (!holdsEverywhere(natives, [](const CType& type) { return type.record != nullptr && !type.isArray; }))
    return number(natives);
  const auto found = structs_.find(natives.front().type->record);
  if (found == structs_.end() || found->second.size() != 1) return {};
  const TypeLayout& type = *found->second.front();
  return {.declared = isConverted || !type.notBlittable ? type.type : nullptr};
}

NewType TypeChoice::pointerTo(NewType pointee, const Natives& pointees) const {
  if (isMarshaled()) {
    const bool isConst = holdsEverywhere(pointees, [](const CType& type) { return type.isConst; });
    pointee.refKind = isConst ? RefKind::In : RefKind::Ref;
    return pointee;
  }
  // A signature with a pointer is unsafe code already.
  const auto isPointer = [](const NativeParameter& each) { return each.type->kind == TypeRef::Kind::Pointer; };
  if (owner_ != SignatureOwner::FunctionPointer && std::ranges::none_of(signature_.parameters, isPointer))
    return word();
  ++pointee.pointers;
  return pointee;
}

NewType TypeChoice::parameter(const Natives& natives) const {
  if (!holdsEverywhere(natives, [](const CType& type) { return type.form == Form::Pointer || type.isVaList; }))
    return value(natives);
  const Natives pointees = behindPointers(natives, 1);
  // Bytes are a buffer or text, of which a `ref` would show only the first.
  const bool isOneValue = holdsEverywhere(pointees, [](const CType& type) {
    return type.form != Form::Void && !type.isCharacter && (type.elementSize > 1 || type.width == Width::Bool);
  });
  const NewType pointee = isOneValue ? value(pointees) : NewType();
  return pointee.exists() ? pointerTo(pointee, pointees) : word();
}

std::string TypeChoice::whyNone(const Natives& natives) const {
  const CType& type = *natives.front().type;
  if (type.record == nullptr) {
    const bool needsCLong = !level_.hasCLong() && type.width == Width::Long;
    return fmt::format("no C# type {}suits {} on all the checked targets", needsCLong ? "before .NET 6's CLong " : "",
                       type.spelling);
  }
  const auto found = structs_.find(type.record);
  if (found == structs_.end()) return fmt::format("the binding has no struct for {}", type.spelling);
  return fmt::format("the binding has no one struct for {} that can be passed here", type.spelling);
}

}  // namespace clrlayout::native
