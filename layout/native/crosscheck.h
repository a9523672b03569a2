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
  /// In each, `{target}` stands for the target's name.
  std::vector<std::string> clangArguments;
  /// The folder that relative paths in `clangArguments` start from. It is empty for the current one.
  std::string directory;
  /// A compile_commands.json, or its folder.
  std::string compileDatabase;
  /// Each entry is a C# type, with or without its namespace, and the C type that it binds.
  std::vector<std::pair<std::string, std::string>> map;
  /// Names or globs of the C# types that may stay unpaired, be skipped or differ.
  std::vector<std::string> waivers;
  /// The layout that `--as` chooses for every type, whichever way it crosses.
  std::optional<LayoutView> view;
  /// The snapshot holds only the types that the user named, so others that P/Invokes use do not count.
  bool namedTypesOnly = false;
  /// It is no error if `map` or `waivers` name a type that the inputs or the headers lack.
  bool allowsUnusedNames = false;
  /// The number of threads, where 0 means one for each core.
  unsigned jobs = 0;
  /// This is told how many targets are parsed, of how many. It is called on any thread, one call at a time.
  std::function<void(std::size_t, std::size_t)> progress;
};

/// A result points into its snapshot, which must outlive it.
struct CrosscheckResult {
  /// These are sorted by type in declaration order, and then by platform.
  std::vector<Comparison> comparisons;
  /// The structs, and the classes with a layout, for which no platform's headers have a partner.
  std::vector<std::string> unpaired;
  /// These CL3002 errors say that nothing was compared, or that a type that a declared function uses was not.
  std::vector<Diagnostic> diagnostics;
  /// These lines say which system headers each target got.
  std::vector<std::string> notes;
  /// The headers given, and those that they include.
  std::vector<std::string> inputPaths;
  /// This keeps alive the records that `comparisons` point to.
  std::vector<std::shared_ptr<const void>> storage;

  /// Tells whether there is a diagnostic, or a mismatch that is not waived.
  bool fails() const;
};

/// Compares the snapshot's types with C or C++. Clang parses the headers once for each target (clang/), each C# type is
/// paired with a C type (header_check.cpp), and each pair is compared field by field (compare/).
///
/// Throws InputError where Clang is not installed, a header does not compile or an option is wrong.
CrosscheckResult crosscheck(const Snapshot& snapshot, const CrosscheckOptions& options);

/// Turns the result into findings, for a report that has no comparisons: `diagnostics`, and a CL3001 error at the cause
/// of each mismatch that is not waived, once with all of its platforms.
std::vector<Diagnostic> findingsOf(const CrosscheckResult& result, const Snapshot& snapshot);

}  // namespace clrlayout::native
