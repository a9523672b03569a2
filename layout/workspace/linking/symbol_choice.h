#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/csharp/csharp.h"

namespace clrlayout {

/// The `#if` symbols that the user sets, for all targets or for some.
class SymbolChoice {
 public:
  /// Each value is `A`, `A;B` or `win-*:A`. Throws InputError for anything else.
  explicit SymbolChoice(std::span<const std::string> values);

  csharp::Symbols on(Target target) const;
  /// Gives the symbols of all the targets together.
  csharp::Symbols all() const;

 private:
  struct Setting {
    std::string targetGlob;
    std::string symbol;
  };

  std::vector<Setting> settings_;
};

}  // namespace clrlayout
