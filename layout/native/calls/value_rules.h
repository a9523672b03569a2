#pragma once

#include <optional>

#include "layout/engine/calls/passed_value.h"
#include "layout/native/abi/arrival.h"
#include "layout/native/calls/flaw.h"
#include "layout/native/pairing/c_idioms.h"

namespace clrlayout::native {

/// What the rules need to know of the call around a value.
struct ValueContext {
  Bytes pointerSize = 8;
  /// This is so for the arguments of a P/Invoke, and for the result of a callback.
  bool isSentByManaged = true;
  abi::Arrival arrival = abi::Arrival::Whole;
  bool isInRegister = true;
  Length length = Length::None;
};

struct ValueVerdict {
  std::optional<Flaw> flaw;
  std::optional<Leniency> leniency;
  /// What C has where the rules stopped, and behind how many pointers that is.
  const CType* reached = nullptr;
  int depth = 0;
  /// What is left to do with `reached`.
  enum class Next : std::uint8_t { Nothing, CompareStruct, CompareCallback, SkipUncertain };
  Next next = Next::Nothing;
};

/// Gives the only field of a record that is nothing but that field, at any depth, and any other type as it is.
const CType& withoutWrappers(const CType& type);

/// Judges one value, which is not `void`, against its C type. `wrapped` is what `ours` is a mere wrapper of, if any.
ValueVerdict judgeValue(const engine::PassedValue& ours, const std::optional<engine::PassedValue>& wrapped,
                        const CType& theirs, const ValueContext& context);

/// Tells whether the marshaler would free memory that C hands out as `const`, and so keeps for itself.
bool freesBorrowedMemory(const engine::PassedValue& ours, const CType& theirs);

/// Finds a string field, at any depth, for which C has a pointer to `const`. The marshaler frees each string of a
/// struct that C has filled in.
const FieldLayout* findBorrowedString(const TypeLayout& ours, const Record& theirs);

}  // namespace clrlayout::native
