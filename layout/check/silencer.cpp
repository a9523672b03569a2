#include "layout/check/silencer.h"

#include "layout/support/lists.h"

namespace clrlayout::check {

Silencer::Silencer(const Snapshot& snapshot, const Configuration& configuration)
    : configuration_(configuration), comments_(snapshot.programs()), platforms_(snapshot.platforms()) {
  for (const Exemption& each : configuration.exemptions) exemptions_.emplace_back(&each, TypePattern(each.type));
}

Silencer::Fate Silencer::weigh(Diagnostic& finding) const {
  const std::optional<Severity> severity = configuration_.severityOf(finding.code, finding.severity);
  if (!severity) return Fate::RuleIsOff;
  finding.severity = *severity;
  return silences(finding) ? Fate::Silenced : Fate::Reported;
}

std::function<bool(Diagnostic&)> weigherFor(const Snapshot& snapshot, const Configuration& configuration) {
  return [silencer = std::make_shared<const Silencer>(snapshot, configuration)](Diagnostic& finding) {
    return silencer->weigh(finding) == Silencer::Fate::Reported;
  };
}

bool Silencer::silences(Diagnostic& finding) const {
  for (const auto& [exemption, pattern] : exemptions_) {
    if (exemption->code != finding.code || finding.type.empty() || !pattern.matches(finding.type)) continue;
    if (exemption->targets.empty()) return true;
    std::vector<Platform> rest = finding.platforms;
    if (rest.empty()) rest.assign(platforms_.begin(), platforms_.end());
    const auto isExempt = [&targets = exemption->targets](Platform each) { return contains(targets, each.target); };
    if (std::erase_if(rest, isExempt) == 0) continue;
    if (rest.empty()) return true;
    finding.platforms = std::move(rest);
  }
  return comments_.covers(finding);
}

}  // namespace clrlayout::check
