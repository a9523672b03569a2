// SARIF 2.1.0, written for GitHub's code scanning, which asks for more than the standard does. It rejects a whole
// upload if one result has no file, or if there are too many results. tests/cli/sarif.py states both sets of
// requirements.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "layout/config/configuration.h"
#include "layout/diagnostics/rules.h"
#include "layout/io/json_writer.h"
#include "layout/report/findings/findings_formats.h"
#include "layout/report/findings/fingerprints.h"
#include "layout/report/rule_pages.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::size_t kMostSarifResults = 25'000;
/// GitHub keeps this many locations of a result, and rejects ten times as many.
constexpr std::size_t kMostRelatedLocations = 100;

bool isSpecialInUri(char c) {
  const bool isAlphanumeric = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  return !isAlphanumeric && std::string_view("-._~/").find(c) == std::string_view::npos;
}

/// "/a b" gives "file:///a%20b", "C:/a" gives "file:///C:/a", and "//server/a" gives "file://server/a".
std::string toFileUri(std::string_view path) {
  if (path.starts_with("//")) return "file:" + percentEncode(path, isSpecialInUri);
  if (path.starts_with('/')) return "file://" + percentEncode(path, isSpecialInUri);
  return fmt::format("file:///{}{}", path.substr(0, 2), percentEncode(path.substr(2), isSpecialInUri));
}

/// In a SARIF message, braces enclose a placeholder, and `[text](target)` is a link.
std::string toSarifMessage(std::string_view text) {
  std::string escaped;
  const bool looksLikeLink = text.find("](") != std::string_view::npos;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (looksLikeLink && (c == '[' || c == ']')) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// A tool applies a fix by line and column. Those name the wrong bytes after text that is not UTF-8, and cannot name
/// the place between '\r' and '\n'.
bool hasExactColumn(const SourceFile& file, std::size_t offset) {
  const std::string_view before = positionOf({&file, static_cast<std::uint32_t>(offset)}).before;
  return before.data() + before.size() == file.text.data() + offset && toValidUtf8(before) == before;
}

bool canBeSarifFix(const Fix& fix) {
  const auto isExact = [](const EditedFile& edited) {
    return std::ranges::all_of(edited.edits, [&](const TextEdit& edit) {
      return hasExactColumn(*edited.file, edit.begin) && hasExactColumn(*edited.file, edit.end) &&
             toValidUtf8(edit.text) == edit.text;
    });
  };
  return std::ranges::all_of(fix.files, isExact) &&
         std::ranges::any_of(fix.files, [](const EditedFile& edited) { return !edited.edits.empty(); });
}

class SarifWriter {
 public:
  SarifWriter(io::Sink& sink, const FindingsReport& report) : json_(sink), report_(report), paths_(report.files) {}

  void write() {
    const std::vector<const Diagnostic*> results = chooseResults();
    json_.beginObject().key("$schema");
    json_.string("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json_.key("version").string("2.1.0").key("runs").beginArray().beginObject();
    writeTool(results);
    if (results.size() < report_.outcome.findings.size()) writeOmissionNotice();
    json_.key("columnKind").string("utf16CodeUnits");
    json_.key("newlineSequences").beginArray(io::JsonWriter::Lines::One);
    json_.string("\r\n").string("\n").string("\r").end();
    json_.key("results").beginArray();
    for (const Diagnostic* finding : results) writeResult(*finding);
    json_.end().end().end().end();
  }

 private:
  /// Gives the worst findings that fit, in their usual order.
  std::vector<const Diagnostic*> chooseResults() const {
    std::vector<const Diagnostic*> results = worstFirst(report_.outcome);
    results.resize(std::min(results.size(), kMostSarifResults));
    std::ranges::sort(results);
    return results;
  }

  void writeText(std::string_view key, std::string_view text) {
    json_.key(key).beginObject().key("text").string(toSarifMessage(text)).end();
  }

  void writeTool(const std::vector<const Diagnostic*>& results) {
    for (const Diagnostic* finding : results) addOnce(rules_, finding->code);
    std::ranges::sort(rules_);
    json_.key("tool").beginObject().key("driver").beginObject().key("name").string("clrlayout");
    json_.key("version").string(report_.toolVersion).key("rules").beginArray();
    for (const Code code : rules_) writeRule(ruleOf(code));
    json_.end().end().end();
  }

  void writeRule(const Rule& rule) {
    json_.beginObject().key("id").string(rule.id).key("name").string(rule.name);
    writeText("shortDescription", rule.summary);
    writeText("fullDescription", rule.summary);
    json_.key("help").beginObject().key("text");
    json_.string(toSarifMessage(fmt::format("{} 'clrlayout explain {}' tells more.", rule.summary, rule.id)));
    // Help takes no arguments, so the braces of its examples are not doubled.
    json_.key("markdown").string(pageOf(rule)).end();
    json_.key("defaultConfiguration").beginObject().key("level").string(nameOf(rule.severity()));
    json_.key("enabled").boolean(rule.level != RuleLevel::Advice).end().end();
  }

  void writeOmissionNotice() {
    json_.key("invocations").beginArray().beginObject().key("executionSuccessful").boolean(true);
    json_.key("toolExecutionNotifications").beginArray().beginObject().key("level").string("warning");
    writeText("message",
              fmt::format("Only the worst {} of {} are here, since GitHub accepts no more.",
                          withThousands(kMostSarifResults), counted(std::ssize(report_.outcome.findings), "finding")));
    json_.end().end().end().end();
  }

  void writeResult(const Diagnostic& finding) {
    json_.beginObject().key("ruleId").string(ruleOf(finding.code).id);
    json_.key("ruleIndex").number(std::ranges::find(rules_, finding.code) - rules_.begin());
    json_.key("level").string(nameOf(finding.severity));
    writeText("message", describeInFull(finding, "\n"));
    json_.key("locations").beginArray().beginObject();
    writePhysicalLocation(finding.location);
    if (!finding.type.empty()) {
      json_.key("logicalLocations").beginArray().beginObject();
      json_.key("fullyQualifiedName").string(finding.type).key("kind").string("type").end().end();
    }
    json_.end().end();
    writeFingerprints(finding);
    if (!finding.notes.empty()) writeRelatedLocations(finding);
    if (canBeSarifFix(finding.fix)) writeFix(finding.fix);
    json_.end();
  }

  /// GitHub wants a file and a region even for what is about a whole file, or about none. Such a location is the start
  /// of its file, or of `defaultPath`.
  void writePhysicalLocation(SourceLocation location) {
    const std::string path = paths_.of(location);
    json_.key("physicalLocation").beginObject();
    writeArtifactLocation(path.empty() ? defaultPath() : path);
    if (path.empty() || !location.hasLine()) {
      writeRegion("region", {.line = 1, .column = 1}, {.line = 1, .column = 1});
    } else if (location.length == 0) {
      writeRegion("region", positionOf(location), endOfLine(location));
    } else {
      writeRegion("region", positionOf(location), positionOf({location.file, location.offset + location.length}));
    }
    json_.end();
  }

  void writeArtifactLocation(const std::string& path) {
    json_.key("artifactLocation").beginObject();
    if (isRooted(path)) {
      json_.key("uri").string(toFileUri(path));
    } else {
      json_.key("uri").string(percentEncode(path, isSpecialInUri)).key("uriBaseId").string("%SRCROOT%");
    }
    json_.end();
  }

  /// `end` is just after the last character. Like SARIF, positions count UTF-16 units and no BOM in any encoding.
  void writeRegion(std::string_view key, const SourcePosition& start, const SourcePosition& end) {
    json_.key(key).beginObject().key("startLine").number(start.line).key("startColumn").number(start.column);
    json_.key("endLine").number(end.line).key("endColumn").number(end.column).end();
  }

  /// Chooses the input that stands for the whole run: the configuration if there is one, else the first by name.
  /// Files in the checkout go before others, since GitHub can show only those.
  const std::string& defaultPath() {
    if (!defaultPath_.empty()) return defaultPath_;
    const auto rank = [](const std::string& path) {
      return std::tuple<bool, bool, bool, std::string_view>(path.empty(), isRooted(path),
                                                            fileNameOf(path) != kConfigurationName, path);
    };
    for (const std::string& input : report_.inputs) {
      if (report_.files.isFile(input)) defaultPath_ = std::ranges::min(defaultPath_, paths_.of(input), {}, rank);
    }
    // A check of standard input or of framework types reads no file. GitHub accepts a name that is not in the checkout.
    if (defaultPath_.empty()) defaultPath_ = "clrlayout";
    return defaultPath_;
  }

  /// GitHub reads only the line's hash. A finding without a line uses its name for that too, because all the findings
  /// in one assembly would otherwise look alike.
  void writeFingerprints(const Diagnostic& finding) {
    const std::string name = hashOfName(names_.next(finding));
    std::string lineHash = name + ":1";
    if (finding.location.hasLine()) {
      std::vector<std::string>& hashes = lineHashes_[finding.location.file];
      if (hashes.empty()) hashes = lineHashesOf(*finding.location.file);
      lineHash = hashes.at(static_cast<std::size_t>(positionOf(finding.location).line) - 1);
    }
    json_.key("partialFingerprints").beginObject().key("primaryLocationLineHash").string(lineHash);
    json_.key("findingName/v1").string(name).end();
  }

  /// A note that has no place of its own is put at the finding's.
  void writeRelatedLocations(const Diagnostic& finding) {
    json_.key("relatedLocations").beginArray();
    std::int64_t id = 0;
    for (const Note& note : std::span(finding.notes).first(std::min(finding.notes.size(), kMostRelatedLocations))) {
      json_.beginObject().key("id").number(++id);
      writePhysicalLocation(note.location.file != nullptr ? note.location : finding.location);
      writeText("message", toPrintable(note.message));
      json_.end();
    }
    json_.end();
  }

  void writeFix(const Fix& fix) {
    json_.key("fixes").beginArray().beginObject();
    if (!fix.description.empty()) writeText("description", toPrintable(fix.description));
    json_.key("artifactChanges").beginArray();
    for (const EditedFile& edited : fix.files) {
      if (!edited.edits.empty()) writeArtifactChange(edited);
    }
    json_.end().end().end();
  }

  void writeArtifactChange(const EditedFile& edited) {
    const auto at = [&](std::size_t offset) { return positionOf({edited.file, static_cast<std::uint32_t>(offset)}); };
    json_.beginObject();
    writeArtifactLocation(paths_.of(edited.file->path));
    json_.key("replacements").beginArray();
    for (const TextEdit& edit : edited.edits) {
      json_.beginObject();
      writeRegion("deletedRegion", at(edit.begin), at(edit.end));
      if (!edit.text.empty()) json_.key("insertedContent").beginObject().key("text").string(edit.text).end();
      json_.end();
    }
    json_.end().end();
  }

  io::JsonWriter json_;
  const FindingsReport& report_;
  RepositoryPaths paths_;
  StableNames names_{paths_};
  /// The rules that some result breaks. A result refers to its rule by the index in this list.
  std::vector<Code> rules_;
  std::string defaultPath_;
  std::map<const SourceFile*, std::vector<std::string>> lineHashes_;
};

}  // namespace

void writeFindingsSarif(io::Sink& sink, const FindingsReport& report) {
  SarifWriter(sink, report).write();
}

}  // namespace clrlayout::report
