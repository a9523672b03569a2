#include "layout/native/system/system_facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "layout/support/input_error.h"

namespace clrlayout::native {
namespace {

constexpr std::array<std::pair<std::string_view, FactKind>, 6> kFactKinds{{
    {"include", FactKind::Include},
    {"declare", FactKind::Declare},
    {"layout", FactKind::Layout},
    {"define", FactKind::Define},
    {"default", FactKind::Default},
    {"opaque", FactKind::Opaque},
}};

}  // namespace

std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

bool hasBit(std::string_view mask, std::size_t bit) {
  if (bit / 4 >= mask.size()) return false;
  const char digit = mask[mask.size() - 1 - bit / 4];
  return ((digit >= 'a' ? digit - 'a' + 10 : digit - '0') >> bit % 4 & 1) != 0;
}

SystemFacts::SystemFacts(std::string text, std::string path) : text_(std::move(text)), path_(std::move(path)) {
  std::string_view rest = text_;
  while (!rest.empty() && !rest.starts_with('@')) readRow(takeUntil(rest, '\n'));
  while (!rest.empty()) {
    // Few facts have an '@' in them, so this skips through the text much faster than going by lines would.
    std::size_t end = 0;
    do end = rest.find('@', end + 1);
    while (end != std::string_view::npos && rest[end - 1] != '\n');
    end = std::min(end, rest.size());
    readRun(rest.substr(1, end - 1));
    rest.remove_prefix(end);
  }
  if (runs_.empty() || !text_.ends_with('\n')) fail();
}

void SystemFacts::readRow(std::string_view row) {
  const auto next = [&] { return takeUntil(row, '\t'); };
  const std::string_view kind = next();
  if (kind == "group") {
    groups_.push_back(row);
  } else if (kind == "set") {
    sets_.push_back(row);
  } else if (kind == "header") {
    headers_.push_back({next(), numberIn(next()), next(), next()});
  } else if (kind == "configuration") {
    configurations_.push_back({next(), next(), next()});
  } else if (kind == "switch") {
    switches_.push_back({next(), next()});
  } else if (kind == "others") {
    others_.push_back({next(), next()});
  } else if (!kind.starts_with('#')) {
    fail();
  }
}

void SystemFacts::readRun(std::string_view run) {
  std::string_view heading = takeUntil(run, '\n');
  const auto* kind = std::ranges::find(kFactKinds, takeUntil(heading, ' '), &decltype(kFactKinds)::value_type::first);
  const std::size_t group = numberIn(takeUntil(heading, ' '));
  if (kind == kFactKinds.end() || group >= groups_.size()) fail();
  runs_.push_back({kind->second, group, heading, run});
}

std::size_t SystemFacts::numberIn(std::string_view text) const {
  std::size_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) fail();
  return number;
}

void SystemFacts::fail() const {
  throw InputError(fmt::format("{} is damaged, or from another version of clrlayout", path_));
}

std::vector<std::string_view> SystemFacts::otherHeaders(std::size_t configuration) const {
  std::vector<std::string_view> all;
  for (auto [configurations, names] : others_) {
    while (hasBit(configurations, configuration) && !names.empty()) all.push_back(takeUntil(names, ' '));
  }
  return all;
}

std::vector<std::vector<const SystemFacts::Run*>> SystemFacts::runsBySet(std::size_t configuration) const {
  const std::size_t nowhere = sets_.size();
  std::vector<std::size_t> setOfGroup(groups_.size(), nowhere);
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (std::string_view entries = groups_[group]; !entries.empty() && setOfGroup[group] == nowhere;) {
      std::string_view entry = takeUntil(entries, ' ');
      if (hasBit(takeUntil(entry, ':'), configuration))
        std::from_chars(entry.data(), entry.data() + entry.size(), setOfGroup[group]);
    }
  }
  std::vector<std::vector<const Run*>> runs(sets_.size());
  for (const Run& run : runs_) {
    if (setOfGroup[run.group] < nowhere) runs[setOfGroup[run.group]].push_back(&run);
  }
  return runs;
}

}  // namespace clrlayout::native
