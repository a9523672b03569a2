#include "layout/json/declared_type.h"

#include <fmt/core.h>

#include <unordered_set>

#include "layout/json/vocabulary.h"

namespace clrlayout::json {
namespace {

/// Reads the name of an enum's value. The values from 0 to `last` are allowed.
template <typename Enum>
Enum readEnum(const io::JsonNode& node, Enum last) {
  std::vector<std::string_view> names;
  for (int i = 0; i <= static_cast<int>(last); ++i) names.push_back(nameOf(static_cast<Enum>(i)));
  return static_cast<Enum>(node.oneOf(names));
}

bool readFlag(const io::JsonNode& object, std::string_view key, bool absent = false) {
  const std::optional<io::JsonNode> value = object.find(key);
  return value ? value->boolean() : absent;
}

/// Reads a number that fits metadata's 32 bits. Whether it makes sense is for the engine to say, as it is for C#.
std::optional<std::int64_t> readNumber(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> value = object.find(key);
  return value ? std::optional(value->integer(INT32_MIN, UINT32_MAX)) : std::nullopt;
}

std::string readText(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> value = object.find(key);
  return std::string(value ? value->string() : "");
}

std::vector<io::JsonNode> readList(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> list = object.find(key);
  return list ? list->items() : std::vector<io::JsonNode>();
}

Access readAccess(const io::JsonNode& object) {
  const std::optional<io::JsonNode> access = object.find("access");
  return access ? static_cast<Access>(access->oneOf(kAccessWords)) : Access::Public;
}

SupportedSystems readSystems(const io::JsonNode& object) {
  SupportedSystems systems;
  for (const io::JsonNode& system : readList(object, "supportedOSPlatforms")) {
    systems.push_back(static_cast<OperatingSystem>(system.oneOf(kSystemWords)));
  }
  return systems;
}

std::string_view readIdentifier(const io::JsonNode& node) {
  if (!isPlainIdentifier(node.string())) node.fail(fmt::format("'{}' is not an identifier", node.string()));
  return node.string();
}

UnmanagedType readUnmanagedType(const io::JsonNode& node) {
  if (node.kind() == io::JsonNode::Kind::Integer) return static_cast<UnmanagedType>(node.integer(0, UINT8_MAX));
  if (const std::optional<UnmanagedType> exact = findUnmanagedType(node.string())) return *exact;
  std::vector<std::string_view> names;
  for (int i = 0; i <= UINT8_MAX; ++i) {
    if (const std::string_view name = nameOf(static_cast<UnmanagedType>(i)); !name.empty()) names.push_back(name);
  }
  return *findUnmanagedType(names[node.oneOf(names)]);
}

MarshalAs readMarshalAs(const io::JsonNode& node) {
  node.allowKeys({"type", "sizeConst", "arraySubType"});
  MarshalAs marshalAs{.type = readUnmanagedType(node.at("type")), .sizeConst = readNumber(node, "sizeConst")};
  if (const std::optional<io::JsonNode> element = node.find("arraySubType"))
    marshalAs.arraySubType = readUnmanagedType(*element);
  return marshalAs;
}

void readField(const io::JsonNode& node, DeclaredType& type) {
  node.allowKeys({"name", "type", "offset", "fixedLength", "marshalAs", "access", "readonly", "static"});
  FieldDecl field{.name = std::string(node.at("name").string()),
                  .offset = readNumber(node, "offset"),
                  .access = readAccess(node),
                  .isReadOnly = readFlag(node, "readonly"),
                  .location = node.location()};
  if (const std::optional<io::JsonNode> marshalAs = node.find("marshalAs")) field.marshalAs = readMarshalAs(*marshalAs);
  const WrittenType written{node.at("type"), node.find("fixedLength"), readFlag(node, "static")};
  // The type is resolved on demand, but one that is not even a string is refused now.
  written.type.string();
  if (field.offset && written.isStatic) node.at("offset").fail("a static field has no offset");
  if (written.fixedLength) {
    written.fixedLength->integer(1, INT32_MAX);
    if (type.decl.kind != TypeKind::Struct) written.fixedLength->fail("only a struct can hold a fixed buffer");
  }
  type.fieldTypes.push_back(written);
  (written.isStatic ? type.definition.staticFields : type.definition.fields).push_back(std::move(field));
}

void readContents(const io::JsonNode& node, DeclaredType& type) {
  TypeDefinition& definition = type.definition;
  definition.statesLayout = node.find("layout") || node.find("pack") || node.find("size") || node.find("charSet");
  if (type.decl.kind == TypeKind::Struct) definition.layout = LayoutKind::Sequential;
  if (const std::optional<io::JsonNode> layout = node.find("layout"))
    definition.layout = readEnum(*layout, LayoutKind::CUnion);
  definition.statesCharSet = node.find("charSet").has_value();
  if (const std::optional<io::JsonNode> charSet = node.find("charSet"))
    definition.charSet = readEnum(*charSet, CharSet::Auto);
  definition.pack = readNumber(node, "pack").value_or(0);
  definition.size = readNumber(node, "size").value_or(0);
  definition.inlineArrayLength = readNumber(node, "inlineArray");
  for (const io::JsonNode& member : readList(node, "equality")) {
    definition.equality.*kEqualityMembers.at(member.oneOf(kEqualityWords)) = true;
  }

  std::unordered_set<std::string_view> names;
  for (const io::JsonNode& field : readList(node, "fields")) {
    readField(field, type);
    const io::JsonNode name = field.at("name");
    // A type with an id may come from metadata, which allows empty and repeated field names.
    if (!type.id.empty()) continue;
    if (name.string().empty()) name.fail("a field needs a name");
    if (!names.insert(name.string()).second) name.fail(fmt::format("the field '{}' is declared twice", name.string()));
  }
  if (type.decl.kind == TypeKind::Struct && definition.fields.empty() && !definition.statesLayout) definition.size = 1;
}

/// Refuses the keys that a type of this kind cannot have. Without a kind, it refuses those that no type can have.
void allowKeysOf(const io::JsonNode& node, std::optional<TypeKind> kind) {
  std::vector<std::string_view> keys{"name",
                                     "kind",
                                     "id",
                                     "typeParameters",
                                     "access",
                                     "assembly",
                                     "reported",
                                     "problem",
                                     "fix",
                                     "compilerGenerated",
                                     "supportedOSPlatforms"};
  const auto mayBe = [&](TypeKind wanted) { return !kind || kind == wanted; };
  if (mayBe(TypeKind::Struct) || mayBe(TypeKind::Class)) {
    keys.insert(keys.end(), {"fields", "layout", "pack", "size", "charSet", "inlineArray", "equality"});
  }
  if (mayBe(TypeKind::Struct)) keys.emplace_back("ref");
  if (mayBe(TypeKind::Class)) keys.insert(keys.end(), {"base", "static"});
  if (mayBe(TypeKind::Enum)) keys.emplace_back("underlying");
  node.allowKeys(keys);
}

}  // namespace

DeclaredType readType(const io::JsonNode& node) {
  // A misspelt "kind" is better reported as an unknown key than as a missing one.
  if (!node.find("kind")) allowKeysOf(node, std::nullopt);
  DeclaredType type;
  TypeDecl& decl = type.decl;
  decl.kind = readEnum(node.at("kind"), TypeKind::Delegate);
  allowKeysOf(node, decl.kind);

  const io::JsonNode name = node.at("name");
  decl.name = name.string();
  decl.location = name.location();
  if (const std::optional<io::JsonNode> id = node.find("id")) type.id = readIdentifier(*id);
  if (type.id.empty() && !isPlainTypeName(decl.name)) {
    name.fail(fmt::format(R"('{}' is not a name like Demo.Outer+Inner; a generic type lists its "typeParameters")",
                          decl.name));
  }
  for (const io::JsonNode& parameter : readList(node, "typeParameters"))
    decl.genericParameters.emplace_back(readIdentifier(parameter));
  decl.access = readAccess(node);
  decl.isStatic = readFlag(node, "static");
  decl.isRefStruct = readFlag(node, "ref");
  decl.isCompilerGenerated = readFlag(node, "compilerGenerated");
  type.isReported = readFlag(node, "reported", true);
  type.assembly = node.find("assembly");
  type.base = node.find(decl.kind == TypeKind::Enum ? "underlying" : "base");
  if (type.base) type.base->string();

  type.definition.supportedSystems = readSystems(node);
  readContents(node, type);
  if (const std::optional<io::JsonNode> problem = node.find("problem")) {
    type.definition.problem = {std::string(problem->string()), problem->location(), readText(node, "fix")};
  }
  return type;
}

AssemblyInfo readAssembly(const io::JsonNode& node) {
  node.allowKeys(
      {"name", "disableRuntimeMarshalling", "readyToRun", "compositeImage", "framework", "supportedOSPlatforms"});
  return {.name = std::string(node.at("name").string()),
          .isFramework = readFlag(node, "framework"),
          .isReadyToRun = readFlag(node, "readyToRun"),
          .disablesRuntimeMarshalling = readFlag(node, "disableRuntimeMarshalling"),
          .supportedSystems = readSystems(node),
          .compositeImage = readText(node, "compositeImage")};
}

}  // namespace clrlayout::json
