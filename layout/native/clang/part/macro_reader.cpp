// Has Clang evaluate macros, as if each were used in an expression at the end of the unit. This takes two passes.
//
// The first has the preprocessor expand each name. The second gives all the tokens to the parser, with an end-of-file
// token before each macro's. Clang never recovers from an error past such a token, so one macro cannot disturb the
// next:
//
//     #define API   extern int             <eof> extern int             is no expression
//     #define READ  _IOR('v', 1, long)     <eof> ((2U << 30) | ...)     is 0x80087601
//                                          <eof>

#include "layout/native/clang/part/macro_reader.h"

#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>

#include <algorithm>
#include <optional>

#include "layout/native/clang/part/constant_reader.h"
#include "layout/native/clang/part/places.h"

namespace clrlayout::native {
namespace {

/// A few lines of macros can double each other into billions of tokens.
constexpr std::size_t kMostTokensOfMacro = 20'000;

clang::Token tokenOf(clang::tok::TokenKind kind, clang::SourceLocation location) {
  clang::Token token;
  token.startToken();
  token.setKind(kind);
  token.setLocation(location);
  return token;
}

/// The parser counts open brackets across macros, and what is in braces could declare something.
bool mayBeExpression(llvm::ArrayRef<clang::Token> tokens) {
  std::vector<clang::tok::TokenKind> closers;
  for (const clang::Token& token : tokens) {
    if (token.isAnnotation() || token.isOneOf(clang::tok::l_brace, clang::tok::r_brace, clang::tok::eod)) return false;
    if (token.is(clang::tok::l_paren)) closers.push_back(clang::tok::r_paren);
    if (token.is(clang::tok::l_square)) closers.push_back(clang::tok::r_square);
    if (!token.isOneOf(clang::tok::r_paren, clang::tok::r_square)) continue;
    if (closers.empty() || token.isNot(closers.back())) return false;
    closers.pop_back();
  }
  return !tokens.empty() && closers.empty();
}

/// Notices `__LINE__`, `__COUNTER__` and their like, which have another value at each use.
class BuiltinMacroWatch final : public clang::PPCallbacks {
 public:
  bool hasSeenOne = false;

 private:
  void MacroExpands(const clang::Token& /*name*/, const clang::MacroDefinition& macro, clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (macro.getMacroInfo()->isBuiltinMacro()) hasSeenOne = true;
  }
};

class MacroReader {
 public:
  MacroReader(clang::Parser& parser, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit)
      : parser_(parser),
        preprocessor_(parser.getPreprocessor()),
        sources_(preprocessor_.getSourceManager()),
        unknownCode_(unknownCode),
        unknowns_(unknownCode),
        request_(request),
        unit_(unit) {}

  void read() {
    findMacros();
    if (macros_.empty()) return;
    auto watch = std::make_unique<BuiltinMacroWatch>();
    builtins_ = watch.get();
    preprocessor_.addPPCallbacks(std::move(watch));
    preprocessor_.setPragmasEnabled(false);
    placeUses();
    std::vector<clang::Token> tokens;
    for (Macro& macro : macros_) {
      const std::vector<clang::Token> expansion = expand(macro);
      if (!mayBeExpression(expansion)) continue;
      tokens.emplace_back(tokenOf(clang::tok::eof, macro.use)).setEofData(&macro);
      tokens.insert(tokens.end(), expansion.begin(), expansion.end());
    }
    evaluate(std::move(tokens));
  }

 private:
  struct Macro {
    clang::IdentifierInfo* name = nullptr;
    CConstant* constant = nullptr;
    clang::SourceLocation use;
  };

  void findMacros() {
    for (const auto& entry : preprocessor_.macros()) {
      const clang::MacroInfo* info = preprocessor_.getMacroInfo(entry.first);
      if (info != nullptr && info->isObjectLike() && !info->tokens_empty() &&
          !sources_.isWrittenInBuiltinFile(info->getDefinitionLoc()) &&
          request_.wanted.isConstant(entry.first->getName())) {
        macros_.push_back({preprocessor_.getIdentifierInfo(entry.first->getName())});
      }
    }
    std::ranges::sort(macros_, {}, [](const Macro& macro) { return std::string_view(macro.name->getName()); });

    // A macro hides the enumerator of its name, and keeps its place in the enum. glibc has `#define DT_DIR DT_DIR`.
    llvm::StringMap<CConstant*> declared;
    for (CConstant& constant : unit_.constants) {
      if (constant.scope == nullptr || !constant.scope->hidesNames) declared[constant.name] = &constant;
    }
    for (Macro& macro : macros_) {
      macro.constant = declared.lookup(macro.name->getName());
      if (macro.constant != nullptr) {
        macro.constant->value.reset();
        continue;
      }
      const clang::SourceLocation location = preprocessor_.getMacroInfo(macro.name)->getDefinitionLoc();
      macro.constant =
          &unit_.constants.emplace_back(CConstant{.name = macro.name->getName().str(),
                                                  .isInSystemHeader = isInSystemHeader(location, sources_, request_),
                                                  .place = placeAt(location, sources_)});
    }
  }

  /// Makes a file at the end of the unit that names each macro, since UnknownCode tells what is unknown by its place.
  void placeUses() {
    std::string text;
    for (const Macro& macro : macros_) text.append(macro.constant->name).append(";\n");
    const clang::FileID file = sources_.createFileID(llvm::MemoryBuffer::getMemBufferCopy(text), clang::SrcMgr::C_User,
                                                     0, 0, sources_.getLocForEndOfFile(sources_.getMainFileID()));
    clang::SourceLocation next = sources_.getLocForStartOfFile(file);
    for (Macro& macro : macros_) {
      macro.use = next;
      next = next.getLocWithOffset(static_cast<int>(macro.name->getLength()) + 2);
    }
  }

  /// Windows has one `PID_SECURITY` in <propidl.h> and another in <msidefs.h>, and a binding may mean either.
  bool isDefinedByTwoHeaders(const clang::IdentifierInfo& name) const {
    const clang::MacroDirective* last = preprocessor_.getLocalMacroDirective(&name);
    const clang::MacroDirective* previous = last != nullptr ? last->getPrevious() : nullptr;
    // A library that undefines a macro means to replace it, whereas a system's headers only get out of each other's
    // way.
    if (llvm::isa_and_nonnull<clang::UndefMacroDirective>(previous) &&
        isInSystemHeader(last->getLocation(), sources_, request_)) {
      previous = previous->getPrevious();
    }
    const auto* before = llvm::dyn_cast_or_null<clang::DefMacroDirective>(previous);
    if (before == nullptr) return false;
    const clang::FileID file = sources_.getFileID(before->getLocation());
    if (!sources_.getFileEntryRefForID(file) || file == sources_.getFileID(last->getLocation())) return false;
    const std::optional<std::uint64_t> earlier = plainNumberOf(*before->getInfo());
    const std::optional<std::uint64_t> later = plainNumberOf(*last->getMacroInfo());
    return earlier && later && earlier != later;
  }

  /// Gives the value of a macro that is one integer in any brackets, and nothing for any other.
  std::optional<std::uint64_t> plainNumberOf(const clang::MacroInfo& info) const {
    std::optional<std::uint64_t> value;
    for (const clang::Token& token : info.tokens()) {
      if (token.isOneOf(clang::tok::l_paren, clang::tok::r_paren)) continue;
      std::uint64_t number = 0;
      const std::string text = preprocessor_.getSpelling(token);
      if (value || llvm::StringRef(text).rtrim("uUlL").getAsInteger(0, number)) return std::nullopt;
      value = number;
    }
    return value;
  }

  void enter(llvm::ArrayRef<clang::Token> tokens, bool areExpanded) {
    preprocessor_.EnterTokenStream(tokens.copy(preprocessor_.getPreprocessorAllocator()), areExpanded, false);
  }

  std::vector<clang::Token> expand(const Macro& macro) {
    clang::Token token = tokenOf(clang::tok::identifier, macro.use);
    token.setIdentifierInfo(macro.name);
    token.setLength(macro.name->getLength());
    enter({token, tokenOf(clang::tok::eof, macro.use)}, false);

    const clang::DiagnosticErrorTrap errors(preprocessor_.getDiagnostics());
    builtins_->hasSeenOne = false;
    std::vector<clang::Token> tokens;
    for (preprocessor_.Lex(token); token.isNot(clang::tok::eof) && tokens.size() < kMostTokensOfMacro;
         preprocessor_.Lex(token)) {
      tokens.push_back(token);
    }
    const bool isWhole = token.is(clang::tok::eof);
    while (token.isNot(clang::tok::eof)) preprocessor_.LexUnexpandedToken(token);
    macro.constant->restsOn = unknownCode_.causeWithin({macro.use, macro.use});
    if (macro.constant->restsOn.empty() && isDefinedByTwoHeaders(*macro.name))
      macro.constant->restsOn = "which of the two headers that define it comes last";
    if (!isWhole || errors.hasErrorOccurred() || builtins_->hasSeenOne) tokens.clear();
    return tokens;
  }

  void evaluate(std::vector<clang::Token> tokens) {
    // The parser may look a few tokens ahead, and nothing lies under this stream.
    constexpr std::size_t kLookahead = 8;
    clang::Token last = tokenOf(clang::tok::eof, macros_.back().use);
    last.setEofData(this);
    tokens.insert(tokens.end(), kLookahead, last);
    enter(tokens, true);
    // Clang forgets the outermost scope at the end of the unit, but declares builtin functions in it when they are
    // used.
    parser_.getActions().TUScope = parser_.getCurScope();
    while (separator() != this) {
      const auto* macro = static_cast<const Macro*>(separator());
      parser_.ConsumeAnyToken();
      if (macro != nullptr) parseValue(*macro->constant);
    }
  }

  /// Gives the macro that the parser is about to reach, `this` at the end, or null in the middle of a macro.
  const void* separator() const {
    return parser_.getCurToken().is(clang::tok::eof) ? parser_.getCurToken().getEofData() : nullptr;
  }

  void parseValue(CConstant& constant) {
    const clang::DiagnosticErrorTrap errors(preprocessor_.getDiagnostics());
    const clang::ExprResult parsed = parser_.ParseConstantExpression();
    if (!parsed.isUsable() || errors.hasErrorOccurred() || separator() == nullptr) return;
    constant.value = integerValueOf(*parsed.get(), parser_.getActions().getASTContext());
    if (constant.restsOn.empty() && !unknownCode_.isEmpty()) constant.restsOn = unknowns_.behind(parsed.get());
  }

  clang::Parser& parser_;
  clang::Preprocessor& preprocessor_;
  clang::SourceManager& sources_;
  const UnknownCode& unknownCode_;
  Unknowns unknowns_;
  const ParseRequest& request_;
  Unit& unit_;
  std::vector<Macro> macros_;
  /// The preprocessor owns this.
  BuiltinMacroWatch* builtins_ = nullptr;
};

}  // namespace

void readMacros(clang::Parser& parser, const UnknownCode& unknownCode, const ParseRequest& request, Unit& unit) {
  if (request.wanted.isConstant) MacroReader(parser, unknownCode, request, unit).read();
}

}  // namespace clrlayout::native
