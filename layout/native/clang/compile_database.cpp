#include "layout/native/clang/compile_database.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

struct KeptOption {
  /// A Joined value is part of the option's own word. The others may be the next word, and a Path may be relative.
  enum class Value : std::uint8_t { Joined, Word, Path };

  std::string_view name;
  Value value = Value::Joined;
  /// Clang's name for an option of MSVC.
  std::string_view clangName;
};

using Value = KeptOption::Value;

constexpr auto kGccOptions = std::to_array<KeptOption>({
    {"-I", Value::Path},
    {"-isystem", Value::Path},
    {"-iquote", Value::Path},
    {"-idirafter", Value::Path},
    {"-include", Value::Path},
    {"-imacros", Value::Path},
    {"-D", Value::Word},
    {"-U", Value::Word},
    {"-std="},
    {"-fpack-struct"},
    {"-fshort-enums"},
    {"-fshort-wchar"},
    {"-fms-extensions"},
    {"-mms-bitfields"},
    {"-mno-ms-bitfields"},
});

/// These names lack the `/` or `-` that they start with.
constexpr auto kMsvcOptions = std::to_array<KeptOption>({
    {"I", Value::Path, "-I"},
    {"external:I", Value::Path, "-isystem"},
    {"FI", Value::Path, "-include"},
    {"D", Value::Word, "-D"},
    {"U", Value::Word, "-U"},
    {"Zp", Value::Joined, "-fpack-struct="},
    {"std:", Value::Joined, "-std="},
});

bool isMsvcCommand(const CompileCommand& command) {
  const std::string program = toLower(command.words.front());
  const std::string_view name = std::string_view(program).substr(program.find_last_of("/\\") + 1);
  return name == "cl" || name == "cl.exe" || name.starts_with("clang-cl") ||
         contains(command.words, "--driver-mode=cl");
}

std::vector<std::string> keptArguments(const CompileCommand& command) {
  const bool isMsvc = isMsvcCommand(command);
  const std::span<const KeptOption> options = isMsvc ? std::span<const KeptOption>(kMsvcOptions) : kGccOptions;
  std::vector<std::string> kept;
  for (std::size_t i = 1; i < command.words.size(); ++i) {
    std::string_view word = command.words[i];
    // What follows -Xclang, such as a precompiled header, is for another compiler's front end.
    if (word == "-Xclang" || word == "-include-pch") ++i;
    if (word == "-include-pch" || (isMsvc && !word.starts_with('/') && !word.starts_with('-'))) continue;
    if (isMsvc) word.remove_prefix(1);
    const auto option =
        std::ranges::find_if(options, [&](const KeptOption& each) { return word.starts_with(each.name); });
    if (option == options.end()) continue;
    std::string value(word.substr(option->name.size()));
    if (value.empty() && option->value != Value::Joined && i + 1 < command.words.size()) value = command.words[++i];
    if (option->value == Value::Path && !value.starts_with('/')) value = childPath(command.directory, value);
    if (option->name == "Zp" && value.empty()) value = "1";
    if (value == "c++latest") value = "c++23";
    kept.push_back(fmt::format("{}{}", isMsvc ? option->clangName : option->name, value));
  }
  return kept;
}

}  // namespace

std::vector<std::string> argumentsFromDatabase(const LoadedClang& clang, const std::string& database,
                                               const std::string& header) {
  const std::string path = clang.files->isFolder(database) ? childPath(database, "compile_commands.json") : database;
  CompileCommand command;
  clang.part->findCommand(path, resolvePath(clang.files->currentFolder(), header), command);
  if (command.words.empty()) {
    throw InputError(fmt::format("'{}' cannot be used as a compile database: {}", path, command.error));
  }
  return keptArguments(command);
}

}  // namespace clrlayout::native
