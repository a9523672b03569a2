#pragma once

#include <string_view>

#include "layout/engine/calls/refusal.h"

namespace clrlayout::check {

/// Says what to do about a call that the marshaler refuses.
std::string_view adviceFor(const engine::Refusal& refusal);

}  // namespace clrlayout::check
