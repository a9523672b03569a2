// Stage 1: gathers a type's fields, lays out the structs and the base that it is made of, and picks the algorithm.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "layout/engine/field_types.h"
#include "layout/engine/sequential_layout.h"
#include "layout/engine/stages.h"
#include "layout/model/limits.h"
#include "layout/model/module.h"
#include "layout/model/type_name.h"

namespace clrlayout::engine {
namespace {

void failUnresolved(Subject& subject, const TypeRef& missing, std::string_view role, SourceLocation location) {
  const bool isParameter = missing.kind == TypeRef::Kind::Parameter;
  fail(subject, {.kind = LayoutError::Kind::Unresolved,
                 .message = isParameter ? fmt::format("{} depends on the type argument for {}", role, missing.name)
                                        : fmt::format("{} is {}, which was not found", role, missing.name),
                 .location = location,
                 .fix = isParameter ? "name the type with its type arguments" : missing.hint,
                 .missing = isParameter ? nullptr : &missing});
}

/// A number, a pointer, object, or a name that was not found.
void layOutUnnamed(Subject& subject, const Rules& rules) {
  const TypeRef& type = *subject.type;
  if (type.kind == TypeRef::Kind::Unresolved || type.kind == TypeRef::Kind::Parameter) {
    failUnresolved(subject, type, "the type", {});
  } else if (type.is(Primitive::Void)) {
    refuse(subject, "void has no size");
  } else if (subject.shape == Shape::Struct) {
    const Bytes size = sizeOfSimple(type, rules);
    subject.managed = Layout{.size = size, .alignment = size, .algorithm = LayoutKind::Sequential};
  } else {
    subject.managed = Layout{.alignment = rules.pointerSize};
    subject.notBlittable = Cause{"it is a reference type", {}};
  }
}

const TypeRef* baseTypeOf(const Subject& subject, Subjects& subjects) {
  if (subject.decl().kind != TypeKind::Delegate) {
    const TypeRef* base = subject.definition->base;
    return base == nullptr || base->is(Primitive::Object) ? nullptr : subjects.typeIn(subject, base);
  }
  Module* module = subject.decl().module;
  Module* framework =
      subject.decl().assembly->isFramework || module->references.empty() ? module : module->references.back();
  const TypeDecl* base = framework->findType("System", "MulticastDelegate");
  return base != nullptr ? subjects.types.named(*base) : subjects.types.unresolved("System.MulticastDelegate");
}

/// Reads the definition. Returns the base and the types of the struct and enum fields.
std::vector<Subject*> gatherParts(Subject& subject, Subjects& subjects) {
  std::vector<Subject*> parts;
  if (subject.error) return parts;
  if (subject.type->kind != TypeRef::Kind::Named) {
    layOutUnnamed(subject, subjects.rules);
    return parts;
  }
  const TypeDefinition& definition = subjects.definitionOf(subject.decl());
  subject.definition = &definition;
  if (const auto& problem = definition.problem) {
    fail(subject, {.message = problem->message, .location = problem->location, .fix = problem->fix});
    return parts;
  }
  if (const TypeRef* base = baseTypeOf(subject, subjects)) {
    if (base->kind == TypeRef::Kind::Unresolved) {
      failUnresolved(subject, *base, "its base class", {});
      return parts;
    }
    subject.base = parts.emplace_back(&subjects.of(base));
  }

  std::vector<FieldLayout>& fields = subject.managed.emplace().fields;
  fields.reserve(definition.fields.size());
  for (const FieldDecl& decl : definition.fields) {
    const TypeRef* type = subjects.typeIn(subject, decl.type);
    const std::optional<FieldCategory> category = categoryOf(*type);
    if (!category) {
      failUnresolved(subject, *type, describeField(decl), decl.location);
      return {};
    }
    fields.push_back({.decl = &decl, .owner = &subject.decl(), .type = type, .category = *category});
    if (type->kind == TypeRef::Kind::Named && type->decl->isValueType()) {
      fields.back().nested = parts.emplace_back(&subjects.of(type));
    }
  }
  checkDeclaration(subject, subjects.rules);
  if (subject.error) parts.clear();
  return parts;
}

/// Takes over what a base or a field's type brings along. False if that is an error.
bool absorbPart(Subject& subject, const Subject& part, const FieldDecl* field) {
  const auto role = [&] { return field != nullptr ? describeField(*field) : "its base class"; };
  if (part.managedProgress != Progress::Done) {
    refuse(subject, fmt::format("{} is {}, so the type contains itself", role(), shortName(*part.type)), field);
    return false;
  }
  if (part.error) {
    spreadError(subject, part, role(), field);
    return false;
  }
  subject.depth = std::max(subject.depth, part.depth + 1);
  if (part.shape == Shape::Enum) return true;
  subject.hasReferences |= part.hasReferences;
  subject.dependsOnVectorWidth |= part.dependsOnVectorWidth;
  subject.needsEightByteAlignment |= part.needsEightByteAlignment;
  subject.isOrHoldsAutoStruct |= part.isOrHoldsAutoStruct;
  subject.dependsOnOtherAssembly |=
      part.dependsOnOtherAssembly || !part.decl().assembly->isOneUnitWith(*subject.decl().assembly);
  return true;
}

/// Gives each field its size and natural alignment, and puts the inherited fields first.
bool measureFields(Subject& subject, const Rules& rules) {
  if (subject.base != nullptr && !absorbPart(subject, *subject.baseSubject(), nullptr)) return false;
  for (FieldLayout& field : subject.ownFields()) {
    if (field.nested != nullptr && !absorbPart(subject, nestedIn(field), field.decl)) return false;
    if (field.category == FieldCategory::Struct) {
      field.size = field.nested->managed->size;
      field.alignment = nestedIn(field).isWord ? field.size : field.nested->managed->alignment;
      continue;
    }
    field.size = field.nested != nullptr ? field.nested->managed->size : sizeOfSimple(*field.type, rules);
    field.alignment = field.size;
    field.nested = nullptr;
    subject.hasReferences |= field.category == FieldCategory::Reference;
    subject.needsEightByteAlignment |= rules.alignsEightByteFields && field.size == 8;
  }
  if (subject.base != nullptr) {
    const std::vector<FieldLayout>& inherited = subject.base->managed->fields;
    subject.managed->fields.insert(subject.managed->fields.begin(), inherited.begin(), inherited.end());
    subject.inheritedFields = inherited.size();
  }

  constexpr std::size_t kMostFields = 65'535;
  if (subject.depth > limits::kDependencyDepth) {
    giveUp(subject, fmt::format("its structs and bases nest more than {} deep", limits::kDependencyDepth));
  } else if (subject.managed->fields.size() > kMostFields && !rules.isMono) {
    refuse(subject, fmt::format("it has more than {} instance fields", kMostFields));
  }
  return !subject.error;
}

Cause causeOfReferences(const Subject& subject) {
  Cause cause{"is a reference", {}};
  for (const TypeLayout* holder = &subject; holder != nullptr && !holder->error;) {
    const FieldLayout& field = *std::ranges::find_if(holder->managed->fields, holdsReferences);
    cause.path.push_back(field.decl);
    holder = field.nested;
  }
  return cause;
}

/// For a type that is declared Sequential.
std::optional<Cause> whyNotPlainSequential(const Subject& subject, const Rules& rules) {
  if (subject.hasReferences) return causeOfReferences(subject);
  if (rules.sequential != SequentialRule::BlittableOrPlainStruct) {
    if (subject.base == nullptr || subject.baseSubject()->isPlainSequential) return std::nullopt;
    return Cause{"a base class has explicit layout", {}};
  }
  if (!subject.isValueType()) return Cause{"it is a class that is not blittable", {}};
  for (const FieldLayout& field : subject.ownFields()) {
    if (field.type->kind == TypeRef::Kind::FunctionPointer) return Cause{"is a function pointer", {field.decl}};
    if (field.nested != nullptr && !nestedIn(field).isPlainSequential && !nestedIn(field).isWord) {
      return Cause{"is a struct that is not Sequential throughout", {field.decl}};
    }
  }
  return std::nullopt;
}

/// The early marshaler works explicit offsets out once, for native memory, and the managed layout takes them over.
Bytes nativeSizeOfBase(Subject& subject, Subjects& subjects) {
  const Subject* base = subject.baseSubject();
  if (Subjects* deputy = subjects.deputy(); deputy != nullptr && base->nativeProgress != Progress::Done) {
    // From the root down, so that the deputy has each base ready.
    std::vector<const TypeRef*> chain;
    for (const TypeLayout* level = base; level != nullptr; level = level->base) chain.push_back(level->type);
    deputy->beginRequest();
    std::for_each(chain.rbegin(), chain.rend(), [&](const TypeRef* type) { base = &layOutFully(type, *deputy); });
  }
  if (base->nativeLayout() == nullptr)
    giveUp(subject, "its offsets depend on its base's marshaled size, which is unknown");
  return base->nativeExtent.size;
}

void runCStyleCalculation(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  const TypeDefinition& definition = *subject.definition;
  CStyleRequest request{.kind = definition.layout, .pack = rules.defaultPack};
  if (definition.layout == LayoutKind::Sequential || definition.layout == LayoutKind::Explicit) {
    request.declaredSize = definition.size;
    if (definition.pack != 0) request.pack = definition.pack;
  }
  if (const Subject* base = subject.baseSubject()) {
    request.start = base->isEmptyLayout ? 0 : base->managed->size;
    if (rules.hasEarlyMarshaler && definition.layout == LayoutKind::Explicit && !base->isBlittable()) {
      request.start = nativeSizeOfBase(subject, subjects);
    }
    const bool isBlittableExplicit = base->definition->layout == LayoutKind::Explicit && base->isBlittable();
    if (base->isPlainSequential || isBlittableExplicit || (rules.hasEarlyMarshaler && base->isBlittable())) {
      request.baseAlignment = base->cStyleAlignment;
    }
  }
  for (const FieldLayout& field : subject.ownFields()) {
    if (std::has_single_bit(static_cast<std::uint64_t>(std::min(field.alignment, request.pack)))) continue;
    refuse(subject,
           fmt::format("{} is an Auto inline array, which the runtime gives the invalid alignment {}",
                       describeField(*field.decl), field.alignment),
           field.decl, "make the inline array Sequential");
  }
  const CStyleExtent extent = placeCStyle(subject.ownFields(), request);
  subject.isEmptyLayout = extent.size == 0;
  subject.cStyleSize = std::max<Bytes>(extent.size, 1);
  subject.cStyleAlignment = extent.alignment;
}

void layOutDeclared(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  const TypeDefinition& definition = *subject.definition;
  if (subject.base != nullptr && !subject.baseSubject()->hasLayout()) {
    refuse(subject,
           fmt::format("it has {} layout, and its base class {} has auto layout", nameOf(definition.layout),
                       shortName(*subject.base->type)),
           nullptr, "give the base class a [StructLayout] too, or remove this one");
    return;
  }
  if (definition.layout == LayoutKind::Sequential) {
    subject.reordered = whyNotPlainSequential(subject, rules);
    subject.isPlainSequential = !subject.reordered;
    if (subject.isBlittable() && rules.sequential != SequentialRule::SequentialBases) subject.reordered.reset();
  } else if (definition.layout != LayoutKind::Explicit && (subject.hasReferences || subject.isOrHoldsAutoStruct)) {
    refuse(subject, "a struct with [ExtendedLayout] cannot hold a reference or a struct with auto layout");
  }

  if (subject.reordered) {
    if (rules.alwaysRunsCStyle) {
      // Auto layout ignores Pack, so it must see the alignments as they were.
      const std::vector<FieldLayout> natural = subject.managed->fields;
      runCStyleCalculation(subject, subjects);
      subject.managed->fields = natural;
    }
    layOutAuto(subject, rules);
    return;
  }
  runCStyleCalculation(subject, subjects);
  Layout& layout = *subject.managed;
  layout.algorithm = definition.layout;
  layout.size = subject.cStyleSize;
  layout.alignment = subject.cStyleAlignment;
  if (definition.pack != 0 && definition.pack < 8) subject.needsEightByteAlignment = false;
  if (definition.layout != LayoutKind::Explicit) return;
  checkExplicitReferences(subject, rules);
  if (!subject.isBlittable() || !rules.blittableExplicitIsNative) layOutExplicit(subject, rules);
}

void checkSize(Subject& subject, const Rules& rules) {
  const Layout& layout = *subject.managed;
  for (const FieldLayout& field : subject.ownFields()) {
    if (field.offset <= rules.lastOffset || rules.isMono) continue;
    refuse(subject,
           fmt::format("{} is at offset {}, and the largest that the runtime allows is {}", describeField(*field.decl),
                       field.offset, rules.lastOffset),
           field.decl);
    return;
  }
  const bool isAuto = layout.algorithm == LayoutKind::Auto && !rules.isMono;
  Bytes largest = isAuto ? rules.lastOffset : INT32_MAX;
  if (layout.repeat > 1) largest = isAuto ? rules.largestAutoInlineArray : rules.largestInlineArray;
  if (layout.size > largest) {
    refuse(subject, fmt::format("it takes {} bytes, and the most that the runtime allows is {}", layout.size, largest));
  }
}

void recogniseWord(Subject& subject) {
  if (subject.shape != Shape::Struct || subject.managed->size != 4 || subject.ownFields().size() != 1) return;
  const FieldLayout& field = subject.ownFields().front();
  const std::optional<MarshalAs>& as = field.decl->marshalAs;
  if (field.nested != nullptr) {
    subject.isWord = nestedIn(field).isWord;
    subject.isMarshaledAsWord = nestedIn(field).isMarshaledAsWord && (!as || as->type == UnmanagedType::Struct);
  } else if (field.category == FieldCategory::Scalar && field.size == 4) {
    subject.isWord = !isFloat(*field.type) && field.type->kind != TypeRef::Kind::FunctionPointer;
    subject.isMarshaledAsWord = subject.isWord && !as;
  }
  if (subject.decl().isGeneric()) subject.isMarshaledAsWord = false;
}

void placeFields(Subject& subject, Subjects& subjects) {
  const Rules& rules = subjects.rules;
  if (subject.error || subject.definition == nullptr || !measureFields(subject, rules)) return;
  Layout& layout = *subject.managed;
  layout.repeat = subject.definition->inlineArrayLength.value_or(1);
  subject.isOrHoldsAutoStruct |= !subject.hasLayout();
  subject.notBlittable = whyNotBlittable(subject, rules);
  if (rules.isMono) {
    layOutMono(subject, rules);
  } else if (subject.hasLayout()) {
    layOutDeclared(subject, subjects);
  } else {
    layOutAuto(subject, rules);
  }
  if (subject.error) return;
  checkSize(subject, rules);
  if (subject.error) return;

  layout.size *= layout.repeat;
  subject.cStyleSize *= layout.repeat;
  if (layout.repeat > 1) checkSize(subject, rules);
  if (subject.decl().fixedBufferLength > 0) layout.repeat = subject.decl().fixedBufferLength;
  if (rules.unwrapsWordStructs) recogniseWord(subject);
  if (isProcessorVector(*subject.type)) {
    layout.size = subject.cStyleSize = rules.vectorWidth;
    subject.dependsOnVectorWidth = true;
  }
  if (const Bytes forced = forcedAlignment(*subject.type, rules)) layout.alignment = subject.cStyleAlignment = forced;
  if (subject.isValueType() && !rules.isMono) {
    if (subject.hasReferences) layout.alignment = rules.pointerSize;
    if (subject.needsEightByteAlignment) layout.alignment = 8;
  }
}

}  // namespace

void layOutManaged(Subject& subject, Subjects& subjects) {
  inDependencyOrder(
      subject, &Subject::managedProgress, [&](Subject& next) { return gatherParts(next, subjects); },
      [&](Subject& next) { placeFields(next, subjects); });
}

}  // namespace clrlayout::engine
