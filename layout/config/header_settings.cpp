#include "layout/config/header_settings.h"

#include "layout/config/values.h"

namespace clrlayout {
namespace {

/// A C# type has one C type, or a list of them for different targets.
void readMappings(const io::JsonNode& member, std::vector<native::TypeMapping>& map) {
  for (const io::JsonNode& item : member.isString() || member.isObject() ? std::vector{member} : member.items()) {
    if (item.isObject()) item.allowKeys({"native", "targets", "reason"});
    map.push_back({std::string(member.key()), textOf(item.isObject() ? item.at("native") : item),
                   item.isObject() ? targetsAt(item) : std::vector<Target>()});
  }
}

native::Waiver readWaiver(const io::JsonNode& node) {
  if (!node.isObject()) return {.type = textOf(node), .location = node.location()};
  node.allowKeys({"type", "field", "targets", "reason", "accepts"});
  const std::optional<io::JsonNode> field = node.find("field");
  const std::optional<io::JsonNode> reason = node.find("reason");
  return {.type = textOf(node.at("type")),
          .field = field ? textOf(*field) : "",
          .targets = targetsAt(node),
          .reason = reason ? textOf(*reason) : "",
          .accepts = wordsAt(node, "accepts"),
          .location = node.at("type").location()};
}

}  // namespace

native::CrosscheckOptions readHeaderSettings(const io::JsonNode& node, const io::FileSystem& files,
                                             const std::string& folder) {
  node.allowKeys({"headers", "clangArguments", "compileCommands", "pkgConfig", "timeBits", "map", "waive", "as"});
  native::CrosscheckOptions options{.headers = wordsAt(node, "headers"),
                                    .clangArguments = wordsAt(node, "clangArguments"),
                                    .directory = folder,
                                    .packages = wordsAt(node, "pkgConfig")};
  if (options.headers.empty()) node.fail("expected at least one file in 'headers'");
  for (std::string& header : options.headers) {
    // A header that is not beside the configuration is a name on the include path.
    if (files.exists(pathFrom(folder, header))) header = pathFrom(folder, header);
  }
  if (const auto commands = node.find("compileCommands")) options.compileDatabase = pathFrom(folder, textOf(*commands));
  if (const auto bits = node.find("timeBits")) {
    if (bits->integer() != 32 && bits->integer() != 64) bits->fail("expected 32 or 64");
    options.timeBits = static_cast<int>(bits->integer());
  }
  if (const auto map = node.find("map")) {
    for (const io::JsonNode& member : map->members()) readMappings(member, options.map);
  }
  for (const io::JsonNode& item : listAt(node, "waive")) options.waivers.push_back(readWaiver(item));
  if (const auto view = node.find("as")) options.view = static_cast<LayoutView>(view->oneOf({"marshaled", "managed"}));
  return options;
}

}  // namespace clrlayout
