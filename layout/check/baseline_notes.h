#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "layout/baseline/update.h"

/// The words in which `check` tells what an update did to the baseline.
namespace clrlayout::check {

/// Says why a baseline was not written.
struct UpdateRefusal {
  enum class Cause : std::uint8_t { SyntaxError, UnknownLayouts, UnmatchedPattern, DamagedEntries, NoTypes };

  Cause cause = Cause::SyntaxError;
  /// The types or the pattern at fault.
  std::vector<std::string> names;
};

/// Gives the cause, then `separator`, and then the way out.
std::string describe(const UpdateRefusal& refusal, std::string_view path, std::string_view separator);

/// Gives a line for what was written, and one for each kind of thing that was dropped or kept.
std::vector<std::string> notesOn(const baseline::Update& update, std::string_view path);

}  // namespace clrlayout::check
