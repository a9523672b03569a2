// Lays out the C++ struct that IL2CPP writes for a type. The fields keep their declared order, whatever the LayoutKind:
//
//     Pack = 2          is a `#pragma pack(2)` around the struct
//     Size = 20         is a union of the fields with an array of 20 bytes, so the size is still rounded up
//     Explicit          is a union with two structs for each field, both of padding and then the field. One is packed,
//                       and holds the value. The other is not, and is only there to align the type.
//
// The versions of Unity differ over a type that is Explicit and has a Size. Take
//
//     [StructLayout(Explicit, Size = 6)] struct Sized { [FieldOffset(0)] int a; }
//     struct Holder { byte b; Sized s; }
//
//                   Sized                      Holder
//     up to 2020    8 bytes, aligned to 4      s@4, 12 bytes
//     2021.3.11 on  6 bytes, packed            s@1, 7 bytes
//     Unity 6       6 bytes, packed            s@4, 12 bytes, since the field has an `alignas(4)`
//
// It is not known which release made either change. One with a bool and a DateTime is still aligned in 2023.1, so
// one that is not blittable may be in any version.

#include "layout/engine/il2cpp/cpp_struct.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "layout/engine/field_types.h"
#include "layout/model/module.h"

namespace clrlayout::engine {
namespace {

/// The rows of the table above.
enum class SizedForm : std::uint8_t { Aligned, Packed, PackedWithAlignas };

/// Lists the forms that the version of the type's project may write. Outside a project, that is the newest.
std::vector<SizedForm> sizedFormsOfVersion(const TypeDecl& decl) {
  using enum SizedForm;
  const Module* framework = decl.module->framework() != nullptr ? decl.module->framework() : decl.module;
  const std::optional<RuntimeVersion>& unity = framework->assembly().unityVersion;
  if (!unity || *unity >= RuntimeVersion{6000, 0}) return {PackedWithAlignas};
  if (*unity >= RuntimeVersion{2022, 3}) return {Packed, PackedWithAlignas};
  if (*unity >= RuntimeVersion{2021, 0}) return {Aligned, Packed};
  return {Aligned};
}

std::vector<SizedForm> sizedFormsFor(const MethodTable& type) {
  std::vector<SizedForm> forms = sizedFormsOfVersion(type.decl());
  if (isSizedExplicit(*type.definition) && !type.isBlittable()) forms.insert(forms.begin(), SizedForm::Aligned);
  return forms;
}

bool isMsvcTarget(Target target) {
  return infoOf(target).os == OperatingSystem::Windows;
}

Bytes alignasOf(const FieldLayout& field) {
  return field.nested != nullptr ? nestedIn(field).info.alignmentAsField : 1;
}

CStyleExtent placeExplicitUnion(std::span<FieldLayout> fields, const CStyleRequest& request, bool isPacked) {
  Bytes end = request.declaredSize;
  Bytes alignment = 1;
  for (FieldLayout& field : fields) {
    field.offset = *field.decl->offset;
    field.alignment = request.packed(field.alignment);
    const Bytes aligning = isPacked ? 1 : field.alignment;
    alignment = std::max(alignment, aligning);
    end = std::max(end, roundUp(field.offset, aligning) + field.size);
  }
  return {roundUp(end, alignment), alignment};
}

CStyleExtent placeInOneForm(const MethodTable& type, std::span<FieldLayout> fields, CStyleRequest request,
                            SizedForm form) {
  if (form == SizedForm::PackedWithAlignas) {
    for (FieldLayout& field : fields) field.alignment = std::max(field.alignment, alignasOf(field));
  }
  if (type.definition->layout == LayoutKind::Explicit) {
    return placeExplicitUnion(fields, request, request.declaredSize != 0 && form != SizedForm::Aligned);
  }
  const Bytes least = std::exchange(request.declaredSize, 0);
  const CStyleExtent extent = placeCStyle(fields, request);
  return {std::max(extent.size, roundUp(least, extent.alignment)), extent.alignment};
}

/// With MSVC an `alignas` at any depth overrules `#pragma pack`. Not every field that could have one has it, so a type
/// in which one would clash with the packing is declined.
bool mayOverrulePacking(const MethodTable& type, std::span<const FieldLayout> fields, Bytes pack) {
  const TypeDefinition& definition = *type.definition;
  return std::ranges::any_of(fields, [&](const FieldLayout& field) {
    const Bytes required = largestAlignasIn(field);
    return (pack != 0 && required > pack) || (required > 1 && isSizedExplicit(definition)) ||
           field.decl->offset.value_or(0) % required != 0;
  });
}

}  // namespace

std::optional<CStyleExtent> placeCppStruct(const MethodTable& type, std::span<FieldLayout> fields,
                                           const CppStruct& written) {
  const std::vector<SizedForm> forms = sizedFormsFor(type);
  if (forms.back() == SizedForm::PackedWithAlignas && isMsvcTarget(type.platform.target) &&
      mayOverrulePacking(type, fields, written.pack)) {
    return std::nullopt;
  }
  std::vector<CStyleRequest> requests{{.start = written.start,
                                       .baseAlignment = written.baseAlignment,
                                       .pack = written.pack,
                                       .declaredSize = written.size}};
  if (written.mayIgnorePack && written.pack != 0) requests.emplace_back(requests.front()).pack = 0;
  if (written.mayIgnoreSize && written.size != 0) requests.emplace_back(requests.front()).declaredSize = 0;

  const std::vector<FieldLayout> unplaced(fields.begin(), fields.end());
  std::optional<CStyleExtent> agreed;
  for (const SizedForm form : forms) {
    for (const CStyleRequest& request : requests) {
      std::vector<FieldLayout> placed = unplaced;
      const CStyleExtent extent = placeInOneForm(type, placed, request, form);
      if (!agreed) {
        agreed = extent;
        std::ranges::copy(placed, fields.begin());
      } else if (extent.size != agreed->size || extent.alignment != agreed->alignment ||
                 !std::ranges::equal(placed, fields, {}, &FieldLayout::offset, &FieldLayout::offset)) {
        return std::nullopt;
      }
    }
  }
  return agreed;
}

bool isSizedExplicit(const TypeDefinition& definition) {
  return definition.layout == LayoutKind::Explicit && definition.size != 0;
}

Bytes alignmentOfExplicitFields(const MethodTable& type, std::span<const FieldLayout> fields) {
  Bytes alignment = 1;
  for (const FieldLayout& field : fields) alignment = std::max({alignment, field.alignment, alignasOf(field)});
  return CStyleRequest{.pack = type.definition->pack}.packed(alignment);
}

Bytes largestAlignasIn(const FieldLayout& field) {
  if (field.nested != nullptr) return std::max<Bytes>(alignasOf(field), nestedIn(field).info.largestAlignas);
  // A pointer to a sized Explicit struct gets an `alignas` too.
  if (field.type->kind != TypeRef::Kind::Pointer) return 1;
  const TypeRef& pointee = withoutIndirections(*field.type);
  return isStruct(pointee) && isSizedExplicit(pointee.decl->definition()) ? field.size : 1;
}

// The Itanium ABI, which all but Windows use, lets a derived struct fill the padding at the end of a base that is not
// plain old data. Source: section 2.4 of that ABI, and `actualClassSize` in metadata/FieldLayout.cpp.
Bytes startAfterBase(const Layout& base, bool baseIsPod, Target target) {
  Bytes end = 0;
  for (const FieldLayout& field : base.fields) end = std::max(end, field.offset + field.size);
  return end != 0 && (baseIsPod || isMsvcTarget(target)) ? base.size : end;
}

}  // namespace clrlayout::engine
