// A macro is observed, and not copied: it is called with placeholders, and the result is written with parameters in
// their place. Each placeholder is itself a macro, so the result shows whether an argument was expanded before it was
// pasted. `INT64_C(ZuaZ)` gives the token `ZuaZL`, which is written `_0##L`. `ZeaZL` would be
// `__clrlayout_paste(_0,L)`.
#include "layout/native/system/generator/probe/macro_expansion.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace clrlayout::probe {
namespace {

namespace tok = clang::tok;

constexpr unsigned kMostParameters = 26;
constexpr std::size_t kMostTokens = 120;

std::string placeholder(char state, unsigned index) {
  return {'Z', state, static_cast<char>('a' + index), 'Z'};
}

std::string parameterName(unsigned index, const clang::MacroInfo& macro) {
  return macro.isVariadic() && index + 1 == macro.getNumParams() ? "__VA_ARGS__" : '_' + std::to_string(index);
}

std::vector<clang::Token> expandedTokens(const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                                         clang::Preprocessor& preprocessor, clang::SourceLocation location) {
  std::vector<clang::Token> call;
  const auto add = [&](tok::TokenKind kind, llvm::StringRef spelling) {
    clang::Token& token = call.emplace_back();
    token.startToken();
    token.setKind(kind);
    preprocessor.CreateString(spelling, token, location, location);
    if (kind == tok::raw_identifier) preprocessor.LookUpIdentifierInfo(token);
  };
  add(tok::raw_identifier, name.getName());
  if (macro.isFunctionLike()) add(tok::l_paren, "(");
  for (unsigned i = 0; i < macro.getNumParams(); ++i) {
    if (i > 0) add(tok::comma, ",");
    add(tok::raw_identifier, placeholder('u', i));
  }
  if (macro.isFunctionLike()) add(tok::r_paren, ")");
  add(tok::eof, " ");
  auto owned = std::make_unique<clang::Token[]>(call.size());
  std::ranges::copy(call, owned.get());
  preprocessor.EnterTokenStream(std::move(owned), static_cast<unsigned>(call.size()), false, false);

  std::vector<clang::Token> result;
  clang::Token token;
  for (preprocessor.Lex(token); token.isNot(tok::eof); preprocessor.Lex(token)) result.push_back(token);
  return result;
}

bool holdsStatements(llvm::ArrayRef<clang::Token> tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool followsOperand = i > 0 && tokens[i - 1].isOneOf(tok::r_paren, tok::r_square);
    if (tokens[i].isOneOf(tok::kw_do, tok::kw_if, tok::kw_for, tok::kw_while, tok::kw_switch, tok::kw_return,
                          tok::plusplus, tok::minusminus, tok::pipeequal, tok::ampequal, tok::plusequal) ||
        (tokens[i].is(tok::equal) && followsOperand) ||
        (tokens[i].is(tok::l_brace) && i > 0 && tokens[i - 1].is(tok::l_paren))) {
      return true;
    }
  }
  return false;
}

/// `(1 + 2)`, `-1`, `(int)1` and `sizeof(x)` are one operand, but `1 + 2` is not, and cannot be replaced by 3.
bool isOneOperand(llvm::ArrayRef<clang::Token> tokens) {
  int depth = 0;
  for (const clang::Token& token : tokens) {
    if (token.isOneOf(tok::l_brace, tok::r_brace, tok::semi, tok::hash, tok::unknown)) return false;
    if (token.isOneOf(tok::l_paren, tok::l_square)) ++depth;
    if (token.isOneOf(tok::r_paren, tok::r_square) && --depth < 0) return false;
    const bool isOperand = token.isOneOf(tok::numeric_constant, tok::r_paren, tok::kw_sizeof);
    const bool isSign = &token == tokens.begin() && token.isOneOf(tok::minus, tok::tilde);
    if (depth == 0 && !isOperand && !isSign) return false;
  }
  return depth == 0 && tokens.size() > 1;
}

/// Gives nothing for a string that has more in it than one argument.
std::optional<std::string> withParameters(const std::string& spelling, const clang::MacroInfo& macro) {
  if (macro.getNumParams() == 0 || spelling.find('Z') == std::string::npos) return spelling;
  const llvm::Regex pattern("Z[ue][a-z]Z");
  std::vector<std::string> pieces;
  bool isExpanded = false;
  llvm::StringRef rest = spelling;
  for (llvm::SmallVector<llvm::StringRef, 1> found; pattern.match(rest, &found);) {
    if (found[0].begin() != rest.begin()) pieces.emplace_back(rest.begin(), found[0].begin());
    pieces.push_back(parameterName(static_cast<unsigned>(found[0][2] - 'a'), macro));
    isExpanded |= found[0][1] == 'e';
    rest = rest.substr(static_cast<std::size_t>(found[0].end() - rest.begin()));
  }
  if (!rest.empty()) pieces.push_back(rest.str());
  if (pieces.size() > 1 && spelling.ends_with('"')) {
    if (pieces.size() != 3 || pieces[0] != "\"" || pieces[2] != "\"") return std::nullopt;
    return isExpanded ? "__clrlayout_quote(" + pieces[1] + ')' : '#' + pieces[1];
  }
  if (!isExpanded) return llvm::join(pieces, "##");
  std::string text = pieces.front();
  for (const std::string& piece : llvm::drop_begin(pieces))
    text = (llvm::Twine("__clrlayout_paste(") + text + "," + piece + ")").str();
  return text;
}

/// Inside its own macro a name is not expanded again, but inside another it would be.
bool wouldExpandAgain(const clang::Token& token, const clang::IdentifierInfo& name, clang::Preprocessor& preprocessor) {
  if (!token.isExpandDisabled() || token.getIdentifierInfo() == &name) return false;
  const clang::MacroInfo* macro = preprocessor.getMacroInfo(token.getIdentifierInfo());
  return macro != nullptr && macro->isObjectLike() && macro->getNumTokens() > 1;
}

std::optional<std::string> textOf(llvm::ArrayRef<clang::Token> tokens, const clang::IdentifierInfo& name,
                                  const clang::MacroInfo& macro, clang::Preprocessor& preprocessor) {
  std::string text;
  for (const clang::Token& token : tokens) {
    const std::optional<std::string> spelling = withParameters(preprocessor.getSpelling(token), macro);
    if (!spelling || wouldExpandAgain(token, name, preprocessor)) return std::nullopt;
    const bool joins = text.empty() || text.ends_with('(') || text.ends_with(',') ||
                       token.isOneOf(tok::l_paren, tok::r_paren, tok::comma, tok::semi);
    text += joins ? *spelling : ' ' + *spelling;
  }
  return text;
}

}  // namespace

std::string expansionPrelude() {
  std::string text;
  for (unsigned i = 0; i < kMostParameters; ++i)
    text += "#define " + placeholder('u', i) + ' ' + placeholder('e', i) + '\n';
  // These mean something else at each use, so they must stay as they are.
  for (const llvm::StringRef name : {"_Pragma", "__pragma", "__LINE__", "__FILE__", "__FILE_NAME__", "__COUNTER__",
                                     "__has_attribute", "__has_c_attribute", "__has_cpp_attribute", "__has_builtin",
                                     "__has_extension", "__has_feature", "__has_include", "__has_warning"}) {
    text += "#undef " + name.str() + '\n';
  }
  return text;
}

Expansion expand(const clang::IdentifierInfo& name, const clang::MacroInfo& macro, clang::Preprocessor& preprocessor,
                 clang::SourceLocation location) {
  Expansion expansion;
  std::vector<std::string> parameters;
  parameters.reserve(macro.getNumParams());
  for (unsigned i = 0; i < macro.getNumParams(); ++i) parameters.push_back(parameterName(i, macro));
  if (macro.isVariadic()) parameters.back() = "...";
  if (macro.isFunctionLike()) expansion.parameters = '(' + llvm::join(parameters, ",") + ')';
  if (parameters.size() > kMostParameters) return expansion;

  const std::vector<clang::Token> tokens = expandedTokens(name, macro, preprocessor, location);
  expansion.mayBeNumber = macro.isObjectLike() && isOneOperand(tokens);
  if (holdsStatements(tokens) || (tokens.size() > kMostTokens && !expansion.mayBeNumber)) return expansion;
  expansion.text = textOf(tokens, name, macro, preprocessor);
  return expansion;
}

}  // namespace clrlayout::probe
