#pragma once

#include <map>
#include <span>

#include "layout/diagnostics/diagnostic.h"

namespace clrlayout::check {

/// The `// clrlayout-ignore RULE[, RULE][: reason]` comments of some files. One after code covers its line, and any
/// other the next declaration, up to its `;` or `{`.
class Suppressions {
 public:
  /// Throws InputError for a comment that names no rule, or an unknown one.
  explicit Suppressions(std::span<const SourceFile* const> files);

  bool covers(const Diagnostic& finding) const;

 private:
  void read(const SourceFile& file, std::size_t marker);

  /// For a file and a code, where each covered stretch begins and ends.
  std::map<std::pair<const SourceFile*, Code>, std::map<std::size_t, std::size_t>> stretches_;
};

}  // namespace clrlayout::check
