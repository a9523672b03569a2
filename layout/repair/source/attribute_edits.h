#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "layout/csharp/syntax/fragments.h"
#include "layout/repair/source/editor.h"

/// Edits attributes. `sections` is the span of a declaration's attributes, which is empty at its start if it has none.
namespace clrlayout::repair {

/// Finds an attribute by its name without "Attribute". `target` is "return" for `[return: X]`. An empty one also finds
/// those that say `field:`, `param:`, `method:` or `type:`.
std::optional<csharp::AttributeSyntax> findAttribute(const csharp::SourceText& source, csharp::Span sections,
                                                     std::string_view name, std::string_view target = {});

enum class AttributePlace : std::uint8_t { SameLine, OwnLine };

/// Adds `[attribute]` after the others. It gets a line of its own only if the declaration begins one.
void addAttribute(Editor& editor, csharp::Span sections, std::string_view attribute, AttributePlace place);

/// Removes the brackets too, if they hold nothing else.
void removeAttribute(Editor& editor, csharp::Span sections, const csharp::AttributeSyntax& attribute);

/// Finds the value of `property = value`. An empty `property` finds the first argument that has no name.
std::optional<csharp::Span> findArgument(const csharp::SourceText& source, const csharp::AttributeSyntax& attribute,
                                         std::string_view property);

/// Changes that value, or adds `property = value` after the other arguments.
void setArgument(Editor& editor, const csharp::AttributeSyntax& attribute, std::string_view property,
                 std::string value);

void removeArgument(Editor& editor, const csharp::AttributeSyntax& attribute, std::string_view property);

}  // namespace clrlayout::repair
