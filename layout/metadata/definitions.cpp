// Reads what a type holds: its layout flags, its base and its fields.

#include <fmt/core.h>

#include <array>

#include "layout/metadata/assembly_module.h"
#include "layout/metadata/signatures.h"
#include "layout/model/supported_systems.h"
#include "layout/support/invariant.h"

namespace clrlayout::metadata {
namespace {

/// Reads what the compiler made of `[StructLayout]` and `[ExtendedLayout]`: flags, and a row of ClassLayout.
TypeDefinition readLayoutFlags(const Image& image, const TypeDecl& decl) {
  const Token token{Table::TypeDef, decl.index};
  const std::uint32_t flags = image.number(column::kTypeFlags, decl.index);
  TypeDefinition definition;
  const auto refuse = [&](std::string_view why) {
    definition.problem = {fmt::format("{} {}", decl.fullName, why), decl.location};
  };

  if ((flags & type_flags::kLayout) != type_flags::kLayout) {
    constexpr std::array kLayouts{LayoutKind::Auto, LayoutKind::Sequential, LayoutKind::Explicit};
    definition.layout = kLayouts.at((flags & type_flags::kLayout) >> 3);
  } else if (auto arguments = findAttribute(image, token, Attribute::ExtendedLayout)) {
    const std::uint32_t kind = arguments->u32();
    definition.layout = kind == 0 ? LayoutKind::CStruct : LayoutKind::CUnion;
    if (kind > 1) refuse(fmt::format("has the unknown ExtendedLayoutKind {}", kind));
  } else {
    refuse("is marked as having an extended layout, but has no [ExtendedLayout]");
  }

  if ((flags & type_flags::kStringFormat) != type_flags::kStringFormat) {
    constexpr std::array kCharSets{CharSet::Ansi, CharSet::Unicode, CharSet::Auto};
    definition.charSet = kCharSets.at((flags & type_flags::kStringFormat) >> 16);
  } else if (definition.layout != LayoutKind::Auto) {
    refuse("has a custom string format, which no runtime defines");
  }

  if (const Row row = image.rowOf(column::kLayoutOwner, token)) {
    definition.pack = image.number(column::kLayoutPack, row);
    definition.size = image.number(column::kLayoutSize, row);
  }
  return definition;
}

bool departsFromDefaults(const TypeDecl& decl, const TypeDefinition& definition) {
  const bool isStruct = decl.kind == TypeKind::Struct;
  return definition.layout != (isStruct ? LayoutKind::Sequential : LayoutKind::Auto) || definition.pack != 0 ||
         definition.size != (isStruct && definition.fields.empty() ? 1 : 0) || definition.charSet != CharSet::Ansi;
}

/// The compiler turns `fixed byte b[4]` into a field of a nested struct with one byte and Size = 4. This gives the
/// fixed buffer back, so that source and assembly agree, if `type` is exactly such a struct.
const TypeRef* foldFixedBuffer(AssemblyModule& module, Row field, const TypeRef* type) {
  const Image& image = module.image();
  const TypeDecl* buffer = type->decl;
  if (buffer == nullptr || buffer->module != &module || buffer->kind != TypeKind::Struct ||
      !buffer->isCompilerGenerated || !hasAttribute(image, {Table::Field, field}, Attribute::FixedBuffer)) {
    return type;
  }
  const std::vector<Row> fields = image.list(column::kTypeFields, buffer->index);
  if (fields.size() != 1) return type;
  const TypeDefinition shape = readLayoutFlags(image, *buffer);
  const TypeRef* element = SignatureReader(module, *buffer).field(fields.front());
  const Bytes elementSize = fixedBufferElementSize(*element);
  const bool isPlain = shape.layout == LayoutKind::Sequential && shape.pack == 0 && !shape.problem &&
                       (image.number(column::kFieldFlags, fields.front()) &
                        (member_flags::kStatic | member_flags::kFieldHasMarshal)) == 0;
  if (!isPlain || elementSize == 0 || shape.size == 0 || shape.size > INT32_MAX || shape.size % elementSize != 0) {
    return type;
  }
  return module.typeTable().fixedBuffer(element, shape.size / elementSize, shape.charSet);
}

void readFields(AssemblyModule& module, const TypeDecl& decl, TypeDefinition& definition) {
  const Image& image = module.image();
  SignatureReader signatures(module, decl);
  for (const Row row : image.list(column::kTypeFields, decl.index)) {
    const std::uint32_t flags = image.number(column::kFieldFlags, row);
    const bool isStatic = (flags & member_flags::kStatic) != 0;
    if (isStatic && (flags & member_flags::kLiteralField) != 0) continue;

    FieldDecl field{.name = std::string(image.string(column::kFieldName, row)),
                    .type = foldFixedBuffer(module, row, signatures.field(row)),
                    .access = accessOfMember(flags),
                    .isReadOnly = (flags & member_flags::kReadOnlyField) != 0,
                    .location = decl.location};
    if (field.type->depth > 0) field.tupleElementNames = readTupleElementNames(image, {Table::Field, row});
    if (!isStatic) field.marshalAs = readMarshalAs(image, {Table::Field, row});
    if (!isStatic && definition.layout == LayoutKind::Explicit) {
      const Row offset = image.rowOf(column::kOffsetOwner, {Table::Field, row});
      if (offset != 0) field.offset = image.number(column::kOffsetValue, offset);
    }
    (isStatic ? definition.staticFields : definition.fields).push_back(std::move(field));
  }
}

const TypeRef* readBaseClass(AssemblyModule& module, const TypeDecl& decl) {
  const Token token = module.image().token(column::kTypeExtends, decl.index);
  const bool isObject =
      token.table == Table::TypeRef && nameOfType(module.image(), token) == TypeName{"System", "Object"};
  if (token.row == 0 || isObject) return nullptr;
  const TypeRef* base = SignatureReader(module, decl).classIn(column::kTypeExtends, decl.index);
  return base->is(Primitive::Object) ? nullptr : base;
}

bool isValidEnum(const TypeDefinition& definition) {
  if (definition.fields.size() != 1) return false;
  const TypeRef& underlying = *definition.fields.front().type;
  return fixedBufferElementSize(underlying) != 0 || underlying.is(Primitive::NInt) || underlying.is(Primitive::NUInt);
}

/// `own` are the attributes of `decl`, here and below.
SupportedSystems systemsSupportedWith(const Attributes& own, const Image& image, const TypeDecl& decl) {
  SupportedSystems systems = readSupportedSystems(own);
  if (!systems.empty() || decl.enclosing == nullptr) return systems;
  return supportedSystemsOf(image, *decl.enclosing);
}

std::vector<OperatingSystem> systemsExcludedWith(const Attributes& own, const Image& image, const TypeDecl& decl) {
  return systemsExcludedBy(readPlatformAttributes(own), decl.enclosing != nullptr
                                                            ? excludedSystemsOf(image, *decl.enclosing)
                                                            : systemsExcludedBy(decl.assembly->platformAttributes));
}

}  // namespace

SupportedSystems supportedSystemsOf(const Image& image, const TypeDecl& decl) {
  return systemsSupportedWith({image, {Table::TypeDef, decl.index}}, image, decl);
}

std::vector<OperatingSystem> excludedSystemsOf(const Image& image, const TypeDecl& decl) {
  return systemsExcludedWith({image, {Table::TypeDef, decl.index}}, image, decl);
}

const TypeDefinition& AssemblyModule::define(const TypeDecl& decl, Target /*target*/) {
  invariant(decl.module == this, "a module is asked about its own types only");
  if (const auto known = definitions_.find(decl.index); known != definitions_.end()) return known->second;

  TypeDefinition definition = readLayoutFlags(*image_, decl);
  readFields(*this, decl, definition);
  definition.statesLayout = departsFromDefaults(decl, definition);
  definition.statesCharSet = definition.charSet != CharSet::Ansi;
  const Attributes attributes(*image_, {Table::TypeDef, decl.index});
  // The marshallers of the framework's own types, such as Span<T>, are not user code.
  definition.hasNativeMarshalling = !assembly_.isFramework && !attributes.find(Attribute::NativeMarshalling).empty();
  definition.supportedSystems = systemsSupportedWith(attributes, *image_, decl);
  definition.excludedSystems = systemsExcludedWith(attributes, *image_, decl);
  if (decl.kind == TypeKind::Class) definition.base = readBaseClass(*this, decl);
  if (decl.kind == TypeKind::Struct) {
    definition.equality = readEqualityMembers(*image_, decl.index);
    if (std::vector<Cursor> found = attributes.find(Attribute::InlineArray); !found.empty()) {
      definition.inlineArrayLength = static_cast<std::int32_t>(found.front().u32());
    }
  }
  if (decl.kind == TypeKind::Enum && !isValidEnum(definition)) {
    image_->fail("an enum has other than one field of a primitive type", column::kTypeFields, decl.index);
  }
  if (isReferenceAssembly_ && (decl.kind == TypeKind::Struct || decl.kind == TypeKind::Class)) {
    definition.problem = {
        fmt::format("{} comes from a reference assembly, which may leave out private fields", decl.fullName),
        decl.location,
        fmt::format("use the implementation of {}.dll, from bin/ or lib/ rather than ref/", assembly_.name)};
    definition.problem->remedy = Remedy::UseImplementation;
  }
  return definitions_.emplace(decl.index, std::move(definition)).first->second;
}

}  // namespace clrlayout::metadata
