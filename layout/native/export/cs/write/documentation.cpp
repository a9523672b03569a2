// A comment's first paragraph becomes the summary, and the others become remarks:
//
//     /** \brief The size of a \c widget.          /// <summary>The size of a <c>widget</c>.</summary>
//      *                                           /// <remarks>See also: resize</remarks>
//      *  \sa resize */

#include "layout/native/export/cs/write/documentation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

constexpr auto kOpeningMarkers =
    std::to_array<std::string_view>({"/**<", "/*!<", "///<", "//!<", "/*!", "//!", "/*", "///", "//"});

/// These commands of Doxygen arrange its pages, and their lines say nothing of the declaration.
constexpr auto kPageCommands =
    std::to_array<std::string_view>({"ingroup", "addtogroup", "defgroup", "name", "file", "struct", "union", "enum",
                                     "typedef", "anchor", "cond", "endcond", "{", "}"});

/// These mark the next word as code.
constexpr auto kCodeCommands = std::to_array<std::string_view>({"c", "p", "a", "ref", "link"});

/// Gives the words that stand for a command which starts a paragraph.
std::optional<std::string_view> wordsForCommand(std::string_view command) {
  static const std::map<std::string_view, std::string_view> kWords{{"brief", ""},
                                                                   {"short", ""},
                                                                   {"details", ""},
                                                                   {"remark", ""},
                                                                   {"remarks", ""},
                                                                   {"par", ""},
                                                                   {"version", "Version: "},
                                                                   {"since", "Since: "},
                                                                   {"note", "Note: "},
                                                                   {"warning", "Warning: "},
                                                                   {"deprecated", "Deprecated. "},
                                                                   {"sa", "See also: "},
                                                                   {"see", "See also: "},
                                                                   {"param", "Parameter "},
                                                                   {"return", "Returns "},
                                                                   {"returns", "Returns "}};
  const auto found = kWords.find(command);
  return found != kWords.end() ? std::optional(found->second) : std::nullopt;
}

std::string_view leadingWord(std::string_view text) {
  const auto isPart = [](char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return {text.begin(), std::ranges::find_if_not(text, isPart)};
}

/// Gives "brief" for text that starts with `\brief` or `@brief`.
std::string_view leadingCommand(std::string_view text) {
  if (text.size() < 2 || (text[0] != '\\' && text[0] != '@')) return {};
  return text[1] == '{' || text[1] == '}' ? text.substr(1, 1) : leadingWord(text.substr(1));
}

/// Keeps the indentation, which matters in code.
std::string withoutMarkers(std::string_view line) {
  if (trim(line).ends_with("*/")) line = line.substr(0, line.find_last_not_of('*', line.rfind("*/")) + 1);
  std::string_view text = trim(line);
  const auto marker = std::ranges::find_if(kOpeningMarkers, [&](auto each) { return text.starts_with(each); });
  if (marker != kOpeningMarkers.end() || text.starts_with('*')) {
    text.remove_prefix(marker != kOpeningMarkers.end() ? marker->size() : 0);
    line = text.substr(std::min(text.find_first_not_of('*'), text.size()));
  }
  std::string plain(line.substr(0, line.find_last_not_of(" \t") + 1));
  std::ranges::replace(plain, '\t', ' ');
  return plain;
}

/// A rule of dashes or stars says no more than an empty line.
bool isDecoration(std::string_view line) {
  return line.find_first_not_of("-=*/#_~+ ") == std::string_view::npos;
}

/// In the kernel's comments, `@code: text` and `@code is` are about a member of that name.
bool isCodeFence(std::string_view line) {
  const std::string_view command = leadingCommand(line);
  if (command != "code" && command != "verbatim")
    return line.starts_with("```") || command == "endcode" || command == "endverbatim";
  const std::string_view rest = line.substr(command.size() + 1);
  return line[0] == '\\' || rest.empty() || rest.starts_with('{');
}

Lines textOf(std::string_view comment) {
  Lines lines;
  while (!comment.empty()) {
    const std::size_t end = std::min(comment.find_first_of("\r\n"), comment.size());
    lines.push_back(withoutMarkers(comment.substr(0, end)));
    comment.remove_prefix(std::min(end + (comment.substr(end).starts_with("\r\n") ? 2 : 1), comment.size()));
  }
  return lines;
}

/// Finds the code that text starts with, in backquotes or after a command. Gives it, and the length with its marks.
std::optional<std::pair<std::string_view, std::size_t>> leadingCode(std::string_view text) {
  if (const std::size_t end = text.find('`', 1); text[0] == '`' && end != std::string_view::npos && end > 1)
    return std::pair(text.substr(1, end - 1), end + 1);
  const std::string_view command = leadingCommand(text);
  // The kernel writes `@name` for a member.
  if (text[0] == '@' && command.size() > 1 && !contains(kCodeCommands, command) && !wordsForCommand(command))
    return std::pair(command, command.size() + 1);
  std::size_t start = text.starts_with("::") ? 2 : 0;
  if (contains(kCodeCommands, command) && text.substr(command.size() + 1).starts_with(' ')) start = command.size() + 2;
  if (start == 0) return std::nullopt;
  std::string_view word = text.substr(start, text.find(' ', start) - start);
  word = word.substr(0, word.find_last_not_of(".,;:") + 1);
  if (word.ends_with(')') && word.find('(') == std::string_view::npos) word.remove_suffix(1);
  return word.empty() ? std::nullopt : std::optional(std::pair(word, start + word.size()));
}

/// Drops the end of a link, and a reference whose name is on the next line.
std::string withoutLooseCommands(std::string_view line) {
  constexpr std::string_view kEndOfLink = " \\endlink";
  constexpr std::string_view kReference = " \\ref";
  std::string text(line);
  for (std::size_t at = 0; (at = text.find(kEndOfLink, at)) != std::string::npos;) text.erase(at, kEndOfLink.size());
  if (text.ends_with(kReference)) text.resize(text.size() - kReference.size());
  return text;
}

std::string xmlOf(std::string_view line) {
  const std::string whole = withoutLooseCommands(line);
  const std::string_view text = whole;
  std::string xml;
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool startsWord = at == 0 || text[at - 1] == ' ' || text[at - 1] == '(';
    // After an `@`, the word may be one of the kernel's members.
    const std::string_view command = startsWord && text[at] == '\\' ? leadingCommand(text.substr(at)) : "";
    if (const std::optional<std::string_view> words = wordsForCommand(command)) {
      xml += xmlEscaped(text.substr(done, at - done)) + std::string(trim(*words));
      done = at + 1 + command.size();
      continue;
    }
    const auto code = startsWord ? leadingCode(text.substr(at)) : std::nullopt;
    if (!code) continue;
    xml += fmt::format("{}<c>{}</c>", xmlEscaped(text.substr(done, at - done)), xmlEscaped(code->first));
    done = at + code->second;
    at = done - 1;
  }
  return xml + xmlEscaped(text.substr(done));
}

/// Drops "struct widget - " from the first line of one of the kernel's comments.
std::string_view withoutKernelTitle(std::string_view line) {
  const std::string_view keyword = leadingWord(line);
  if ((keyword != "struct" && keyword != "union" && keyword != "enum") || line.size() == keyword.size()) return line;
  std::string_view rest = line.substr(keyword.size() + 1);
  rest = trim(rest.substr(leadingWord(rest).size()));
  return rest.starts_with("- ") ? rest.substr(2) : line;
}

/// FreeType and gtk-doc start with the type's name, as `@struct:` and a line, or as `GError:`. FreeType's other
/// headings, such as `@description:`, look like the kernel's members, and it writes a member as `x ::`. This gives
/// such a comment the kernel's form.
Lines inKernelStyle(Lines lines) {
  const auto isLabel = [](std::string_view line, std::string_view before, std::string_view after) {
    line = trim(line);
    if (!line.starts_with(before)) return false;
    line.remove_prefix(before.size());
    return !leadingWord(line).empty() && line.substr(leadingWord(line).size()) == after;
  };
  const auto first = std::ranges::find_if_not(lines, isDecoration);
  if (first == lines.end() || first + 1 == lines.end()) return lines;
  if (isLabel(*first, "", ":") && (trim(first[1]).starts_with('@') || isDecoration(first[1]))) first->clear();
  const std::string_view title = trim(*first);
  if (title != "@struct:" && title != "@enum:" && title != "@type:") return lines;
  first[1].clear();
  for (std::string& line : lines) {
    if (isLabel(line, "@", ":")) line.clear();
    if (isLabel(line, "", " ::")) line = fmt::format("@{}:", leadingWord(trim(line)));
  }
  return lines;
}

void appendElement(Lines& lines, std::string_view tag, Lines content) {
  if (content.size() == 1) return lines.push_back(fmt::format("<{0}>{1}</{0}>", tag, content.front()));
  lines.push_back(fmt::format("<{}>", tag));
  append(lines, std::move(content));
  lines.push_back(fmt::format("</{}>", tag));
}

}  // namespace

std::string xmlEscaped(std::string_view text) {
  std::string escaped;
  for (const char c : toPrintable(text)) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else {
      escaped += c;
    }
    // XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
  }
  return escaped;
}

Documentation::Documentation(std::string_view comment) {
  read(inKernelStyle(textOf(comment)));
}

void Documentation::read(const Lines& text) {
  bool startsParagraph = true;
  bool isInCode = false;
  Lines* member = nullptr;
  for (const std::string& whole : text) {
    const std::string_view line = trim(whole);
    const std::string_view command = leadingCommand(line);
    const bool isFence = isCodeFence(line);
    if (isFence || isInCode) {
      if (!isInCode) paragraphs_.emplace_back();
      paragraphs_.back().push_back(!isFence ? xmlEscaped(whole) : isInCode ? "</code>" : "<code>");
      isInCode ^= isFence;
      startsParagraph = true;
    } else if (line.starts_with('@') && line.substr(command.size() + 1).starts_with(':')) {
      member = &members_[std::string(command)];
      member->emplace_back(line.substr(command.size() + 2));
    } else if (isDecoration(line) || contains(kPageCommands, command)) {
      member = nullptr;
      startsParagraph = true;
    } else if (member != nullptr) {
      member->emplace_back(line);
    } else {
      addText(paragraphs_.empty() ? withoutKernelTitle(line) : line, std::exchange(startsParagraph, false));
    }
  }
  if (isInCode) paragraphs_.back().emplace_back("</code>");
  std::erase_if(paragraphs_, [](const Lines& paragraph) { return paragraph.empty(); });
}

void Documentation::addText(std::string_view line, bool startsParagraph) {
  const std::string_view command = leadingCommand(line);
  const std::optional<std::string_view> words = wordsForCommand(command);
  if (startsParagraph || words) paragraphs_.emplace_back();
  std::string xml = words ? std::string(*words) + xmlOf(trim(line.substr(command.size() + 1))) : xmlOf(line);
  if (!xml.empty()) paragraphs_.back().push_back(std::move(xml));
}

Documentation Documentation::ofMember(const std::string& name, std::string_view comment) const {
  const auto described = members_.find(name);
  if (described == members_.end()) return Documentation(comment);
  Documentation member;
  member.read(described->second);
  member.read(textOf(comment));
  return member;
}

void Documentation::addRemark(std::string_view text) {
  remarks_.push_back(wrapped(xmlOf(text)));
}

Lines Documentation::lines() const {
  std::vector<Lines> all = paragraphs_;
  all.insert(all.end(), remarks_.begin(), remarks_.end());
  if (all.empty()) return {};
  Lines xml;
  appendElement(xml, "summary", all.front());
  Lines remarks;
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all.size() == 2 || all[i].front() == "<code>") {
      append(remarks, all[i]);
    } else {
      appendElement(remarks, "para", all[i]);
    }
  }
  if (!remarks.empty()) appendElement(xml, "remarks", std::move(remarks));
  for (std::string& line : xml) line.insert(0, line.empty() ? "///" : "/// ");
  return xml;
}

}  // namespace clrlayout::native::cs
