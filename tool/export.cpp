#include "layout/json/declarations.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

class Export final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.choice("--to", {"json"}, language_, "What to write");
    output.declareFileOnly(arguments);
    arguments.examples({"export Packet.cs --to json -o packet.json"});
  }

 private:
  Request request() const override {
    if (language_.empty()) throw InputError("export needs --to");
    return inputs.request();
  }

  void write(Workspace& workspace) override {
    std::vector<const TypeDecl*> decls;
    for (const TypeEntry& entry : workspace.types) {
      if (const TypeDecl* decl = entry.layouts.front()->type->decl) decls.push_back(decl);
    }
    json::writeDeclarations(decls, workspace.platforms.front().target, output.sink());
  }

  std::string language_;
};

}  // namespace

std::unique_ptr<Command> makeExport() {
  return std::make_unique<Export>();
}

}  // namespace clrlayout::tool
