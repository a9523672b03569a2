#include "layout/native/clang/part/command_reader.h"

#include <clang/Driver/Options.h>
#include <clang/Driver/ToolChain.h>
#include <clang/Driver/Types.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>
#include <optional>

namespace clrlayout::native {
namespace {

namespace driver = clang::driver;
namespace option = clang::driver::options;
namespace tooling = clang::tooling;

/// This takes the place of the source file, whose path cl.exe's rules would read as an option if it were /Users/a.c.
constexpr llvm::StringLiteral kSourceWord = "clrlayout-source";

std::string withForwardSlashes(llvm::StringRef path) {
  return llvm::sys::path::convert_to_slash(path, llvm::sys::path::Style::windows);
}

bool isWindowsPath(llvm::StringRef path) {
  return path.contains('\\') || (path.size() > 1 && path[1] == ':');
}

std::string pathFrom(llvm::StringRef folder, llvm::StringRef path) {
  llvm::SmallString<256> full(withForwardSlashes(path));
  if (!full.starts_with("/") && !isWindowsPath(full)) full = folder.str() + "/" + full.str().str();
  llvm::sys::path::remove_dots(full, true);
  return full.str().str();
}

bool isCOrCxx(llvm::StringRef file) {
  const auto type = driver::types::lookupTypeForExtension(llvm::sys::path::extension(file).substr(1));
  return type != driver::types::TY_INVALID && driver::types::isDerivedFromC(type) && !driver::types::isCuda(type);
}

/// Clang chooses the source that is most like a header, but then rewrites its command in a way that loses the compiler
/// behind a wrapper. This database only notes which command was chosen.
class ChoiceRecorder final : public tooling::CompilationDatabase {
 public:
  ChoiceRecorder(const std::vector<tooling::CompileCommand>& commands, llvm::StringRef folder,
                 std::optional<std::size_t>& chosen)
      : chosen_(chosen) {
    const auto isWanted = [](const tooling::CompileCommand& command) { return isCOrCxx(command.Filename); };
    const bool hasWanted = std::ranges::any_of(commands, isWanted);
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (commands[i].CommandLine.empty() || (hasWanted && !isWanted(commands[i]))) continue;
      indexes_.try_emplace(pathFrom(pathFrom(folder, commands[i].Directory), commands[i].Filename), i);
    }
  }

  std::vector<tooling::CompileCommand> getCompileCommands(llvm::StringRef file) const override {
    if (const auto found = indexes_.find(file.str()); found != indexes_.end() && !chosen_) chosen_ = found->second;
    return {};
  }

  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> files;
    files.reserve(indexes_.size());
    for (const auto& entry : indexes_) files.push_back(entry.first);
    return files;
  }

 private:
  std::map<std::string, std::size_t> indexes_;
  std::optional<std::size_t>& chosen_;
};

std::vector<tooling::CompileCommand> loadCommands(const std::string& database, bool isFromWindows, std::string& error) {
  using Syntax = tooling::JSONCommandLineSyntax;
  const auto loaded =
      tooling::JSONCompilationDatabase::loadFromFile(database, error, isFromWindows ? Syntax::Windows : Syntax::Gnu);
  return loaded != nullptr ? loaded->getAllCompileCommands() : std::vector<tooling::CompileCommand>();
}

std::string programNameOf(llvm::StringRef path) {
  const std::string lower = llvm::sys::path::filename(path, llvm::sys::path::Style::windows).lower();
  llvm::StringRef name = lower;
  name.consume_back(".exe");
  return name.str();
}

/// Takes `ccache` and `env A=1` off the front. In `distcc -c a.c`, the wrapper stands for the compiler.
void removeWrappers(std::vector<std::string>& words) {
  const std::initializer_list<llvm::StringRef> wrappers{"ccache", "sccache", "buildcache", "distcc",
                                                        "icecc",  "gomacc",  "env"};
  auto first = words.begin();
  while (first + 1 != words.end() && !first[1].starts_with('-') &&
         (llvm::is_contained(wrappers, programNameOf(*first)) || llvm::StringRef(*first).contains('='))) {
    ++first;
  }
  words.erase(words.begin(), first);
}

void readCompiler(const std::vector<std::string>& words, CompileCommand& command) {
  const driver::ParsedClangName name = driver::ToolChain::getTargetAndModeFromProgramName(programNameOf(words.front()));
  llvm::StringRef mode = name.DriverMode != nullptr ? name.DriverMode : "";
  for (const std::string& word : words) {
    if (word.starts_with("--driver-mode=")) mode = word;
  }
  command.compiler = withForwardSlashes(words.front());
  command.compilerPrefix = name.TargetPrefix;
  command.isMsvc = mode == "--driver-mode=cl";
  command.isCxxCompiler = mode == "--driver-mode=g++";
}

OptionGroup groupOf(const llvm::opt::Arg& argument) {
  const llvm::opt::Option& known = argument.getOption();
  const auto isAnyOf = [&](std::initializer_list<option::ID> ids) {
    return std::ranges::any_of(ids, [&](option::ID id) { return known.matches(id); });
  };
  using enum option::ID;
  if (isAnyOf({OPT_INPUT, OPT__DASH_DASH}) && argument.getNumValues() > 0) {
    const llvm::StringRef word = argument.getValue();
    // A response file that is still there could not be read.
    if (word.starts_with("@")) return OptionGroup::Unknown;
    return word == kSourceWord ? OptionGroup::Source : OptionGroup::Irrelevant;
  }
  if (isAnyOf({OPT_UNKNOWN}) || known.hasFlag(option::Unsupported)) return OptionGroup::Unknown;
  if (known.hasFlag(option::Ignored) || known.hasFlag(option::LinkerInput) ||
      isAnyOf({OPT_Action_Group, OPT_Diag_Group, OPT_DebugInfo_Group, OPT_M_Group, OPT_d_Group, OPT_cl_ignored_Group,
               OPT_clang_ignored_f_Group, OPT_clang_ignored_m_Group, OPT_clang_ignored_gcc_optimization_f_Group,
               OPT_offload_Group, OPT_cuda_Group, OPT_hip_Group, OPT_opencl_Group, OPT_sycl_Group, OPT_hlsl_Group,
               OPT_gfortran_Group})) {
    return OptionGroup::Irrelevant;
  }
  if (isAnyOf({OPT_Preprocessor_Group})) return OptionGroup::Preprocessor;
  if (isAnyOf({OPT_f_Group, OPT_f_clang_Group, OPT_O_Group})) return OptionGroup::Feature;
  if (isAnyOf({OPT_m_Group})) return OptionGroup::Machine;
  return isAnyOf({OPT_cl_Group}) ? OptionGroup::Msvc : OptionGroup::Other;
}

void readOptions(llvm::ArrayRef<const char*> words, unsigned visibility, std::vector<CommandOption>& options) {
  if (words.empty()) return;
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  const llvm::opt::InputArgList arguments =
      driver::getDriverOptTable().ParseArgs(words, missingIndex, missingCount, llvm::opt::Visibility(visibility));
  llvm::opt::ArgStringList forDriver;
  llvm::opt::ArgStringList forPreprocessor;
  llvm::opt::ArgStringList forFrontEnd;
  for (const llvm::opt::Arg* argument : arguments) {
    const llvm::opt::Option& known = argument->getOption();
    if (known.matches(option::OPT__SLASH_clang)) {
      llvm::append_range(forDriver, argument->getValues());
    } else if (known.matches(option::OPT_Wp_COMMA) || known.matches(option::OPT_Xpreprocessor)) {
      llvm::append_range(forPreprocessor, argument->getValues());
    } else if (known.matches(option::OPT_Xclang)) {
      llvm::append_range(forFrontEnd, argument->getValues());
    } else {
      llvm::opt::ArgStringList rendered;
      argument->render(arguments, rendered);
      const bool isHidden = !known.hasVisibilityFlag(option::ClangOption) && known.hasVisibilityFlag(option::CC1Option);
      options.push_back({groupOf(*argument),
                         argument->getAsString(arguments),
                         known.getPrefixedName().str(),
                         {argument->getValues().begin(), argument->getValues().end()},
                         {rendered.begin(), rendered.end()},
                         visibility == option::CC1Option || isHidden});
    }
  }
  if (missingCount > 0) options.push_back({OptionGroup::Unknown, words[missingIndex]});
  readOptions(forDriver, option::ClangOption, options);
  readOptions(forPreprocessor, option::ClangOption | option::CC1Option, options);
  readOptions(forFrontEnd, option::CC1Option, options);
}

void readCommand(std::vector<std::string> words, bool isFromWindows, CompileCommand& command) {
  removeWrappers(words);
  readCompiler(words, command);
  llvm::SmallVector<const char*> arguments;
  for (const std::string& word : llvm::drop_begin(words)) arguments.push_back(word.c_str());

  llvm::BumpPtrAllocator storage;
  llvm::cl::ExpansionContext responseFiles(storage, isFromWindows || command.isMsvc
                                                        ? llvm::cl::TokenizeWindowsCommandLine
                                                        : llvm::cl::TokenizeGNUCommandLine);
  llvm::StringSaver saver(storage);
  for (const char*& word : arguments) {
    if (isFromWindows && word[0] == '@') word = saver.save(withForwardSlashes(word)).data();
  }
  responseFiles.setCurrentDir(command.directory);
  if (llvm::Error error = responseFiles.expandResponseFiles(arguments)) {
    command.error = llvm::toString(std::move(error));
    return;
  }
  for (const char*& word : arguments) {
    if (pathFrom(command.directory, word) == command.file) word = kSourceWord.data();
  }
  readOptions(arguments, command.isMsvc ? option::CLOption : option::ClangOption, command.options);
}

}  // namespace

void findCommand(const std::string& database, const std::string& file, CompileCommand& command) {
  // Windows keeps the backslashes of a command, which a POSIX shell takes for escapes.
  std::vector<tooling::CompileCommand> commands = loadCommands(database, true, command.error);
  const bool isFromWindows = std::ranges::any_of(commands, [](const tooling::CompileCommand& each) {
    return isWindowsPath(each.Directory) ||
           (!each.CommandLine.empty() && llvm::StringRef(each.CommandLine.front()).ends_with_insensitive(".exe"));
  });
  if (!isFromWindows) commands = loadCommands(database, false, command.error);

  const llvm::StringRef folder = llvm::sys::path::parent_path(database);
  std::optional<std::size_t> chosen;
  tooling::inferMissingCompileCommands(std::make_unique<ChoiceRecorder>(commands, folder, chosen))
      ->getCompileCommands(file);
  if (!chosen) {
    if (command.error.empty()) command.error = "it has no commands";
    return;
  }
  tooling::CompileCommand& found = commands[*chosen];
  command.directory = pathFrom(folder, found.Directory);
  command.file = pathFrom(command.directory, found.Filename);
  readCommand(std::move(found.CommandLine), isFromWindows, command);
}

}  // namespace clrlayout::native
