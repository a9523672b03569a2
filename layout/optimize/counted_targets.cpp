#include "layout/optimize/counted_targets.h"

#include "layout/optimize/project_links.h"
#include "layout/support/lists.h"
#include "layout/support/paths.h"

namespace clrlayout::optimize {

CountedTargets::CountedTargets(const Snapshot& snapshot, const Request& request) {
  // A target beyond the usual ones is laid out only where something has named it.
  for (const Target target : kAllTargets) {
    if (!request.targets.empty() || infoOf(target).pointerSize == 8 || !isUsual(target)) targets_.push_back(target);
  }
  if (!request.targets.empty()) return;
  // A library runs wherever the programs beside it do, so what one project names counts for all.
  project::FileTree tree(snapshot.store().files());
  for (const project::Program& program : snapshot.projects().programs) {
    if (!program.isReported || extensionOf(program.path) != ".csproj") continue;
    try {
      for (const Target target : readProjectLinks(tree, tree.absolute(program.path)).namedTargets)
        addOnce(targets_, target);
    } catch (const InputError&) {
      // The file at fault is one that this build does not import. The guards report it.
      continue;
    }
  }
}

analysis::Saving CountedTargets::countedPartOf(const analysis::Saving& saving) const {
  analysis::Saving counted = saving;
  std::erase_if(counted.sizes,
                [&](const analysis::SizeChange& size) { return !contains(targets_, size.platform.target); });
  return counted.sizes.empty() ? saving : counted;
}

}  // namespace clrlayout::optimize
