#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "layout/baseline/header_record.h"
#include "layout/model/layouts/type_layout.h"

/// Layouts as plain data, which is what a baseline file holds and what a diff compares. Locations are set only in a
/// baseline that was recorded from a snapshot, which must then outlive it.
namespace clrlayout::baseline {

/// What a field means, beyond its place and the name of its type. Most fields have none of this.
struct FieldFacts {
  /// The names of the tuple elements in the field's type, as FieldDecl lists them.
  std::vector<std::string> tupleNames;
  /// The field has a tuple, but is declared in JSON, which cannot name its elements.
  bool lacksTupleNames = false;
  /// In a marshaled layout, the form of the field and that of its elements, where type and size leave a choice.
  std::optional<UnmanagedType> marshaledAs;
  std::optional<UnmanagedType> elementMarshaledAs;
  /// For a SAFEARRAY, the VarEnum of its elements. It is empty for a field that is declared in JSON.
  std::string safeArraySubType;
  /// For a marshaled delegate, the type of the function pointer that native code gets, if that is known.
  std::string callback;

  bool operator==(const FieldFacts&) const = default;
};

struct RecordedField {
  /// The name in metadata.
  std::string name;
  /// The type as C# spells it. If that type has a RecordedType or a FieldType, this is its name.
  std::string type;
  Bytes offset = 0;
  Bytes size = 0;
  SourceLocation location;
  FieldFacts facts;

  bool operator==(const RecordedField& other) const {
    return offset == other.offset && size == other.size && name == other.name && type == other.type &&
           facts == other.facts;
  }
};

struct RecordedLayout {
  Bytes size = 0;
  Bytes alignment = 1;
  /// These are sorted by offset and then by name, so that the order of the declarations does not matter.
  std::vector<RecordedField> fields;

  /// The length of an inline array, whose one field is its first element. It is 1 for any other type.
  std::int64_t length = 1;

  void sortFields();
  bool operator==(const RecordedLayout&) const = default;
};

struct EnumMember {
  std::string name;
  /// The value in decimal, since no one integer type holds both a long and a ulong. It is empty if it is not known.
  std::string value;
  SourceLocation location;

  bool operator==(const EnumMember& other) const { return name == other.name && value == other.value; }
};

struct EnumValues {
  std::string underlyingType;
  /// These are sorted by value and then by name.
  std::vector<EnumMember> members;

  /// Looks the members up by name.
  std::unordered_map<std::string_view, const EnumMember*> index() const;
  bool operator==(const EnumValues&) const = default;
};

/// All that is recorded about a type on one platform. A type with an `error` has nothing else, and an enum that is
/// only here because a field mentions it has nothing but its `values`.
struct TypeOnPlatform {
  std::optional<RecordedLayout> managed;
  std::optional<RecordedLayout> marshaled;
  std::optional<LayoutError::Kind> error;
  /// This is 0 for a value type.
  Bytes heapSize = 0;
  std::optional<EnumValues> values;
  /// The base classes that contribute fields, nearest first.
  std::vector<std::string> bases;
  /// For a type that the marshaler converts, the layout that calls from its own assembly pass to native code. It is the
  /// managed one under `[DisableRuntimeMarshalling]`.
  std::optional<LayoutView> calls;
  /// The same for each other assembly whose P/Invokes use the type, by the assembly's name.
  std::map<std::string, LayoutView> callsFrom;
  /// This is false for what was recorded in version 1 of the file, which has only names, places and sizes. The lack of
  /// `values`, `bases`, a `length` or a field's `facts` then says nothing.
  bool hasFacts = true;
  /// `marshaled` is absent because it could not be worked out, and not because the runtime refuses. The file does not
  /// store this.
  bool isMarshaledUnknown = false;
  /// The file's entry cannot be read, or the sides of a merge conflict disagree about it, so nothing else is set. Only
  /// an update sees such an entry, and it has to replace it.
  bool isDamaged = false;

  const std::optional<RecordedLayout>& layoutIn(LayoutView view) const {
    return view == LayoutView::Managed ? managed : marshaled;
  }
  bool isUnresolved() const { return error == LayoutError::Kind::Unresolved; }
  bool operator==(const TypeOnPlatform& other) const;
};

/// What several platforms have in common is stored once.
struct Variant : TypeOnPlatform {
  std::vector<Platform> platforms;
};

struct RecordedType {
  /// Says why the type is in the baseline.
  enum class Role : std::uint8_t {
    /// The inputs declare it.
    Listed,
    /// It was asked for by name, as an instantiation, an enum or a type of the framework has to be.
    Named,
    /// Another type holds it.
    Nested,
  };

  /// The name as a heading shows it.
  std::string name;
  /// The project or assembly, without folder or extension. It is set only where two of them declare this name.
  std::string program;
  Shape shape = Shape::Struct;
  Role role = Role::Listed;
  std::vector<Variant> variants;
  SourceLocation location;
  /// What `program` would be if the name were shared. A run on one of two projects needs it to find its own entry.
  /// The file does not store it.
  std::string declaringProgram;

  /// A pinned type is in the baseline in its own right, so it is an error for it to go.
  bool isPinned() const { return role != Role::Nested; }
  /// Gives the name, with the program if two declare it.
  std::string title() const;
  std::vector<Platform> platforms() const;
  /// Gives null where the type does not exist.
  const Variant* on(Platform platform) const;
  void add(Platform platform, TypeOnPlatform layouts);
};

/// Says what a type's name is made of, so that a renamed type can be told from a replaced one without parsing names.
///
///     "Demo.Pair<Demo.Node>*"   Pointer    "Demo.Pair<Demo.Node>"
///     "Demo.Pair<Demo.Node>"    Instance   "Demo.Pair`1", "Demo.Node"
///     "Demo.Pair`1"             Struct
///     "Demo.Node"               Class
///
/// A name that involves only the framework has no FieldType. It cannot be renamed, so its text is all that counts.
struct FieldType {
  enum class Kind : std::uint8_t {
    // These are declared outside the framework, and have no parts.
    Struct,
    Class,
    Enum,
    Interface,
    Delegate,
    /// Platforms or programs declare the name as different kinds.
    Various,
    Unresolved,

    /// The parts are the generic type and then its arguments.
    Instance,
    Pointer,
    Reference,
    /// The parts are the brackets and the element type.
    Array,
    /// The parts are the convention, and then the type of each parameter and of the result, each after its modifiers.
    Function,
  };

  Kind kind = Kind::Struct;
  std::vector<std::string> parts;
  /// For a declaration, this stands for what it declares. It is empty if that is not known.
  std::string digest;

  /// Tells whether the name is that of a declaration, which the user can change.
  bool isDeclared() const { return parts.empty() && kind != Kind::Unresolved; }
};

struct Baseline {
  /// These are sorted by runtime and then by target.
  std::vector<Platform> platforms;
  /// These are sorted by name and then by program.
  std::vector<RecordedType> types;

  /// The names that `types` mention and that involve more than the framework.
  std::unordered_map<std::string, FieldType> fieldTypes;
  /// This is empty unless the baseline was written by a gate that has headers.
  HeaderRecord headers;
  /// Tells whether the code declares a type of this full name, recorded or not. A baseline from a file cannot tell.
  std::function<bool(const std::string&)> codeDeclares;

  /// Gives null for a name that has no entry in `fieldTypes`.
  const FieldType* fieldType(const std::string& name) const;
  /// Lists the names in `fieldTypes` that `holder` mentions, at any depth.
  std::vector<const std::string*> fieldTypesIn(const TypeOnPlatform& holder) const;
  /// Counts the pinned types that have only what version 1 of the file recorded, on some platform.
  std::int64_t countTypesWithoutFacts() const;
  /// Gives the types with exactly this name, of which each program can have one.
  std::span<const RecordedType> named(std::string_view name) const;
  /// Gives the types that may be the field's, or its elements'.
  std::span<const RecordedType> typesOf(const RecordedField& field) const;
  /// Lists the types that `holder` needs in the baseline beside it, which are those that it stores inline and
  /// the enums that it mentions.
  std::vector<const RecordedType*> partsOf(const TypeOnPlatform& holder) const;
  std::size_t indexOf(const RecordedType& type) const;
  /// Restores the order of `platforms` and `types`.
  void sort();
};

/// Lists the runtimes of `platforms`, each once.
std::vector<Runtime> runtimesOf(std::span<const Platform> platforms);

}  // namespace clrlayout::baseline
