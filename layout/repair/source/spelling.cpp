// A name is written as briefly as the place allows. For the framework's CLong:
//
//     the namespace is imported                CLong
//     it is not                                CLong, and a new using directive
//     the user has a type or member CLong      global::System.Runtime.InteropServices.CLong

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layout/csharp/bind/name_lookup.h"
#include "layout/model/type_name.h"
#include "layout/repair/source/editor.h"
#include "layout/repair/source/imports.h"

namespace clrlayout::repair {
namespace {

struct FrameworkName {
  std::string_view name;
  std::string_view nameSpace;
  /// The first version of .NET that has it, or 0 if every framework does.
  int since = 0;
  /// What follows the name in metadata.
  std::string_view suffix;
};

constexpr std::string_view kInterop = "System.Runtime.InteropServices";
constexpr std::string_view kCompilerServices = "System.Runtime.CompilerServices";
constexpr std::string_view kAttribute = "Attribute";

constexpr auto kFrameworkNames = std::to_array<FrameworkName>({
    {"Guid", "System"},
    {"Half", "System", 5},
    {"Int128", "System", 7},
    {"UInt128", "System", 7},
    {"StringBuilder", "System.Text"},
    {"CLong", kInterop, 6},
    {"CULong", kInterop, 6},
    {"NFloat", kInterop, 6},
    {"CallingConvention", kInterop},
    {"CharSet", kInterop},
    {"ComInterfaceType", kInterop},
    {"LayoutKind", kInterop},
    {"StringMarshalling", kInterop, 7},
    {"UnmanagedType", kInterop},
    {"FieldOffset", kInterop, 0, kAttribute},
    {"In", kInterop, 0, kAttribute},
    {"InterfaceType", kInterop, 0, kAttribute},
    {"MarshalAs", kInterop, 0, kAttribute},
    {"Out", kInterop, 0, kAttribute},
    {"PreserveSig", kInterop, 0, kAttribute},
    {"StructLayout", kInterop, 0, kAttribute},
    {"UnmanagedCallConv", kInterop, 6, kAttribute},
    {"UnmanagedFunctionPointer", kInterop, 0, kAttribute},
    {"CallConvCdecl", kCompilerServices},
    {"CallConvFastcall", kCompilerServices},
    {"CallConvStdcall", kCompilerServices},
    {"CallConvThiscall", kCompilerServices},
    {"InlineArray", kCompilerServices, 8, kAttribute},
});

bool hasMemberNamed(const TypeDecl& type, std::string_view name) {
  for (const TypeDecl* each = &type; each != nullptr; each = each->enclosing) {
    if (dynamic_cast<const csharp::SourceModule&>(*each->module).symbolOf(*each).findMember(name) != nullptr)
      return true;
  }
  return false;
}

bool isVisibleFrom(const TypeDecl& decl, const TypeDecl& user) {
  if (decl.enclosing == nullptr) return true;
  for (const TypeDecl* each = &user; each != nullptr; each = each->enclosing) {
    if (each == decl.enclosing) return true;
  }
  const bool isOpen = decl.access == Access::Public || decl.access == Access::Internal;
  return isOpen && isVisibleFrom(*decl.enclosing, user);
}

}  // namespace

std::string Editor::spellFrameworkType(std::string_view nameSpace, std::string_view name, std::string_view suffix) {
  const std::string inMetadata = fmt::format("{}{}", name, suffix);
  const TypeRef& meant = *csharp::bindNameIn(owner_, *part_, inMetadata);
  const bool isOther =
      meant.kind == TypeRef::Kind::Named && meant.decl->fullName != fmt::format("{}.{}", nameSpace, inMetadata);
  if (isOther || (suffix.empty() && hasMemberNamed(owner_, name))) return fmt::format("global::{}.{}", nameSpace, name);
  needImport(*this, nameSpace);
  return std::string(name);
}

std::string Editor::spell(std::string_view type) {
  const std::string_view name = type.substr(0, type.find_first_of("*["));
  const std::string rest(type.substr(name.size()));
  const bool isWordName = name == "IntPtr" || name == "UIntPtr";
  if (const auto primitive = isWordName ? findPrimitiveBySystemName(name) : findPrimitiveByKeyword(name)) {
    const bool usesKeyword = groupOf(*primitive) == PrimitiveGroup::NativeInteger
                                 ? dialect().hasNint() && !style().prefersIntPtr
                                 : !style().prefersSystemNames || *primitive == Primitive::Void;
    if (usesKeyword) return std::string(keywordOf(*primitive)) + rest;
    return spellFrameworkType("System", systemNameOf(*primitive), "") + rest;
  }
  const auto* known = std::ranges::find(kFrameworkNames, name, &FrameworkName::name);
  if (known == kFrameworkNames.end()) return std::string(type);
  if (dialect().dotNet < known->since) {
    throw Declined{
        fmt::format("it needs {}, which came with .NET {}, and the code is also built for an older framework", name,
                    known->since),
        Declined::Advice::Refuted};
  }
  return spellFrameworkType(known->nameSpace, name, known->suffix) + rest;
}

std::string Editor::spell(const TypeRef& type) {
  switch (type.kind) {
    case TypeRef::Kind::Primitive: return spell(keywordOf(type.primitive));
    case TypeRef::Kind::Pointer: return spell(type.element()) + '*';
    case TypeRef::Kind::ByRef: return spell(type.element());
    case TypeRef::Kind::Array: return type.number <= 1 ? spell(type.element()) + "[]" : qualifiedName(type);
    case TypeRef::Kind::Named: return spellNamed(type);
    default: return shortName(type);
  }
}

std::string Editor::spellNamed(const TypeRef& type) {
  const TypeDecl& decl = *type.decl;
  if (decl.isGeneric()) return qualifiedName(type);
  if (!isVisibleFrom(decl, owner_))
    throw Declined{fmt::format("{} cannot be seen from {}", shortName(type), owner_.name), Declined::Advice::Refuted};
  if (decl.assembly->isFramework && decl.enclosing == nullptr) return spellFrameworkType(decl.nameSpace, decl.name, "");
  std::string name;
  for (const TypeDecl* each = &decl; each != nullptr; each = each->enclosing) {
    name = name.empty() ? each->name : fmt::format("{}.{}", each->name, name);
    const TypeDecl* meant = csharp::bindNameIn(owner_, *part_, each->name)->decl;
    if (meant != nullptr && meant->fullName == each->fullName) return name;
  }
  return decl.nameSpace.empty() ? "global::" + name : fmt::format("{}.{}", decl.nameSpace, name);
}

}  // namespace clrlayout::repair
