#pragma once

#include <span>

#include "layout/engine/subjects.h"

/// The stages of the engine, and the parts that they are made of. Each is defined in the file of its name.
namespace clrlayout::engine {

/// Stage 1, managed_layout.cpp. Leaves a managed layout, an error or both; then the layout is incomplete.
void layOutManaged(Subject& subject, Subjects& subjects);

/// Stage 2, load_check.cpp. Runs stage 1, then decides whether all else that the runtime loads with the type loads.
void checkLoading(Subject& subject, Subjects& subjects);

/// Stage 3, marshaled_layout.cpp, for a subject that passed stage 2.
void layOutMarshaled(Subject& subject, Subjects& subjects);

/// engine.cpp: all three stages.
const Subject& layOutFully(const TypeRef* type, Subjects& subjects);

/// type_parts.cpp. Reads the definition, and returns the base and the types of the struct and enum fields.
std::vector<Subject*> gatherParts(Subject& subject, Subjects& subjects);

/// Once those are laid out: gives each field its size and natural alignment, and puts the inherited fields first.
bool measureFields(Subject& subject, const Rules& rules);

/// declaration_check.cpp: what neither the compiler nor the runtime accepts, as far as the type alone shows.
void checkDeclaration(Subject& subject, const Rules& rules);

/// blittable.cpp. Struct fields and the base have been through stage 1.
std::optional<Cause> whyNotBlittable(const Subject& subject, const Rules& rules);

/// These get the subject's own fields with their sizes and natural alignments, and set offsets, size and alignment.
void layOutAuto(Subject& subject, const Rules& rules);
void layOutDeclared(Subject& subject, Subjects& subjects);
void layOutExplicit(Subject& subject, const Rules& rules);
void layOutMono(Subject& subject, const Rules& rules);

/// explicit_check.cpp: refuses references that are misaligned or share their bytes with something else.
void checkExplicitReferences(Subject& subject, const Rules& rules);

/// heap_layout.cpp. `sized` is an array or a string.
HeapLayout heapOfInstance(Bytes data, const Rules& rules);
void layOutSized(Subject& sized, std::span<const std::int64_t> lengths, Subjects& subjects);

}  // namespace clrlayout::engine
