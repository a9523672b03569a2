#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/io/sink.h"

/// Writes the dialect of Markdown that GitHub renders.
namespace clrlayout::report::markdown {

/// Escapes text so that it renders as itself, in a paragraph or a table.
std::string text(std::string_view plain);

/// Does the same, and sets the text as code.
std::string code(std::string_view plain);

/// `alignments` has `l` or `r` for each column.
void beginTable(io::Sink& sink, const std::vector<std::string>& headings, std::string_view alignments);

/// The cells must be escaped already.
void addRow(io::Sink& sink, const std::vector<std::string>& cells);

}  // namespace clrlayout::report::markdown
