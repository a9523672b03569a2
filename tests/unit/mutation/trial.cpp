#include "tests/unit/mutation/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "layout/support/text.h"

namespace clrlayout::mutation {
namespace {

/// Clang reads its files from the disk.
class TemporaryHeader {
 public:
  explicit TemporaryHeader(std::span<const Mutant> mutants) {
    std::ofstream file(path_);
    file << kCPrelude;
    for (std::size_t i = 0; i < mutants.size(); ++i) file << cSourceOf(mutants[i].pair.c, i);
  }
  TemporaryHeader(const TemporaryHeader&) = delete;
  TemporaryHeader& operator=(const TemporaryHeader&) = delete;
  ~TemporaryHeader() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  std::string path() const { return path_.generic_string(); }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / fmt::format("clrlayout-mutants-{:x}.h", std::random_device()());
};

std::string csharpFileOf(std::span<const Mutant> mutants) {
  std::string text(kCSharpPrelude);
  for (std::size_t i = 0; i < mutants.size(); ++i) text += csharpSourceOf(mutants[i].pair.csharp, i);
  return text;
}

/// Gives 12 for `Case12`, for `Case12Part3` and for the types that those enclose.
std::optional<std::int64_t> numberOfCase(const TypeDecl* decl) {
  if (decl == nullptr) return std::nullopt;
  if (decl->enclosing != nullptr) return numberOfCase(decl->enclosing);
  constexpr std::string_view kStart = "Case";
  if (!decl->name.starts_with(kStart)) return std::nullopt;
  const std::string_view rest = std::string_view(decl->name).substr(kStart.size());
  return parseCount(rest.substr(0, rest.find_first_not_of("0123456789")));
}

}  // namespace

Trial::Trial(std::span<const Mutant> mutants, LayoutView view, std::span<const Target> targets)
    : inputs_(csharpFileOf(mutants)) {
  Request request{.jobs = 1};
  std::vector<Finding> blank;
  for (const Target target : targets) {
    request.targets.emplace_back(nameOf(target));
    blank.push_back({target});
  }
  findings_.assign(mutants.size(), blank);

  const TemporaryHeader header(mutants);
  native::CrosscheckOptions options;
  options.headers = {header.path()};
  options.view = view;
  options.jobs = 1;
  result_ = native::crosscheck(inputs_.snapshot(request), options);

  for (const native::Comparison& comparison : result_.comparisons) {
    const TypeDecl* decl = comparison.type->type->decl;
    const std::optional<std::int64_t> found = numberOfCase(decl);
    if (!found) continue;
    const auto number = static_cast<std::size_t>(*found);
    Finding& finding = *std::ranges::find(findings_.at(number), comparison.type->platform.target, &Finding::target);
    if (decl->name != csharpNameOf(number) || comparison.record == nullptr ||
        comparison.record->name != cNameOf(number)) {
      finding.hasMismatchedPart |= comparison.verdict == native::Verdict::Mismatch;
      continue;
    }
    finding.comparison = &comparison;
    if (comparison.verdict == native::Verdict::Skipped) continue;
    // The record is Clang's own answer, and the layout the engine's. The comparer has only read them.
    const Pair& pair = mutants[number].pair;
    finding.truth = truthOf(placementOf(pair.c, *comparison.record), placementOf(pair.csharp, *comparison.type, view));
  }
}

}  // namespace clrlayout::mutation
