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
    case Attribute::DecimalConstant: return {kCompiler, "DecimalConstantAttribute"};
    case Attribute::DisableRuntimeMarshalling: return {kCompiler, "DisableRuntimeMarshallingAttribute"};
    case Attribute::ExtendedLayout: return {kInterop, "ExtendedLayoutAttribute"};
    case Attribute::FixedBuffer: return {kCompiler, "FixedBufferAttribute"};
    case Attribute::GeneratedComInterface: return {kMarshalling, "GeneratedComInterfaceAttribute"};
    case Attribute::Generator: return {"Microsoft.CodeAnalysis", "GeneratorAttribute"};
    case Attribute::InlineArray: return {kCompiler, "InlineArrayAttribute"};
    case Attribute::InterfaceType: return {kInterop, "InterfaceTypeAttribute"};
    case Attribute::InternalsVisibleTo: return {kCompiler, "InternalsVisibleToAttribute"};
    case Attribute::IsByRefLike: return {kCompiler, "IsByRefLikeAttribute"};
    case Attribute::IsReadOnly: return {kCompiler, "IsReadOnlyAttribute"};
    case Attribute::LibraryImport: return {kInterop, "LibraryImportAttribute"};
    case Attribute::MarshalUsing: return {kMarshalling, "MarshalUsingAttribute"};
    case Attribute::NativeMarshalling: return {kMarshalling, "NativeMarshallingAttribute"};
    case Attribute::ReferenceAssembly: return {kCompiler, "ReferenceAssemblyAttribute"};
    case Attribute::RequiresLocation: return {kCompiler, "RequiresLocationAttribute"};
    case Attribute::SupportedOsPlatform: return {kVersioning, "SupportedOSPlatformAttribute"};
    case Attribute::TupleElementNames: return {kCompiler, "TupleElementNamesAttribute"};
    case Attribute::UnmanagedCallConv: return {kInterop, "UnmanagedCallConvAttribute"};
    case Attribute::UnmanagedFunctionPointer: return {kInterop, "UnmanagedFunctionPointerAttribute"};
    case Attribute::UnsupportedOsPlatform: return {kVersioning, "UnsupportedOSPlatformAttribute"};
    case Attribute::TargetFramework: break;
  }
  return {kVersioning, "TargetFrameworkAttribute"};
}

Token typeOfAttribute(const Image& image, Row row) {
  const Token constructor = image.token(column::kAttributeConstructor, row);
  if (constructor.table == Table::MemberRef) return image.token(column::kMemberRefOwner, constructor.row);
  return {Table::TypeDef, constructor.table == Table::Method ? image.ownerOfMethod(constructor.row) : 0};
}

/// Reads an array of strings or of types. A null array comes back empty.
std::vector<std::string_view> readStringArray(Cursor& arguments) {
  std::vector<std::string_view> texts;
  const std::uint32_t length = arguments.u32();
  if (length == UINT32_MAX) return texts;
  while (texts.size() < length) texts.push_back(readStringArgument(arguments));
  return texts;
}

/// An LPArray's descriptor ends in the position of the length parameter, a fixed length, and flags that say whether
/// the position was stated or only fills its place. The compiler leaves out those at the end that it does not need.
void readArrayLength(Cursor& descriptor, MarshalAs& marshalAs) {
  if (!descriptor.atEnd()) marshalAs.sizeParamIndex = static_cast<std::uint16_t>(descriptor.compressed());
  if (!descriptor.atEnd()) marshalAs.sizeConst = descriptor.compressed();
  if (!descriptor.atEnd() && (descriptor.compressed() & 1) == 0) marshalAs.sizeParamIndex.reset();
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

Attributes::Attributes(const Image& image, Token owner) : image_(image) {
  for (const Row row : image.rowsOf(column::kAttributeOwner, owner)) {
    rows_.emplace_back(row, nameOfType(image, typeOfAttribute(image, row)));
  }
}

std::vector<Cursor> Attributes::find(Attribute attribute) const {
  std::vector<Cursor> found;
  for (const auto& [row, name] : rows_) {
    if (name != nameOfAttribute(attribute)) continue;
    Cursor& arguments = found.emplace_back(image_.blob(column::kAttributeValue, row, "an attribute"));
    if (!arguments.atEnd() && arguments.u16() != 1) arguments.fail("lacks its prolog");
  }
  return found;
}

std::vector<Cursor> findAttributes(const Image& image, Token owner, Attribute attribute) {
  return Attributes(image, owner).find(attribute);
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

NamedArguments readNamedArguments(Cursor& arguments) {
  // The codes of ECMA-335 II.23.3 for an argument's type.
  constexpr std::uint8_t kBool = 0x02;
  constexpr std::uint8_t kInt = 0x08;
  constexpr std::uint8_t kString = 0x0E;
  constexpr std::uint8_t kArray = 0x1D;
  constexpr std::uint8_t kType = 0x50;
  constexpr std::uint8_t kEnum = 0x55;

  NamedArguments named;
  for (int remaining = arguments.atEnd() ? 0 : arguments.u16(); remaining > 0; --remaining) {
    // The first byte tells a field from a property, which does not matter here.
    arguments.take(1);
    const bool isArray = arguments.peek() == kArray;
    if (isArray) arguments.take(1);
    const std::uint8_t type = arguments.u8();
    if (type == kEnum) readStringArgument(arguments);
    NamedArgument& value = named[readStringArgument(arguments)];
    if (type == kString || type == kType) {
      value.texts = isArray ? readStringArray(arguments) : std::vector{readStringArgument(arguments)};
    } else if (!isArray && (type == kBool || type == kInt || type == kEnum)) {
      value.number = type == kBool ? arguments.u8() : arguments.u32();
    } else {
      // The size of the value is not known, so nothing after it can be found.
      break;
    }
  }
  return named;
}

std::vector<std::string> readTupleElementNames(const Image& image, Token owner) {
  std::optional<Cursor> arguments = findAttribute(image, owner, Attribute::TupleElementNames);
  if (!arguments) return {};
  const std::vector<std::string_view> names = readStringArray(*arguments);
  return {names.begin(), names.end()};
}

SupportedSystems readSupportedSystems(const Attributes& attributes) {
  SupportedSystems systems;
  for (Cursor arguments : attributes.find(Attribute::SupportedOsPlatform)) {
    addSupportedSystem(readStringArgument(arguments), systems);
  }
  return systems;
}

std::vector<PlatformAttribute> readPlatformAttributes(const Attributes& attributes) {
  std::vector<PlatformAttribute> found;
  for (const Attribute kind : {Attribute::SupportedOsPlatform, Attribute::UnsupportedOsPlatform}) {
    for (Cursor arguments : attributes.find(kind)) {
      found.push_back({std::string(readStringArgument(arguments)), kind == Attribute::SupportedOsPlatform});
    }
  }
  return found;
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
  if (marshalAs.type == UnmanagedType::LPArray) readArrayLength(descriptor, marshalAs);
  // ECMA-335 leaves SAFEARRAY out. The runtime's ParseNativeTypeInfo reads an optional compressed VARTYPE.
  if (marshalAs.type == UnmanagedType::SafeArray && !descriptor.atEnd()) {
    marshalAs.safeArraySubType = static_cast<std::uint16_t>(descriptor.compressed());
  }
  return marshalAs;
}

}  // namespace clrlayout::metadata
