#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout {

/// A TYPE from the command line or the configuration: a glob, or a type written as in C#, perhaps with lengths.
///
/// `List<Point>[1000]` is parsed as the C# type `List<Point>[]` with the length 1000. There is no `using` to go by, so
/// each name in it is looked up as the end of a full name: among the program's own types, then in its references, and
/// then in the framework.
class TypeQuery {
 public:
  /// Where a name was found, nearest first.
  enum class Origin : std::uint8_t { Own, Reference, Framework };

  struct Absence {
    /// The first name that was not found, as the user wrote it.
    std::string name;
    /// This is empty, or reads like "; did you mean 'Point'?".
    std::string suggestion;
  };

  struct Answer {
    /// This is null where a name was not found, and `absence` then says which.
    const TypeRef* type = nullptr;
    /// The nearest origin of any of its names, so that `List<Point>` counts as the program's own if Point is.
    Origin origin = Origin::Framework;
    Absence absence;
    /// The types that the query names by less than their full names.
    std::vector<const TypeDecl*> abbreviated;
  };

  explicit TypeQuery(std::string text);

  const std::string& text() const { return text_; }
  /// Gives the lengths in `Point[1000]`, `int[2,3]` or `string(20)`.
  std::span<const std::int64_t> lengths() const { return lengths_; }

  bool isGlob() const { return isGlob_; }

  /// Throws InputError for bad syntax or an ambiguous name.
  Answer resolve(std::span<Module* const> own, Module& framework, TypeTable& types) const;

  /// Gives the type's heading, with the lengths put back in.
  std::string titleOf(const TypeRef& type) const;

 private:
  void takeLengths();

  std::string text_;
  /// This is `text_` without the lengths.
  std::string typeText_;
  std::vector<std::int64_t> lengths_;
  bool isGlob_ = false;
};

/// Throws the InputError that lists what `name` could mean.
[[noreturn]] void failAsAmbiguous(std::string_view name, std::span<const std::string> candidates);

}  // namespace clrlayout
