#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/native/calls/call_comparison.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/constants/constant_comparison.h"

namespace clrlayout::native {

/// One thing that is reported on one platform, unless the user excuses it. It is a difference of a type, a call or a
/// constant, or it is a type that should have been compared and was not.
struct Discrepancy {
  enum class Kind : std::uint8_t {
    Layout,
    Call,
    Constant,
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
    /// A `clrlayout-ignore` comment or the configuration's `ignore` covers it, or its rule is off.
    Silenced,
  };

  Kind kind = Kind::Layout;
  /// The type that it is about or that declares the method or constant, as a heading shows it.
  std::string owner;
  /// The names of the field, method or constant in C# and in C. A waiver may use either.
  std::vector<std::string> memberNames;
  Platform platform;
  /// Stands for the difference in a baseline or a waiver, as difference_key.h describes.
  std::string key;
  Diagnostic finding;

  /// The comparison of a type is null if it has no partner, and the difference if it was not compared.
  const Comparison* comparison = nullptr;
  const Difference* difference = nullptr;
  const CallComparison* call = nullptr;
  const CallDifference* callDifference = nullptr;
  const ConstantComparison* constant = nullptr;

  Standing standing = Standing::Open;
  /// The waiver's reason, if it gives one.
  std::string reason;

  bool isAboutUncomparedType() const { return kind == Kind::UncomparedUse || kind == Kind::LostPartner; }
  bool isExcused() const { return standing == Standing::Waived || standing == Standing::Silenced; }
  bool fails() const { return !isExcused() && finding.severity == Severity::Error; }
  /// Tells whether something gets wrong data. Nothing does where two types only end differently, or a call works.
  bool garblesData() const;
};

}  // namespace clrlayout::native
