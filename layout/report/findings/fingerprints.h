#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "layout/diagnostics/diagnostic.h"
#include "layout/report/findings/repository_paths.h"

/// How a service that keeps a history tells that a finding is the one that it saw in the last run.
namespace clrlayout::report {

/// Gives each finding of one report a name of its own, which stays for as long as its file and message do:
/// "CL2106 unstated-width in src/a.cs: Status.Online is...". Findings that are alike in all of that are numbered.
class StableNames {
 public:
  explicit StableNames(RepositoryPaths& paths) : paths_(paths) {}

  std::string next(const Diagnostic& finding);

 private:
  RepositoryPaths& paths_;
  std::unordered_map<std::string, int> uses_;
};

/// Gives a short hash of a name, in hexadecimal, that is the same on every machine.
std::string hashOfName(std::string_view name);

/// Gives the `primaryLocationLineHash` of each line of a file, as GitHub's upload action computes it. That action
/// warns of any other value, and an alert keeps its history only while the value stays.
std::vector<std::string> lineHashesOf(const SourceFile& file);

}  // namespace clrlayout::report
