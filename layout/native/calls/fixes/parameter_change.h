#pragma once

#include <span>

#include "layout/native/calls/fixes/call_remedy.h"
#include "layout/native/calls/fixes/type_choice.h"

namespace clrlayout::native {

/// A C function on one target.
struct CFunctionOnTarget {
  const CFunction* function = nullptr;
  Target target = Target::LinuxX64;
};

using NativeFunctions = std::vector<CFunctionOnTarget>;

/// Gives nothing unless every target has that slot.
Natives typesInSlot(const NativeFunctions& functions, Slot slot);

/// Settles a remedy of the kind MatchParameters. `siblings` are the same remedy on each target, itself included.
void settleParameters(CallRemedy& remedy, const NativeFunctions& functions, std::span<const CallRemedy* const> siblings,
                      const TypeChoice& types);

/// Settles the remedy for a parameter that has the name of another of C's, since a new type would only hide that it is
/// out of place. Returns false for any other.
bool settleMisplaced(CallRemedy& remedy, const CFunction& function);

/// Adds C's parameters from `first` on. It returns why it cannot, or nothing.
std::string declareParameters(std::vector<NewParameter>& parameters, const NativeFunctions& functions, Slot first,
                              const TypeChoice& types);

/// Gives a new COM method the signature of C's. It returns why it cannot, or nothing.
std::string declareMethod(NewMethod& method, const NativeFunctions& functions, const TypeChoice& types);

}  // namespace clrlayout::native
