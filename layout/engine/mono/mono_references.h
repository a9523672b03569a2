#pragma once

#include "layout/engine/loader/method_table.h"
#include "layout/engine/mono/mono_quirks.h"

namespace clrlayout::engine {

/// Tells whether Mono takes the field for a reference, or for a struct that holds one.
bool holdsReferencesOnMono(const FieldLayout& field);

/// Notes which kinds of `ref` a type holds, for the types that nest it.
void noteRefFields(MethodTable& type);

/// Gives an Explicit type an error if the collector could not find its references.
void checkReferencesOnMono(MethodTable& type, const MonoQuirks& quirks);

}  // namespace clrlayout::engine
