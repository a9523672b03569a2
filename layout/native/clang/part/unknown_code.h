#pragma once

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringSet.h>

#include <map>
#include <string_view>
#include <vector>

namespace clrlayout::native {

/// Follows the preprocessor, to find the code that the real system headers might have made different.
///
/// It all starts from the macro `__clrlayout_unknown("what")`, which gives 1, or from `__clrlayout_left_out` for an
/// option of a compile database. Where one is expanded, the code is unknown. If it is expanded in a condition, so is
/// the whole conditional, and every macro that any branch defines:
///
///     #if __GLIBCXX__ > 20200101     the value of __GLIBCXX__ is not known,
///     #define ROOM 32                so neither is ROOM,
///     #endif
///     char room[ROOM];               nor this.
///
/// If a branch has an `#include` or a pragma, which may be `pack`, then all the rest of the unit is unknown.
class UnknownCode final : public clang::PPCallbacks {
 public:
  explicit UnknownCode(const clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

  bool isEmpty() const { return stretches_.empty(); }

  /// Names the unknown thing that bears on some code, or gives nothing.
  std::string_view causeWithin(clang::SourceRange code) const;

 private:
  struct Stretch {
    unsigned end = 0;
    std::string_view cause;
  };

  struct Conditional {
    clang::SourceLocation start;
    std::string_view cause;
  };

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs* arguments) override;
  void Defined(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange) override;
  void If(clang::SourceLocation at, clang::SourceRange, ConditionValueKind) override;
  void Ifdef(clang::SourceLocation at, const clang::Token& name, const clang::MacroDefinition&) override;
  void Ifndef(clang::SourceLocation at, const clang::Token& name, const clang::MacroDefinition&) override;
  void Elif(clang::SourceLocation at, clang::SourceRange, ConditionValueKind, clang::SourceLocation) override;
  void Endif(clang::SourceLocation at, clang::SourceLocation) override;

  std::string_view causeOfTest(llvm::StringRef name) const;
  std::string_view takeCauseOfCondition(clang::SourceLocation directive);
  void readBranches(const Conditional& conditional, clang::SourceLocation end);
  void mark(clang::SourceLocation start, unsigned end, std::string_view cause);
  clang::Lexer lexerAt(clang::SourceLocation location) const;
  unsigned endOfClause(clang::SourceLocation location) const;

  const clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  llvm::StringSet<> causes_;
  llvm::StringMap<std::string_view> macros_;
  /// What the condition that is being read rests on.
  std::string_view inCondition_;
  std::vector<Conditional> open_;
  /// For each file, the stretches of unknown code by their first offset. They do not overlap.
  std::map<clang::FileID, std::map<unsigned, Stretch>> stretches_;
  /// Everything after this is unknown, if it has a cause.
  Conditional rest_;
};

}  // namespace clrlayout::native
