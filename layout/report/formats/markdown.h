#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/io/sink.h"

/// GitHub's Markdown.
namespace clrlayout::report::markdown {

/// Text that renders as itself, in a paragraph or a table.
std::string text(std::string_view plain);

/// The same, as code.
std::string code(std::string_view plain);

/// `alignments` has `l` or `r` for each column.
void beginTable(io::Sink& sink, const std::vector<std::string>& headings, std::string_view alignments);

/// The cells are Markdown already.
void addRow(io::Sink& sink, const std::vector<std::string>& cells);

}  // namespace clrlayout::report::markdown
