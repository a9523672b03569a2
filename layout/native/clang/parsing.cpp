#include "layout/native/clang/parsing.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "layout/native/clang/database/compile_database.h"
#include "layout/native/clang/toolchain.h"
#include "layout/support/lists.h"
#include "layout/support/parallel.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

void refuseTargetArguments(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--target") ||
        contains(std::array{"-target", "-arch", "-m32", "-m64", "-mx32"}, argument)) {
      throw InputError(
          fmt::format("'{}' would make Clang compile for another target than the one compared\n"
                      "Choose targets with clrlayout's own --target, before the '--'.",
                      argument));
    }
  }
}

/// Lists the languages to try in turn. An empty name leaves the choice to the user's `-x`.
std::vector<std::string> languagesFor(const std::vector<std::string>& headers,
                                      const std::vector<std::string>& arguments, std::string_view ofDatabase) {
  std::vector<std::string> languages{"c", "c++"};
  if (ofDatabase == "c++") std::ranges::reverse(languages);
  for (const std::string& header : headers) {
    if (!contains(std::array{".h", ".c", ".inc"}, extensionOf(header))) languages = {"c++"};
  }
  for (const std::string& argument : arguments) {
    if (argument.starts_with("-x") || argument.starts_with("--language")) return {""};
  }
  return languages;
}

/// Gives `#include "header"` for a file that exists, and otherwise leaves the search to the include path.
std::string includeLine(const io::FileSystem& files, const std::string& header, const Toolchain& toolchain,
                        const CrosscheckOptions& options) {
  if (header.empty() || header.find_first_of("\"<>\n\r") != std::string::npos) {
    throw InputError(fmt::format("C cannot include a header called '{}'", header));
  }
  const std::string full = resolvePath(files.currentFolder(), header);
  // A header of the host's C library means the target's header of that name.
  if (std::ranges::any_of(toolchain.hiddenPaths, [&](const auto& hidden) { return isWithin(full, hidden); })) {
    std::string name = full.substr(kHostHeaders.size() + 1);
    if (const std::size_t slash = name.find("-linux-gnu/"); slash != std::string::npos)
      name.erase(0, name.find('/') + 1);
    return fmt::format("#include <{}>\n", name);
  }
  if (!files.exists(header)) return fmt::format("#include <{}>\n", header);
  return fmt::format("#include \"{}\"\n", options.directory.empty() ? header : full);
}

std::string forTarget(std::string argument, Target target) {
  constexpr std::string_view kPlaceholder = "{target}";
  for (std::size_t at = 0; (at = argument.find(kPlaceholder, at)) != std::string::npos;) {
    argument.replace(at, kPlaceholder.size(), nameOf(target));
  }
  return argument;
}

DatabaseReading readDatabases(const LoadedClang& clang, const std::vector<Target>& targets,
                              const CrosscheckOptions& options) {
  if (options.compileDatabase.empty()) return {};
  std::map<Target, std::string> databases;
  for (const Target target : targets) databases[target] = forTarget(options.compileDatabase, target);
  return readCompileDatabases(clang, databases, options.headers.front());
}

/// Tries each language, and keeps the unit that compiles or else the one with the fewest errors.
std::shared_ptr<Unit> parseInAnyLanguage(const ClangPart& clang, const ParseRequest& request,
                                         const std::vector<std::string>& languages) {
  std::shared_ptr<Unit> best;
  for (const std::string& language : languages) {
    ParseRequest attempt = request;
    if (!language.empty()) {
      // A standard of the other language, as a compile database may give, would be an error.
      std::erase_if(attempt.arguments, [&](const std::string& argument) {
        return argument.starts_with("-std=") && (argument.find("++") != std::string::npos) != (language == "c++");
      });
      attempt.arguments.push_back("-x" + language);
    }
    const auto unit = std::make_shared<Unit>();
    clang.parse(attempt, *unit);
    if (unit->compiles) return unit;
    if (best == nullptr || unit->errorCount < best->errorCount) best = unit;
  }
  return best;
}

[[noreturn]] void failToCompile(const std::vector<Target>& targets, const std::vector<std::shared_ptr<Unit>>& units,
                                const std::vector<Toolchain>& toolchains) {
  std::vector<std::string_view> failing;
  std::vector<std::string_view> compiling;
  for (std::size_t i = 0; i < units.size(); ++i)
    (units[i]->compiles ? compiling : failing).push_back(nameOf(targets[i]));
  const auto first = static_cast<std::size_t>(std::ranges::find(units, false, &Unit::compiles) - units.begin());
  std::string message = fmt::format("the headers do not compile for {}\nOn {}, with system headers from {}:\n{}",
                                    fmt::join(failing, ", "), failing.front(), toolchains[first].systemHeaders,
                                    trim(units[first]->errors));
  message += "\nArguments for Clang, such as -I, -D and --sysroot, go after '--'.";
  if (!compiling.empty()) {
    message += fmt::format(" '--target {}' checks the other targets alone.", fmt::join(compiling, ","));
  }
  throw InputError(message);
}

std::string describeSystemHeaders(const std::vector<Target>& targets, const std::vector<Toolchain>& toolchains) {
  std::map<std::string, std::vector<std::string_view>> bySource;
  for (std::size_t i = 0; i < targets.size(); ++i) bySource[toolchains[i].systemHeaders].push_back(nameOf(targets[i]));
  std::vector<std::string> parts;
  parts.reserve(bySource.size());
  for (const auto& [source, names] : bySource)
    parts.push_back(fmt::format("{} for {}", source, fmt::join(names, ", ")));
  return fmt::format("System headers: {}.", fmt::join(parts, "; "));
}

}  // namespace

void parseEach(std::size_t count, const CrosscheckOptions& options, const std::function<void(std::size_t)>& parse) {
  std::mutex mutex;
  std::size_t done = 0;
  if (options.progress) options.progress(0, count);
  parallelFor(count, options.jobs, [&](std::size_t i) {
    parse(i);
    const std::scoped_lock lock(mutex);
    if (options.progress) options.progress(++done, count);
  });
}

std::map<Target, const Unit*> parseHeaders(const LoadedClang& clang, const std::vector<Target>& targets,
                                           const std::vector<std::string>& functions, const CrosscheckOptions& options,
                                           CrosscheckResult& result) {
  refuseTargetArguments(options.clangArguments);
  const DatabaseReading database = readDatabases(clang, targets, options);
  result.notes.insert(result.notes.end(), database.notes.begin(), database.notes.end());

  std::vector<Toolchain> toolchains(targets.size());
  std::vector<std::shared_ptr<Unit>> units(targets.size());
  parseEach(targets.size(), options, [&](std::size_t i) {
    const auto found = database.byTarget.find(targets[i]);
    auto [given, language] = found != database.byTarget.end() ? found->second : DatabaseArguments();
    given.insert(given.end(), options.clangArguments.begin(), options.clangArguments.end());
    const Toolchain& toolchain = toolchains[i] = toolchainFor(targets[i], given, clang);
    ParseRequest request{.arguments = {"-w", "-ferror-limit=10", "-fno-caret-diagnostics", "-fno-spell-checking"},
                         .directory = options.directory,
                         .hiddenPaths = toolchain.hiddenPaths,
                         .functions = functions};
    request.arguments.insert(request.arguments.end(), toolchain.arguments.begin(), toolchain.arguments.end());
    for (const std::string& argument : given) request.arguments.push_back(forTarget(argument, targets[i]));
    for (const std::string& header : options.headers)
      request.source += includeLine(*clang.files, header, toolchain, options);
    units[i] = parseInAnyLanguage(*clang.part, request, languagesFor(options.headers, given, language));
  });
  if (!std::ranges::all_of(units, &Unit::compiles)) failToCompile(targets, units, toolchains);

  std::map<Target, const Unit*> byTarget;
  std::set<std::string> files;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    byTarget[targets[i]] = units[i].get();
    files.insert(units[i]->files.begin(), units[i]->files.end());
    result.storage.push_back(units[i]);
  }
  for (const std::string& file : files)
    result.inputPaths.push_back(isRooted(file) ? file : childPath(options.directory, file));
  result.notes.push_back(describeSystemHeaders(targets, toolchains));
  return byTarget;
}

}  // namespace clrlayout::native
