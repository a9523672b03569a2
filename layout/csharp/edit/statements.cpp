#include "layout/csharp/edit/statements.h"

#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

class StatementSplitter {
 public:
  explicit StatementSplitter(const SourceText& source) : source_(source) {}

  std::vector<Statement> split() {
    for (Lexer lexer(source_, {0, source_.size()}); !lexer.token.isEnd(); lexer.advance()) {
      const Token& token = lexer.token;
      if (token.is('{') && (initializers_ > 0 || opensInitializer())) {
        ++initializers_;
      } else if (token.is('}') && initializers_ > 0) {
        --initializers_;
      } else if (token.is(';') || token.is('{') || token.is('}')) {
        finish(token);
        continue;
      }
      add(token, 0);
    }
    return std::move(statements_);
  }

 private:
  struct Block {
    std::string_view owner;
    bool isType = false;
  };

  bool opensInitializer() const {
    return !current_.tokens.empty() && !current_.tokens.back().is("=>") &&
           (hasCreation_ || current_.tokens.back().is('='));
  }

  void add(const Token& token, int depth) {
    const auto& tokens = current_.tokens;
    if (token.isIdentifier() && !token.is("where") && !tokens.empty() && current_.declaredType.empty() &&
        tokens.back().isAnyOf({"struct", "class", "record", "interface"})) {
      current_.declaredType = token.text;
    }
    // As a modifier or a constraint, `new` does not follow any of these.
    hasCreation_ |=
        token.isAnyOf({"new", "stackalloc"}) && !tokens.empty() && tokens.back().isAnyOf({"=", "(", "=>", "return"});
    current_.tokens.push_back(token);
    if (token.kind != TokenKind::String || token.text.front() == '"' || depth > limits::kSyntaxDepth) return;
    std::vector<Span> holes;
    Scanner(source_, nullptr).skipString(token.text.data() + token.text.find('"'), &holes);
    for (const Span hole : holes) {
      for (Lexer lexer(source_, hole); !lexer.token.isEnd(); lexer.advance()) add(lexer.token, depth + 1);
    }
  }

  void finish(const Token& end) {
    const Block block = blocks_.back();
    // A semicolon shows that what seemed an initializer holds statements.
    blocks_.insert(blocks_.end(), initializers_, {block.owner});
    if (end.is('{')) {
      blocks_.push_back(
          {current_.declaredType.empty() ? block.owner : current_.declaredType, !current_.declaredType.empty()});
    } else if (end.is('}') && blocks_.size() > 1) {
      blocks_.pop_back();
    }
    if (!current_.tokens.empty()) {
      current_.tokens.push_back(end);
      current_.owner = block.owner;
      current_.isMember = block.isType;
      statements_.push_back(std::move(current_));
    }
    current_ = {};
    initializers_ = 0;
    hasCreation_ = false;
  }

  const SourceText& source_;
  std::vector<Statement> statements_;
  Statement current_;
  std::vector<Block> blocks_{{}};
  std::size_t initializers_ = 0;
  bool hasCreation_ = false;
};

}  // namespace

std::vector<Statement> splitIntoStatements(const SourceText& source) {
  return StatementSplitter(source).split();
}

std::size_t startOfDeclaredType(const std::vector<Token>& tokens, std::size_t name) {
  constexpr std::size_t kLongestType = 64;
  if (!tokens[name].isIdentifier() || name + 1 == tokens.size() ||
      !tokens[name + 1].isAnyOf({"=", ";", ",", ")", "(", "{", "[", "in", "=>"})) {
    return name;
  }
  int depth = 0;
  for (std::size_t at = name; at > 0 && name - at < kLongestType;) {
    const Token& token = tokens[--at];
    if (token.is('>') || token.is(']')) {
      ++depth;
    } else if (token.is('<') || token.is('[')) {
      if (--depth < 0) break;
    } else if (depth == 0 && (token.isIdentifier() || token.isTypeKeyword())) {
      return at;
    } else if (depth == 0 && !token.is('?') && !token.is('*')) {
      break;
    }
  }
  return name;
}

}  // namespace clrlayout::csharp
