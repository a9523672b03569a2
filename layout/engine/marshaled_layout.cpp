// Stage 3: the layout that Marshal.SizeOf, Marshal.OffsetOf and P/Invoke use. Fields keep their declared order and get
// their native sizes, whatever happened in managed memory. On CoreCLR a blittable type reports its managed offsets, and
// a field that cannot be marshaled spoils its own type only: a type that nests that one sees a byte in its place.

#include <algorithm>

#include "layout/engine/field_types.h"
#include "layout/engine/native_field.h"
#include "layout/engine/sequential_layout.h"
#include "layout/engine/stages.h"
#include "layout/support/limits.h"

namespace clrlayout::engine {
namespace {

/// Marshal.SizeOf gives a pointer's size for these, while Marshal.OffsetOf puts fields beyond it. For TypedReference
/// it ends the process.
bool monoIgnoresFieldsOf(const TypeRef& type) {
  const ClassRole role = roleOf(type);
  return role == ClassRole::Delegate || role == ClassRole::SafeHandle || isFramework(type, "System.TypedReference") ||
         isFramework(type, "System.Runtime.InteropServices.HandleRef");
}

class MarshaledStage {
 public:
  explicit MarshaledStage(Subjects& subjects) : subjects_(subjects), rules_(subjects.rules) {}

  /// Returns all that the subject's layouts point to.
  std::vector<Subject*> begin(Subject& subject) {
    std::vector<Subject*> needs;
    std::vector<NativeField>& natives = natives_.emplace_back();
    if (subject.base != nullptr) needs.push_back(&subjects_.of(subject.base->type));
    const bool converts = hasNativeLayout(subject) && (rules_.isMono || !subject.isBlittable());
    if (converts) natives.reserve(subject.ownFields().size());
    for (const FieldLayout& field : subject.ownFields()) {
      if (field.nested != nullptr) needs.push_back(&subjects_.of(field.type));
      if (!converts) continue;
      natives.push_back((rules_.isMono ? marshalFieldOnMono : marshalField)(field, subject, subjects_));
      Subject* inlined = natives.back().inlined;
      if (inlined != nullptr && inlined != field.nested) needs.push_back(inlined);
    }
    return needs;
  }

  void finish(Subject& subject) {
    if (hasNativeLayout(subject)) {
      Layout layout =
          !rules_.isMono && subject.isBlittable() ? copyManaged(subject) : convert(subject, natives_.back());
      publish(subject, std::move(layout));
    } else if (subject.shape == Shape::Struct && subject.definition == nullptr) {
      const Bytes size = marshalScalar(*subject.type, std::nullopt, CharSet::Ansi, rules_).size;
      subject.marshaled = Layout{.size = size, .alignment = size, .algorithm = LayoutKind::Sequential};
    } else {
      subject.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
    }
    natives_.pop_back();

    const TypeDecl* decl = subject.type->decl;
    if (decl == nullptr || (!decl->isRefStruct && decl->kind != TypeKind::Interface)) {
      // A boxed `T?` is a boxed T.
      const bool isNullable = isFramework(*subject.type, "System.Nullable`1") && subject.managed->fields.size() == 2;
      subject.heap = heapOfInstance(isNullable ? subject.managed->fields.back().size : subject.managed->size, rules_);
    }
    subjects_.finished.push_back(&subject);
  }

 private:
  using Obstacle = NativeObstacle::Kind;

  /// Mono inlines Auto types too, though it does not measure one by itself.
  bool hasNativeLayout(const Subject& subject) const {
    return subject.hasLayout() || (rules_.isMono && subject.definition != nullptr);
  }

  static void meet(Subject& subject, Obstacle kind, const Cause& cause, const FieldDecl* field) {
    if (subject.obstacle && subject.obstacle->kind >= kind) return;
    subject.obstacle = NativeObstacle{kind, field != nullptr ? through(*field, cause) : cause};
  }

  Layout copyManaged(Subject& subject) const {
    Layout layout = *subject.managed;
    layout.algorithm = subject.definition->layout;
    layout.alignment = subject.cStyleAlignment;
    if (!rules_.blittableSizeIsManaged) layout.size = subject.cStyleSize;
    for (FieldLayout& field : layout.fields) {
      const bool isNested = field.category == FieldCategory::Struct;
      const NativeField native =
          isNested ? nativeStruct(subjects_.of(field.type)) : nativeCopyOf(withoutEnum(*field.type), rules_);
      field.nativeForm = native.form;
      field.marshaledAs = native.marshaledAs;
    }
    if (!subject.isValueType()) {
      std::vector<FieldLayout> own(subject.ownFields().begin(), subject.ownFields().end());
      subject.nativeExtent = placeNatively(subject, own);
      if (subject.reordered) layout.alignment = subject.nativeExtent.alignment;
    }
    return layout;
  }

  /// The native layout of a base or of an inlined type. Null where there is none to go on with.
  const Layout* layoutOfPart(Subject& subject, const Subject& part, const FieldDecl* field) const {
    if (part.nativeProgress != Progress::Done) {
      meet(subject, rules_.isMono ? Obstacle::Unknown : Obstacle::Throws,
           {field != nullptr ? Cause::Reason::ContainsHolder : Cause::Reason::ContainedInBase, {}}, field);
      return nullptr;
    }
    subject.nativeDepth = std::max(subject.nativeDepth, part.nativeDepth + 1);
    if (part.nativeDepth >= limits::kDependencyDepth) {
      meet(subject, Obstacle::Unknown, {Cause::Reason::InlinedTooDeeply, {}}, nullptr);
      return nullptr;
    }
    if (part.obstacle) {
      const bool spreads = part.obstacle->kind != Obstacle::BadField || field == nullptr;
      if (spreads) meet(subject, part.obstacle->kind, part.obstacle->cause, field);
    }
    // Mono reports 1 for an empty type, and still counts it as 0 inside another.
    return part.marshaledAsField ? &*part.marshaledAsField : part.nativeLayout();
  }

  FieldLayout measure(Subject& subject, FieldLayout field, NativeField native) const {
    const bool isElement = field.type->kind == TypeRef::Kind::Array;
    if (native.obstacle) meet(subject, *native.obstacle, {native.reason, {}}, field.decl);
    if (rules_.hasEarlyMarshaler && !isElement && native.inlined != nullptr && native.inlined->obstacle &&
        native.inlined->obstacle->kind == Obstacle::BadField) {
      // This marshaler does look inside. It takes a class that it cannot inline for a COM object.
      const bool isComObject = field.category == FieldCategory::Reference && !field.decl->marshalAs;
      if (!isComObject) meet(subject, Obstacle::BadField, native.inlined->obstacle->cause, field.decl);
      native = isComObject ? nativePointer(rules_, UnmanagedType::Interface) : NativeField{};
    }
    field.nested = nullptr;
    if (native.inlined != nullptr) {
      if (const Layout* inner = layoutOfPart(subject, *native.inlined, field.decl)) {
        native.size = rules_.isMono && !isElement ? std::max<Bytes>(inner->size, 1) : inner->size;
        native.alignment = inner->alignment;
        field.nested = native.inlined;
        subject.dependsOnVectorWidth |= native.inlined->dependsOnVectorWidth;
      }
    }
    field.size = std::min<Bytes>(native.size * std::clamp<std::int64_t>(native.count, 0, INT32_MAX), INT32_MAX);
    field.alignment = native.alignment;
    field.nativeForm = native.form;
    field.marshaledAs = native.marshaledAs;
    field.elementMarshaledAs = native.elementMarshaledAs;
    field.elementCount = native.count;
    return field;
  }

  Layout convert(Subject& subject, const std::vector<NativeField>& natives) const {
    Layout layout{.algorithm = subject.hasLayout() ? subject.definition->layout : LayoutKind::Sequential};
    const Layout* base = subject.base != nullptr ? layoutOfPart(subject, *subject.baseSubject(), nullptr) : nullptr;
    layout.fields.reserve(subject.managed->fields.size());
    if (base != nullptr) layout.fields = base->fields;
    for (std::size_t i = 0; i < natives.size(); ++i) {
      layout.fields.push_back(measure(subject, subject.ownFields()[i], natives[i]));
    }
    const std::span<FieldLayout> own = std::span(layout.fields).last(natives.size());
    if (rules_.isMono) {
      placeOnMono(subject, own, base, layout);
    } else {
      place(subject, own, layout);
    }
    constexpr Bytes kTooLarge = 0x7FFF'FFF0;
    if (layout.size >= kTooLarge) {
      meet(subject, rules_.isMono ? Obstacle::Unknown : Obstacle::Throws, {Cause::Reason::TooLarge, {}}, nullptr);
    }
    return layout;
  }

  CStyleExtent placeNatively(const Subject& subject, std::span<FieldLayout> own) const {
    const TypeDefinition& definition = *subject.definition;
    CStyleRequest request{.kind = definition.layout,
                          .pack = definition.pack != 0 ? definition.pack : rules_.defaultPack,
                          .declaredSize = definition.size};
    if (const Subject* base = subject.baseSubject()) {
      request.start = base->isEmptyLayout ? 0 : base->nativeExtent.size;
      request.baseAlignment = base->nativeExtent.alignment;
    }
    const CStyleExtent extent = placeCStyle(own, request);
    return {std::max<Bytes>(extent.size, 1), extent.alignment};
  }

  void place(Subject& subject, std::span<FieldLayout> own, Layout& layout) const {
    const TypeDefinition& definition = *subject.definition;
    subject.nativeExtent = placeNatively(subject, own);
    layout.size = subject.nativeExtent.size;
    layout.alignment = subject.nativeExtent.alignment;
    // Before .NET 10, a Pack or a Size makes the marshaler forget that the type is an inline array.
    const bool forgets = !rules_.refusesSizedInlineArrays && (definition.pack != 0 || definition.size != 0);
    if (definition.inlineArrayLength && !forgets) {
      layout.repeat = *definition.inlineArrayLength;
      layout.size = layout.repeat * own.front().size;
    }
  }

  /// Mono does not inherit the base's alignment, counts explicit offsets from 0, and rounds even with a Size.
  static void placeOnMono(const Subject& subject, std::span<FieldLayout> own, const Layout* base, Layout& layout) {
    constexpr Bytes kNoPack = 128;
    const TypeDefinition& definition = *subject.definition;
    const bool isExplicit = definition.layout == LayoutKind::Explicit;
    const Bytes baseSize = base != nullptr ? base->size : 0;
    const Bytes declared = subject.hasLayout() ? baseSize + definition.size : 0;
    const Bytes pack = definition.pack < 16 ? definition.pack : 0;
    const CStyleExtent extent = placeCStyle(own, {.kind = layout.algorithm,
                                                  .start = isExplicit ? 0 : baseSize,
                                                  .pack = pack != 0    ? pack
                                                          : isExplicit ? 8
                                                                       : kNoPack});
    Bytes end = std::max(baseSize, declared);
    for (const FieldLayout& field : own) end = std::max(end, field.offset + field.size);
    layout.alignment = isExplicit && pack == 0 && declared != 0 && declared == end ? 1 : extent.alignment;
    layout.size = roundUp(end, layout.alignment);
  }

  void publish(Subject& subject, Layout layout) const {
    const std::optional<NativeObstacle>& obstacle = subject.obstacle;
    if (!subject.hasLayout()) {
      subject.notMarshalable = Cause{Cause::Reason::AutoLayout, {}};
    } else if (obstacle) {
      (obstacle->kind == Obstacle::Unknown ? subject.marshaledUnknown : subject.notMarshalable) = obstacle->cause;
    } else if (rules_.isMono && monoIgnoresFieldsOf(*subject.type)) {
      subject.marshaledUnknown = Cause{Cause::Reason::FieldsIgnoredByMono, {}};
    } else if (subject.decl().isGeneric()) {
      subject.notMarshalable = Cause{Cause::Reason::GenericType, {}};
    } else {
      if (rules_.isMono && layout.size == 0) subject.marshaledAsField = layout;
      if (rules_.isMono) layout.size = std::max<Bytes>(layout.size, 1);
      subject.marshaled = std::move(layout);
      return;
    }
    if (!obstacle || obstacle->kind == Obstacle::BadField) subject.marshaledAsField = std::move(layout);
  }

  Subjects& subjects_;
  const Rules& rules_;
  /// For each subject that is begun, what becomes of its own fields.
  std::vector<std::vector<NativeField>> natives_;
};

}  // namespace

void layOutMarshaled(Subject& subject, Subjects& subjects) {
  MarshaledStage stage(subjects);
  inDependencyOrder(
      subject, &Subject::nativeProgress, [&](Subject& next) { return stage.begin(next); },
      [&](Subject& next) { stage.finish(next); });
}

}  // namespace clrlayout::engine
