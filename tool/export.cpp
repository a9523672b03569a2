#include <fmt/core.h>

#include "layout/json/declarations.h"
#include "layout/native/export/cpp_header.h"
#include "tool/options/view_option.h"
#include "tool/report_command.h"

namespace clrlayout::tool {
namespace {

/// Refuses a type whose declaration depends on the platform, since JSON declarations have no `#if`.
void requireOneDefinition(const TypeEntry& entry) {
  const TypeLayout& first = *entry.layouts.front();
  for (const TypeLayout* other : entry.layouts) {
    if (other->definition == first.definition || other->definition == nullptr || first.definition == nullptr ||
        declareTheSameLayout(*first.definition, *other->definition)) {
      continue;
    }
    throw InputError(
        fmt::format("{} is declared in one way for {} and in another for {}, and JSON holds only one\n"
                    "Choose one with --target and --runtime.",
                    entry.title, describePlatforms({&first.platform, 1}), describePlatforms({&other->platform, 1})));
  }
}

class Export final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.choice("--to", {"cpp", "json"}, language_, "What to write");
    view_.declare(arguments);
    output.declareFileOnly(arguments);
    arguments.examples({"export Packet.cs --to cpp -o packet.h", "export Packet.cs --to json -o packet.json"});
  }

 private:
  Request request() const override {
    if (language_.empty()) throw InputError("export needs --to");
    if (language_ != "cpp" && view_.view()) throw InputError("--as is for --to cpp");
    return inputs.request();
  }

  void write(const Snapshot& snapshot) override {
    if (language_ == "cpp") return native::writeCppHeader(output.sink(), snapshot, view_.view());
    std::vector<const TypeDecl*> decls;
    for (const TypeEntry& entry : snapshot.types()) {
      requireOneDefinition(entry);
      if (const TypeDecl* decl = entry.layouts.front()->type->decl) decls.push_back(decl);
    }
    json::writeDeclarations(decls, snapshot.platforms().front().target, output.sink());
  }

  std::string language_;
  ViewOption view_;
};

}  // namespace

std::unique_ptr<Command> makeExport() {
  return std::make_unique<Export>();
}

}  // namespace clrlayout::tool
