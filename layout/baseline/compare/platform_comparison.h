#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "layout/baseline/baseline.h"
#include "layout/baseline/compare/change.h"
#include "layout/baseline/compare/type_identity.h"

namespace clrlayout::baseline {

/// Compares types between one platform of the old baseline and one of the new. It remembers what it has found inside
/// nested types, so that each is compared once.
class PlatformComparison {
 public:
  PlatformComparison(const Baseline& before, const Baseline& after, Platform oldPlatform, Platform newPlatform);
  PlatformComparison(const PlatformComparison&) = delete;
  PlatformComparison& operator=(const PlatformComparison&) = delete;
  ~PlatformComparison() = default;

  /// Lists the changes, with causes before their consequences.
  std::vector<Change> compare(const TypeOnPlatform& old, const TypeOnPlatform& now);

 private:
  /// How two layouts are compared.
  struct Terms {
    LayoutView view = LayoutView::Managed;
    /// Both sides have recorded more than version 1 of the file did.
    bool hasFacts = true;
  };

  /// The innermost changed type inside a field. The name is empty if there is none.
  struct ChangedPart {
    std::string name;
    bool isFieldsOwnEnum = false;
  };

  std::vector<Change> compareViews(const TypeOnPlatform& old, const TypeOnPlatform& now);
  std::vector<Change> compareLayouts(const RecordedLayout& old, const RecordedLayout& now, Terms terms);
  void compareContents(const RecordedField& old, const RecordedField& now, Terms terms, std::vector<Change>& changes);
  void compareFacts(const RecordedField& old, const RecordedField& now, std::vector<Change>& changes);
  ChangedPart findChangedPart(const RecordedField& oldField, const RecordedField& newField, LayoutView view);
  std::optional<bool> areAlike(const std::string& old, const std::string& now);

  const Baseline& before_;
  const Baseline& after_;
  Platform oldPlatform_;
  Platform newPlatform_;
  TypeIdentity identity_;
  /// The keys are the old and the new layout of a nested type, or the values of an enum.
  std::map<std::pair<const void*, const void*>, std::string> causes_;
  int depth_ = 0;
};

}  // namespace clrlayout::baseline
