#include "layout/project/files/xml_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/support/input_error.h"
#include "layout/support/limits.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Stops at the first element that lies deeper than the limit.
class DeepElementFinder final : public pugi::xml_tree_walker {
 public:
  pugi::xml_node found;

  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && depth() >= limits::kSyntaxDepth) found = node;
    return found.empty();
  }
};

}  // namespace

SourceLocation XmlFile::locationOf(pugi::xml_node element) const {
  // pugixml gives the offset of the element's name, which is one past its `<`.
  return {source, static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0))};
}

std::unique_ptr<XmlFile> parseXml(std::string path, const SourceFile& source, std::string_view rootName) {
  auto file = std::make_unique<XmlFile>();
  file->path = std::move(path);
  file->source = &source;
  const pugi::xml_parse_result result =
      file->document.load_buffer(source.text.data(), source.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const std::size_t offset = std::min(static_cast<std::size_t>(result.offset), source.text.size());
    throw InputError("not valid XML: " + toLower(result.description()), {&source, static_cast<std::uint32_t>(offset)});
  }
  if (DeepElementFinder finder; !file->document.traverse(finder)) {
    throw InputError(fmt::format("XML is nested over the limit of {} levels", limits::kSyntaxDepth),
                     file->locationOf(finder.found));
  }
  if (!isNamed(file->root(), rootName)) {
    throw InputError(fmt::format("expected <{}>, not <{}>", rootName, file->root().name()),
                     file->locationOf(file->root()));
  }
  return file;
}

bool isNamed(pugi::xml_node element, std::string_view name) {
  return equalsIgnoringCase(element.name(), name);
}

std::string textOf(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return std::string(trim(text));
}

}  // namespace clrlayout::project
