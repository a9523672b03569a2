#include "layout/metadata/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "layout/support/limits.h"

namespace clrlayout::metadata {
namespace {

Access accessOfType(std::uint32_t flags) {
  using enum Access;
  constexpr std::array kByVisibility{Internal,  Public,   Public,           Private,
                                     Protected, Internal, PrivateProtected, ProtectedInternal};
  return kByVisibility.at(flags & type_flags::kVisibility);
}

/// Reflection puts a backslash before the characters that its own syntax uses.
std::string escapeTypeName(std::string_view name) {
  std::string escaped;
  escaped.reserve(name.size());
  for (const char c : name) {
    if (c == ',' || c == '+' || c == '&' || c == '*' || c == '[' || c == ']' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// The compiler's own names start with `<`. So does that of a user's `file` type, `<Source>F0A1B...__Name`, which does
/// not count.
bool hasGeneratedName(std::string_view name) {
  return name.starts_with('<') && (name.find(">F") == std::string_view::npos || name.starts_with("<>"));
}

}  // namespace

void failAsNestedTooDeeply(const Image& image, Column column, Row row) {
  image.fail(fmt::format("types nest in a circle, or deeper than the limit of {}", limits::kSyntaxDepth), column, row);
}

Access accessOfMember(std::uint32_t flags) {
  using enum Access;
  constexpr std::array kByAccess{Private,   Private,           PrivateProtected, Internal,
                                 Protected, ProtectedInternal, Public,           Private};
  return kByAccess.at(flags & member_flags::kAccess);
}

Declarations::Declarations(const Image& image, Module& module)
    : image_(image), module_(module), decls_(image.count(Table::TypeDef) + 1), enclosing_(decls_.size()) {
  for (Row row = 1; row <= image.count(Table::NestedClass); ++row) {
    enclosing_[image.token(column::kNestedType, row).row] = image.token(column::kEnclosingType, row).row;
  }
}

const TypeDecl& Declarations::declare(Row row, int depth) {
  const std::uint32_t flags = image_.number(column::kTypeFlags, row);
  if (decls_[row] != nullptr) return *decls_[row];
  if (depth > limits::kSyntaxDepth) failAsNestedTooDeeply(image_, column::kTypeName, row);

  const Token token{Table::TypeDef, row};
  const TypeName name = nameOfType(image_, token);
  TypeDecl decl{.name = escapeTypeName(name.name),
                .nameSpace = std::string(name.nameSpace),
                .access = accessOfType(flags),
                .location = image_.location(),
                .assembly = &module_.assembly(),
                .module = &module_,
                .index = row};
  if (enclosingOf(row) != 0) {
    decl.enclosing = &declare(enclosingOf(row), depth + 1);
    decl.nameSpace = decl.enclosing->nameSpace;
    int levels = 0;
    for (const TypeDecl* outer = decl.enclosing; outer != nullptr; outer = outer->enclosing) ++levels;
    if (levels > limits::kSyntaxDepth) failAsNestedTooDeeply(image_, column::kTypeName, row);
  }
  decl.fullName = makeFullName(decl);
  decl.name = name.name;
  for (const Row parameter : image_.rowsOf(column::kGenericOwner, token)) {
    decl.genericParameters.emplace_back(image_.string(column::kGenericName, parameter));
  }

  constexpr std::uint32_t kStatic = type_flags::kAbstract | type_flags::kSealed;
  decl.kind = (flags & type_flags::kInterface) != 0 ? TypeKind::Interface : kindOf(row, decl);
  decl.isStatic = decl.kind == TypeKind::Class && (flags & kStatic) == kStatic;
  decl.isRefStruct = decl.kind == TypeKind::Struct && hasAttribute(image_, token, Attribute::IsByRefLike);
  decl.isCompilerGenerated = (decl.enclosing != nullptr && decl.enclosing->isCompilerGenerated) ||
                             hasGeneratedName(name.name) || hasAttribute(image_, token, Attribute::CompilerGenerated);
  decls_[row] = &storage_.emplace_back(std::move(decl));
  return *decls_[row];
}

/// Metadata has no flag for structs, enums or delegates. They are known by their base class.
TypeKind Declarations::kindOf(Row row, const TypeDecl& decl) const {
  const Token base = image_.token(column::kTypeExtends, row);
  const TypeName name = nameOfType(image_, base);
  if (name.nameSpace != "System" || (base.table == Table::TypeDef && !decl.assembly->isFramework)) {
    return TypeKind::Class;
  }
  if (name.name == "ValueType" && !decl.isFrameworkType("System.Enum")) return TypeKind::Struct;
  if (name.name == "Enum") return TypeKind::Enum;
  return name.name == "MulticastDelegate" ? TypeKind::Delegate : TypeKind::Class;
}

TypeName Declarations::keyOf(Row row) const {
  return {enclosingOf(row) == 0 ? image_.string(column::kTypeNamespace, row) : "",
          image_.string(column::kTypeName, row)};
}

Row& Declarations::slotOf(Row enclosing, TypeName name) {
  constexpr std::size_t kPrime = 1000003;
  const std::hash<std::string_view> hash;
  for (std::size_t at = hash(name.name) + ((hash(name.nameSpace) + enclosing) * kPrime);; ++at) {
    Row& slot = slots_[at & (slots_.size() - 1)];
    if (slot == 0 || (enclosingOf(slot) == enclosing && keyOf(slot) == name)) return slot;
  }
}

const TypeDecl* Declarations::find(Row enclosing, TypeName name) {
  if (slots_.empty()) {
    slots_.resize(std::bit_ceil(decls_.size() * 3));
    for (Row row = image_.count(Table::TypeDef); row >= kFirstType; --row) slotOf(enclosingOf(row), keyOf(row)) = row;
  }
  const Row row = slotOf(enclosing, name);
  return row == 0 ? nullptr : &at(row);
}

std::vector<const TypeDecl*> Declarations::findBySimpleName(std::string_view name) {
  std::vector<const TypeDecl*> found;
  for (Row row = kFirstType; row < decls_.size(); ++row) {
    const std::string_view candidate = image_.string(column::kTypeName, row);
    if (candidate.starts_with(name) && withoutArity(candidate) == name) found.push_back(&at(row));
  }
  return found;
}

std::vector<const TypeDecl*> Declarations::all() {
  std::vector<const TypeDecl*> found;
  for (Row row = kFirstType; row < decls_.size(); ++row) found.push_back(&at(row));
  return found;
}

bool Declarations::hasNamespace(std::string_view nameSpace) {
  if (namespaces_.insert("").second) {
    for (const Column column : {column::kTypeNamespace, column::kExportNamespace}) {
      for (Row row = 1; row <= image_.count(column.table); ++row) {
        std::string_view name = image_.string(column, row);
        while (namespaces_.insert(name).second) name = name.substr(0, name.rfind('.'));
      }
    }
  }
  return namespaces_.contains(nameSpace);
}

std::vector<Row> Declarations::nestedIn(Row outer) {
  if (nesting_.empty()) {
    for (Row row = 1; row < decls_.size(); ++row) nesting_.emplace_back(enclosingOf(row), row);
    std::ranges::sort(nesting_);
  }
  std::vector<Row> rows;
  for (const auto& pair : std::ranges::equal_range(nesting_, outer, {}, &std::pair<Row, Row>::first)) {
    rows.push_back(pair.second);
  }
  return rows;
}

}  // namespace clrlayout::metadata
