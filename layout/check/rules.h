#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "layout/model/diagnostic.h"

namespace clrlayout {

/// CL20xx are errors, CL21xx warnings and CL22xx advice.
namespace codes {

inline constexpr Code kNotMarshalable{"CL2001", "not-marshalable"};
inline constexpr Code kExpectationFailed{"CL2002", "expectation-failed"};
inline constexpr Code kExpectationUnmatched{"CL2003", "expectation-unmatched"};
inline constexpr Code kBaselineChanged{"CL2004", "baseline-changed"};

inline constexpr Code kUnresolvedClasses{"CL2101", "unresolved-classes"};
inline constexpr Code kBaselineIncomplete{"CL2102", "baseline-incomplete"};
inline constexpr Code kWindowsOnly{"CL2103", "windows-only-marshalling"};
inline constexpr Code kLayoutIgnored{"CL2104", "layout-ignored"};
inline constexpr Code kPointerToConverted{"CL2105", "pointer-layout-differs"};
inline constexpr Code kUnstatedWidth{"CL2106", "unstated-width"};
inline constexpr Code kPointerOverlap{"CL2107", "pointer-overlap"};
inline constexpr Code kSizeTooSmall{"CL2108", "size-too-small"};
inline constexpr Code kRuntimeDependent{"CL2109", "runtime-dependent"};
inline constexpr Code kFieldRetyped{"CL2110", "field-retyped"};

inline constexpr Code kWastedPadding{"CL2201", "wasted-padding"};
inline constexpr Code kMisalignedField{"CL2202", "misaligned-field"};
inline constexpr Code kLargeStruct{"CL2203", "large-struct"};
inline constexpr Code kMutableStruct{"CL2204", "mutable-struct"};
inline constexpr Code kHiddenOverlap{"CL2205", "hidden-overlap"};
inline constexpr Code kDefaultEquality{"CL2206", "default-equality"};

}  // namespace codes

namespace check {

/// A section of docs/rules.md, which is built into the program and is the one list of all codes.
struct Rule {
  Code code;
  /// "Error", "Warning", "Note" or "Advice".
  std::string_view level;
  /// One sentence.
  std::string_view summary;
  /// Markdown, without the heading.
  std::string_view page;

  Severity severity() const {
    if (level == "Error") return Severity::Error;
    return level == "Warning" ? Severity::Warning : Severity::Note;
  }
};

/// Off unless it is asked for.
inline bool isAdvice(Code code) {
  return code.id.starts_with("CL22");
}

/// By code.
std::span<const Rule> allRules();

/// By code or name, in any case. Throws InputError, at `place`, if there is none.
const Rule& findRule(std::string_view word, SourceLocation place = {});

/// As `findRule`, for a rule that the user silences or gives another severity, which one of them does not allow.
Code adjustableRule(std::string_view word, SourceLocation place);

}  // namespace check
}  // namespace clrlayout
