#include "layout/report/findings/fingerprints.h"

#include <fmt/core.h>
#include <utf8.h>

#include <cstdint>

#include "layout/support/fnv.h"
#include "layout/support/text.h"

namespace clrlayout::report {
namespace {

constexpr std::size_t kHashedUnits = 100;
constexpr std::uint64_t kHashBase = 37;
constexpr char16_t kEndOfFileUnit = 0xFFFF;

/// Gives the text in UTF-16 without spaces and tabs, and with one '\n' for each kind of line end. GitHub reads the
/// file as UTF-8, so the BOM of that encoding counts as a character.
std::u16string withoutBlanks(const SourceFile& file) {
  std::u16string units(file.encoding == Encoding::Utf8WithBom ? u"\uFEFF" : u"");
  char16_t previous = 0;
  for (const char16_t unit : utf8::utf8to16(toValidUtf8(file.text))) {
    const bool endsCrLf = previous == u'\r' && unit == u'\n';
    if (unit != u' ' && unit != u'\t' && !endsCrLf) units += unit == u'\r' ? u'\n' : unit;
    previous = unit;
  }
  return units;
}

}  // namespace

std::string StableNames::next(const Diagnostic& finding) {
  const Rule& rule = ruleOf(finding.code);
  const std::string path = paths_.of(finding.location);
  const std::string name = fmt::format("{} {}{}{}: {}", rule.id, rule.name, path.empty() ? "" : " in ",
                                       toPrintable(path), toPrintable(finding.message));
  // The number goes in front, where no message can imitate it.
  const int use = ++uses_[name];
  return use == 1 ? name : fmt::format("({}) {}", use, name);
}

std::string hashOfName(std::string_view name) {
  return fmt::format("{:x}", fnv1a(name));
}

/// A line's hash reads the 100 units from its start on, into the following lines, as the digits of a number in base
/// 37, modulo 2^64. The file ends in one unit 0xFFFF and then zeros. After a colon comes the count of the lines so far
/// with that hash. So the one line of an empty file has 0xFFFF * 37^99, which is "c129715d7a2bc9a3:1".
std::vector<std::string> lineHashesOf(const SourceFile& file) {
  std::u16string units = withoutBlanks(file) + kEndOfFileUnit;
  const std::size_t end = units.size();
  units.append(kHashedUnits, u'\0');

  std::vector<std::string> hashes;
  std::unordered_map<std::uint64_t, int> counts;
  for (std::size_t start = 0; start < end; ++start) {
    if (start > 0 && units[start - 1] != u'\n') continue;
    std::uint64_t hash = 0;
    for (std::size_t i = start; i < start + kHashedUnits; ++i) hash = (hash * kHashBase) + units[i];
    hashes.push_back(fmt::format("{:x}:{}", hash, ++counts[hash]));
  }
  return hashes;
}

}  // namespace clrlayout::report
