#pragma once

#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "layout/support/source.h"

namespace clrlayout::project {

struct XmlFile {
  /// The resolved path. Messages show the path of `source` instead.
  std::string path;
  /// This is null for a file that is built into clrlayout.
  const SourceFile* source = nullptr;
  pugi::xml_document document;

  pugi::xml_node root() const { return document.document_element(); }
  SourceLocation locationOf(pugi::xml_node element) const;
};

/// Throws InputError unless `source` is XML that nests within the limit, and whose root element is `rootName`.
std::unique_ptr<XmlFile> parseXml(std::string path, const SourceFile& source, std::string_view rootName);

/// Compares without regard to case, as MSBuild does with the names of properties, items and metadata.
bool isNamed(pugi::xml_node element, std::string_view name);

/// Joins and trims an element's own text, which comments may have cut in pieces.
std::string textOf(pugi::xml_node element);

/// Calls `visit` for each element below `top`, without recursion.
template <typename Visit>
void forEachDescendant(pugi::xml_node top, const Visit& visit) {
  for (pugi::xml_node node = top.first_child(); !node.empty();) {
    if (node.type() == pugi::node_element) visit(node);
    pugi::xml_node next = node.first_child();
    for (; next.empty() && node != top; node = node.parent()) next = node.next_sibling();
    node = next;
  }
}

}  // namespace clrlayout::project
