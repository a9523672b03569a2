#pragma once

#include <map>
#include <string>

#include "layout/workspace/snapshot.h"

namespace clrlayout::repair {

/// What new code in one file may use, so that it compiles wherever the file is compiled.
struct Dialect {
  /// The major version of the oldest .NET. It is 0 if the file is also for .NET Framework, .NET Standard or Mono.
  int dotNet = INT32_MAX;
  int languageVersion = INT32_MAX;
  bool allowsUnsafe = true;
  /// A project says so. Otherwise unsafe code is taken to be allowed.
  bool isUnsafeStated = false;

  bool hasNint() const { return languageVersion >= 9; }
  bool hasFunctionPointers() const { return languageVersion >= 9 && dotNet >= 5 && allowsUnsafe; }
  bool hasInlineArrays() const { return languageVersion >= 12 && dotNet >= 8; }
};

/// Finds the dialects of files, and remembers them. Edits to the source do not change them.
class Dialects {
 public:
  /// Both arguments outlive it.
  Dialects(const Snapshot& snapshot, const Request& request) : snapshot_(snapshot), request_(request) {}

  const Dialect& of(const SourceFile& file);

 private:
  void lowerToProgram(Dialect& dialect, const project::Program& program, const std::string& path);
  const std::optional<Dialect>& ofProject(const std::string& path);

  const Snapshot& snapshot_;
  const Request& request_;
  std::map<std::string, Dialect> byFile_;
  std::map<std::string, std::optional<Dialect>> byProject_;
};

}  // namespace clrlayout::repair
