#pragma once

#include <memory>

#include "layout/native/clang/database/compile_database.h"
#include "layout/native/clang/toolchain.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// Calls `parse(i)` for each i below `count`, in parallel, and reports the progress.
void parseEach(std::size_t count, const CrosscheckOptions& options, const std::function<void(std::size_t)>& parse);

struct ParsedHeaders {
  /// It may not compile, and then has the errors that tell the most.
  std::shared_ptr<const Unit> unit;
  /// As in Toolchain.
  std::string systemHeaders;
  /// Only the facts were tried, since no real system headers are installed or named.
  bool mayLackSystemHeaders = false;
  /// The folder of this machine's own target, if that has a library's header which is missing here.
  std::string folderWithMissingHeader;
};

/// Parses the user's headers, for any number of ABIs at once.
class HeaderParser {
 public:
  /// Throws InputError if a header or an argument cannot be used at all.
  HeaderParser(const LoadedClang& clang, const std::vector<Target>& targets, WantedFacts wanted,
               const CrosscheckOptions& options);

  ParsedHeaders parse(Abi abi) const;

  /// What the user should know of the compile database.
  const std::vector<std::string>& notes() const { return database_.notes; }

 private:
  const LoadedClang& clang_;
  const CrosscheckOptions& options_;
  Toolchains toolchains_;
  WantedFacts wanted_;
  DatabaseReading database_;
  std::string source_;
};

}  // namespace clrlayout::native
