#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/native/crosscheck.h"

namespace clrlayout::report {

/// One line of the first screen: something that a person would fix or review once, with all the types, functions or
/// constants that it affects, and their platforms.
struct CrosscheckCause {
  /// The worst comes first.
  enum class Kind : std::uint8_t { Mismatch, NotCompared, Warning, Skipped, Waived, ByDesign, Assumption };

  /// One type, function or constant on one platform.
  struct Instance {
    std::string fullName;
    std::string shortName;
    Platform platform;
    std::string_view message;
    std::string_view fix;
    SourceLocation location;
    std::string_view nativeName;
    /// Each of these is null where there is none.
    const native::Place* nativePlace = nullptr;
    const native::Comparison* comparison = nullptr;
    const native::Difference* difference = nullptr;
    const native::Discrepancy* discrepancy = nullptr;
    const native::Assumption* assumption = nullptr;
  };

  Kind kind = Kind::Mismatch;
  /// There is at least one.
  std::vector<Instance> instances;
  /// The types that differ only because they hold the one at fault.
  std::vector<Instance> holders;

  /// Lists the short names of the instances and then of the holders, each once.
  std::vector<std::string> names() const;
  std::vector<Platform> platforms() const;
};

/// Lists the causes of a result, worst first. They point into it.
std::vector<CrosscheckCause> causesOf(const native::CrosscheckResult& result);

}  // namespace clrlayout::report
