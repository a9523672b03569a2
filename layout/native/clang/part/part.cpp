// The entry points of the Clang part, and how it runs Clang on a request.

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Sema.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/Path.h>

#include <optional>

#include "layout/native/clang/part/command_reader.h"
#include "layout/native/clang/part/file_system.h"
#include "layout/native/clang/part/macro_reader.h"
#include "layout/native/clang/part/unit_reader.h"

namespace clrlayout::native {
namespace {

/// The file of `#include` lines that Clang is given. It exists only in memory.
constexpr llvm::StringLiteral kMainFile = "clrlayout-input";

/// The user did not write the main file or those in memory, and cannot open them.
bool isMadeUp(clang::PresumedLoc place) {
  return place.isInvalid() || place.getFilename() == kMainFile || pathInMemory(place.getFilename());
}

/// Prints a diagnostic as Clang does, except that it never points at a file that is made up.
class HeaderDiagnostic final : public clang::TextDiagnostic {
 public:
  using TextDiagnostic::TextDiagnostic;

 private:
  void emitDiagnosticLoc(clang::FullSourceLoc location, clang::PresumedLoc place, clang::DiagnosticsEngine::Level level,
                         llvm::ArrayRef<clang::CharSourceRange> ranges) override {
    if (!isMadeUp(place)) TextDiagnostic::emitDiagnosticLoc(location, place, level, ranges);
  }

  void emitIncludeLocation(clang::FullSourceLoc location, clang::PresumedLoc place) override {
    if (!isMadeUp(place)) TextDiagnostic::emitIncludeLocation(location, place);
  }
};

class ErrorPrinter final : public clang::DiagnosticConsumer {
 public:
  explicit ErrorPrinter(Unit& unit) : unit_(unit), stream_(unit.errors) { options_->ShowPresumedLoc = true; }

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* /*preprocessor*/) override {
    printer_.emplace(stream_, language, options_.get());
  }

  void EndSourceFile() override { printer_.reset(); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    // The base class counts the errors.
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    llvm::SmallString<256> message;
    diagnostic.FormatDiagnostic(message);
    if (level >= clang::DiagnosticsEngine::Error && unit_.firstError.empty()) keepAsFirst(diagnostic, message);
    if (printer_ && diagnostic.getLocation().isValid()) {
      printer_->emitDiagnostic(clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager()), level,
                               message, diagnostic.getRanges(), diagnostic.getFixItHints());
    } else {
      clang::TextDiagnostic::printDiagnosticLevel(stream_, level, false);
      stream_ << message << '\n';
    }
  }

 private:
  void keepAsFirst(const clang::Diagnostic& diagnostic, llvm::StringRef message) {
    clang::PresumedLoc place;
    if (diagnostic.getLocation().isValid())
      place = diagnostic.getSourceManager().getPresumedLoc(diagnostic.getLocation());
    const bool isInMemory = place.isValid() && pathInMemory(place.getFilename());
    if (diagnostic.getID() == clang::diag::err_pp_file_not_found) unit_.missingHeader = diagnostic.getArgStdStr(0);
    unit_.lacksHeader =
        !unit_.missingHeader.empty() || (diagnostic.getID() == clang::diag::err_pp_hash_error && isInMemory);
    llvm::raw_string_ostream line(unit_.firstError);
    if (!isMadeUp(place))
      line << llvm::sys::path::remove_leading_dotslash(place.getFilename()) << ':' << place.getLine() << ':'
           << place.getColumn() << ": ";
    line << message;
  }

  Unit& unit_;
  llvm::raw_string_ostream stream_;
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options_ = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  std::optional<HeaderDiagnostic> printer_;
};

void parseDeclarations(clang::Parser& parser) {
  parser.getPreprocessor().EnterMainSourceFile();
  // There is nothing to read if a precompiled header that the arguments name has failed.
  if (parser.getPreprocessor().getCurrentLexer() == nullptr) return;
  parser.Initialize();
  clang::Parser::DeclGroupPtrTy declarations;
  clang::Sema::ModuleImportState state{};
  for (bool isAtEnd = parser.ParseFirstTopLevelDecl(declarations, state); !isAtEnd;)
    isAtEnd = parser.ParseTopLevelDecl(declarations, state);
}

/// Parses the declarations, and copies them into a Unit before Clang throws its tree away.
class ReadAction final : public clang::ASTFrontendAction {
 public:
  ReadAction(const ParseRequest& request, Unit& unit) : request_(request), unit_(unit) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    // Freeing the tree piece by piece would take a tenth of the time, and the process ends soon.
    compiler.getFrontendOpts().DisableFree = true;
    compiler.getPreprocessorOpts().DisablePragmaDebugCrash = true;
    compiler.getDependencyOutputOpts() = {};
    compiler.getLangOpts().CommentOpts.ParseAllComments = request_.wanted.comments;
    compiler.getLangOpts().RetainCommentsFromSystemHeaders = request_.wanted.comments;
    compiler.setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    auto unknownCode = std::make_unique<UnknownCode>(compiler.getPreprocessor());
    unknownCode_ = unknownCode.get();
    compiler.getPreprocessor().addPPCallbacks(std::move(unknownCode));
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    if (!compiler.hasPreprocessor()) return;
    compiler.createSema(getTranslationUnitKind(), nullptr);
    // The base class would throw its parser away, and macros need one after the last declaration.
    clang::Parser parser(compiler.getPreprocessor(), compiler.getSema(), /*SkipFunctionBodies=*/true);
    parseDeclarations(parser);
    if (compiler.getDiagnostics().hasErrorOccurred()) return;
    // Reading instantiates templates. One that cannot be instantiated is no fault of a header that never tries.
    compiler.getDiagnostics().setSuppressAllDiagnostics(true);
    readUnit(compiler.getSema(), *unknownCode_, request_, unit_);
    readMacros(parser, *unknownCode_, request_, unit_);
    const clang::SourceManager& sources = compiler.getSourceManager();
    for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file) {
      const llvm::StringRef name = file->first.getName();
      if (name != kMainFile && !pathInMemory(name)) unit_.files.push_back(name.str());
    }
    unit_.compiles = true;
  }

  const ParseRequest& request_;
  Unit& unit_;
  /// The preprocessor owns this.
  const UnknownCode* unknownCode_ = nullptr;
};

void runClang(const ParseRequest& request, Unit& unit) {
  auto files = fileSystemFor(request);
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->pushOverlay(memory);
  if (!request.directory.empty() && files->setCurrentWorkingDirectory(request.directory)) {
    unit.errors = unit.firstError = "the folder '" + request.directory + "' does not exist";
    return;
  }
  memory->addFile(kMainFile, 0, llvm::MemoryBuffer::getMemBuffer(request.source));
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);

  std::vector<std::string> words{"clang", "-fsyntax-only", "-resource-dir", CLRLAYOUT_CLANG_RESOURCES};
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  words.push_back(kMainFile.str());

  ErrorPrinter printer(unit);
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

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT const clrlayout::native::ClangPart clrlayoutClangPart9{
    CLRLAYOUT_CLANG_RESOURCES, clrlayout::native::parse, clrlayout::native::findCommand};
