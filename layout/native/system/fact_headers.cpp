#include "layout/native/system/fact_headers.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

using FactRun = SystemFacts::Run;

constexpr std::string_view kInternalFolder = "__clrlayout/";

/// The few of these that include/cpp outlines are found there first.
constexpr std::string_view kCppHeaders =
    "algorithm any atomic barrier bit bitset cfenv charconv chrono clocale codecvt compare complex concepts "
    "condition_variable coroutine csetjmp csignal cuchar cwctype deque exception execution expected filesystem format "
    "forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits "
    "list locale map memory_resource mutex new numbers numeric optional ostream queue random ranges ratio regex "
    "semaphore set shared_mutex source_location span sstream stack stdexcept stop_token streambuf string_view "
    "system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant "
    "version";

/// The facts of macros use these.
constexpr std::string_view kHelperMacros = R"(#define __clrlayout_unknown(what) 1
#define __clrlayout_paste(a, b) __clrlayout_paste_now(a, b)
#define __clrlayout_paste_now(a, b) a##b
#define __clrlayout_quote(a) __clrlayout_quote_now(a)
#define __clrlayout_quote_now(a) #a
)";

bool isMacroRun(const FactRun* run) {
  return run->kind == FactKind::Define || run->kind == FactKind::Default || run->kind == FactKind::Opaque;
}

bool isDeclarationRun(const FactRun* run) {
  return run->kind == FactKind::Declare;
}

int bitCount(std::string_view mask) {
  int count = 0;
  for (const char digit : mask)
    count += std::popcount(static_cast<unsigned>(digit >= 'a' ? digit - 'a' + 10 : digit - '0'));
  return count;
}

void appendMacro(std::string& text, FactKind kind, std::string_view line) {
  if (kind == FactKind::Define) {
    text.append("#define ").append(line) += '\n';
    return;
  }
  const std::string_view name = line.substr(0, line.find_first_of(" ("));
  text.append("#ifndef ").append(name).append("\n#define ").append(line);
  if (kind == FactKind::Opaque) text.append(" __clrlayout_unknown(\"the macro ").append(name).append("\")");
  text += "\n#endif\n";
}

void appendInclude(std::string& text, std::string_view line) {
  const std::string_view name = takeUntil(line, ' ');
  while (!line.empty()) text += fmt::format("#define {}\n", takeUntil(line, ' '));
  text += fmt::format("#include <{}>\n", name);
}

/// Writes a run's facts as C, under the conditions of its heading.
void appendRun(std::string& text, const FactRun& run) {
  std::size_t conditions = 0;
  for (std::string_view terms = run.terms; !terms.empty(); ++conditions) {
    const std::string_view term = takeUntil(terms, ' ');
    switch (term.front()) {
      case '!': text.append("#ifndef __clrlayout_switch").append(term.substr(1)); break;
      case '?': text.append("#if 1 || __clrlayout_switch").append(term.substr(1)); break;
      case '=': text += fmt::format("#ifndef __clrlayout_has{0}\n#define __clrlayout_has{0}", term.substr(1)); break;
      default: text.append("#ifdef __clrlayout_switch").append(term);
    }
    text += '\n';
  }
  if (run.kind == FactKind::Declare) text += run.lines;
  for (std::string_view lines = run.lines; run.kind != FactKind::Declare && !lines.empty();) {
    if (run.kind == FactKind::Include) {
      appendInclude(text, takeUntil(lines, '\n'));
    } else {
      appendMacro(text, run.kind, takeUntil(lines, '\n'));
    }
  }
  for (; conditions > 0; --conditions) text += "#endif\n";
}

std::string guarded(std::string_view kind, std::size_t number, std::string_view text) {
  return fmt::format("#ifndef __clrlayout_{0}{1}\n#define __clrlayout_{0}{1}\n{2}#endif\n", kind, number, text);
}

/// Reads the number out of a name such as "macros12.h".
std::optional<std::size_t> numberAfter(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  name.remove_prefix(prefix.size());
  return parseCount(takeUntil(name, '.'));
}

}  // namespace

FactHeaders::FactHeaders(const SystemFacts& facts, std::string_view abi)
    : facts_(facts), ignoresCase_(abi.starts_with("win-")) {
  for (std::size_t i = 0; i < facts.configurations().size(); ++i) {
    if (facts.configurations()[i].abi == abi) configurations_.push_back(i);
  }
}

std::optional<std::string> FactHeaders::textOf(std::string_view path) {
  if (configurations_.empty()) return std::nullopt;
  if (path.starts_with(kInternalFolder)) return internalFile(path.substr(kInternalFolder.size()));
  std::string_view name = path;
  if (takeUntil(name, '/') == kHeadersWithoutFacts) return headerWithoutFacts(name);
  return publicHeader(ignoresCase_ ? toLower(path) : path);
}

std::vector<std::string> FactHeaders::paths() {
  std::vector<std::string> all{fmt::format("{}select.h", kInternalFolder)};
  for (const SystemFacts::Header& header : facts_.headers()) addOnce(all, std::string(header.name));
  for (const std::size_t configuration : configurations_) {
    const auto add = [&](std::string_view kind, std::size_t number) {
      all.push_back(fmt::format("{}{}/{}{}.h", kInternalFolder, configuration, kind, number));
    };
    for (std::size_t header = 0; header < facts_.headers().size(); ++header) add("header", header);
    for (std::size_t part = 0; part < partsOf(configuration).size(); ++part) {
      add("declarations", part);
      add("macros", part);
    }
  }
  return all;
}

const std::vector<FactHeaders::Part>& FactHeaders::partsOf(std::size_t configuration) {
  const auto [entry, isNew] = parts_.try_emplace(configuration);
  if (!isNew) return entry->second;
  std::vector<std::vector<const FactRun*>> runs = facts_.runsBySet(configuration);
  std::vector<std::pair<int, std::size_t>> order;
  for (std::size_t set = 0; set < runs.size(); ++set) {
    if (!runs[set].empty()) order.emplace_back(-bitCount(facts_.sets()[set]), set);
  }
  std::ranges::sort(order);
  for (const auto& each : order) entry->second.push_back({each.second, std::move(runs[each.second])});
  return entry->second;
}

std::optional<std::string> FactHeaders::publicHeader(std::string_view name) const {
  // One file has the facts of glibc and of musl, and each lacks some headers of the other.
  const auto exists = [&](std::size_t header) {
    return std::ranges::any_of(configurations_, [&](std::size_t configuration) {
      return hasBit(facts_.configurations()[configuration].compilingHeaders, header);
    });
  };
  std::optional<std::size_t> first;
  std::string text = fmt::format("#include <{}select.h>\n#if 0\n", kInternalFolder);
  for (std::size_t index = 0; index < facts_.headers().size(); ++index) {
    const SystemFacts::Header& header = facts_.headers()[index];
    if (header.name != name || !exists(index)) continue;
    first = first.value_or(index);
    for (const std::size_t configuration : configurations_) {
      text += fmt::format("#elif ({0}) && __clrlayout_configuration == {1}\n#include <{2}{1}/header{3}.h>\n",
                          header.condition, configuration, kInternalFolder, index);
    }
  }
  if (!first) return std::nullopt;
  return guarded("header", *first, text + "#endif\n");
}

std::optional<std::string> FactHeaders::headerWithoutFacts(std::string_view name) {
  if (others_.empty()) {
    for (const std::string_view each : facts_.otherHeaders(configurations_.front())) others_.insert(each);
    for (std::string_view rest = kCppHeaders; !rest.empty();) others_.insert(takeUntil(rest, ' '));
  }
  if (!others_.contains(name) && !(ignoresCase_ && others_.contains(toLower(name)))) return std::nullopt;
  return fmt::format("#error clrlayout has no facts about the system header <{}>\n", name);
}

/// Every header includes this. As with the real ones, the first decides on the configuration.
std::string FactHeaders::selection() const {
  std::string text = fmt::format("#ifndef __clrlayout_configuration\n{}#if 0\n", kHelperMacros);
  for (const std::size_t index : configurations_) {
    text += fmt::format("#elif {}\n#define __clrlayout_configuration {}\n", facts_.configurations()[index].condition,
                        index);
  }
  text += "#endif\n#endif\n";
  for (std::size_t index = 0; index < facts_.switches().size(); ++index) {
    const auto& [condition, unknown] = facts_.switches()[index];
    text += fmt::format("#if {}\n#define __clrlayout_switch{} {}\n#endif\n", condition, index,
                        unknown.empty() ? "1" : fmt::format("__clrlayout_unknown(\"{}\")", unknown));
  }
  return text;
}

std::optional<std::string> FactHeaders::internalFile(std::string_view path) {
  if (path == "select.h") return selection();
  const std::optional<std::size_t> configuration = parseCount(takeUntil(path, '/'));
  if (!configuration || !contains(configurations_, *configuration)) return std::nullopt;
  if (const auto header = numberAfter("header", path); header && *header < facts_.headers().size())
    return listOfParts(*configuration, *header);
  const std::vector<Part>& parts = partsOf(*configuration);
  if (const auto part = numberAfter("declarations", path); part && *part < parts.size())
    return guarded("declarations", *part, declarations(parts[*part]));
  const auto part = numberAfter("macros", path);
  if (!part || *part >= parts.size()) return std::nullopt;
  std::string text;
  for (const FactRun* run : parts[*part].runs) {
    if (isMacroRun(run)) appendRun(text, *run);
  }
  return guarded("macros", *part, text);
}

std::string FactHeaders::listOfParts(std::size_t configuration, std::size_t header) {
  const SystemFacts::Header& row = facts_.headers()[header];
  if (!hasBit(facts_.configurations()[configuration].compilingHeaders, header))
    return fmt::format("#error clrlayout has no facts about <{}> under these feature macros\n", row.name);
  std::string text;
  std::string declared;
  std::string defined;
  const std::vector<Part>& parts = partsOf(configuration);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (!hasBit(facts_.sets()[parts[index].set], header)) continue;
    const std::vector<const FactRun*>& runs = parts[index].runs;
    for (const FactRun* run : runs) {
      if (run->kind == FactKind::Include) appendRun(text, *run);
    }
    if (std::ranges::any_of(runs, isDeclarationRun)) declared += fmt::format("#include \"declarations{}.h\"\n", index);
    if (std::ranges::any_of(runs, isMacroRun)) defined += fmt::format("#include \"macros{}.h\"\n", index);
  }
  return text + declared + defined + (row.then.empty() ? "" : fmt::format("#include <{}>\n", row.then));
}

std::string FactHeaders::declarations(const Part& part) const {
  // Reports place a declaration in the smallest header that shows it.
  const SystemFacts::Header* home = nullptr;
  for (std::size_t index = 0; index < facts_.headers().size(); ++index) {
    const SystemFacts::Header& header = facts_.headers()[index];
    if (hasBit(facts_.sets()[part.set], index) && (home == nullptr || header.factCount < home->factCount))
      home = &header;
  }
  std::string text =
      fmt::format("#line 1 \"<{}>\"\n#ifdef __cplusplus\nextern \"C\" {{\n#endif\n", home != nullptr ? home->name : "");
  for (const FactRun* run : part.runs) {
    if (isDeclarationRun(run)) appendRun(text, *run);
  }
  return text + "#ifdef __cplusplus\n}\n#endif\n";
}

}  // namespace clrlayout::native
