// Reads the members that take no room: constants, the names that a derived class inherits, and equality methods.

#include "layout/metadata/assembly_module.h"
#include "layout/metadata/signatures.h"
#include "layout/model/supported_systems.h"

namespace clrlayout::metadata {
namespace {

bool isVisibleOutside(Access access) {
  return access >= Access::Protected;
}

std::optional<ConstantValue> readConstant(const Image& image, Row field) {
  const Row row = image.rowOf(column::kConstantOwner, {Table::Field, field});
  if (row == 0) return std::nullopt;
  const auto type = primitiveOfElement(static_cast<std::uint8_t>(image.number(column::kConstantType, row)));
  if (!type || !isAnyOf(*type, {PrimitiveGroup::Bool, PrimitiveGroup::Char, PrimitiveGroup::Integer}))
    return std::nullopt;

  const auto size = static_cast<std::uint64_t>(fixedBufferElementSize({.primitive = *type}));
  const std::uint64_t bits = image.blob(column::kConstantValue, row, "a constant").number(size);
  const bool isSigned = *type == Primitive::SByte || *type == Primitive::Short || *type == Primitive::Int;
  const std::uint64_t unused = isSigned ? 64 - (8 * size) : 0;
  return ConstantValue{static_cast<std::int64_t>(bits << unused) >> unused, *type};
}

/// Lists the properties or events of a type, which are reached through a map table.
std::vector<Row> rowsInMap(const Image& image, Column owner, Column list, Row type) {
  const Row map = image.rowOf(owner, {Table::TypeDef, type});
  return map == 0 ? std::vector<Row>{} : image.list(list, map);
}

/// Gives the flags of an accessor that other assemblies can see, if a property or event has one.
std::optional<std::uint32_t> visibleAccessorOf(const Image& image, Token member) {
  for (const Row row : image.rowsOf(column::kAccessorOwner, member)) {
    const std::uint32_t flags = image.number(column::kMethodFlags, image.number(column::kAccessorMethod, row));
    if (isVisibleOutside(accessOfMember(flags))) return flags;
  }
  return std::nullopt;
}

bool isIndexer(const Image& image, Row property) {
  Cursor signature = image.blob(column::kPropertySignature, property, "a property's signature");
  signature.take(1);
  return signature.compressed() > 0;
}

bool hasSignature(const Image& image, Row method, std::string_view bytes) {
  Cursor signature = image.blob(column::kMethodSignature, method, "a method's signature");
  return signature.bytes(signature.rest().size) == bytes;
}

/// Tells whether `implemented` is IEquatable<T> for `type` itself. It reads the signature in place, since resolving
/// every interface of every struct would load assemblies that no layout needs.
bool isEquatableOf(const Image& image, Token implemented, Row type) {
  if (implemented.table != Table::TypeSpec) return false;
  Cursor signature = image.blob(column::kTypeSpecSignature, implemented.row, "a type's signature");
  if (Element{signature.u8()} != Element::Instantiation) return false;
  signature.take(1);
  if (nameOfType(image, readTypeToken(signature)) != TypeName{"System", "IEquatable`1"}) return false;
  signature.compressed();
  if (Element{signature.peek()} == Element::Instantiation) signature.take(1);
  const std::uint8_t argument = signature.u8();
  if (const auto primitive = primitiveOfElement(argument)) {
    return nameOfType(image, {Table::TypeDef, type}) == TypeName{"System", systemNameOf(*primitive)};
  }
  return Element{argument} == Element::ValueType && readTypeToken(signature) == Token{Table::TypeDef, type};
}

}  // namespace

EqualityMembers readEqualityMembers(const Image& image, Row type) {
  using namespace std::string_view_literals;
  constexpr std::string_view kTakesObjectGivesBool = "\x20\x01\x02\x1C";
  constexpr std::string_view kGivesInt = "\x20\x00\x08"sv;
  constexpr std::uint32_t kOperator = member_flags::kStatic | member_flags::kSpecialMethod;

  EqualityMembers members;
  for (const Row row : image.list(column::kTypeMethods, type)) {
    const std::uint32_t flags = image.number(column::kMethodFlags, row);
    if ((flags & (member_flags::kVirtualMethod | member_flags::kNewSlotMethod)) == member_flags::kVirtualMethod) {
      const std::string_view name = image.string(column::kMethodName, row);
      if (name == "Equals" && hasSignature(image, row, kTakesObjectGivesBool)) members.overridesEquals = true;
      if (name == "GetHashCode" && hasSignature(image, row, kGivesInt)) members.overridesGetHashCode = true;
    } else if ((flags & kOperator) == kOperator && image.string(column::kMethodName, row) == "op_Equality") {
      members.hasOperators = true;
    }
  }
  for (const Row row : image.rowsOf(column::kImplementingType, {Table::TypeDef, type})) {
    if (isEquatableOf(image, image.token(column::kImplementedInterface, row), type))
      members.implementsIEquatable = true;
  }
  return members;
}

std::vector<ConstantDecl> AssemblyModule::constantsOf(const TypeDecl& owner) {
  std::vector<ConstantDecl> constants;
  const std::vector<OperatingSystem> excluded = excludedSystemsOf(*image_, owner);
  for (const Row row : image_->list(column::kTypeFields, owner.index)) {
    // Metadata has no decimal literals, so the compiler makes a static field with an attribute of a `const decimal`.
    const bool isLiteral = (image_->number(column::kFieldFlags, row) & member_flags::kLiteralField) != 0;
    if (!isLiteral && !hasAttribute(*image_, {Table::Field, row}, Attribute::DecimalConstant)) continue;
    constants.push_back({std::string(image_->string(column::kFieldName, row)), readConstant(*image_, row),
                         owner.location,
                         systemsExcludedBy(readPlatformAttributes({*image_, {Table::Field, row}}), excluded)});
  }
  return constants;
}

const AssemblyModule::Constants& AssemblyModule::visibleConstantsOf(const TypeDecl& owner) {
  const auto [entry, isNew] = constants_.try_emplace(owner.index);
  if (!isNew) return entry->second;
  for (const Row row : image_->list(column::kTypeFields, owner.index)) {
    const std::uint32_t flags = image_->number(column::kFieldFlags, row);
    // The internal constants of a library may be visible to its friends.
    const Access least = assembly_.isFramework ? Access::Protected : Access::PrivateProtected;
    if ((flags & member_flags::kLiteralField) == 0 || accessOfMember(flags) < least) continue;
    if (const auto value = readConstant(*image_, row)) entry->second[image_->string(column::kFieldName, row)] = *value;
  }
  return entry->second;
}

const AssemblyModule::Members& AssemblyModule::inheritableMembersOf(const TypeDecl& owner) {
  const auto [entry, isNew] = members_.try_emplace(owner.index);
  Members& members = entry->second;
  if (!isNew) return members;

  const Image& image = *image_;
  for (const Row row : declarations_.nestedIn(owner.index)) {
    if (isVisibleOutside(declAt(row).access)) members[declAt(row).name] = MemberKind::Other;
  }
  for (const Row row : image.list(column::kTypeMethods, owner.index)) {
    const std::uint32_t flags = image.number(column::kMethodFlags, row);
    if (!isVisibleOutside(accessOfMember(flags)) || (flags & member_flags::kSpecialMethod) != 0) continue;
    members[image.string(column::kMethodName, row)] = MemberKind::Other;
  }
  for (const Row row : rowsInMap(image, column::kEventsOwner, column::kEvents, owner.index)) {
    if (visibleAccessorOf(image, {Table::Event, row}))
      members[image.string(column::kEventName, row)] = MemberKind::Other;
  }
  for (const Row row : image.list(column::kTypeFields, owner.index)) {
    if (!isVisibleOutside(accessOfMember(image.number(column::kFieldFlags, row)))) continue;
    members[image.string(column::kFieldName, row)] = MemberKind::FieldOrProperty;
  }
  for (const Row row : rowsInMap(image, column::kPropertiesOwner, column::kProperties, owner.index)) {
    const auto flags = visibleAccessorOf(image, {Table::Property, row});
    if (!flags || isIndexer(image, row)) continue;
    members[image.string(column::kPropertyName, row)] =
        (*flags & member_flags::kAbstractMethod) != 0 ? MemberKind::AbstractProperty : MemberKind::FieldOrProperty;
  }
  return members;
}

std::optional<ConstantValue> AssemblyModule::findConstant(const TypeDecl& owner, std::string_view name) {
  const Constants& constants = visibleConstantsOf(owner);
  const auto found = constants.find(name);
  return found == constants.end() ? std::nullopt : std::optional(found->second);
}

MemberKind AssemblyModule::findInheritableMember(const TypeDecl& owner, std::string_view name) {
  const Members& members = inheritableMembersOf(owner);
  const auto found = members.find(name);
  return found == members.end() ? MemberKind::None : found->second;
}

std::vector<const TypeRef*> AssemblyModule::baseInterfaces(const TypeDecl& decl) {
  std::vector<const TypeRef*> bases;
  if (decl.kind != TypeKind::Interface) return bases;
  for (const Row row : image_->rowsOf(column::kImplementingType, {Table::TypeDef, decl.index})) {
    bases.push_back(SignatureReader(*this, decl).classIn(column::kImplementedInterface, row));
  }
  return bases;
}

}  // namespace clrlayout::metadata
