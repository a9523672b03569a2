// The syntax tree keeps no comments, since few files need them. This reads a file's tokens once more, and asks the
// scanner for the comments between each two. A comment that stands before a declaration then waits on a stack until
// the token that ends the declaration arrives.

#include "layout/csharp/lexing/comments.h"

#include <algorithm>
#include <memory>

#include "layout/csharp/lexing/lexer.h"

namespace clrlayout::csharp {
namespace {

/// Removes the delimiters of a comment, those of documentation comments too, and the spaces after the first.
Span textOfComment(const SourceText& source, Span comment) {
  std::string_view text = source.textOf(comment);
  const char delimiter = text[1];
  text.remove_prefix(2);
  if (delimiter == '*' && text.ends_with("*/")) text.remove_suffix(2);
  text.remove_prefix(std::min(text.find_first_not_of(delimiter), text.size()));
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return {source.offsetOf(std::to_address(text.begin())), source.offsetOf(std::to_address(text.end()))};
}

class CommentAttacher {
 public:
  CommentAttacher(const SourceText& source, std::string_view prefix)
      : source_(source), prefix_(prefix), line_{0, source.offsetOf(source.endOfLine(source.begin()))} {}

  std::vector<AttachedComment> run() {
    const Scanner scanner(source_, nullptr);
    for (Lexer lexer(source_, {0, source_.size()});; lexer.advance()) {
      for (const Span comment : scanner.commentsIn({previous_.span.end, lexer.token.span.begin})) attach(comment);
      if (lexer.token.isEnd()) return std::move(comments_);
      read(lexer);
      previous_ = lexer.token;
    }
  }

 private:
  enum class GroupKind : std::uint8_t {
    /// Declarations or statements, each of which ends at a `;` or `{`.
    Block,
    /// Enum members, parameters or arguments, which commas part.
    List,
    Attributes,
    /// `[assembly: ...]`, which is complete in itself.
    GlobalAttributes,
  };

  /// A bracket that is open, or the file as a whole.
  struct Group {
    char bracket = '{';
    GroupKind kind = GroupKind::Block;
    /// The comments in `waiting_` from this index on lie inside the group.
    std::size_t firstWaiting = 0;
    /// The comma in `Dictionary<K, V> name` does not end a parameter.
    int openAngles = 0;
  };

  void attach(Span comment) {
    const Span text = textOfComment(source_, comment);
    if (!source_.textOf(text).starts_with(prefix_)) return;
    while (line_.end < comment.begin) {
      line_ = {line_.end + 1, source_.offsetOf(source_.endOfLine(source_.begin() + line_.end + 1))};
    }
    const bool followsCode = previous_.span.end > line_.begin;
    if (!followsCode || followsAttribute_) waiting_.push_back(comments_.size());
    comments_.push_back({text, followsCode ? line_ : comment});
  }

  void read(const Lexer& lexer) {
    const Token& token = lexer.token;
    if (token.closesGroup()) {
      close(token);
      return;
    }
    Group& group = groups_.back();
    if (token.is(';')) {
      // No attribute or parameter list holds a semicolon, so a bracket that is never closed cannot extend a comment.
      endDeclarations(0, token.span.end);
    } else if (token.is('{') || (token.is(',') && group.kind != GroupKind::Block && group.openAngles == 0)) {
      endDeclarations(group.firstWaiting, token.span.end);
    } else if (token.is('<')) {
      group.openAngles += isAfterEquals_ ? 0 : 1;
    } else if (token.is('>')) {
      group.openAngles = std::max(group.openAngles - 1, 0);
    }
    if (token.opensGroup()) groups_.push_back({token.text.front(), kindOfGroup(lexer), waiting_.size()});
    isInEnumHeader_ = token.is("enum") || (isInEnumHeader_ && !token.isAnyOf({"{", ";"}));
    isAfterEquals_ = token.is('=') || (isAfterEquals_ && !token.isAnyOf({",", "{", ";"}));
    followsAttribute_ = false;
  }

  GroupKind kindOfGroup(const Lexer& lexer) const {
    if (lexer.token.is('{')) return isInEnumHeader_ ? GroupKind::List : GroupKind::Block;
    const bool startsDeclaration = previous_.span.end == globalAttributesEnd_ || followsAttribute_ ||
                                   previous_.isAnyOf({";", "{", "}", "(", ",", "<"});
    if (!lexer.token.is('[') || !startsDeclaration) return GroupKind::List;
    Lexer ahead = lexer;
    ahead.advance();
    const bool isGlobal = ahead.take().isAnyOf({"assembly", "module"}) && ahead.token.is(':');
    return isGlobal ? GroupKind::GlobalAttributes : GroupKind::Attributes;
  }

  void close(const Token& token) {
    // In broken code, a closing brace also closes the other brackets that were opened after its partner.
    while (token.is('}') && groups_.back().bracket != '{') groups_.pop_back();
    const Group group = groups_.back();
    if (groups_.size() > 1) groups_.pop_back();
    endDeclarations(group.firstWaiting, token.span.begin);
    if (group.kind == GroupKind::GlobalAttributes) endDeclarations(0, token.span.end);
    followsAttribute_ = group.kind == GroupKind::Attributes;
    if (group.kind == GroupKind::GlobalAttributes) globalAttributesEnd_ = token.span.end;
  }

  /// Gives the waiting comments, from the one at index `first` on, the code up to `end`.
  void endDeclarations(std::size_t first, std::uint32_t end) {
    for (; waiting_.size() > first; waiting_.pop_back()) {
      Span& code = comments_[waiting_.back()].code;
      code.end = std::max(code.end, end);
    }
    for (auto group = groups_.rbegin(); group != groups_.rend() && group->firstWaiting > first; ++group) {
      group->firstWaiting = first;
    }
  }

  const SourceText& source_;
  std::string_view prefix_;
  std::vector<AttachedComment> comments_;
  /// The indexes of the comments whose declarations have not ended yet, outermost first.
  std::vector<std::size_t> waiting_;
  std::vector<Group> groups_{1};
  /// The line of the latest comment.
  Span line_;
  Token previous_;
  /// Where the latest `[assembly: ...]` ends. It is 0 at first, as a declaration may also begin the file.
  std::uint32_t globalAttributesEnd_ = 0;
  bool followsAttribute_ = false;
  bool isInEnumHeader_ = false;
  /// In a value, such as that of `A = 1 << 2`, a `<` is taken for an operator.
  bool isAfterEquals_ = false;
};

}  // namespace

std::vector<AttachedComment> findAttachedComments(const SourceText& source, std::string_view prefix) {
  return CommentAttacher(source, prefix).run();
}

}  // namespace clrlayout::csharp
