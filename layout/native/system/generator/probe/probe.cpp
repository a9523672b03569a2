// system_probe: tells what each of several sources declares and defines, when Clang compiles it on its own.
//
// Its arguments are Clang's. Its input is JSON, {"sources": [TEXT...], "ignored": [MACRO_PREFIX...]}, and its output is
// {"errors": [FIRST_ERROR...], "facts": [[KIND, KEY, TEXT, NEEDS, FILE, SOURCES]...]}. SOURCES is a hexadecimal mask.

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "layout/native/system/generator/probe/declaration_facts.h"
#include "layout/native/system/generator/probe/macro_facts.h"

namespace clrlayout::probe {
namespace {

namespace json = llvm::json;

class ProbeAction final : public clang::ASTFrontendAction {
 public:
  ProbeAction(const std::vector<std::string>& ignored, std::vector<Fact>& facts) : ignored_(ignored), facts_(facts) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef /*file*/) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    macros_ = &MacroFacts::attach(compiler.getPreprocessor(), ignored_);
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    addDeclarationFacts(getCompilerInstance().getASTContext(), facts_);
    macros_->addFacts(getCompilerInstance().getASTContext(), facts_);
  }

  const std::vector<std::string>& ignored_;
  std::vector<Fact>& facts_;
  MacroFacts* macros_ = nullptr;
};

/// Gives Clang's errors.
std::string probeSource(const std::string& source, std::vector<std::string> arguments,
                        const std::vector<std::string>& ignored, std::vector<Fact>& facts) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  files->pushOverlay(memory);
  memory->addFile("probe", 0, llvm::MemoryBuffer::getMemBufferCopy(source + MacroFacts::closingLines()));
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);
  arguments.insert(arguments.begin(), {"clang", "-fsyntax-only", "-resource-dir", CLRLAYOUT_CLANG_RESOURCES, "-w",
                                       "-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics"});
  arguments.emplace_back("probe");

  std::string errors;
  llvm::raw_string_ostream stream(errors);
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->ShowCarets = false;
  clang::TextDiagnosticPrinter printer(stream, options.get());
  clang::tooling::ToolInvocation invocation(std::move(arguments), std::make_unique<ProbeAction>(ignored, facts),
                                            manager.get());
  invocation.setDiagnosticConsumer(&printer);
  invocation.run();
  return errors;
}

json::Value probeAll(const std::vector<std::string>& sources, const std::vector<std::string>& arguments,
                     const std::vector<std::string>& ignored) {
  std::vector<std::pair<Fact, llvm::APInt>> distinct;
  llvm::StringMap<std::size_t> indexes;
  json::Array errors;
  for (const std::string& source : sources) {
    std::vector<Fact> facts;
    const auto bit = static_cast<unsigned>(errors.size());
    errors.emplace_back(json::fixUTF8(probeSource(source, arguments, ignored, facts)));
    for (Fact& fact : facts) {
      const std::string identity = (fact.file == kCompilerFile ? "<" : "") + fact.kind + fact.text;
      const auto [entry, isNew] = indexes.try_emplace(identity, distinct.size());
      if (isNew) distinct.emplace_back(std::move(fact), llvm::APInt(static_cast<unsigned>(sources.size()), 0));
      distinct[entry->second].second.setBit(bit);
    }
  }
  json::Array rows;
  for (const auto& [fact, mask] : distinct) {
    rows.emplace_back(json::Array{fact.kind, fact.key, json::fixUTF8(fact.text), json::Array(fact.needs), fact.file,
                                  llvm::toString(mask, 16, false)});
  }
  return json::Object{{"errors", std::move(errors)}, {"facts", std::move(rows)}};
}

struct Input {
  std::vector<std::string> sources;
  std::vector<std::string> ignored;
};

bool fromJSON(const json::Value& value, Input& input, json::Path path) {  // NOLINT(readability-identifier-naming)
  json::ObjectMapper object(value, path);
  return object && object.map("sources", input.sources) && object.map("ignored", input.ignored);
}

}  // namespace
}  // namespace clrlayout::probe

int main(int count, char** words) {
  using namespace clrlayout::probe;
  const llvm::ExitOnError orExit("system_probe: ");
  const auto text = orExit(llvm::errorOrToExpected(llvm::MemoryBuffer::getSTDIN()));
  const Input input = orExit(llvm::json::parse<Input>(text->getBuffer()));
  llvm::outs() << probeAll(input.sources, {words + 1, words + count}, input.ignored);
}
