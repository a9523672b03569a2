#pragma once

#include "layout/native/calls/fixes/call_remedy.h"
#include "layout/native/calls/fixes/type_choice.h"

namespace clrlayout::native {

/// What the choice of a value's change may rely on.
struct ValueFixContext {
  const TypeChoice& types;
  /// The declaration works as it is, so its fix must not cost the user a type of their own.
  bool isWarning = false;
  /// The enum or wrapper struct itself may change, for all of its uses.
  bool mayChangeType = true;
};

/// Settles a remedy of the kind Retype or Unborrow: it sets either the change or the reason why there is none.
void settleValue(CallRemedy& remedy, Natives natives, const ValueFixContext& context);

}  // namespace clrlayout::native
