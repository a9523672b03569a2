#include "tool/arguments.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "layout/diagnostics/diagnostic.h"
#include "layout/support/text.h"

namespace clrlayout::tool {

struct Arguments::Parser {
  CLI::App app;
  std::vector<std::string>* afterDashes = nullptr;

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(fmt::format("{}\n'{} --help' lists the options.", message, app.get_name()));
  }

  /// When a script's variable is not set, `-o $FILE --fail-on-warnings` loses its value and would take the next option
  /// for it, and `--baseline "$FILE"` would name nothing. Neither may quietly weaken a gate.
  void requireValue(CLI::Option* option, const std::string& label) const {
    option->type_name(label)->each([this, name = option->get_name(), label](const std::string& value) {
      if (value.empty()) fail(fmt::format("{} needs a {}, and was given an empty one", name, label));
      if (value.starts_with("--")) fail(fmt::format("{} needs a {}, but '{}' follows it", name, label, value));
    });
  }

  void refuseLeftovers() const {
    for (const std::string& word : app.remaining()) {
      if (word == "--") continue;
      if (!word.starts_with('-')) fail(fmt::format("unexpected argument '{}'", word));
      std::vector<std::string> known;
      for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
      const std::vector<std::string_view> candidates(known.begin(), known.end());
      fail(fmt::format("unknown option '{}'{}", word, suggestion(word.substr(0, word.find('=')), candidates)));
    }
  }
};

Arguments::Arguments(const std::string& command, const std::string& summary) : parser_(std::make_unique<Parser>()) {
  parser_->app.name("clrlayout " + command)->description(summary)->allow_extras()->allow_windows_style_options(false);
}

Arguments::~Arguments() = default;

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
  parser_->app.add_option(name, value, help)->type_name("")->required();
}

void Arguments::optional(const std::string& name, std::string& value, const std::string& help) {
  parser_->app.add_option(name, value, help)->type_name("");
}

void Arguments::rest(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  parser_->app.add_option(name, values, help)->type_name("");
}

void Arguments::afterDashes(std::vector<std::string>& values) {
  parser_->afterDashes = &values;
}

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
  parser_->app.add_flag(names, value, help);
}

void Arguments::option(const std::string& names, const std::string& label, std::string& value,
                       const std::string& help) {
  parser_->requireValue(parser_->app.add_option(names, value, help), label);
}

void Arguments::repeatable(const std::string& names, const std::string& label, std::vector<std::string>& values,
                           const std::string& help) {
  parser_->requireValue(parser_->app.add_option(names, values, help)->allow_extra_args(false), label);
}

void Arguments::choice(const std::string& names, const std::vector<std::string>& choices, std::string& value,
                       const std::string& help) {
  const auto take = [this, names, choices, &value](const std::string& word) {
    if (std::ranges::find(choices, word) == choices.end()) {
      parser_->fail(fmt::format("{} takes one of {}, not '{}'", names, fmt::join(choices, ", "), word));
    }
    value = word;
  };
  parser_->app.add_option_function<std::string>(names, take, help)->type_name(fmt::to_string(fmt::join(choices, "|")));
}

void Arguments::number(const std::string& names, std::optional<std::int64_t>& value, const std::string& help,
                       std::int64_t largest) {
  const auto take = [this, names, largest, &value](const std::string& word) {
    value = parseCount(word);
    if (!value || *value > largest) {
      parser_->fail(fmt::format("{} takes a whole number from 0 to {}, not '{}'", names, withThousands(largest), word));
    }
  };
  parser_->app.add_option_function<std::string>(names, take, help)->type_name("N");
}

void Arguments::examples(const std::vector<std::string>& lines) {
  parser_->app.footer(fmt::format("Examples:\n  clrlayout {}", fmt::join(lines, "\n  clrlayout ")));
}

std::optional<std::string> Arguments::parse(std::vector<std::string> words) {
  if (const auto dashes = std::ranges::find(words, "--"); parser_->afterDashes != nullptr && dashes != words.end()) {
    parser_->afterDashes->assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  std::ranges::reverse(words);
  try {
    parser_->app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return parser_->app.help();
  } catch (const CLI::ParseError& error) {
    parser_->fail(error.what());
  }
  parser_->refuseLeftovers();
  return std::nullopt;
}

}  // namespace clrlayout::tool
