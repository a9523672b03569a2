#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clrlayout::native::cs {

/// The lines of one declaration, with the comments and attributes before it.
using Lines = std::vector<std::string>;

void append(Lines& lines, Lines more);

/// Appends a heading, and a body between braces.
void appendBlock(Lines& lines, std::string heading, Lines body);

/// Breaks the text of a comment into lines, between words.
Lines wrapped(std::string_view text);

/// Makes a plain comment of any text.
Lines commentOf(std::string_view text);

/// Joins declarations. An empty line sets apart each that has more than one line.
Lines joined(std::vector<Lines> declarations);

}  // namespace clrlayout::native::cs
