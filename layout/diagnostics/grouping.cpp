// An application that has not been built can have hundreds of unresolved types, and only one or two causes:
//
//     cannot resolve 'Window', 'Brush', 'Point' and 40 more, which block 212 types       from 43 errors
//     packages are not restored: Avalonia, OpenAI, Pfim and 9 more                       from 3 warnings
//         run: dotnet restore App.sln

#include "layout/diagnostics/grouping.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "layout/support/lists.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout {
namespace {

using Group = std::vector<const Diagnostic*>;

/// So many names are listed, and so many diagnostics of one kind are still shown in full.
constexpr std::size_t kFew = 3;

bool isAboutReading(Code code) {
  return code == Code::SyntaxError || code == Code::PartialFieldOrder || code == Code::UndefinedSymbol ||
         code == Code::ProjectNotEvaluated || code == Code::GeneratedFields || code == Code::Unresolved;
}

/// Joins one list of each diagnostic, without repeats.
std::vector<std::string> unionOf(const Group& group, std::vector<std::string> Diagnostic::* list) {
  std::vector<std::string> all;
  std::set<std::string_view> seen;
  for (const Diagnostic* each : group) {
    for (const std::string& name : each->*list) {
      if (seen.insert(name).second) all.push_back(name);
    }
  }
  return all;
}

/// Puts the worst first, and of those the ones that block most types.
void rank(Group& group) {
  std::ranges::stable_sort(group, std::greater(),
                           [](const Diagnostic* each) { return std::pair(each->severity, each->blockedTypes.size()); });
}

/// Makes the diagnostic that stands for a whole group, and so has no place of its own.
Diagnostic summaryOf(const Group& group, std::string message) {
  const Diagnostic& first = *group.front();
  return {.code = first.code, .severity = first.severity, .message = std::move(message), .fix = first.fix};
}

Diagnostic summarizeNames(const Group& group) {
  std::vector<std::string> names = unionOf(group, &Diagnostic::subjects);
  for (std::string& name : names) name = fmt::format("'{}'", name);
  return summaryOf(group, fmt::format("cannot resolve {}, which block {}", listFirst(names, kFew),
                                      counted(std::ssize(unionOf(group, &Diagnostic::blockedTypes)), "type")));
}

Diagnostic summarizeCause(const Group& group) {
  const Remedy remedy = group.front()->fix.remedy;
  const std::vector<std::string> types = unionOf(group, &Diagnostic::blockedTypes);
  const std::vector<std::string> subjects = unionOf(group, &Diagnostic::subjects);
  if (types.size() > 1) {
    const char* cause = remedy == Remedy::UseImplementation ? "rest on reference assemblies, which lack private fields"
                                                            : "are unresolved without a build that is up to date";
    return summaryOf(group,
                     fmt::format("{} {}: {}", counted(std::ssize(types), "type"), cause, listFirst(types, kFew)));
  }
  if (group.size() > 1 && remedy == Remedy::Restore && !subjects.empty()) {
    return summaryOf(group, "packages are not restored: " + listFirst(subjects, kFew));
  }
  return *group.front();
}

/// Each project may need a command of its own.
void joinCommands(const Group& group, Fix& fix) {
  std::vector<std::string> commands;
  for (const Diagnostic* each : group) {
    if (!each->fix.command.empty()) addOnce(commands, each->fix.command);
  }
  if (commands.empty()) return;
  if (fix.remedy != Remedy::InstallFramework) fix.description.clear();
  if (commands.size() > kFew) {
    fix.description = fmt::format("do the same for {} more, which --verbose lists", commands.size() - kFew);
    commands.resize(kFew);
  }
  fix.command = fmt::to_string(fmt::join(commands, " && "));
}

/// Diagnostics that each have a fix of their own are cut to the first two.
void appendFirst(const Group& group, std::vector<Diagnostic>& shown) {
  const std::size_t count = group.size() > kFew ? kFew - 1 : group.size();
  for (const Diagnostic* each : std::span(group).first(count)) shown.push_back(*each);
  if (count == group.size()) return;
  shown.back().notes.push_back({fmt::format("and {} more of this rule, which --verbose lists",
                                            withThousands(std::ssize(std::span(group).subspan(count))))});
}

}  // namespace

std::vector<Diagnostic> groupByRemedy(std::span<const Diagnostic> diagnostics) {
  std::vector<Diagnostic> shown;
  std::map<Code, Group> byCode;
  // Each framework has to be installed by itself.
  std::map<std::pair<Remedy, std::vector<std::string>>, Group> byRemedy;
  std::set<Remedy> remedies;
  for (const Diagnostic& each : diagnostics) {
    const Remedy remedy = each.fix.remedy;
    remedies.insert(remedy);
    if (remedy != Remedy::Other) {
      byRemedy[{remedy, remedy == Remedy::InstallFramework ? each.subjects : std::vector<std::string>()}].push_back(
          &each);
    } else if (isAboutReading(each.code)) {
      byCode[each.code].push_back(&each);
    } else {
      shown.push_back(each);
    }
  }
  for (auto& [code, group] : byCode) {
    std::ranges::stable_sort(group, std::greater(), &Diagnostic::severity);
    appendFirst(group, shown);
  }

  const bool hasCommand = remedies.contains(Remedy::Restore) || remedies.contains(Remedy::Build) ||
                          remedies.contains(Remedy::InstallFramework);
  for (auto& [key, group] : byRemedy) {
    const Remedy remedy = key.first;
    if (remedy == Remedy::AddDeclaration && group.size() <= (hasCommand ? 1 : kFew)) {
      appendFirst(group, shown);
      continue;
    }
    rank(group);
    Fix& fix = shown.emplace_back(remedy == Remedy::AddDeclaration ? summarizeNames(group) : summarizeCause(group)).fix;
    joinCommands(group, fix);
    // The advice that follows is more likely to help.
    if ((remedy == Remedy::AddDeclaration && hasCommand) ||
        (remedy == Remedy::UseImplementation && remedies.contains(Remedy::InstallFramework))) {
      fix.description.clear();
    }
  }
  return shown;
}

void foldRepeats(std::vector<Diagnostic>& findings) {
  struct Quota {
    Code code;
    std::int64_t shown;
  };
  // A warning needs only a few examples to show its kind. Each unresolved name is an error of its own, and gets a
  // screenful.
  constexpr auto kQuotas = std::to_array<Quota>(
      {{Code::UndefinedSymbol, 3}, {Code::ProjectNotEvaluated, 3}, {Code::GeneratedFields, 1}, {Code::Unresolved, 20}});
  for (const Quota& quota : kQuotas) {
    std::int64_t seen = 0;
    const auto isAlike = [&](const Diagnostic& each) {
      return each.code == quota.code && each.severity != Severity::Note;
    };
    std::erase_if(findings, [&](const Diagnostic& each) { return isAlike(each) && ++seen > quota.shown; });
    if (seen <= quota.shown) continue;
    std::find_if(findings.rbegin(), findings.rend(), isAlike)->message +=
        fmt::format(" (and {} more of this rule, which --verbose lists)", withThousands(seen - quota.shown));
  }
}

}  // namespace clrlayout
