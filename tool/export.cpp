#include <fmt/core.h>

#include "layout/config/configuration.h"
#include "layout/json/declarations.h"
#include "layout/native/export/cpp_header.h"
#include "layout/native/export/cs/csharp_export.h"
#include "tool/options/header_options.h"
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

/// Someone who gives `-D` here means it for C, and would get other structs if it were passed over.
void refuseInputsOfCSharp(const Request& given) {
  if (!given.paths.empty())
    throw InputError(fmt::format("--to cs reads only headers; to name one, write '--header {}'", given.paths.front()));
  if (!given.symbols.empty())
    throw InputError(fmt::format("-D is for C#; to define a macro, write '-- -D{}' at the end", given.symbols.front()));
  if (!given.references.empty() || !given.properties.empty())
    throw InputError("--to cs reads only headers, and so takes no references, build configuration or properties");
}

class Export final : public ReportCommand {
 public:
  void declare(Arguments& arguments) override {
    inputs.declare(arguments);
    arguments.choice("--to", {"cpp", "json", "cs"}, language_,
                     "What to write; cs is made from headers, the others from C#");
    view_.declare(arguments);
    headers_.declare(arguments, "(for --to cs)");
    arguments.option("--namespace", "NAME", nameSpace_, "The namespace of the C# (default: none)");
    output.declareFileOnly(arguments);
    arguments.examples({"export Packet.cs --to cpp -o packet.h", "export Packet.cs --to json -o packet.json",
                        "export --to cs --header sensor.h --namespace Sensors -o Sensor.cs",
                        "export --to cs --header SDL.h --pkg-config sdl2 --type SDL_Event"});
  }

  ExitStatus run() override {
    if (language_.empty()) throw InputError("export needs --to");
    if (language_ != "cpp" && view_.view()) throw InputError("--as is for --to cpp");
    if (language_ == "cs") return writeCSharp();
    if (headers_.isUsed() || !nameSpace_.empty())
      throw InputError("headers, Clang's arguments and --namespace are for --to cs");
    return ReportCommand::run();
  }

 private:
  Request request() const override { return inputs.request(); }

  ExitStatus writeCSharp() {
    refuseInputsOfCSharp(inputs.requestWithoutConfiguration());
    const Request wanted = request();
    native::CrosscheckOptions options;
    headers_.applyTo(options, inputs.configuration().crosscheck, wanted.jobs);
    if (options.headers.empty()) throw InputError("--to cs needs --header");
    const native::ExportedCSharp exported = native::exportCSharp(wanted, options, nameSpace_);
    output.protect(inputs.configuredFiles());
    output.replaceCodeSigned(native::kExportedCSharpSignature);
    output.open(exported.inputPaths);
    output.sink().write(exported.text);
    output.finish();
    printDiagnostics(exported.diagnostics);
    const bool hasErrors = std::ranges::count(exported.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
    return hasErrors ? ExitStatus::TypesAtFault : ExitStatus::Fine;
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
  HeaderOptions headers_;
  std::string nameSpace_;
};

}  // namespace

std::unique_ptr<Command> makeExport() {
  return std::make_unique<Export>();
}

}  // namespace clrlayout::tool
