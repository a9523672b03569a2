#include "layout/report/formats/patch.h"

#include <algorithm>

#include "layout/optimize/unified_diff.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

/// A patch must keep tabs, carriage returns and bytes of other code pages. What could steer a terminal is spelt out.
void writePatchLine(Terminal& terminal, io::Sink& sink, std::string_view line) {
  Style style = line.starts_with('@') ? Style::Cyan : Style::Plain;
  if (line.starts_with('+') || line.starts_with('-')) style = line.starts_with('+') ? Style::Green : Style::Red;
  const bool endsInReturn = line.ends_with('\r');
  line.remove_suffix(endsInReturn ? 1 : 0);
  while (!line.empty()) {
    const std::string_view piece = line.substr(0, std::max<std::size_t>(line.find('\t'), 1));
    const std::string printable = toPrintable(piece);
    if (piece == "\t" || (printable != piece && printable == toValidUtf8(piece))) {
      sink.write(piece);
    } else {
      terminal.write(piece, style);
    }
    line.remove_prefix(piece.size());
  }
  sink.write(endsInReturn ? "\r\n" : "\n");
}

}  // namespace

void writePatch(Terminal& terminal, io::Sink& sink, std::span<const EditedFile> files, PatchUse use) {
  for (const EditedFile& file : files) {
    for (const std::string& line : optimize::unifiedDiff(file)) {
      writePatchLine(terminal, sink, use == PatchUse::ToRead ? toValidUtf8(line) : line);
    }
  }
}

}  // namespace clrlayout::report
