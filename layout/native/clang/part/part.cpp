// The entry points of the Clang part: running Clang on a request, and reading a compile database.

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Path.h>

#include "layout/native/clang/part/unit_reader.h"

namespace clrlayout::native {
namespace {

/// The disk, less some files and folders.
class HidingFileSystem final : public llvm::vfs::ProxyFileSystem {
 public:
  explicit HidingFileSystem(const std::vector<std::string>& hidden)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()) {
    for (const std::string& path : hidden) hidden_.insert(path);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (isHidden(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (isHidden(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(path);
  }

 private:
  bool isHidden(const llvm::Twine& path) const {
    llvm::SmallString<256> full;
    path.toVector(full);
    if (hidden_.empty() || makeAbsolute(full)) return false;
    llvm::sys::path::remove_dots(full, true);
    for (llvm::StringRef part = full; !part.empty(); part = llvm::sys::path::parent_path(part)) {
      if (hidden_.contains(part)) return true;
    }
    return false;
  }

  llvm::StringSet<> hidden_;
};

class ReadAction final : public clang::ASTFrontendAction {
 public:
  ReadAction(const ParseRequest& request, Unit& unit) : request_(request), unit_(unit) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    // Freeing the tree piece by piece would take a tenth of the time, and the process ends soon.
    compiler.getFrontendOpts().DisableFree = true;
    compiler.getPreprocessorOpts().DisablePragmaDebugCrash = true;
    compiler.getDependencyOutputOpts() = {};
    compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    clang::CompilerInstance& compiler = getCompilerInstance();
    if (!compiler.hasSema() || compiler.getDiagnostics().hasErrorOccurred()) return;
    // A template that cannot be instantiated is no fault of a header that never does so.
    compiler.getDiagnostics().setSuppressAllDiagnostics(true);
    readUnit(compiler.getSema(), request_, unit_);
    const clang::SourceManager& sources = compiler.getSourceManager();
    for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file) {
      unit_.files.push_back(file->first.getName().str());
    }
    unit_.compiles = true;
  }

  const ParseRequest& request_;
  Unit& unit_;
};

void runClang(const ParseRequest& request, Unit& unit) {
  const std::string mainFile = "clrlayout-input";
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<HidingFileSystem>(request.hiddenPaths));
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->pushOverlay(memory);
  if (!request.directory.empty() && files->setCurrentWorkingDirectory(request.directory)) {
    unit.errors = "the folder '" + request.directory + "' does not exist";
    return;
  }
  memory->addFile(mainFile, 0, llvm::MemoryBuffer::getMemBuffer(request.source));
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);

  std::vector<std::string> words{"clang", "-fsyntax-only", "-resource-dir", CLRLAYOUT_CLANG_RESOURCES};
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  words.push_back(mainFile);

  llvm::raw_string_ostream errors(unit.errors);
  auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->ShowPresumedLoc = true;
  clang::TextDiagnosticPrinter printer(errors, options.get());
  clang::tooling::ToolInvocation invocation(std::move(words), std::make_unique<ReadAction>(request, unit),
                                            manager.get());
  invocation.setDiagnosticConsumer(&printer);
  unit.compiles = invocation.run() && unit.compiles && printer.getNumErrors() == 0;
}

void parse(const ParseRequest& request, Unit& unit) {
  // Clang recurses as deep as expressions and types nest. Only the pages that it touches cost memory.
  constexpr unsigned kStackBytes = 1U << 30;
  llvm::CrashRecoveryContext().RunSafelyOnThread([&] { runClang(request, unit); }, kStackBytes);
}

void findCommand(const std::string& database, const std::string& file, CompileCommand& command) {
  namespace tooling = clang::tooling;
  std::unique_ptr<tooling::CompilationDatabase> commands = tooling::JSONCompilationDatabase::loadFromFile(
      database, command.error, tooling::JSONCommandLineSyntax::AutoDetect);
  if (commands == nullptr) return;
  commands = tooling::inferMissingCompileCommands(
      tooling::expandResponseFiles(std::move(commands), llvm::vfs::createPhysicalFileSystem()));
  const std::vector<tooling::CompileCommand> found = commands->getCompileCommands(file);
  if (found.empty()) {
    command.error = "it has no commands";
    return;
  }
  command = {found.front().CommandLine, found.front().Directory, {}};
}

}  // namespace
}  // namespace clrlayout::native

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT const clrlayout::native::ClangPart clrlayoutClangPart1{
    CLRLAYOUT_CLANG_RESOURCES, clrlayout::native::parse, clrlayout::native::findCommand};
