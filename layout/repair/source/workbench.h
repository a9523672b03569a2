#pragma once

#include <map>
#include <memory>
#include <typeindex>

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

  /// Gives the one object of this type, which is made of `from` when it is first asked for.
  template <typename T, typename From>
  T& remembered(const From& from) {
    std::shared_ptr<void>& known = remembered_[typeid(T)];
    if (!known) known = std::make_shared<T>(from);
    return *static_cast<T*>(known.get());
  }

 private:
  std::map<std::type_index, std::shared_ptr<void>> remembered_;
  std::map<const csharp::SyntaxTree*, FileStyle> styles_;
  std::unique_ptr<NameIndex> names_;
};

}  // namespace clrlayout::repair
