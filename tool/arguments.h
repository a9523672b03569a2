#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clrlayout::tool {

/// What a command takes. A thin cover over CLI11, which is slow to compile and so is included once.
class Arguments {
 public:
  Arguments(const std::string& command, const std::string& summary);
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;
  ~Arguments();

  void required(const std::string& name, std::string& value, const std::string& help);
  void optional(const std::string& name, std::string& value, const std::string& help);
  /// Any number of positional arguments.
  void rest(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// What follows `--`, unparsed.
  void afterDashes(std::vector<std::string>& values);

  /// `names` is like "-o,--output", and `label` stands for the value in the help.
  void flag(const std::string& names, bool& value, const std::string& help);
  void option(const std::string& names, const std::string& label, std::string& value, const std::string& help);
  void repeatable(const std::string& names, const std::string& label, std::vector<std::string>& values,
                  const std::string& help);
  void choice(const std::string& names, const std::vector<std::string>& choices, std::string& value,
              const std::string& help);
  /// From 0 to `largest`.
  void number(const std::string& names, std::optional<std::int64_t>& value, const std::string& help,
              std::int64_t largest = INT32_MAX);

  /// Command lines without the program's name, for the end of the help.
  void examples(const std::vector<std::string>& lines);

  /// Returns the help if that was asked for. Throws InputError for wrong usage.
  std::optional<std::string> parse(std::vector<std::string> words);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace clrlayout::tool
