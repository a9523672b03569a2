#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "layout/native/compare/comparison.h"

namespace clrlayout::native {

struct CrosscheckOptions {
  /// Files, or names on the include path. With none, each type is compared with its natural C++ equivalent.
  std::vector<std::string> headers;
  /// `{target}` in one stands for the target's name.
  std::vector<std::string> clangArguments;
  /// The folder that relative paths in `clangArguments` start from. Empty for the current one.
  std::string directory;
  /// A compile_commands.json, or its folder.
  std::string compileDatabase;
  /// A C# type, with or without its namespace, and the C type that it binds.
  std::vector<std::pair<std::string, std::string>> map;
  /// Names or globs of the C# types that may stay unpaired, be skipped or differ.
  std::vector<std::string> waivers;
  /// `--as`: the layout to compare, whichever way the type crosses.
  std::optional<LayoutView> view;
  /// The snapshot holds only the types that the user named, so others that P/Invokes use do not count.
  bool namedTypesOnly = false;
  /// It is no error if `map` or `waivers` name a type that the inputs or the headers lack.
  bool allowsUnusedNames = false;
  /// 0: one thread for each core.
  unsigned jobs = 0;
  /// Told how many targets are parsed, of how many. Called on any thread, one call at a time.
  std::function<void(std::size_t, std::size_t)> progress;
};

/// It points into the snapshot, which must outlive it.
struct CrosscheckResult {
  /// By type in declaration order, then by platform.
  std::vector<Comparison> comparisons;
  /// The structs, and the classes with a layout, for which no platform's headers have a partner.
  std::vector<std::string> unpaired;
  /// CL3002 errors: nothing was compared, or a type that a declared function uses was not.
  std::vector<Diagnostic> diagnostics;
  /// Which system headers each target got, a line for each kind.
  std::vector<std::string> notes;
  /// The headers given, and those that they include.
  std::vector<std::string> inputPaths;
  /// Owns the records.
  std::vector<std::shared_ptr<const void>> storage;

  /// A mismatch that is not waived, or a diagnostic.
  bool fails() const;
};

/// Throws InputError where Clang is not installed, a header does not compile or an option is wrong.
CrosscheckResult crosscheck(const Snapshot& snapshot, const CrosscheckOptions& options);

/// The result as findings, for a report that has no comparisons: `diagnostics`, and a CL3001 error at the cause of
/// each mismatch that is not waived, once with all of its platforms.
std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Snapshot& snapshot);

}  // namespace clrlayout::native
