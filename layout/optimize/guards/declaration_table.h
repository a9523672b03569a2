#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layout/optimize/guards/declarations.h"

namespace clrlayout::optimize {

/// The declarations of all files, with one numbering of their names.
///
/// Each file is read by itself, and numbers its names as it meets them. Here they get new numbers, in alphabetical
/// order. A search that follows names in the order of their numbers then takes the same way in any build.
class DeclarationTable {
 public:
  /// `jobs` is the number of threads, as for `parallelFor`.
  DeclarationTable(std::vector<std::unique_ptr<FileDeclarations>> files, unsigned jobs);

  /// A declaration's `number` is its place here.
  std::span<const Declaration* const> all() const { return all_; }

  std::size_t nameCount() const { return texts_.size(); }
  std::string_view textOf(Name name) const { return texts_[name]; }
  /// Gives nothing for a name that no declaration has or mentions.
  std::optional<Name> findName(std::string_view text) const;

 private:
  std::vector<std::unique_ptr<FileDeclarations>> files_;
  std::vector<const Declaration*> all_;
  std::vector<std::string_view> texts_;
};

/// A set of names, or of the numbers of declarations.
class NumberSet {
 public:
  /// Every number is below `limit`.
  explicit NumberSet(std::size_t limit) : has_(limit) {}

  bool contains(std::uint32_t number) const { return has_[number]; }

  /// Returns false if the number was there already.
  bool insert(std::uint32_t number) {
    if (has_[number]) return false;
    has_[number] = true;
    numbers_.push_back(number);
    return true;
  }

  /// Takes time for the numbers in the set, and not for all those below the limit.
  void clear() {
    for (const std::uint32_t number : numbers_) has_[number] = false;
    numbers_.clear();
  }

 private:
  std::vector<bool> has_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace clrlayout::optimize
