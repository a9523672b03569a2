#include "layout/platform/evidence.h"

namespace clrlayout {
namespace {

struct EvidenceRow {
  std::string_view runtime;
  std::string_view target;
  Evidence evidence;
};

constexpr auto kEvidenceRows = std::to_array<EvidenceRow>({
#include "layout/platform/evidence.inc"
});

}  // namespace

Evidence evidenceFor(Platform platform) {
  for (const EvidenceRow& row : kEvidenceRows) {
    if (row.runtime == nameOf(platform.runtime) && row.target == nameOf(platform.target)) return row.evidence;
  }
  return {};
}

}  // namespace clrlayout
