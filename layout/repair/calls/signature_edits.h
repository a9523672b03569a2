#pragma once

#include "layout/repair/calls/signature_editor.h"

/// Makes the edits of each kind of change. Those that return a string give the core of the new type as they wrote it.
namespace clrlayout::repair {

// value_edits.cpp
std::string retypeValue(SignatureEditor& editor, const native::SignatureChange& change);
void markValue(SignatureEditor& editor, const native::SignatureChange& change);

// parameter_edits.cpp
void changeParameters(SignatureEditor& editor, const native::SignatureChange& change);

// option_edits.cpp
void changeConvention(SignatureEditor& editor, const native::SignatureChange& change);
void changeEntryPoint(SignatureEditor& editor, const native::SignatureChange& change);
void preserveSignature(SignatureEditor& editor, const native::SignatureChange& change);
void deriveFromIUnknown(SignatureEditor& editor);

// method_edits.cpp
void orderMethods(SignatureEditor& editor, const native::SignatureChange& change);

// shared_type_edits.cpp
/// Gives the name of the copy.
std::string copyDelegate(SignatureEditor& editor, const native::SignatureChange& change);
std::string retypeFieldOfValue(Workbench& bench, Change& proposal, const native::SignatureChange& change);

}  // namespace clrlayout::repair
