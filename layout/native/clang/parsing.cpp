#include "layout/native/clang/parsing.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/parallel.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kExtensionsOfC = ".h .c .inc .def .i .in";
constexpr std::string_view kExtensionsOfCpp = ".hpp .hh .hxx .h++ .cpp .cc .cxx .c++ .inl .ipp .tcc .tpp .ii";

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

bool choosesLanguage(const std::string& argument) {
  return argument.starts_with("-x") || argument.starts_with("--language");
}

/// A shader's structs often compile as C, but have other sizes and other packing rules.
void refuseOtherLanguages(const CrosscheckOptions& options) {
  if (std::ranges::any_of(options.clangArguments, choosesLanguage)) return;
  for (const std::string& header : options.headers) {
    const std::string extension = extensionOf(header);
    if (extension.empty() || contains(split(kExtensionsOfC, " "), extension) ||
        contains(split(kExtensionsOfCpp, " "), extension)) {
      continue;
    }
    throw InputError(fmt::format(
        "'{}' is not a C or C++ header, to judge by its extension, and crosscheck knows the layouts of no other "
        "language\nIf it is one, say so after '--', with '-x c' or '-x c++'.",
        header));
  }
}

/// Lists the languages to try in turn. An empty name leaves the choice to the user's `-x`.
std::vector<std::string> languagesFor(const std::vector<std::string>& headers,
                                      const std::vector<std::string>& arguments, std::string_view ofDatabase) {
  if (std::ranges::any_of(arguments, choosesLanguage)) return {""};
  const auto mayBeC = [](const std::string& header) {
    return contains(split(kExtensionsOfC, " "), extensionOf(header));
  };
  if (!std::ranges::all_of(headers, mayBeC)) return {"c++"};
  if (ofDatabase == "c++") return {"c++", "c"};
  return {"c", "c++"};
}

/// Gives `#include "header"` for a file that exists, and otherwise leaves the search to the include path.
std::string includeLine(const io::FileSystem& files, const std::string& header, const CrosscheckOptions& options) {
  if (header.empty() || header.find_first_of("\"<>\n\r") != std::string::npos) {
    throw InputError(fmt::format("C cannot include a header called '{}'", header));
  }
  if (const std::string name = nameOnIncludePath(files, header); !name.empty())
    return fmt::format("#include <{}>\n", name);
  return fmt::format("#include \"{}\"\n",
                     options.directory.empty() ? header : resolvePath(files.currentFolder(), header));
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

/// Gives lines that make all the rest of a unit unknown, as part/unknown_code.h tells.
std::string doubtOver(std::string option) {
  if (option.empty()) return {};
  std::ranges::replace_if(option, [](char c) { return c == '"' || c == '\\' || c == '\n' || c == '\r'; }, '/');
  return fmt::format(
      "#define __clrlayout_left_out(what) 1\n#if __clrlayout_left_out(\"{} in the compile "
      "database\")\n#pragma\n#endif\n",
      option);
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

HeaderParser::HeaderParser(const LoadedClang& clang, const std::vector<Target>& targets, WantedFacts wanted,
                           const CrosscheckOptions& options)
    : clang_(clang), options_(options), toolchains_(clang, targets, options.headers), wanted_(std::move(wanted)) {
  refuseTargetArguments(options.clangArguments);
  refuseOtherLanguages(options);
  database_ = readDatabases(clang, targets, options);
  for (const std::string& header : options.headers) source_ += includeLine(*clang.files, header, options);
}

ParsedHeaders HeaderParser::parse(Abi abi) const {
  const auto found = database_.byTarget.find(abi.target);
  auto [given, language, unfollowed] = found != database_.byTarget.end() ? found->second : DatabaseArguments();
  given.insert(given.end(), options_.clangArguments.begin(), options_.clangArguments.end());
  for (std::string& argument : given) argument = forTarget(argument, abi.target);

  ParsedHeaders best;
  for (const Toolchain& toolchain : toolchains_.choicesFor(abi, given)) {
    ParseRequest request{.arguments = {"-w", "-ferror-limit=10", "-fno-caret-diagnostics", "-fno-spell-checking"},
                         .source = doubtOver(unfollowed) + source_,
                         .directory = options_.directory,
                         .hiddenPaths = toolchain.hiddenPaths,
                         .wanted = wanted_,
                         .memoryFolder = toolchain.memoryFolder.get(),
                         .libraryFolders = toolchain.libraryFolders};
    request.arguments.insert(request.arguments.end(), toolchain.arguments.begin(), toolchain.arguments.end());
    request.arguments.insert(request.arguments.end(), given.begin(), given.end());
    ParsedHeaders parsed{parseInAnyLanguage(*clang_.part, request, languagesFor(options_.headers, given, language)),
                         toolchain.systemHeaders};
    if (parsed.unit->compiles) return parsed;
    // A later toolchain's errors tell more only if it got past a header that the earlier one lacked.
    if (best.unit == nullptr || (best.unit->lacksHeader && best.unit->firstError != parsed.unit->firstError))
      best = std::move(parsed);
    best.mayLackSystemHeaders = toolchain.usesFacts;
  }
  const std::string hostFolder = processorFolderOf(hostTarget());
  const std::string there = childPath(hostFolder, best.unit->missingHeader);
  if (clang_.files->isFile(there) && nameOfSystemHeader(there) == there) best.folderWithMissingHeader = hostFolder;
  return best;
}

}  // namespace clrlayout::native
