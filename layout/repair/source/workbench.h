#pragma once

#include <map>
#include <memory>

#include "layout/native/crosscheck.h"
#include "layout/repair/source/dialect.h"
#include "layout/repair/source/file_style.h"
#include "layout/repair/source/name_index.h"

namespace clrlayout::repair {

/// One version of the source with its comparison, for which changes are proposed. It remembers what they all ask.
class Workbench {
 public:
  /// The arguments outlive it.
  Workbench(const Snapshot& source, const native::CrosscheckResult& compared, Dialects& known)
      : snapshot(source), result(compared), dialects(known) {}

  const Snapshot& snapshot;
  const native::CrosscheckResult& result;
  Dialects& dialects;

  const FileStyle& style(const csharp::SyntaxTree& tree) {
    const auto found = styles_.find(&tree);
    return found != styles_.end() ? found->second : styles_.emplace(&tree, styleOf(tree)).first->second;
  }

  const NameIndex& names() {
    if (!names_) names_ = std::make_unique<NameIndex>(snapshot);
    return *names_;
  }

 private:
  std::map<const csharp::SyntaxTree*, FileStyle> styles_;
  std::unique_ptr<NameIndex> names_;
};

}  // namespace clrlayout::repair
