#pragma once

#include <string_view>

namespace clrlayout {

/// What kind of thing a diagnostic reports. Both names are stable: users write them in configuration.
struct Code {
  std::string_view id;
  std::string_view name;

  bool operator==(const Code&) const = default;
};

/// CL0xxx is about reading the inputs and CL1xxx about laying types out. The rules of `check` follow from CL2000.
namespace codes {

inline constexpr Code kSyntaxError{"CL0002", "syntax-error"};
inline constexpr Code kPartialFieldOrder{"CL0004", "partial-field-order"};
inline constexpr Code kUndefinedSymbol{"CL0005", "undefined-symbol"};
inline constexpr Code kProjectNotEvaluated{"CL0006", "project-not-evaluated"};
inline constexpr Code kGeneratedFields{"CL0007", "generated-fields"};

inline constexpr Code kLoadFailure{"CL1001", "load-failure"};
inline constexpr Code kUnresolved{"CL1002", "unresolved"};
inline constexpr Code kRuntimeDefect{"CL1003", "runtime-defect"};

}  // namespace codes
}  // namespace clrlayout
