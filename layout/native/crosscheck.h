#pragma once

#include <memory>
#include <string>
#include <vector>

#include "layout/native/calls/call_comparison.h"
#include "layout/native/compare/comparison.h"
#include "layout/native/constants/constant_comparison.h"
#include "layout/native/options.h"
#include "layout/native/waivers/discrepancy.h"

namespace clrlayout::native {

/// A struct, or a class with a layout, for which no platform's headers have a partner.
struct UnpairedType {
  std::string name;
  /// The name of a C type that may be the one. It is empty if none is near.
  std::string nearest;
};

struct ParsedUserHeaders;

/// A result points into its snapshot, which must outlive it, and into itself, so it is moved and never copied.
struct CrosscheckResult {
  /// These are sorted by type in declaration order, and then by platform.
  std::vector<Comparison> comparisons;
  /// The P/Invokes, callbacks and COM methods, and the enum members and constants, that have a native partner.
  std::vector<CallComparison> functions;
  std::vector<ConstantComparison> constants;
  std::vector<UnpairedType> unpaired;
  /// All that is reported unless it is excused, for each platform. These point into the three lists of comparisons.
  std::vector<Discrepancy> discrepancies;
  /// The findings other than mismatches: what was not compared, and what is wrong with a waiver.
  std::vector<Diagnostic> diagnostics;
  /// These lines say which system headers each target got.
  std::vector<std::string> notes;
  /// The headers given, and those that they include.
  std::vector<std::string> inputPaths;
  /// This keeps alive the records that `comparisons` point to.
  std::vector<std::shared_ptr<const void>> storage;
  /// What Clang made of the headers, which a run on edited source can use again.
  std::shared_ptr<const ParsedUserHeaders> headers;

  /// Tells whether there is an error, among the diagnostics or the discrepancies that are not excused.
  bool fails() const;
};

/// Compares the snapshot's types with C or C++. Clang parses the headers once for each target (clang/), each C# type is
/// paired with a C type (pairing/), and each pair is compared field by field (compare/).
///
/// Throws InputError where Clang is not installed, a header does not compile or an option is wrong.
/// `headers` may be those of an earlier result for the same options, and then serve again if they have all that is
/// needed.
CrosscheckResult crosscheck(const Snapshot& snapshot, const CrosscheckOptions& options,
                            std::shared_ptr<const ParsedUserHeaders> headers = nullptr);

/// Turns the result into findings, for a report that has no comparisons: `diagnostics`, and one for each
/// difference that is not excused, once with all of its platforms.
std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Snapshot& snapshot);

}  // namespace clrlayout::native
