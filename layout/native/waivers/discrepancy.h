#pragma once

#include <cstdint>
#include <string>

#include "layout/diagnostics/diagnostic.h"
#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

/// One thing that fails a run on one platform, unless the user excuses it. It is either a difference behind a mismatch,
/// or a type that should have been compared and was not.
struct Discrepancy {
  enum class Kind : std::uint8_t {
    Difference,
    /// A function of the headers takes the type, which was not compared.
    UncomparedUse,
    /// The type was compared when the baseline was written, and no longer is.
    LostPartner,
  };

  enum class Standing : std::uint8_t {
    Open,
    /// A waiver names it, but was pinned to other differences. It is still open.
    OutgrewWaiver,
    Waived,
    /// A `clrlayout-ignore` comment or the configuration's `ignore` covers it.
    Silenced,
  };

  Kind kind = Kind::Difference;
  const TypeLayout* type = nullptr;
  /// This is null for a type without a partner.
  const Comparison* comparison = nullptr;
  /// This is null for a type that was not compared.
  const Difference* difference = nullptr;
  /// Stands for the difference in a baseline or a waiver, as difference_key.h describes.
  std::string key;
  /// The CL3001 or CL3002 that reports it.
  Diagnostic finding;
  Standing standing = Standing::Open;
  /// The waiver's reason, if it gives one.
  std::string reason;

  bool isExcused() const { return standing == Standing::Waived || standing == Standing::Silenced; }
};

/// Tells whether a field that both sides have gets wrong data. None does where the two only end differently.
bool garblesAField(const Comparison& comparison, const Difference& difference);

}  // namespace clrlayout::native
