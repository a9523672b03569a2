#pragma once

#include <map>

#include "layout/native/clang/parsing.h"
#include "layout/native/crosscheck.h"

namespace clrlayout::native {

/// The user's headers as each platform sees them, or why it cannot.
class HeaderUnits {
 public:
  /// Parses the headers once for each ABI. Throws InputError, with Clang's
  /// errors, if the headers compile for none.
  HeaderUnits(const LoadedClang& clang, std::vector<Platform> platforms, WantedFacts wanted,
              const CrosscheckOptions& options);

  /// Gives null where the headers do not compile.
  const Unit* unitFor(Platform platform) const;

  /// Says why a platform has no unit, as the reason to skip each of its types.
  std::string whyNoUnit(Platform platform) const;

  /// Says what may help the headers to compile there.
  std::string adviceFor(Platform platform) const;

  /// Lists the targets for which the headers compile, or those for which they do not.
  std::vector<std::string_view> namesOfTargets(bool compiling) const;

  /// Lists the headers that were read from the disk.
  std::vector<std::string> filesRead() const;

  /// Adds the units, the files read, the notes and an error for each platform that has no unit. The notes are about
  /// `result.comparisons`, so this comes after those.
  void addTo(CrosscheckResult& result) const;

 private:
  const ParsedHeaders& parsedFor(Platform platform) const;
  [[noreturn]] void failToCompile() const;
  Diagnostic failureOf(Platform platform) const;
  std::string describeSystemHeaders() const;

  const CrosscheckOptions& options_;
  std::vector<Platform> platforms_;
  std::map<Abi, ParsedHeaders> parsed_;
  /// For an ABI that was a choice, the headers as the other choice sees them.
  std::map<Abi, std::shared_ptr<const Unit>> alternatives_;
  std::vector<std::string> notes_;
};

}  // namespace clrlayout::native
