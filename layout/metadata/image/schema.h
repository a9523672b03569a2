#pragma once

#include <cstdint>
#include <span>

/// The shape of the metadata tables (ECMA-335 II.22 and II.24.2.6).
namespace clrlayout::metadata {

// clang-format off
enum class Table : std::uint8_t {
  Module, TypeRef, TypeDef, FieldPtr, Field, MethodPtr, Method, ParamPtr, Param, InterfaceImpl, MemberRef, Constant,
  CustomAttribute, FieldMarshal, DeclSecurity, ClassLayout, FieldLayout, StandAloneSig, EventMap, EventPtr, Event,
  PropertyMap, PropertyPtr, Property, MethodSemantics, MethodImpl, ModuleRef, TypeSpec, ImplMap, FieldRva, EncLog,
  EncMap, Assembly, AssemblyProcessor, AssemblyOs, AssemblyRef, AssemblyRefProcessor, AssemblyRefOs, File,
  ExportedType, ManifestResource, NestedClass, GenericParam, MethodSpec, GenericParamConstraint,
  /// Stands for the tags that a coded index leaves unused. It has no rows.
  None,
};
// clang-format on

inline constexpr std::size_t kTableCount = static_cast<std::size_t>(Table::None);
inline constexpr std::size_t kMostColumns = 9;

/// Rows count from 1, and 0 means none.
using Row = std::uint32_t;

struct Token {
  Table table = Table::None;
  Row row = 0;

  bool operator==(const Token&) const = default;
};

struct ColumnType {
  enum class Kind : std::uint8_t { Absent, U16, U32, String, Guid, Blob, Index, CodedIndex };

  Kind kind = Kind::Absent;
  /// What an Index points into.
  Table table = Table::None;
  /// What a CodedIndex points into, by its tag.
  std::span<const Table> choices;

  int tagBits() const;
};

/// Gives a table's columns, padded at the end with Absent ones.
std::span<const ColumnType, kMostColumns> columnsOf(Table table);

struct Column {
  Table table;
  std::uint8_t index;
};

/// The columns that are read.
namespace column {

inline constexpr Column kTypeRefScope{Table::TypeRef, 0};
inline constexpr Column kTypeRefName{Table::TypeRef, 1};
inline constexpr Column kTypeRefNamespace{Table::TypeRef, 2};
inline constexpr Column kTypeFlags{Table::TypeDef, 0};
inline constexpr Column kTypeName{Table::TypeDef, 1};
inline constexpr Column kTypeNamespace{Table::TypeDef, 2};
inline constexpr Column kTypeExtends{Table::TypeDef, 3};
inline constexpr Column kTypeFields{Table::TypeDef, 4};
inline constexpr Column kTypeMethods{Table::TypeDef, 5};
inline constexpr Column kFieldFlags{Table::Field, 0};
inline constexpr Column kFieldName{Table::Field, 1};
inline constexpr Column kFieldSignature{Table::Field, 2};
inline constexpr Column kMethodImplFlags{Table::Method, 1};
inline constexpr Column kMethodFlags{Table::Method, 2};
inline constexpr Column kMethodName{Table::Method, 3};
inline constexpr Column kMethodSignature{Table::Method, 4};
inline constexpr Column kMethodParams{Table::Method, 5};
inline constexpr Column kParamFlags{Table::Param, 0};
inline constexpr Column kParamSequence{Table::Param, 1};
inline constexpr Column kParamName{Table::Param, 2};
inline constexpr Column kImplementingType{Table::InterfaceImpl, 0};
inline constexpr Column kImplementedInterface{Table::InterfaceImpl, 1};
inline constexpr Column kMemberRefOwner{Table::MemberRef, 0};
inline constexpr Column kConstantType{Table::Constant, 0};
inline constexpr Column kConstantOwner{Table::Constant, 1};
inline constexpr Column kConstantValue{Table::Constant, 2};
inline constexpr Column kAttributeOwner{Table::CustomAttribute, 0};
inline constexpr Column kAttributeConstructor{Table::CustomAttribute, 1};
inline constexpr Column kAttributeValue{Table::CustomAttribute, 2};
inline constexpr Column kMarshalOwner{Table::FieldMarshal, 0};
inline constexpr Column kMarshalDescriptor{Table::FieldMarshal, 1};
inline constexpr Column kLayoutPack{Table::ClassLayout, 0};
inline constexpr Column kLayoutSize{Table::ClassLayout, 1};
inline constexpr Column kLayoutOwner{Table::ClassLayout, 2};
inline constexpr Column kOffsetValue{Table::FieldLayout, 0};
inline constexpr Column kOffsetOwner{Table::FieldLayout, 1};
inline constexpr Column kEventsOwner{Table::EventMap, 0};
inline constexpr Column kEvents{Table::EventMap, 1};
inline constexpr Column kEventName{Table::Event, 1};
inline constexpr Column kPropertiesOwner{Table::PropertyMap, 0};
inline constexpr Column kProperties{Table::PropertyMap, 1};
inline constexpr Column kPropertyName{Table::Property, 1};
inline constexpr Column kPropertySignature{Table::Property, 2};
inline constexpr Column kAccessorMethod{Table::MethodSemantics, 1};
inline constexpr Column kAccessorOwner{Table::MethodSemantics, 2};
inline constexpr Column kModuleName{Table::Module, 1};
inline constexpr Column kModuleVersionId{Table::Module, 2};
inline constexpr Column kModuleRefName{Table::ModuleRef, 0};
inline constexpr Column kTypeSpecSignature{Table::TypeSpec, 0};
inline constexpr Column kImportFlags{Table::ImplMap, 0};
inline constexpr Column kImportOwner{Table::ImplMap, 1};
inline constexpr Column kImportName{Table::ImplMap, 2};
inline constexpr Column kImportLibrary{Table::ImplMap, 3};
inline constexpr Column kAssemblyMajor{Table::Assembly, 1};
inline constexpr Column kAssemblyMinor{Table::Assembly, 2};
inline constexpr Column kAssemblyBuild{Table::Assembly, 3};
inline constexpr Column kAssemblyRevision{Table::Assembly, 4};
inline constexpr Column kAssemblyKey{Table::Assembly, 6};
inline constexpr Column kAssemblyName{Table::Assembly, 7};
inline constexpr Column kAssemblyRefMajor{Table::AssemblyRef, 0};
inline constexpr Column kAssemblyRefName{Table::AssemblyRef, 6};
inline constexpr Column kExportName{Table::ExportedType, 2};
inline constexpr Column kExportNamespace{Table::ExportedType, 3};
inline constexpr Column kExportHome{Table::ExportedType, 4};
inline constexpr Column kNestedType{Table::NestedClass, 0};
inline constexpr Column kEnclosingType{Table::NestedClass, 1};
inline constexpr Column kGenericOwner{Table::GenericParam, 2};
inline constexpr Column kGenericName{Table::GenericParam, 3};

}  // namespace column

/// The bits of fields and methods (II.23.1.5 and II.23.1.10).
namespace member_flags {

inline constexpr std::uint32_t kAccess = 0x7;
inline constexpr std::uint32_t kStatic = 0x10;
inline constexpr std::uint32_t kReadOnlyField = 0x20;
inline constexpr std::uint32_t kLiteralField = 0x40;
inline constexpr std::uint32_t kFieldHasMarshal = 0x1000;
inline constexpr std::uint32_t kVirtualMethod = 0x40;
inline constexpr std::uint32_t kNewSlotMethod = 0x100;
inline constexpr std::uint32_t kAbstractMethod = 0x400;
inline constexpr std::uint32_t kSpecialMethod = 0x800;
inline constexpr std::uint32_t kImportedMethod = 0x2000;

}  // namespace member_flags

/// The bits of types (II.23.1.15).
namespace type_flags {

inline constexpr std::uint32_t kVisibility = 0x7;
inline constexpr std::uint32_t kLayout = 0x18;
inline constexpr std::uint32_t kInterface = 0x20;
inline constexpr std::uint32_t kAbstract = 0x80;
inline constexpr std::uint32_t kSealed = 0x100;
inline constexpr std::uint32_t kComImport = 0x1000;
inline constexpr std::uint32_t kStringFormat = 0x30000;

}  // namespace type_flags
}  // namespace clrlayout::metadata
