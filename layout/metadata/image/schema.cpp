#include "layout/metadata/image/schema.h"

#include <array>
#include <bit>

namespace clrlayout::metadata {
namespace schema {
namespace {

using enum Table;

constexpr std::array kTypeDefOrRef{TypeDef, TypeRef, TypeSpec};
constexpr std::array kHasConstant{Field, Param, Property};
constexpr std::array kHasAttribute{Method,           Field,        TypeRef,
                                   TypeDef,          Param,        InterfaceImpl,
                                   MemberRef,        Module,       DeclSecurity,
                                   Property,         Event,        StandAloneSig,
                                   ModuleRef,        TypeSpec,     Assembly,
                                   AssemblyRef,      File,         ExportedType,
                                   ManifestResource, GenericParam, GenericParamConstraint,
                                   MethodSpec};
constexpr std::array kHasMarshal{Field, Param};
constexpr std::array kHasSecurity{TypeDef, Method, Assembly};
constexpr std::array kMemberRefParent{TypeDef, TypeRef, ModuleRef, Method, TypeSpec};
constexpr std::array kHasSemantics{Event, Property};
constexpr std::array kMethodDefOrRef{Method, MemberRef};
constexpr std::array kMemberForwarded{Field, Method};
constexpr std::array kImplementation{File, AssemblyRef, ExportedType};
constexpr std::array kAttributeType{None, None, Method, MemberRef, None};
constexpr std::array kResolutionScope{Module, ModuleRef, AssemblyRef, TypeRef};
constexpr std::array kTypeOrMethodDef{TypeDef, Method};

constexpr ColumnType kU16{ColumnType::Kind::U16};
constexpr ColumnType kU32{ColumnType::Kind::U32};
constexpr ColumnType kString{ColumnType::Kind::String};
constexpr ColumnType kGuid{ColumnType::Kind::Guid};
constexpr ColumnType kBlob{ColumnType::Kind::Blob};

constexpr ColumnType into(Table table) {
  return {ColumnType::Kind::Index, table};
}

constexpr ColumnType coded(std::span<const Table> choices) {
  return {ColumnType::Kind::CodedIndex, None, choices};
}

constexpr auto kColumns = std::to_array<std::array<ColumnType, kMostColumns>>({
    {kU16, kString, kGuid, kGuid, kGuid},                                       // Module
    {coded(kResolutionScope), kString, kString},                                // TypeRef
    {kU32, kString, kString, coded(kTypeDefOrRef), into(Field), into(Method)},  // TypeDef
    {into(Field)},                                                              // FieldPtr
    {kU16, kString, kBlob},                                                     // Field
    {into(Method)},                                                             // MethodPtr
    {kU32, kU16, kU16, kString, kBlob, into(Param)},                            // Method
    {into(Param)},                                                              // ParamPtr
    {kU16, kU16, kString},                                                      // Param
    {into(TypeDef), coded(kTypeDefOrRef)},                                      // InterfaceImpl
    {coded(kMemberRefParent), kString, kBlob},                                  // MemberRef
    {kU16, coded(kHasConstant), kBlob},                                         // Constant
    {coded(kHasAttribute), coded(kAttributeType), kBlob},                       // CustomAttribute
    {coded(kHasMarshal), kBlob},                                                // FieldMarshal
    {kU16, coded(kHasSecurity), kBlob},                                         // DeclSecurity
    {kU16, kU32, into(TypeDef)},                                                // ClassLayout
    {kU32, into(Field)},                                                        // FieldLayout
    {kBlob},                                                                    // StandAloneSig
    {into(TypeDef), into(Event)},                                               // EventMap
    {into(Event)},                                                              // EventPtr
    {kU16, kString, coded(kTypeDefOrRef)},                                      // Event
    {into(TypeDef), into(Property)},                                            // PropertyMap
    {into(Property)},                                                           // PropertyPtr
    {kU16, kString, kBlob},                                                     // Property
    {kU16, into(Method), coded(kHasSemantics)},                                 // MethodSemantics
    {into(TypeDef), coded(kMethodDefOrRef), coded(kMethodDefOrRef)},            // MethodImpl
    {kString},                                                                  // ModuleRef
    {kBlob},                                                                    // TypeSpec
    {kU16, coded(kMemberForwarded), kString, into(ModuleRef)},                  // ImplMap
    {kU32, into(Field)},                                                        // FieldRva
    {kU32, kU32},                                                               // EncLog
    {kU32},                                                                     // EncMap
    {kU32, kU16, kU16, kU16, kU16, kU32, kBlob, kString, kString},              // Assembly
    {kU32},                                                                     // AssemblyProcessor
    {kU32, kU32, kU32},                                                         // AssemblyOs
    {kU16, kU16, kU16, kU16, kU32, kBlob, kString, kString, kBlob},             // AssemblyRef
    {kU32, into(AssemblyRef)},                                                  // AssemblyRefProcessor
    {kU32, kU32, kU32, into(AssemblyRef)},                                      // AssemblyRefOs
    {kU32, kString, kBlob},                                                     // File
    {kU32, kU32, kString, kString, coded(kImplementation)},                     // ExportedType
    {kU32, kU32, kString, coded(kImplementation)},                              // ManifestResource
    {into(TypeDef), into(TypeDef)},                                             // NestedClass
    {kU16, kU16, coded(kTypeOrMethodDef), kString},                             // GenericParam
    {coded(kMethodDefOrRef), kBlob},                                            // MethodSpec
    {into(GenericParam), coded(kTypeDefOrRef)},                                 // GenericParamConstraint
});
static_assert(kColumns.size() == kTableCount, "ECMA-335 II.22 gives each table its columns");

}  // namespace
}  // namespace schema

int ColumnType::tagBits() const {
  return choices.empty() ? 0 : static_cast<int>(std::bit_width(choices.size() - 1));
}

std::span<const ColumnType, kMostColumns> columnsOf(Table table) {
  return schema::kColumns.at(static_cast<std::size_t>(table));
}

}  // namespace clrlayout::metadata
