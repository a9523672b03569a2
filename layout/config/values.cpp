#include "layout/config/values.h"

#include "layout/platform/platform_names.h"
#include "layout/support/paths.h"

namespace clrlayout {

std::vector<io::JsonNode> listAt(const io::JsonNode& object, std::string_view key) {
  const std::optional<io::JsonNode> node = object.find(key);
  if (!node) return {};
  return node->isString() ? std::vector{*node} : node->items();
}

std::string textOf(const io::JsonNode& node) {
  if (node.string().empty()) node.fail("expected a string that is not empty");
  return std::string(node.string());
}

std::vector<std::string> wordsAt(const io::JsonNode& object, std::string_view key) {
  return wordsAt(object, key, [](auto) { return true; });
}

std::vector<Target> targetsAt(const io::JsonNode& object) {
  return parseTargetFilter(wordsAt(object, "targets", parseTargets));
}

std::string pathFrom(std::string_view folder, std::string_view path) {
  const std::string resolved = resolvePath(folder, path);
  return resolved.empty() ? "." : resolved;
}

}  // namespace clrlayout
