#pragma once

#include <map>

#include "layout/native/export/cs/write/code_text.h"

namespace clrlayout::native::cs {

/// Makes text safe in a comment, and in XML.
std::string xmlEscaped(std::string_view text);

/// The XML documentation of one declaration, made from its comment in C.
class Documentation {
 public:
  /// The comment has its markers, and may be plain, Doxygen's or the Linux kernel's.
  explicit Documentation(std::string_view comment = {});

  /// Gives what the kernel's `@name: text` says of a member, or else the member's own comment.
  Documentation ofMember(const std::string& name, std::string_view comment) const;

  /// Adds a paragraph of plain text, in which backquotes mark code.
  void addRemark(std::string_view text);

  Lines lines() const;

 private:
  void read(const Lines& text);
  void addText(std::string_view line, bool startsParagraph);

  /// Each is in XML. One of code has its tags.
  std::vector<Lines> paragraphs_;
  std::vector<Lines> remarks_;
  std::map<std::string, Lines> members_;
};

}  // namespace clrlayout::native::cs
