#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/repair/source/editor.h"

/// Edits lists with commas, and keeps the comments and the line breaks around what it touches.
namespace clrlayout::repair {

/// Gives the offset of the first character from `offset` on that is neither a blank nor a line break.
std::uint32_t afterWhiteSpace(std::string_view text, std::uint32_t offset);

/// Gives the end of a `//` comment that closes the line after `offset`, or else `offset`.
std::uint32_t afterLineComment(std::string_view text, std::uint32_t offset);

/// Removes the items for which `isRemoved` is set, each with one comma.
void removeItems(Editor& editor, std::span<const csharp::Span> items, const std::vector<bool>& isRemoved);

/// Adds `texts` before the item at `index`, or at the end if there is none. `items` is not empty.
void insertItems(Editor& editor, std::span<const csharp::Span> items, std::size_t index,
                 std::span<const std::string> texts);

}  // namespace clrlayout::repair
