#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <exception>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "layout/support/text.h"
#include "tool/commands.h"
#include "tool/output.h"
#include "tool/windows/console.h"

namespace clrlayout::tool {
namespace {

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

constexpr auto kCommands = std::to_array<CommandInfo>({
    {"show", "The layout of every type in the inputs, or of each --type", makeShow},
    {"size", "One type's sizes, a line for each platform", makeSize},
    {"list", "A row for each type, ranked by size, padding or the bytes that could be saved", makeList},
    {"optimize", "Field orders that save bytes, as a diff or written in place", makeOptimize},

    {"check", "The CI gate: rules, budgets and a baseline", makeCheck},
    {"diff", "What changed in the layouts between two inputs", makeDiff},
    {"crosscheck", "Compare with Clang: with the given headers, else with generated C++", makeCrosscheck},
    {"export", "A C++ header with static_asserts, or JSON declarations", makeExport},

    {"targets", "The platforms, and how each is proven", makeTargets},
    {"explain", "The manual page of a diagnostic, or the list of them", makeExplain},
});

std::string overview() {
  std::string text =
      "Tells how the CLR lays out a struct or class, without running .NET.\n"
      "Usage: clrlayout COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandInfo& command : kCommands) text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  return text +
         "\nExamples:\n"
         "  clrlayout show Packet.cs\n"
         "  clrlayout size 'List<int>' --target all\n"
         "  clrlayout check MyApp.csproj\n"
         "\n'clrlayout COMMAND --help' lists a command's options, and 'clrlayout --version' prints the version.\n"
         "Exit status: 0 if all is well, 1 if something is wrong with the types, 2 if the work was not done.\n";
}

ExitStatus print(std::string_view text) {
  Output output;
  output.open();
  output.sink().write(text);
  output.finish();
  return ExitStatus::Fine;
}

const CommandInfo& findCommand(std::string_view name) {
  std::vector<std::string_view> names;
  for (const CommandInfo& command : kCommands) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(
      fmt::format("unknown command '{}'{}\n'clrlayout --help' lists the commands.", name, suggestion(name, names)));
}

ExitStatus run(const std::vector<std::string>& commandLine, std::unique_ptr<Command>& command) {
  if (commandLine.size() < 2) throw InputError("no command was given\n'clrlayout --help' lists the commands.");
  std::vector<std::string> words(commandLine.begin() + 1, commandLine.end());
  if (words[0] == "--version") return print("clrlayout " CLRLAYOUT_VERSION "\n");
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() == 1) return print(overview());
    words = {words[1], "--help"};
  }
  const CommandInfo& info = findCommand(words[0]);
  command = info.make();
  command->commandLine = commandLine;
  Arguments arguments(words[0], std::string(info.summary));
  command->declare(arguments);
  if (const auto help = arguments.parse({words.begin() + 1, words.end()})) return print(*help);
  return command->run();
}

int runAndReport(const std::vector<std::string>& commandLine) {
  std::unique_ptr<Command> command;
  try {
    // Freeing a large snapshot piece by piece takes long, and `exit` does not destroy `command`.
    std::exit(static_cast<int>(run(commandLine, command)));
  } catch (const InputError& error) {
    printError(error);
  } catch (const io::ClosedPipe&) {
    return static_cast<int>(ExitStatus::NotDone);
  } catch (const std::bad_alloc&) {
    command.reset();
    printError(InputError("out of memory"));
  } catch (const std::exception& error) {
    printError(InputError(error.what()));
  }
  return static_cast<int>(ExitStatus::NotDone);
}

}  // namespace
}  // namespace clrlayout::tool

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
  clrlayout::tool::windows::prepareStandardStreams();
  return clrlayout::tool::runAndReport(clrlayout::tool::windows::toUtf8({argv, argv + argc}));
}
#else
int main(int argc, char** argv) {
#ifdef __GLIBC__
  // By default a thread's heap grows by a page for each system call.
  mallopt(M_TOP_PAD, 16 << 20);
#endif
  return clrlayout::tool::runAndReport({argv, argv + argc});
}
#endif
