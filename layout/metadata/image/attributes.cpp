#include "layout/metadata/image/attributes.h"

#include "layout/model/supported_systems.h"

namespace clrlayout::metadata {
namespace {

TypeName nameOfAttribute(Attribute attribute) {
  constexpr std::string_view kCompiler = "System.Runtime.CompilerServices";
  constexpr std::string_view kInterop = "System.Runtime.InteropServices";
  constexpr std::string_view kMarshalling = "System.Runtime.InteropServices.Marshalling";
  constexpr std::string_view kVersioning = "System.Runtime.Versioning";
  switch (attribute) {
    case Attribute::CompilerGenerated: return {kCompiler, "CompilerGeneratedAttribute"};
    case Attribute::DisableRuntimeMarshalling: return {kCompiler, "DisableRuntimeMarshallingAttribute"};
    case Attribute::ExtendedLayout: return {kInterop, "ExtendedLayoutAttribute"};
    case Attribute::FixedBuffer: return {kCompiler, "FixedBufferAttribute"};
    case Attribute::InlineArray: return {kCompiler, "InlineArrayAttribute"};
    case Attribute::InternalsVisibleTo: return {kCompiler, "InternalsVisibleToAttribute"};
    case Attribute::IsByRefLike: return {kCompiler, "IsByRefLikeAttribute"};
    case Attribute::LibraryImport: return {kInterop, "LibraryImportAttribute"};
    case Attribute::MarshalUsing: return {kMarshalling, "MarshalUsingAttribute"};
    case Attribute::NativeMarshalling: return {kMarshalling, "NativeMarshallingAttribute"};
    case Attribute::ReferenceAssembly: return {kCompiler, "ReferenceAssemblyAttribute"};
    case Attribute::SupportedOsPlatform: return {kVersioning, "SupportedOSPlatformAttribute"};
    case Attribute::TargetFramework: break;
  }
  return {kVersioning, "TargetFrameworkAttribute"};
}

Token typeOfAttribute(const Image& image, Row row) {
  const Token constructor = image.token(column::kAttributeConstructor, row);
  if (constructor.table == Table::MemberRef) return image.token(column::kMemberRefOwner, constructor.row);
  return {Table::TypeDef, constructor.table == Table::Method ? image.ownerOfMethod(constructor.row) : 0};
}

}  // namespace

TypeName nameOfType(const Image& image, Token type) {
  if (type.row != 0 && type.table == Table::TypeDef) {
    return {image.string(column::kTypeNamespace, type.row), image.string(column::kTypeName, type.row)};
  }
  if (type.row != 0 && type.table == Table::TypeRef) {
    return {image.string(column::kTypeRefNamespace, type.row), image.string(column::kTypeRefName, type.row)};
  }
  return {};
}

std::vector<Cursor> findAttributes(const Image& image, Token owner, Attribute attribute) {
  std::vector<Cursor> found;
  for (const Row row : image.rowsOf(column::kAttributeOwner, owner)) {
    if (nameOfType(image, typeOfAttribute(image, row)) != nameOfAttribute(attribute)) continue;
    Cursor& arguments = found.emplace_back(image.blob(column::kAttributeValue, row, "an attribute"));
    if (!arguments.atEnd() && arguments.u16() != 1) arguments.fail("lacks its prolog");
  }
  return found;
}

std::optional<Cursor> findAttribute(const Image& image, Token owner, Attribute attribute) {
  const std::vector<Cursor> found = findAttributes(image, owner, attribute);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool hasAttribute(const Image& image, Token owner, Attribute attribute) {
  return !findAttributes(image, owner, attribute).empty();
}

std::string_view readStringArgument(Cursor& arguments) {
  constexpr std::uint8_t kNull = 0xFF;
  if (arguments.peek() != kNull) return arguments.bytes(arguments.compressed());
  arguments.take(1);
  return {};
}

SupportedSystems readSupportedSystems(const Image& image, Token owner) {
  SupportedSystems systems;
  for (Cursor arguments : findAttributes(image, owner, Attribute::SupportedOsPlatform)) {
    addSupportedSystem(readStringArgument(arguments), systems);
  }
  return systems;
}

std::optional<MarshalAs> readMarshalAs(const Image& image, Token owner) {
  constexpr std::uint32_t kNoSubType = 0x50;
  const Row row = image.rowOf(column::kMarshalOwner, owner);
  if (row == 0) return std::nullopt;

  Cursor descriptor = image.blob(column::kMarshalDescriptor, row, "a marshaling descriptor");
  MarshalAs marshalAs{.type = static_cast<UnmanagedType>(descriptor.u8())};
  const bool isInline = marshalAs.type == UnmanagedType::ByValArray || marshalAs.type == UnmanagedType::ByValTStr;
  const bool isArray = marshalAs.type == UnmanagedType::ByValArray || marshalAs.type == UnmanagedType::LPArray;
  if (isInline && !descriptor.atEnd()) marshalAs.sizeConst = descriptor.compressed();
  if (isArray && !descriptor.atEnd()) {
    const std::uint32_t subType = descriptor.compressed();
    if (subType != kNoSubType) marshalAs.arraySubType = static_cast<UnmanagedType>(subType);
  }
  return marshalAs;
}

}  // namespace clrlayout::metadata
