#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "layout/engine/loader/class_loader.h"

/// The stages that every family shares. engine.cpp explains how they fit together.
namespace clrlayout::engine {

/// Stage 1, in managed_stage.cpp. Leaves a managed layout or an error. If it leaves both, the layout is incomplete.
void layOutManaged(MethodTable& type, ClassLoader& loader);

/// Stage 2, in load_check.cpp. Runs stage 1, and then gives the type an error if anything that the runtime loads with
/// it fails.
/// Gives the table that has the verdict, which is `type` or its refusal.
MethodTable& checkLoading(MethodTable& type, ClassLoader& loader);

/// Stage 3, in marshaling/marshaled_stage.cpp. The type must have passed stage 2.
void layOutMarshaled(MethodTable& type, ClassLoader& loader);

/// Runs all three stages.
const MethodTable& layOutFully(const TypeRef* type, ClassLoader& loader);

/// Takes the place of the three stages for an array or a string. It is in heap_layout.cpp.
void layOutArrayOrString(MethodTable& type, std::span<const std::int64_t> lengths, ClassLoader& loader);

/// Refuses what is wrong with the declaration itself, before any field has a size. It is in declaration_check.cpp.
void checkDeclaration(MethodTable& type, const RuntimeTraits& traits);

/// Gives a type with an error its `leastSize`, if that is known. It is in least_size.cpp.
void addLeastSize(MethodTable& type, ClassLoader& loader);

/// Gives a type that is not an array or a string its `heap`. It is in heap_layout.cpp.
void measureInstance(MethodTable& type, const RuntimeModel& model);

/// Makes a HeapLayout for an object whose header and type pointer are followed by these parts. `slack` is allocated
/// beyond them.
HeapLayout allocate(const RuntimeTraits& traits, Bytes lengths, Bytes data, Bytes slack = 0);

/// Gives the bytes that an array needs for the length and the lower bound of each dimension.
Bytes boundsSizeOf(const TypeRef& array);

/// The length of an array or a string is a 32-bit number.
inline constexpr Bytes kLengthSize = 4;

/// Checks the invariants of a type that has been through every stage. It is in result_check.cpp.
void checkResult(const MethodTable& type);

}  // namespace clrlayout::engine
