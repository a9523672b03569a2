// A database describes the build for one machine, but its command has to serve every target that is compared. Each
// option therefore has a scope (kept_options.h). One that is out of scope on a target, or that Clang refuses there, is
// left out on that target, and a note says so. For `gcc -DWIDE -fPIC -mavx2 -fplan9-extensions -c a.c`:
//
//     -DWIDE                on every target
//     -fPIC                 not on Windows, where Clang refuses it
//     -mavx2                not on Arm, for the same reason
//     -fplan9-extensions    nowhere, since only GCC has it; it changes layouts, so every type is skipped

#include "layout/native/clang/database/compile_database.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/native/clang/database/build_machine.h"
#include "layout/native/clang/database/kept_options.h"
#include "layout/native/clang/toolchain.h"
#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

CompileCommand commandFor(const LoadedClang& clang, const std::string& database, const std::string& header) {
  const std::string path = clang.files->isFolder(database) ? childPath(database, "compile_commands.json") : database;
  const std::string here = clang.files->currentFolder();
  CompileCommand command;
  clang.part->findCommand(resolvePath(here, path), resolvePath(here, header), command);
  if (!command.error.empty()) {
    throw InputError(fmt::format("'{}' cannot be used as a compile database: {}", path, command.error));
  }
  return command;
}

bool compilesCxx(const CompileCommand& command) {
  std::string stated;
  for (const CommandOption& option : command.options) {
    // GCC's -x is for the files after it, and MSVC's /TP for all.
    if (option.group == OptionGroup::Source && !command.isMsvc) break;
    if (option.name == "-x") stated = option.values.front() == "none" ? "" : option.values.front();
    if (option.name == "/TP" || option.name == "/Tp") stated = "c++";
    if (option.name == "/TC" || option.name == "/Tc") stated = "c";
  }
  if (!stated.empty()) return stated.find("++") != std::string::npos;
  const bool isCFile = command.file.ends_with(".C")
                           ? command.isMsvc
                           : contains(std::array{".c", ".h", ".i", ".m"}, extensionOf(command.file));
  return command.isCxxCompiler || !isCFile;
}

bool isInScope(Scope scope, const BuildMachine& machine, Target target) {
  switch (scope) {
    case Scope::Source:
    case Scope::Language: return true;
    case Scope::Windows: return infoOf(target).os == OperatingSystem::Windows;
    case Scope::Android: return infoOf(target).os == OperatingSystem::Android;
    case Scope::Machine: return machine.mayBe(target);
    case Scope::SystemHeaders: return machine.sharesHeadersWith(target);
    case Scope::Nowhere:
    case Scope::Unfollowed: break;
  }
  return false;
}

/// Has Clang read an empty file, which is the only way to learn whether it takes some options on a target.
bool accepts(const LoadedClang& clang, Target target, const std::string& language,
             const std::vector<const KeptOption*>& options) {
  ParseRequest request{.arguments = {targetArgument(target), "-w", "-x" + language}};
  const std::size_t fixed = request.arguments.size();
  for (const KeptOption* option : options) {
    if (option->scope != Scope::Source) std::ranges::copy(option->words, std::back_inserter(request.arguments));
  }
  if (request.arguments.size() == fixed) return true;
  Unit unit;
  clang.part->parse(request, unit);
  return unit.compiles;
}

/// The options that were left out, in the order of the command, with the targets that lack each.
class LeftOut {
 public:
  explicit LeftOut(const std::vector<KeptOption>& options) : options_(options), targets_(options.size()) {}

  void add(const KeptOption& option, Target target) {
    targets_[static_cast<std::size_t>(&option - options_.data())].push_back(nameOf(target));
  }

  void describe(std::vector<std::string>& notes) const {
    std::vector<std::string_view> unknown;
    std::map<std::vector<std::string_view>, std::vector<std::string_view>> byTargets;
    for (std::size_t i = 0; i < options_.size(); ++i) {
      if (targets_[i].empty() || options_[i].written.empty()) continue;
      const bool isUnknown = options_[i].scope == Scope::Nowhere || options_[i].scope == Scope::Unfollowed;
      (isUnknown ? unknown : byTargets[targets_[i]]).push_back(options_[i].written);
    }
    if (!unknown.empty()) {
      notes.push_back(
          fmt::format("Left out of that command, although it may change a layout, since Clang cannot "
                      "follow it: {}.",
                      fmt::join(unknown, " ")));
    }
    for (const auto& [targets, options] : byTargets) {
      notes.push_back(fmt::format("Left out of that command on {}, where it does not apply or Clang refuses it: {}.",
                                  fmt::join(targets, ", "), fmt::join(options, " ")));
    }
  }

 private:
  const std::vector<KeptOption>& options_;
  std::vector<std::vector<std::string_view>> targets_;
};

void readDatabase(const LoadedClang& clang, const CompileCommand& command, const std::vector<Target>& targets,
                  DatabaseReading& reading) {
  const BuildMachine machine(command);
  const std::vector<KeptOption> options = keptOptionsOf(command, *clang.files);
  const std::string language = compilesCxx(command) ? "c++" : "c";
  LeftOut leftOut(options);
  for (const Target target : targets) {
    std::vector<const KeptOption*> inScope;
    for (const KeptOption& option : options) {
      if (isInScope(option.scope, machine, target)) {
        inScope.push_back(&option);
      } else {
        leftOut.add(option, target);
      }
    }
    DatabaseArguments& result = reading.byTarget[target] = {.language = language};
    if (infoOf(target).os == OperatingSystem::Android && !machine.androidLevel().empty())
      result.arguments.push_back("-D__ANDROID_MIN_SDK_VERSION__=" + machine.androidLevel());
    const auto unfollowed = std::ranges::find_if(options, [&](const KeptOption& option) {
      return option.scope == Scope::Unfollowed && (!option.written.starts_with("-m") || machine.mayBe(target));
    });
    if (unfollowed != options.end()) result.unfollowed = unfollowed->written;
    const bool acceptsAll = accepts(clang, target, language, inScope);
    for (const KeptOption* option : inScope) {
      if (acceptsAll || accepts(clang, target, language, {option})) {
        std::ranges::copy(option->words, std::back_inserter(result.arguments));
      } else {
        leftOut.add(*option, target);
      }
    }
  }
  reading.notes.push_back(fmt::format("Compile database: the command for {}, which is {}.",
                                      relativePath(command.file, clang.files->currentFolder()), toUpper(language)));
  if (machine.isMinGw()) {
    reading.notes.emplace_back(
        "That command is for MinGW, but the Windows targets have MSVC's macros and `long double`.");
  }
  leftOut.describe(reading.notes);
}

}  // namespace

DatabaseReading readCompileDatabases(const LoadedClang& clang, const std::map<Target, std::string>& databases,
                                     const std::string& header) {
  std::map<std::string, std::vector<Target>> byDatabase;
  for (const auto& [target, database] : databases) byDatabase[database].push_back(target);
  DatabaseReading reading;
  for (const auto& [database, targets] : byDatabase) {
    readDatabase(clang, commandFor(clang, database, header), targets, reading);
  }
  return reading;
}

}  // namespace clrlayout::native
