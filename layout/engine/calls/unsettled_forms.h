#pragma once

#include "layout/engine/calls/passing.h"

namespace clrlayout::engine {

/// Tells whether the platform's marshaler may refuse a parameter or result, or convert it otherwise than CoreCLR's
/// does, in a way that is not modelled. Nothing may then be said of what native code gets.
bool isUnsettled(const NativeParameter& parameter, const Signature& signature, CallPosition position, Engine& engine);

/// In a browser, Mono can be called only through entries that the build writes, and it writes none for a signature
/// with a string, an array or a class (PInvokeCollector.DoesMethodHaveCallbacks).
bool isObjectInBrowserCallback(const NativeParameter& parameter, Caller caller, Platform platform);

}  // namespace clrlayout::engine
