#pragma once

#include <algorithm>
#include <span>
#include <unordered_map>
#include <vector>

#include "layout/native/calls/fixes/signature_change.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/number_types.h"

namespace clrlayout::native {

/// What C has in one place, on each target. The first is the target whose difference is being fixed.
using Natives = std::vector<CTypeOnTarget>;

bool holdsEverywhere(const Natives& natives, const auto& holds) {
  return !natives.empty() && std::ranges::all_of(natives, [&](const CTypeOnTarget& each) { return holds(*each.type); });
}

/// Gives nothing unless every target has so many pointers.
Natives behindPointers(Natives natives, int count);

/// The binding's types for each C record.
using StructsByRecord = std::unordered_map<const Record*, std::vector<const TypeLayout*>>;

StructsByRecord structsByRecord(std::span<const Comparison> comparisons);

/// Chooses the C# types that one signature can use for C's. A type that does not exist means that none suits.
class TypeChoice {
 public:
  /// `signature` and `structs` outlive it.
  TypeChoice(const Signature& signature, SignatureOwner owner, CSharpLevel level, const StructsByRecord& structs)
      : signature_(signature), owner_(owner), level_(level), structs_(structs) {}

  /// Tells whether the signature can have `[MarshalAs]` and `ref`.
  bool isMarshaled() const;

  NewType word() const { return {.builtIn = level_.hasNint ? "nint" : "IntPtr"}; }
  /// This gives a word for a pointer.
  NewType number(const Natives& natives) const;
  /// This also gives `void`, and the binding's struct for a record.
  NewType value(const Natives& natives) const;
  /// Gives a parameter that points to `pointee`, where C has `pointees` behind its pointer.
  NewType pointerTo(NewType pointee, const Natives& pointees) const;
  /// Gives the type of a parameter that has none yet.
  NewType parameter(const Natives& natives) const;

  /// Says why `value` gave nothing.
  std::string whyNone(const Natives& natives) const;

 private:
  const Signature& signature_;
  SignatureOwner owner_;
  CSharpLevel level_;
  const StructsByRecord& structs_;
};

}  // namespace clrlayout::native
