#include "layout/repair/subjects.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "layout/model/type_name.h"
#include "layout/repair/edit_log.h"

namespace clrlayout::repair {
namespace {

using native::Discrepancy;
using native::Verdict;

std::string subjectKey(char kind, std::string_view name, SourceLocation location) {
  return fmt::format("{}\n{}\n{}", location.file != nullptr ? requestPathOf(*location.file) : "", name, kind);
}

class SubjectList {
 public:
  explicit SubjectList(const native::CrosscheckResult& result) {
    for (const native::Comparison& each : result.comparisons) {
      const TypeRef& type = *each.type->type;
      const SourceLocation location = type.decl != nullptr ? type.decl->location : SourceLocation();
      add(each, subjectKey('t', reflectionName(type), location), displayName(type), location, each.type->platform,
          each.record != nullptr ? each.record->name : "");
    }
    // Overloads are told apart by their order in the file.
    std::map<std::string, std::set<std::uint32_t>> overloads;
    const auto keyOfCall = [](const native::CallComparison& call) {
      return subjectKey('f', call.fullName(), call.location);
    };
    for (const native::CallComparison& each : result.functions) overloads[keyOfCall(each)].insert(each.location.offset);
    for (const native::CallComparison& each : result.functions) {
      const std::string key = keyOfCall(each);
      const std::set<std::uint32_t>& offsets = overloads.at(key);
      add(each, key + std::to_string(std::distance(offsets.begin(), offsets.find(each.location.offset))),
          each.fullName(), each.location, each.platform, "");
    }
    for (const native::ConstantComparison& each : result.constants) {
      add(each, subjectKey('c', each.fullName(), each.location), each.fullName(), each.location, each.platform, "");
    }
  }

  void addFinding(const Discrepancy& each, bool isOpen) {
    if (each.isAboutUncomparedType()) return;
    const void* compared = each.comparison;
    if (each.call != nullptr) compared = each.call;
    if (each.constant != nullptr) compared = each.constant;
    Subject& subject = *byComparison_.at(compared);
    if (isOpen) subject.open.push_back(&each);
    if (!isOpen && isErrorByNature(each)) subject.sound.emplace(each.platform.runtime, each.platform.target);
  }

  Subjects finish() && {
    for (auto& [key, subject] : subjects_) {
      for (const Discrepancy* each : subject.open) {
        if (isErrorByNature(*each)) subject.sound.erase({each->platform.runtime, each->platform.target});
      }
    }
    return std::move(subjects_);
  }

 private:
  void add(const auto& compared, const std::string& key, std::string name, SourceLocation location, Platform platform,
           const std::string& partner) {
    Subject& subject = subjects_.try_emplace(key, Subject{std::move(name), location}).first->second;
    byComparison_[&compared] = &subject;
    if (compared.verdict != Verdict::Skipped) subject.compared.emplace(platform.runtime, platform.target, partner);
    if (compared.verdict == Verdict::Match) subject.sound.emplace(platform.runtime, platform.target);
  }

  Subjects subjects_;
  std::unordered_map<const void*, Subject*> byComparison_;
};

std::multiset<std::pair<Code, std::string>> errorsIn(const Snapshot& snapshot) {
  std::multiset<std::pair<Code, std::string>> errors;
  for (const Diagnostic& each : snapshot.diagnostics()) {
    if (each.severity == Severity::Error) errors.emplace(each.code, each.type);
  }
  return errors;
}

}  // namespace

std::int64_t countComparisons(const native::CrosscheckResult& result) {
  return std::ssize(result.comparisons) + std::ssize(result.functions) + std::ssize(result.constants);
}

bool isErrorByNature(const Discrepancy& finding) {
  return finding.callDifference == nullptr || finding.callDifference->severity == Severity::Error;
}

const Discrepancy* Subject::firstError() const {
  const auto found = std::ranges::find_if(open, [](const Discrepancy* each) { return isErrorByNature(*each); });
  return found != open.end() ? *found : nullptr;
}

bool Subject::isComparedAs(const Subject& before) const {
  return std::ranges::includes(compared, before.compared);
}

Subjects subjectsOf(const native::CrosscheckResult& result, const std::function<bool(Diagnostic&)>& weigh) {
  SubjectList list(result);
  for (const Discrepancy& each : result.discrepancies) {
    Diagnostic finding = each.finding;
    list.addFinding(each, !each.isExcused() && (!weigh || weigh(finding)));
  }
  return std::move(list).finish();
}

std::set<std::string> findHarm(const Snapshot& oldSource, const Subjects& before, const Snapshot& newSource,
                               const Subjects& after) {
  std::set<std::string> harm;
  for (const auto& [key, old] : before) {
    if (old.sound.empty()) continue;
    const auto now = after.find(key);
    // A type that only the wrong declaration made cross into native code is rightly no longer compared.
    if (now == after.end()) continue;
    const auto lost =
        std::ranges::find_if(old.sound, [&](const auto& each) { return !now->second.sound.contains(each); });
    if (lost != old.sound.end())
      harm.insert(fmt::format("{} would no longer match on {}", old.name, nameOf(lost->second)));
  }
  const auto oldErrors = errorsIn(oldSource);
  const auto newErrors = errorsIn(newSource);
  for (const Diagnostic& each : newSource.diagnostics()) {
    const std::pair key(each.code, each.type);
    if (newErrors.count(key) > oldErrors.count(key)) harm.insert("there would be a new error: " + each.message);
  }
  return harm;
}

void addLostTypes(const native::CrosscheckResult& before, const native::CrosscheckResult& after,
                  std::set<std::string>& harm) {
  std::set<std::string_view> known;
  for (const Discrepancy& each : before.discrepancies) {
    if (each.isAboutUncomparedType()) known.insert(each.owner);
  }
  for (const Discrepancy& each : after.discrepancies) {
    if (each.isAboutUncomparedType() && each.fails() && !known.contains(each.owner))
      harm.insert(each.owner + " would not be compared");
  }
}

}  // namespace clrlayout::repair
