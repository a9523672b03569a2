#include "layout/native/clang/part/unknown_code.h"

#include <clang/Lex/MacroArgs.h>

#include <algorithm>

namespace clrlayout::native {
namespace {

llvm::StringRef wordOf(const clang::Token& raw) {
  return raw.is(clang::tok::raw_identifier) ? raw.getRawIdentifier() : llvm::StringRef();
}

}  // namespace

std::string_view UnknownCode::causeWithin(clang::SourceRange code) const {
  if (code.isInvalid()) return {};
  const clang::SourceLocation last = sources_.getExpansionRange(code.getEnd()).getEnd();
  if (!rest_.cause.empty() && sources_.isBeforeInTranslationUnit(rest_.start, last)) return rest_.cause;
  const auto [file, start] = sources_.getDecomposedExpansionLoc(code.getBegin());
  const auto stretches = stretches_.find(file);
  if (stretches == stretches_.end()) return {};
  // A record ends at its brace, but a macro after that can still pack it.
  unsigned end = sources_.getFileID(last) == file ? sources_.getFileOffset(last) : UINT_MAX;
  if (end != UINT_MAX && *sources_.getCharacterData(last) == '}') end = endOfClause(last);
  const auto after = stretches->second.upper_bound(end);
  if (after == stretches->second.begin()) return {};
  const Stretch& nearest = std::prev(after)->second;
  return nearest.end >= start ? nearest.cause : std::string_view();
}

void UnknownCode::MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*macro*/,
                               clang::SourceRange /*range*/, const clang::MacroArgs* arguments) {
  const llvm::StringRef word = name.getIdentifierInfo()->getName();
  std::string_view cause = macros_.lookup(word);
  const bool isOfSystem = word == "__clrlayout_unknown";
  if ((isOfSystem || word == "__clrlayout_left_out") && arguments != nullptr &&
      arguments->getNumMacroArguments() == 1) {
    const std::string literal = preprocessor_.getSpelling(*arguments->getUnexpArgument(0));
    const char* why = isOfSystem ? ", which only the real headers can give" : ", which Clang cannot follow";
    cause = causes_.insert(llvm::StringRef(literal).trim('"').str() + why).first->getKey();
  }
  if (cause.empty()) return;
  if (preprocessor_.isParsingIfOrElifDirective()) {
    inCondition_ = cause;
    return;
  }
  // The stretch goes on into the declaration, in case the macro stands before it and gives nothing.
  const clang::SourceLocation start = sources_.getExpansionLoc(name.getLocation());
  mark(start, endOfClause(start), cause);
}

/// The C++ library is only an outline, so which of its features there are is not known.
std::string_view UnknownCode::causeOfTest(llvm::StringRef name) const {
  return macros_.lookup(name.starts_with("__cpp_lib_") ? "__clrlayout_cpp_lib" : name);
}

/// A name that is not defined counts as 0 without being expanded, so the condition's own words are looked at too.
std::string_view UnknownCode::takeCauseOfCondition(clang::SourceLocation directive) {
  std::string_view cause = std::exchange(inCondition_, {});
  if (macros_.empty()) return cause;
  clang::Lexer lexer = lexerAt(directive);
  clang::Token token;
  lexer.LexFromRawLexer(token);
  while (cause.empty() && !lexer.LexFromRawLexer(token) && !token.isAtStartOfLine()) cause = causeOfTest(wordOf(token));
  return cause;
}

void UnknownCode::Defined(const clang::Token& name, const clang::MacroDefinition& /*macro*/,
                          clang::SourceRange /*range*/) {
  if (inCondition_.empty()) inCondition_ = causeOfTest(name.getIdentifierInfo()->getName());
}

void UnknownCode::If(clang::SourceLocation at, clang::SourceRange /*condition*/, ConditionValueKind /*value*/) {
  open_.push_back({at, takeCauseOfCondition(at)});
}

void UnknownCode::Ifdef(clang::SourceLocation at, const clang::Token& name, const clang::MacroDefinition& /*macro*/) {
  open_.push_back({at, causeOfTest(name.getIdentifierInfo()->getName())});
}

void UnknownCode::Ifndef(clang::SourceLocation at, const clang::Token& name, const clang::MacroDefinition& macro) {
  Ifdef(at, name, macro);
}

void UnknownCode::Elif(clang::SourceLocation at, clang::SourceRange /*condition*/, ConditionValueKind /*value*/,
                       clang::SourceLocation /*ifAt*/) {
  const std::string_view cause = takeCauseOfCondition(at);
  if (!open_.empty() && open_.back().cause.empty()) open_.back().cause = cause;
}

void UnknownCode::Endif(clang::SourceLocation at, clang::SourceLocation ifAt) {
  if (open_.empty() || open_.back().start != ifAt) return;
  const Conditional conditional = open_.back();
  open_.pop_back();
  // Of nested conditionals the outermost is read, which keeps the work linear.
  if (conditional.cause.empty() || (!open_.empty() && !open_.back().cause.empty() &&
                                    sources_.getFileID(open_.back().start) == sources_.getFileID(at))) {
    return;
  }
  mark(conditional.start, sources_.getFileOffset(at), conditional.cause);
  readBranches(conditional, at);
}

/// The preprocessor says nothing of the branches that it skips, so this goes through their directives itself.
void UnknownCode::readBranches(const Conditional& conditional, clang::SourceLocation end) {
  clang::Lexer lexer = lexerAt(conditional.start);
  llvm::StringRef directive;
  std::size_t wordsOnLine = 0;
  bool isDirective = false;
  clang::Token token;
  while (!lexer.LexFromRawLexer(token) && token.getLocation() < end) {
    if (token.isAtStartOfLine()) {
      isDirective = token.is(clang::tok::hash);
      wordsOnLine = 0;
    }
    if (!isDirective) continue;
    const llvm::StringRef word = wordOf(token);
    if (++wordsOnLine == 2) directive = word;
    if (wordsOnLine == 3 && (directive == "define" || directive == "undef"))
      macros_.try_emplace(word, conditional.cause);
    const bool reachesFar = wordsOnLine == 2 ? word.starts_with("include") || word == "pragma" || word == "import"
                                             : word == "_Pragma" || word == "__pragma";
    if (reachesFar && rest_.cause.empty()) rest_ = conditional;
  }
}

void UnknownCode::mark(clang::SourceLocation start, unsigned end, std::string_view cause) {
  auto [file, offset] = sources_.getDecomposedLoc(start);
  std::map<unsigned, Stretch>& stretches = stretches_[file];
  while (!stretches.empty() && stretches.rbegin()->second.end >= offset) {
    offset = std::min(offset, stretches.rbegin()->first);
    end = std::max(end, stretches.rbegin()->second.end);
    stretches.erase(std::prev(stretches.end()));
  }
  stretches[offset] = {end, cause};
}

clang::Lexer UnknownCode::lexerAt(clang::SourceLocation location) const {
  const auto [file, offset] = sources_.getDecomposedLoc(location);
  const llvm::StringRef text = sources_.getBufferData(file);
  return {sources_.getLocForStartOfFile(file), preprocessor_.getLangOpts(), text.begin(), text.begin() + offset,
          text.end()};
}

/// Gives the offset of the next `;` or `{`. The search is short, since a list may have a macro in each of its entries.
unsigned UnknownCode::endOfClause(clang::SourceLocation location) const {
  constexpr int kMostTokens = 64;
  clang::Lexer lexer = lexerAt(location);
  clang::Token token;
  for (int count = 0; !lexer.LexFromRawLexer(token) && count < kMostTokens; ++count) {
    if (token.isOneOf(clang::tok::semi, clang::tok::l_brace)) break;
  }
  return sources_.getFileOffset(token.getLocation());
}

}  // namespace clrlayout::native
