#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/csharp/lexing/source_text.h"

namespace clrlayout::csharp {

/// The symbols from outside that a file's conditions read, and whether each was defined.
using TestedSymbols = std::map<std::string, bool, std::less<>>;

/// Evaluates the directives of one file as its first reading meets them.
class Preprocessor {
 public:
  Preprocessor(SourceText& source, const Symbols& symbols, TestedSymbols& tested)
      : source_(source), symbols_(symbols), tested_(tested) {}

  /// Where code resumes after the directive at `hash`. Asking again gives the same answer.
  const char* evaluate(const char* hash);
  /// Reports the conditionals that are still open.
  void finish();

  SourceText& source() { return source_; }
  bool isDefined(std::string_view symbol);

 private:
  struct Conditional {
    std::uint32_t offset = 0;
    bool hasTakenBranch = false;
    bool hasElse = false;
    /// The first of its directives that is malformed, with the reason.
    std::optional<SyntaxError> error;
  };

  struct Directive {
    std::uint32_t offset = 0;
    std::string_view name;
    /// The rest of its line.
    std::string_view rest;

    const char* end() const { return rest.data() + rest.size(); }
  };

  Directive readDirective(const char* hash) const;
  /// Acts on #if, #elif, #else or #endif, and tells whether the code after it is on.
  bool branch(const Directive& directive);
  bool holds(const Directive& directive);
  void applyOther(const Directive& directive);
  const char* skipDisabled(const char* from);

  SourceText& source_;
  const Symbols& symbols_;
  TestedSymbols& tested_;
  /// From #define and #undef.
  std::map<std::string, bool, std::less<>> own_;
  std::vector<Conditional> open_;
  /// Every directive before this has been evaluated.
  std::uint32_t evaluatedTo_ = 0;
};

}  // namespace clrlayout::csharp
