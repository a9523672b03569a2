#include "layout/check/suppressions.h"

#include <algorithm>

#include "layout/csharp/lexing/comments.h"
#include "layout/csharp/syntax/syntax.h"
#include "layout/diagnostics/rules.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::check {
namespace {

constexpr std::string_view kIgnoreMarker = "clrlayout-ignore";

/// Reads the rules between the marker and the colon that begins the reason.
std::vector<Code> rulesIgnoredBy(const csharp::SourceText& source, csharp::Span comment) {
  std::string_view list = source.textOf(comment).substr(kIgnoreMarker.size());
  if (list.starts_with(':')) list.remove_prefix(1);
  const SourceLocation place = source.locate(comment.begin);
  std::vector<Code> codes;
  for (const std::string_view word : split(list.substr(0, list.find_first_of(":*\r\n")), ", \t")) {
    codes.push_back(adjustableRule(word, place));
  }
  if (codes.empty()) throw InputError("name the rule to ignore, as in '// clrlayout-ignore CL2106: reason'", place);
  return codes;
}

/// Appends a stretch to an ordered list, and joins it with those that it overlaps.
void appendStretch(std::vector<csharp::Span>& stretches, csharp::Span next) {
  for (; !stretches.empty() && stretches.back().end >= next.begin; stretches.pop_back()) {
    next = {std::min(next.begin, stretches.back().begin), std::max(next.end, stretches.back().end)};
  }
  stretches.push_back(next);
}

/// The stretches are in order, and do not overlap.
bool isInStretches(std::span<const csharp::Span> stretches, std::uint32_t offset) {
  const auto found = std::ranges::upper_bound(stretches, offset, {}, &csharp::Span::end);
  return found != stretches.end() && found->begin <= offset;
}

}  // namespace

Suppressions::Suppressions(std::span<const ProgramView> programs) {
  // Most platforms share one module. The order is kept, so that the first faulty comment is the one reported.
  std::vector<const Module*> modules;
  std::unordered_map<const Module*, std::vector<Platform>> platformsOf;
  for (const ProgramView& program : programs) {
    for (const Module* module : program.modules) {
      if (!platformsOf.contains(module)) modules.push_back(module);
      platformsOf[module].push_back(program.platform);
    }
  }
  // The search of the raw text only spares the files that cannot hold such a comment from being read again. It
  // looks for the marker's end, since a search stops at each occurrence of its first character, and hyphens are rare.
  constexpr std::string_view kEndOfMarker = kIgnoreMarker.substr(kIgnoreMarker.find('-'));
  std::unordered_map<const SourceFile*, bool> hasMarker;
  for (const Module* module : modules) {
    for (const auto& tree : csharp::syntaxTreesOf(*module)) {
      const auto [known, isNew] = hasMarker.try_emplace(tree->source.file);
      if (isNew) known->second = tree->source.file->text.find(kEndOfMarker) != std::string::npos;
      if (known->second) add(tree->source, platformsOf[module]);
    }
  }
}

void Suppressions::add(const csharp::SourceText& source, std::span<const Platform> platforms) {
  std::vector<ParsedFile>& parses = files_[source.file];
  auto parse = std::ranges::find(parses, &source, &ParsedFile::source);
  if (parse == parses.end()) {
    parse = parses.insert(parse, {.source = &source});
    for (const csharp::AttachedComment& comment : csharp::findAttachedComments(source, kIgnoreMarker)) {
      for (const Code code : rulesIgnoredBy(source, comment.text)) appendStretch(parse->covered[code], comment.code);
    }
  }
  for (const Platform platform : platforms) addOnce(parse->platforms, platform);
}

bool Suppressions::covers(const Diagnostic& finding) const {
  const auto file = files_.find(finding.location.file);
  if (file == files_.end()) return false;
  const auto isConcerned = [&](Platform platform) {
    return finding.platforms.empty() || contains(finding.platforms, platform);
  };
  bool isCovered = false;
  for (const ParsedFile& parse : file->second) {
    // A finding that names no platforms still says nothing about those on which its code is inactive.
    if (std::ranges::none_of(parse.platforms, isConcerned)) continue;
    if (isInStretches(parse.source->disabled, finding.location.offset)) continue;
    const auto stretches = parse.covered.find(finding.code);
    isCovered = stretches != parse.covered.end() && isInStretches(stretches->second, finding.location.offset);
    if (!isCovered) break;
  }
  return isCovered;
}

}  // namespace clrlayout::check
