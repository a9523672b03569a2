#include "layout/optimize/guards/implied_names.h"

#include "layout/support/lists.h"

namespace clrlayout::optimize {
namespace {

bool isOperatorSymbol(std::string_view text) {
  constexpr std::string_view kFirstCharacters = "+-*/%&|^~!<>=";
  return !text.empty() && contains(kFirstCharacters, text.front()) && text != "=" && text != "=>";
}

}  // namespace

std::string_view nameOfOperator(std::string_view symbol) {
  return isOperatorSymbol(symbol) ? symbol.substr(0, 1) : kConversionName;
}

std::vector<std::string_view> impliedNamesIn(std::span<const csharp::Token> code) {
  constexpr std::size_t kUsualCount = 16;
  std::vector<std::string_view> names;
  names.reserve(kUsualCount);
  names.push_back(kConversionName);
  bool followsNew = false;
  for (std::size_t i = 1; i + 1 < code.size(); ++i) {
    const csharp::Token& before = code[i - 1];
    const csharp::Token& token = code[i];
    followsNew = before.is("new") || (followsNew && !before.is(';'));
    // Empty brackets pass nothing on.
    const bool opensList = token.opensGroup() && !code[i + 1].closesGroup();
    const bool opensSquareList = opensList && token.is('[');
    const bool opensCollection = (opensList && token.is('{') && followsNew) ||
                                 (opensSquareList && before.isAnyOf({"=", "=>", "(", ",", "?", ":", "return"}));
    if (opensSquareList) names.push_back(kIndexerName);
    if (opensCollection) names.emplace_back("Add");
    if (opensList && token.is('(') && before.isAnyOf({"new", "base", "this"})) names.push_back(kConstructorName);
    if (token.kind == csharp::TokenKind::String && token.text.front() != '"') names.emplace_back("AppendFormatted");
    if (token.kind == csharp::TokenKind::Punctuation && isOperatorSymbol(token.text))
      names.push_back(nameOfOperator(token.text));
  }
  return names;
}

}  // namespace clrlayout::optimize
