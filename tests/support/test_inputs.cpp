#include "tests/support/test_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "layout/support/limits.h"
#include "layout/support/paths.h"

namespace clrlayout::test {

const Snapshot& TestInputs::snapshot(Request request) {
  if (request.paths.empty()) request.paths = {"."};
  if (request.targets.empty()) request.targets = {"linux-x64"};
  return snapshots_.emplace_back(store, std::move(request));
}

const TypeLayout& TestInputs::layoutOf(const std::string& type, Platform platform) {
  const Request request{.targets = {std::string(nameOf(platform.target))},
                        .runtimes = {std::string(nameOf(platform.runtime))},
                        .types = {type}};
  return *snapshot(request).types().front().layouts.front();
}

const TypeEntry& entryOf(const Snapshot& snapshot, std::string_view title) {
  const auto entry = std::ranges::find(snapshot.types(), title, &TypeEntry::title);
  if (entry == snapshot.types().end()) throw std::out_of_range(fmt::format("the snapshot has no type {}", title));
  return *entry;
}

std::string fieldsOf(const Layout& layout) {
  std::string text;
  for (const FieldLayout& field : layout.fields) {
    text += fmt::format("{}{}@{}:{}", text.empty() ? "" : " ", field.decl->name, field.offset, field.size);
  }
  return text;
}

std::vector<std::string> idsOf(std::span<const Diagnostic> diagnostics) {
  std::vector<std::string> ids;
  ids.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) ids.emplace_back(ruleOf(diagnostic.code).id);
  return ids;
}

std::string repositoryPath(std::string_view relative) {
  return childPath(CLRLAYOUT_SOURCE_DIR, relative);
}

std::string readRepositoryFile(std::string_view relative) {
  return io::disk().readBytes(repositoryPath(relative), limits::kAssemblyBytes);
}

}  // namespace clrlayout::test
