#include "layout/native/waivers/option_syntax.h"

#include <fmt/core.h>

#include "layout/platform/platform_names.h"
#include "layout/support/input_error.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

/// Takes `@TARGETS` off the end of `text`. An `@` at the start of a name is C#'s escape for a keyword.
std::vector<Target> takeTargets(std::string_view& text) {
  const std::size_t at = text.rfind('@');
  if (at == std::string_view::npos || at == 0 || text[at - 1] == '.') return {};
  const std::string names(trim(text.substr(at + 1)));
  if (names.empty()) throw InputError(fmt::format("'{}' names no target after its @", text));
  text = text.substr(0, at);
  return parseTargetFilter({&names, 1});
}

}  // namespace

TypeMapping parseMapping(std::string_view text) {
  std::string_view pair = text;
  std::vector<Target> targets = takeTargets(pair);
  const std::vector<std::string_view> sides = split(pair, "=");
  if (sides.size() != 2) throw InputError(fmt::format("--map takes CS_TYPE=C_TYPE[@TARGETS], not '{}'", text));
  return {std::string(sides[0]), std::string(sides[1]), std::move(targets)};
}

Waiver parseWaiver(std::string_view text) {
  // The first single colon starts the reason. Two belong to `global::`.
  std::size_t colon = text.find(':');
  while (colon != std::string_view::npos && text.substr(colon).starts_with("::")) colon = text.find(':', colon + 2);
  std::string_view name = text.substr(0, colon);
  Waiver waiver{.targets = takeTargets(name)};
  waiver.type = trim(name);
  if (waiver.type.empty()) {
    throw InputError(fmt::format("--waive takes TYPE[.FIELD][@TARGETS][: REASON], not '{}'", text));
  }
  if (colon != std::string_view::npos) waiver.reason = trim(text.substr(colon + 1));
  return waiver;
}

}  // namespace clrlayout::native
