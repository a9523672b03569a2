#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layout/model/layouts/type_layout.h"

/// Layouts as plain data, which is what a baseline file holds and what a diff compares. Locations are set only in a
/// baseline that was recorded from a snapshot, which must then outlive it.
namespace clrlayout::baseline {

struct RecordedField {
  /// The name in metadata.
  std::string name;
  /// The type as C# spells it. If that type has a RecordedType, this is its name.
  std::string type;
  Bytes offset = 0;
  Bytes size = 0;
  SourceLocation location;

  bool operator==(const RecordedField& other) const {
    return offset == other.offset && size == other.size && name == other.name && type == other.type;
  }
};

struct RecordedLayout {
  Bytes size = 0;
  Bytes alignment = 1;
  /// These are sorted by offset and then by name, so that the order of the declarations does not matter.
  std::vector<RecordedField> fields;

  void sortFields();
  bool operator==(const RecordedLayout&) const = default;
};

/// All that is recorded about a type on one platform. A type with an `error` has no layouts.
struct TypeOnPlatform {
  std::optional<RecordedLayout> managed;
  std::optional<RecordedLayout> marshaled;
  std::optional<LayoutError::Kind> error;
  /// This is 0 for a value type.
  Bytes heapSize = 0;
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

struct Baseline {
  /// These are sorted by runtime and then by target.
  std::vector<Platform> platforms;
  /// These are sorted by name and then by program.
  std::vector<RecordedType> types;

  /// Gives the types with exactly this name, of which each program can have one.
  std::span<const RecordedType> named(std::string_view name) const;
  /// Gives the types that may be the field's, or its elements'.
  std::span<const RecordedType> typesOf(const RecordedField& field) const;
  /// Lists the types that `holder` needs in the baseline beside it, because it stores them inline.
  std::vector<const RecordedType*> partsOf(const TypeOnPlatform& holder) const;
  std::size_t indexOf(const RecordedType& type) const;
  /// Restores the order of `platforms` and `types`.
  void sort();
};

/// Lists the runtimes of `platforms`, each once.
std::vector<Runtime> runtimesOf(std::span<const Platform> platforms);

}  // namespace clrlayout::baseline
