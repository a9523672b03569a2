// The entry points of the Clang part, and how it runs Clang on a request.

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Path.h>

#include <optional>

#include "layout/native/clang/part/command_reader.h"
#include "layout/native/clang/part/unit_reader.h"

namespace clrlayout::native {
namespace {

/// The file of `#include` lines that Clang is given. It exists only in memory.
constexpr llvm::StringLiteral kMainFile = "clrlayout-input";

/// Prints a diagnostic as Clang does, except that it never points at the main file, which the user did not write.
class HeaderDiagnostic final : public clang::TextDiagnostic {
 public:
  using TextDiagnostic::TextDiagnostic;

 private:
  void emitDiagnosticLoc(clang::FullSourceLoc location, clang::PresumedLoc place, clang::DiagnosticsEngine::Level level,
                         llvm::ArrayRef<clang::CharSourceRange> ranges) override {
    if (!isInMainFile(place)) TextDiagnostic::emitDiagnosticLoc(location, place, level, ranges);
  }

  void emitIncludeLocation(clang::FullSourceLoc location, clang::PresumedLoc place) override {
    if (!isInMainFile(place)) TextDiagnostic::emitIncludeLocation(location, place);
  }

  static bool isInMainFile(clang::PresumedLoc place) { return place.isValid() && place.getFilename() == kMainFile; }
};

class ErrorPrinter final : public clang::DiagnosticConsumer {
 public:
  explicit ErrorPrinter(std::string& text) : stream_(text) { options_->ShowPresumedLoc = true; }

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* /*preprocessor*/) override {
    printer_.emplace(stream_, language, options_.get());
  }

  void EndSourceFile() override { printer_.reset(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    // The base class counts the errors.
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    llvm::SmallString<256> message;
    diagnostic.FormatDiagnostic(message);
    if (printer_ && diagnostic.getLocation().isValid()) {
      printer_->emitDiagnostic(clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager()), level,
                               message, diagnostic.getRanges(), diagnostic.getFixItHints());
    } else {
      clang::TextDiagnostic::printDiagnosticLevel(stream_, level, false);
      stream_ << message << '\n';
    }
  }

 private:
  llvm::raw_string_ostream stream_;
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options_ = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  std::optional<HeaderDiagnostic> printer_;
};

/// Shows Clang the disk without some files and folders.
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

/// Parses the declarations, and copies them into a Unit before Clang throws its tree away.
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
    // Reading instantiates templates. One that cannot be instantiated is no fault of a header that never tries.
    compiler.getDiagnostics().setSuppressAllDiagnostics(true);
    readUnit(compiler.getSema(), request_, unit_);
    const clang::SourceManager& sources = compiler.getSourceManager();
    for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file) {
      if (file->first.getName() != kMainFile) unit_.files.push_back(file->first.getName().str());
    }
    unit_.compiles = true;
  }

  const ParseRequest& request_;
  Unit& unit_;
};

void runClang(const ParseRequest& request, Unit& unit) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<HidingFileSystem>(request.hiddenPaths));
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->pushOverlay(memory);
  if (!request.directory.empty() && files->setCurrentWorkingDirectory(request.directory)) {
    unit.errors = "the folder '" + request.directory + "' does not exist";
    return;
  }
  memory->addFile(kMainFile, 0, llvm::MemoryBuffer::getMemBuffer(request.source));
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);

  std::vector<std::string> words{"clang", "-fsyntax-only", "-resource-dir", CLRLAYOUT_CLANG_RESOURCES};
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  words.push_back(kMainFile.str());

  ErrorPrinter printer(unit.errors);
  clang::tooling::ToolInvocation invocation(std::move(words), std::make_unique<ReadAction>(request, unit),
                                            manager.get());
  invocation.setDiagnosticConsumer(&printer);
  const bool hasRun = invocation.run();
  unit.errorCount = printer.getNumErrors();
  unit.compiles = hasRun && unit.compiles && unit.errorCount == 0;
}

void parse(const ParseRequest& request, Unit& unit) {
  // Clang recurses as deep as expressions and types nest. Only the pages that it touches cost memory.
  constexpr unsigned kStackBytes = 1U << 30;
  llvm::CrashRecoveryContext().RunSafelyOnThread([&] { runClang(request, unit); }, kStackBytes);
}

}  // namespace
}  // namespace clrlayout::native

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT const clrlayout::native::ClangPart clrlayoutClangPart4{
    CLRLAYOUT_CLANG_RESOURCES, clrlayout::native::parse, clrlayout::native::findCommand};
