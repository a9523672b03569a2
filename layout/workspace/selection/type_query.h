#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "layout/model/module.h"
#include "layout/model/type_table.h"

namespace clrlayout {

/// A TYPE from the command line or the configuration: a name as in C#, perhaps with lengths, or a glob.
class TypeQuery {
 public:
  /// The nearest place that any of its names comes from. A nearer answer hides a farther one.
  enum class Origin : std::uint8_t { Own, Reference, Framework };

  struct Answer {
    /// Null where a name was not found; `whyNot` then says which.
    const TypeRef* type = nullptr;
    Origin origin = Origin::Framework;
    std::string whyNot;
    /// The types that the query names by less than their full names.
    std::vector<const TypeDecl*> abbreviated;
  };

  explicit TypeQuery(std::string text);

  const std::string& text() const { return text_; }
  /// Those of `Point[1000]`, `int[2,3]` or `string(20)`.
  std::span<const std::int64_t> lengths() const { return lengths_; }

  bool isGlob() const { return isGlob_; }

  /// Throws InputError for bad syntax or an ambiguous name.
  Answer resolve(std::span<Module* const> own, Module& framework, TypeTable& types) const;

  /// The type's heading, with the lengths.
  std::string titleOf(const TypeRef& type) const;

 private:
  void takeLengths();

  std::string text_;
  /// `text_` without the lengths.
  std::string typeText_;
  std::vector<std::int64_t> lengths_;
  bool isGlob_ = false;
};

/// Throws the InputError that lists what `name` could mean.
[[noreturn]] void failAsAmbiguous(std::string_view name, std::span<const std::string> candidates);

}  // namespace clrlayout
