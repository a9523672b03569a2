#include "layout/project/sdk/response_file.h"

#include <algorithm>

#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// Splits a response file into its arguments, and drops quotes and comments.
std::vector<std::string> argumentsOfResponse(std::string_view text) {
  std::vector<std::string> arguments;
  for (const std::string_view line : split(text, "\r\n")) {
    bool isQuoted = false;
    arguments.emplace_back();
    for (const char c : line) {
      if (c == '#' && !isQuoted && arguments.back().empty()) break;
      if (c == '"') {
        isQuoted = !isQuoted;
      } else if (!isQuoted && (c == ' ' || c == '\t')) {
        arguments.emplace_back();
      } else {
        arguments.back() += c;
      }
    }
  }
  std::erase(arguments, "");
  return arguments;
}

/// Splits "-p:A=1", "/P:A=1" or "--p:A=1" into "p" and "A=1". Both are empty for an argument of another form.
std::pair<std::string, std::string_view> splitOption(std::string_view argument) {
  const std::size_t start = argument.find_first_not_of("-/");
  const std::size_t colon = argument.find(':');
  if (start == 0 || colon == std::string_view::npos) return {};
  return {toLower(argument.substr(start, colon - start)), argument.substr(colon + 1)};
}

}  // namespace

void addProperties(GlobalProperties& properties, std::string_view list) {
  std::string* last = nullptr;
  for (const std::string_view part : split(list, ";")) {
    if (const std::size_t equals = part.find('='); equals != std::string_view::npos) {
      last = &properties[toLower(trim(part.substr(0, equals)))];
      *last = trim(part.substr(equals + 1));
    } else if (last != nullptr) {
      // A part without a name continues the value before it, as in "DefineConstants=A;B".
      last->append(";").append(part);
    }
  }
}

GlobalProperties readMsBuildResponse(std::string_view text) {
  GlobalProperties properties;
  for (std::string& argument : argumentsOfResponse(text)) {
    // A comma parts properties too, unless it is within the last value.
    const auto lastEquals = std::find(argument.rbegin(), argument.rend(), '=').base();
    std::replace(argument.begin(), lastEquals, ',', ';');
    const auto [name, value] = splitOption(argument);
    if (name == "p" || name == "property") addProperties(properties, value);
  }
  return properties;
}

CompilerResponse readCompilerResponse(std::string_view text) {
  CompilerResponse response;
  for (const std::string& argument : argumentsOfResponse(text)) {
    const auto [name, value] = splitOption(argument);
    if (name == "d" || name == "define") {
      for (const std::string_view symbol : split(value, ";,")) response.symbols.emplace(symbol);
    } else if (name == "r" || name == "reference" || name == "recurse" || name == "langversion" ||
               argument.starts_with('@') || (name.empty() && toLower(argument).ends_with(".cs"))) {
      response.unread.push_back(argument);
    }
  }
  return response;
}

}  // namespace clrlayout::project
