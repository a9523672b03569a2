#include <fmt/core.h>

#include "layout/diagnostics/rules.h"
#include "layout/io/json_writer.h"
#include "layout/report/findings/findings.h"
#include "layout/report/rule_pages.h"
#include "layout/support/paths.h"

namespace clrlayout::report {
namespace {

std::string toUriPath(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                         std::string_view("-._~/").find(c) != std::string_view::npos;
    uri += isPlain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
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

void writeSarifRule(io::JsonWriter& json, const Rule& rule) {
  json.beginObject().key("id").string(rule.id).key("name").string(rule.name);
  json.key("shortDescription").beginObject().key("text").string(toSarifMessage(rule.summary)).end();
  // The examples are left to `explain`, since their braces would have to be doubled.
  const std::string_view prose =
      pageOf(rule).substr(0, std::min(pageOf(rule).find("```"), pageOf(rule).find("Fails:")));
  const std::string page = toSarifMessage(fmt::format("{}`clrlayout explain {}` has examples.", prose, rule.id));
  json.key("help").beginObject().key("text").string(page).key("markdown").string(page).end();
  json.key("defaultConfiguration").beginObject().key("level").string(nameOf(rule.severity()));
  json.key("enabled").boolean(rule.level != RuleLevel::Advice).end().end();
}

void writeSarifLocation(io::JsonWriter& json, const Diagnostic& finding, const RepositoryPaths& paths) {
  if (finding.location.file == nullptr && finding.type.empty()) return;
  json.key("locations").beginArray().beginObject();
  if (finding.location.file != nullptr) {
    const std::string path = paths.of(*finding.location.file);
    json.key("physicalLocation").beginObject().key("artifactLocation").beginObject();
    if (isRooted(path)) {
      json.key("uri").string((path.starts_with('/') ? "file://" : "file:///") + toUriPath(path)).end();
    } else {
      json.key("uri").string(toUriPath(path)).key("uriBaseId").string("%SRCROOT%").end();
    }
    if (finding.location.hasLine()) {
      const SourcePosition position = positionOf(finding.location);
      json.key("region").beginObject().key("startLine").number(position.line);
      json.key("startColumn").number(position.column).end();
    }
    json.end();
  }
  if (!finding.type.empty()) {
    json.key("logicalLocations").beginArray().beginObject();
    json.key("fullyQualifiedName").string(finding.type).key("kind").string("type").end().end();
  }
  json.end().end();
}

}  // namespace

void writeFindingsSarif(io::Sink& sink, const check::Outcome& outcome, std::string_view toolVersion) {
  io::JsonWriter json(sink);
  json.beginObject().key("$schema");
  json.string("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json.key("version").string("2.1.0").key("runs").beginArray().beginObject();
  json.key("tool").beginObject().key("driver").beginObject().key("name").string("clrlayout");
  json.key("version").string(toolVersion).key("rules").beginArray();
  std::vector<Code> described;
  for (const Rule& rule : allRules()) {
    if (std::ranges::count(outcome.findings, rule.code, &Diagnostic::code) == 0) continue;
    writeSarifRule(json, rule);
    described.push_back(rule.code);
  }
  json.end().end().end();

  const RepositoryPaths paths(outcome);
  json.key("columnKind").string("utf16CodeUnits").key("results").beginArray();
  for (const Diagnostic& finding : outcome.findings) {
    json.beginObject().key("ruleId").string(ruleOf(finding.code).id);
    if (const auto rule = std::ranges::find(described, finding.code); rule != described.end()) {
      json.key("ruleIndex").number(rule - described.begin());
    }
    json.key("level").string(nameOf(finding.severity));
    json.key("message").beginObject().key("text").string(toSarifMessage(describeInFull(finding, "\n"))).end();
    writeSarifLocation(json, finding, paths);
    json.end();
  }
  json.end().end().end().end();
}

}  // namespace clrlayout::report
