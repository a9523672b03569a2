#include "layout/project/sdk/compiled_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace clrlayout::project {

csharp::Alternative& alternativeFor(const Unevaluated& cause, Build& build) {
  std::vector<csharp::Alternative>& all = build.options.unevaluated;
  std::string text = describe(*cause);
  const auto known = std::ranges::find(all, text, &csharp::Alternative::cause);
  if (known != all.end()) return *known;
  return all.emplace_back(csharp::Alternative{.cause = std::move(text), .remedy = remedyFor(*cause)});
}

void readSources(Evaluation& evaluation, Items& items, Build& build) {
  ProjectFiles& files = evaluation.files;
  const auto allowForMoreFiles = [&](const Unevaluated& cause) {
    if (!cause) return;
    alternativeFor(cause, build).mayAddFiles = true;
    evaluation.report(cause, "the Compile items");
  };
  std::vector<std::pair<std::string, Unevaluated>> doubtful;
  std::unordered_set<std::string> certain;
  const std::span<const Item> compiled = items.get("Compile");
  const bool hasDoubts = std::ranges::any_of(compiled, [](const Item& item) { return item.doubt != nullptr; });
  for (const Item& item : compiled) {
    const bool isRegular = item.isOnDisk && !files.tree.isIrregular(item.name);
    if (std::optional<std::string> path = isRegular ? item.name : files.locateFile(item.name)) {
      if (item.doubt) doubtful.emplace_back(*path, item.doubt);
      if (!item.doubt && hasDoubts) certain.insert(*path);
      build.sourceFiles.push_back(std::move(*path));
    } else if (item.doubt) {
      allowForMoreFiles(item.doubt);
    } else {
      const UnevaluatedExpression missing{"the missing source file " + files.shown(item.name), item.location()};
      alternativeFor(std::make_shared<const UnevaluatedExpression>(missing), build).mayAddFiles = true;
      evaluation.warn(
          fmt::format("the source file {} does not exist, so its types are missing", files.shown(item.name)),
          item.location(), "if the build writes it, build the project first");
    }
  }
  for (const auto& [path, cause] : doubtful) {
    if (!certain.contains(path)) alternativeFor(cause, build).files.push_back(files.shown(path));
  }
  allowForMoreFiles(items.unknownItemsOf("Compile"));
  allowForMoreFiles(evaluation.properties.missingImport);
  std::unordered_set<std::string> seen;
  files.tree.removeRepeats(build.sourceFiles, seen);
  for (std::string& path : build.sourceFiles) path = files.shown(path);
}

}  // namespace clrlayout::project
