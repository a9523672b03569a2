#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

/// Layouts as plain data: what a baseline file holds, and what a diff compares. Locations are set only in a baseline
/// of a snapshot, which must then outlive it.
namespace clrlayout::baseline {

struct RecordedField {
  /// The name in metadata.
  std::string name;
  /// For a struct that is stored inline, the name of its own RecordedType, if it has one.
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
  /// By offset and then by name, so that the order of declarations does not matter.
  std::vector<RecordedField> fields;

  bool operator==(const RecordedLayout&) const = default;
};

/// What a type looks like on one platform. Exactly one of `managed` and `error` is set.
struct Picture {
  std::optional<RecordedLayout> managed;
  std::optional<RecordedLayout> marshaled;
  std::optional<LayoutError::Kind> error;
  /// 0 for a value type.
  Bytes heapSize = 0;

  bool operator==(const Picture&) const = default;
};

/// A picture, and all the platforms that have it.
struct Variant : Picture {
  std::vector<Platform> platforms;
};

struct RecordedType {
  enum class Role : std::uint8_t {
    /// Declared in the inputs.
    Listed,
    /// There because it was asked for: an instantiation, an enum, a type of the framework.
    Named,
    /// There because another type holds it inline.
    Nested,
  };

  /// As a heading shows it.
  std::string name;
  /// The project or assembly, without folder or extension, where two of them declare this name.
  std::string program;
  Shape shape = Shape::Struct;
  Role role = Role::Listed;
  std::vector<Variant> variants;
  SourceLocation location;

  /// Null where the type does not exist.
  const Variant* on(Platform platform) const;
  void add(Platform platform, Picture picture);
};

struct Baseline {
  /// By runtime, then by target.
  std::vector<Platform> platforms;
  /// By name, then by program.
  std::vector<RecordedType> types;

  /// The types with exactly this name.
  std::span<const RecordedType> named(std::string_view name) const;
  /// The types that may be the field's, or its elements'.
  std::span<const RecordedType> typesOf(const RecordedField& field) const;
  /// Restores the order of `platforms` and `types`.
  void sort();
};

/// `types`, which are the snapshot's, and the structs inside them, except the framework's non-generic ones.
Baseline recordLayouts(const Snapshot& snapshot, std::span<const TypeEntry> types);

}  // namespace clrlayout::baseline
