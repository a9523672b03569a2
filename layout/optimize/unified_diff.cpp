// Makes a patch in two steps. First every line of the old and the new text gets a mark. The edits tell which lines
// can differ, so only those are compared, by their longest common subsequence:
//
//     old       new       marked
//     byte a;   long b;   -byte a;
//     long b;   byte c;    long b;
//     byte c;   byte a;    byte c;
//                         +byte a;
//
// Then the changed lines are grouped into hunks, with three lines of context. Two changes share a hunk if their
// contexts would touch.

#include "layout/optimize/unified_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace clrlayout::optimize {
namespace {

using TextLines = std::span<const std::string_view>;

struct DiffLine {
  char mark;
  std::string_view text;
};

/// Each line keeps its line feed, so that a last line without one differs from the same line with one.
std::vector<std::string_view> linesIn(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The table takes the product of the two lengths, so a stretch of thousands of lines is replaced as a whole.
void compareLines(TextLines before, TextLines after, std::vector<DiffLine>& diff) {
  constexpr std::size_t kMostCells = 4'000'000;
  const std::size_t width = after.size() + 1;
  const bool isSearched = before.size() * width < kMostCells;
  // Row i, column j holds the length of the longest common subsequence of before[i..] and after[j..].
  std::vector<int> common(isSearched ? (before.size() + 1) * width : 0);
  for (std::size_t i = before.size(); isSearched && i-- > 0;) {
    for (std::size_t j = after.size(); j-- > 0;) {
      const std::size_t at = (i * width) + j;
      common[at] = before[i] == after[j] ? common[at + width + 1] + 1 : std::max(common[at + width], common[at + 1]);
    }
  }
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    const bool hasBoth = isSearched && i < before.size() && j < after.size();
    const std::size_t at = (i * width) + j;
    if (hasBoth && before[i] == after[j]) {
      diff.push_back({' ', before[i++]});
      ++j;
    } else if (hasBoth ? common[at + width] >= common[at + 1] : i < before.size()) {
      diff.push_back({'-', before[i++]});
    } else {
      diff.push_back({'+', after[j++]});
    }
  }
}

/// Marks every line of both texts.
std::vector<DiffLine> compareTexts(const EditedFile& edited, std::string_view after) {
  const std::string_view before = edited.file->text;
  std::vector<DiffLine> diff;
  std::size_t done = 0;
  std::size_t doneAfter = 0;
  const auto keepUpTo = [&](std::size_t end) {
    for (const std::string_view line : linesIn(before.substr(done, end - done))) diff.push_back({' ', line});
    doneAfter += end - done;
    done = end;
  };
  for (auto edit = edited.edits.begin(); edit != edited.edits.end();) {
    keepUpTo(edit->begin == 0 ? 0 : before.rfind('\n', edit->begin - 1) + 1);
    // Edits that share a line, or stand on neighbouring ones, are compared as one stretch of whole lines.
    std::size_t end = done;
    std::size_t removed = 0;
    std::size_t added = 0;
    do {
      if (edit->end >= end) end = std::min(before.find('\n', edit->end), before.size() - 1) + 1;
      removed += edit->end - edit->begin;
      added += edit->text.size();
      ++edit;
    } while (edit != edited.edits.end() && edit->begin <= end);
    const std::size_t length = end - done + added - removed;
    compareLines(linesIn(before.substr(done, end - done)), linesIn(after.substr(doneAfter, length)), diff);
    done = end;
    doneAfter += length;
  }
  keepUpTo(before.size());
  return diff;
}

class HunkWriter {
 public:
  explicit HunkWriter(const SourceFile& file) : hasBom_(file.encoding == Encoding::Utf8WithBom) {
    const std::string_view path = std::string_view(file.path).substr(file.path.starts_with("./") ? 2 : 0);
    // The tab tells `patch` where a name with spaces ends.
    const std::string_view end = path.find(' ') == std::string_view::npos ? "" : "\t";
    const std::string_view slash = path.starts_with('/') ? "" : "/";
    lines = {fmt::format("--- a{}{}{}", slash, path, end), fmt::format("+++ b{}{}{}", slash, path, end)};
  }

  std::vector<std::string> lines;

  void skip(std::size_t count) {
    before_ += count;
    after_ += count;
  }

  void write(std::span<const DiffLine> hunk) {
    const auto without = [&](char mark) { return std::ssize(hunk) - std::ranges::count(hunk, mark, &DiffLine::mark); };
    lines.push_back(fmt::format("@@ -{},{} +{},{} @@", before_, without('+'), after_, without('-')));
    for (auto [mark, text] : hunk) {
      const bool isFirst = (mark == '+' ? after_ : before_) == 1;
      const bool isEnded = text.ends_with('\n');
      lines.push_back(fmt::format("{}{}{}", mark, hasBom_ && isFirst ? "\xEF\xBB\xBF" : "",
                                  text.substr(0, text.size() - (isEnded ? 1 : 0))));
      if (!isEnded) lines.emplace_back("\\ No newline at end of file");
      if (mark != '+') ++before_;
      if (mark != '-') ++after_;
    }
  }

 private:
  /// The text has no byte order mark, but a patch must match the bytes of the file.
  bool hasBom_;
  /// The number of the next line in the old and the new text.
  std::size_t before_ = 1;
  std::size_t after_ = 1;
};

}  // namespace

std::vector<std::string> unifiedDiff(const EditedFile& edited) {
  constexpr std::size_t kContext = 3;
  const std::string after = edited.newText();
  const std::vector<DiffLine> diff = compareTexts(edited, after);
  HunkWriter writer(*edited.file);
  for (std::size_t at = 0, done = 0; at < diff.size(); ++at) {
    if (diff[at].mark == ' ') continue;
    const std::size_t begin = at - std::min(at, kContext);
    std::size_t last = at;
    for (; at < diff.size() && at <= last + (2 * kContext) + 1; ++at) {
      if (diff[at].mark != ' ') last = at;
    }
    writer.skip(begin - done);
    done = std::min(diff.size(), last + kContext + 1);
    writer.write(std::span(diff).subspan(begin, done - begin));
    at = last;
  }
  return std::move(writer.lines);
}

}  // namespace clrlayout::optimize
