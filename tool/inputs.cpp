#include "tool/inputs.h"

#include "layout/config/configuration.h"
#include "layout/diagnostics/grouping.h"
#include "layout/io/file_handle.h"
#include "layout/workspace/property_settings.h"
#include "tool/output.h"

namespace clrlayout::tool {
namespace {

bool isConfigurationFile(const std::string& path) {
  return io::toUtf8(io::toPath(path).filename()) == kConfigurationName;
}

}  // namespace

void Inputs::declare(Arguments& arguments) {
  arguments.rest("PATH", given_.paths,
                 "C#, JSON, an assembly, a project, a solution, a folder, or - for standard input");
  declareWithoutPaths(arguments);
}

void Inputs::declareWithoutPaths(Arguments& arguments) {
  constexpr std::int64_t kMostThreads = 256;
  arguments.repeatable("--target", "RID", given_.targets,
                       "win-x86, linux-x64... or all; 'clrlayout targets' lists them");
  arguments.repeatable("--runtime", "NAME", given_.runtimes,
                       "net6.0 to net11.0, net48, mono, nativeaot10.0..., il2cpp or all");
  arguments.repeatable("--type", "TYPE", given_.types,
                       "Only this type, written as in C#, or those that a glob matches");
  arguments.repeatable("-D,--define", "SYMBOL", given_.symbols, "An #if symbol; 'win-*:SYMBOL' for some targets only");
  arguments.repeatable("--reference", "PATH", given_.references, "More inputs, to resolve names but not to report");
  arguments.option("-c,--configuration", "NAME", buildConfiguration_,
                   "The build configuration of projects (default: Debug)");
  arguments.repeatable("--property", "NAME=VALUE", properties_, "An MSBuild property, as -p: is for dotnet build");
  arguments.flag("--source-only", given_.isSourceOnly, "Do not use what a build has left behind");
  arguments.number("--vector-width", given_.vectorWidth, "The size of Vector<T> in bytes: 16, 32 or 64");
  arguments.option("--config", "FILE", configurationPath_, "Use this file, not the nearest clrlayout.json");
  arguments.flag("--no-config", skipsConfiguration_, "Use no configuration file");
  arguments.flag("--verbose", isVerbose, "List all that could not be read, and not only a summary");
  arguments.number("-j,--jobs", jobs_, "How many threads to use (default: one for each core)", kMostThreads);
}

Request Inputs::request(Request::DefaultTargets targets, Request::DefaultRuntimes runtimes) const {
  Request request = requestWithoutConfiguration();
  request.defaultTargets = targets;
  request.defaultRuntimes = runtimes;
  // A shell's `*.json` names the configuration too, which must not be read as declarations.
  std::erase_if(request.paths, isConfigurationFile);
  configuration().applyTo(request);
  return request;
}

Request Inputs::requestWithoutConfiguration() const {
  Request request = given_;
  request.properties = parseProperties(properties_);
  // As with dotnet build, this wins over a property of the same name.
  if (!buildConfiguration_.empty()) request.properties["configuration"] = buildConfiguration_;
  request.jobs = static_cast<unsigned>(jobs_.value_or(0));
  return request;
}

Configuration Inputs::configurationFor(std::span<const std::string> paths) const {
  if (skipsConfiguration_ && !configurationPath_.empty()) throw InputError("--config and --no-config contradict");
  if (skipsConfiguration_) return {};
  std::string path = configurationPath_;
  if (path.empty()) {
    const auto named = std::ranges::find_if(paths, isConfigurationFile);
    path = named != paths.end() ? *named : findConfiguration(store.files(), paths);
  }
  return path.empty() ? Configuration{} : readConfiguration(store.files(), path);
}

const Configuration& Inputs::configuration() const {
  if (!configuration_) configuration_ = std::make_shared<Configuration>(configurationFor(given_.paths));
  return *configuration_;
}

void Inputs::printDiagnostics(std::span<const Diagnostic> diagnostics) const {
  if (isVerbose) return tool::printDiagnostics(diagnostics);
  tool::printDiagnostics(groupByRemedy(diagnostics));
}

std::vector<std::string> Inputs::configuredFiles() const {
  if (!configuration().file) return {};
  return {configuration().file->path, configuration().baseline};
}

}  // namespace clrlayout::tool
