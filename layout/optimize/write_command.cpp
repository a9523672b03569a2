#include "layout/optimize/write_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "layout/csharp/lexing/keywords.h"
#include "layout/diagnostics/shell_words.h"
#include "layout/support/text.h"

namespace clrlayout::optimize {
namespace {

/// Gives the value of `--type` that means this type and no other. That is nearly always its full name.
std::string typeArgumentFor(const TypeEntry& entry, const Snapshot& snapshot) {
  // The name of a file-local type, `<File>F0__Name`, is no C#, so only a glob can match it.
  if (entry.name.find('<') != std::string::npos) {
    std::string glob = entry.name;
    std::ranges::replace_if(glob, [](char c) { return c == '<' || c == '>'; }, '*');
    return glob;
  }
  // A full name wins within one program. In another, it could be the end of a longer name.
  const auto isOfAnotherProgram = [&](const ProgramView& view) {
    return view.path != snapshot.programs().front().path;
  };
  const std::string_view prefix = std::ranges::any_of(snapshot.programs(), isOfAnotherProgram) ? "global::" : "";
  std::vector<std::string> parts;
  for (const std::string_view part : split(entry.name, ".+")) {
    const bool isKeyword = csharp::classifyWord(part).kind != csharp::WordKind::Identifier;
    parts.push_back(fmt::format("{}{}", isKeyword ? "@" : "", part));
  }
  return fmt::format("{}{}", prefix, fmt::join(parts, "."));
}

}  // namespace

std::string commandToWrite(std::vector<std::string> commandLine, const Request& request,
                           std::vector<const TypeEntry*> types, const Snapshot& snapshot) {
  std::vector<std::string> added;
  // Without a path, `--type Point` would mean the framework's.
  if (request.paths.empty() && request.types.empty()) added.emplace_back(".");
  // In the snapshot's own order, the command's plan decides as this one did.
  std::ranges::sort(types);
  for (const TypeEntry* entry : types) added.insert(added.end(), {"--type", typeArgumentFor(*entry, snapshot)});
  added.emplace_back("--write");
  // All that follows `--` is a path.
  auto end = std::ranges::find(commandLine, "--");
  end = commandLine.erase(std::remove(commandLine.begin(), end, "--write"), end);
  commandLine.insert(end, added.begin(), added.end());
  for (std::string& word : commandLine) word = quotedForShell(word);
  return fmt::to_string(fmt::join(commandLine, " "));
}

std::vector<std::string> commandLineFor(const Request& request) {
  std::vector<std::string> words{"clrlayout", "optimize"};
  const auto add = [&](const char* option, std::span<const std::string> values) {
    for (const std::string& value : values) words.insert(words.end(), {option, value});
  };
  for (const std::string& path : request.paths) words.push_back(path.starts_with('-') ? "./" + path : path);
  if (request.paths.empty() && !request.types.empty()) words.emplace_back(".");
  add("--reference", request.references);
  add("--target", request.targets);
  add("--runtime", request.runtimes);
  add("--define", request.symbols);
  for (const auto& [name, value] : request.properties) add("--property", std::array{fmt::format("{}={}", name, value)});
  if (request.vectorWidth) add("--vector-width", std::array{std::to_string(*request.vectorWidth)});
  return words;
}

}  // namespace clrlayout::optimize
