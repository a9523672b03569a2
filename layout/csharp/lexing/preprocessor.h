#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/csharp/lexing/source_text.h"

namespace clrlayout::csharp {

/// Records the symbols from outside a file that its conditions test, and whether each was defined. The same syntax tree
/// serves every set of symbols that agrees on these.
using TestedSymbols = std::map<std::string, bool, std::less<>>;

/// Evaluates the directives of one file. It is no pass of its own: the scanner calls it at each `#` that it meets, and
/// is told where the code resumes. With only B defined:
///
///     #if A        is false, so the lines that follow are searched for the next branch
///     int a;       is inactive, and need not be valid C#
///     #elif B      is true, so the code resumes at the end of this line
///     long a;
///     #else        follows a branch that was taken, so the search goes on to the #endif
///     byte a;
///     #endif
///
/// The stretches from `#if` to `#elif B` and from `#else` to `#endif` go into `SourceText::disabled`, so that later
/// readings of the file need no preprocessor.
class Preprocessor {
 public:
  Preprocessor(SourceText& source, const Symbols& symbols, TestedSymbols& tested)
      : source_(source), symbols_(symbols), tested_(tested) {}

  /// Evaluates the directive at `hash`, and returns where the code resumes. The parser looks ahead and so meets some
  /// directives twice, but only the first call has an effect.
  const char* evaluate(const char* hash);
  /// Reports an `#if` that is still open at the end of the file.
  void finish();

  SourceText& source() { return source_; }
  bool isDefined(std::string_view symbol);

 private:
  /// An `#if` whose `#endif` has not been reached.
  struct Conditional {
    std::uint32_t offset = 0;
    bool hasTakenBranch = false;
    bool hasElse = false;
    /// The first fault in its directives. It is reported at the `#endif`, once the affected text is known.
    std::optional<SyntaxError> error;
  };

  struct Directive {
    std::uint32_t offset = 0;
    std::string_view name;
    /// What follows the name, up to the end of the line.
    std::string_view rest;

    const char* end() const { return rest.data() + rest.size(); }
  };

  Directive readDirective(const char* hash) const;
  /// Acts on #if, #elif, #else or #endif, and tells whether the code after it is active.
  bool applyBranch(const Directive& directive);
  bool conditionHolds(const Directive& directive);
  void applyOther(const Directive& directive);
  /// Passes inactive lines, with any conditionals nested in them, up to the end of the directive that ends them.
  const char* skipDisabled(const char* from);

  SourceText& source_;
  const Symbols& symbols_;
  TestedSymbols& tested_;
  /// The symbols that #define and #undef have set, which override those from outside.
  std::map<std::string, bool, std::less<>> definedInFile_;
  std::vector<Conditional> openConditionals_;
  /// Every directive before this offset has been evaluated.
  std::uint32_t evaluatedTo_ = 0;
};

}  // namespace clrlayout::csharp
