#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "layout/diagnostics/diagnostic.h"

namespace clrlayout {

/// Collects diagnostics so that one which holds on several platforms stands once, with those platforms.
class DiagnosticSet {
 public:
  void add(const Diagnostic& diagnostic);
  void add(Diagnostic diagnostic, Platform platform);

  /// Lists them by file and place. A diagnostic that holds on all of `everywhere` loses its list of platforms.
  std::vector<Diagnostic> sorted(std::span<const Platform> everywhere) const;

 private:
  using Key = std::tuple<std::string, std::uint32_t, Code, std::string, std::string>;
  std::map<Key, Diagnostic> found_;
};

}  // namespace clrlayout
