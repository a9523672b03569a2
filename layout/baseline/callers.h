#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "layout/baseline/baseline.h"
#include "layout/workspace/snapshot.h"

namespace clrlayout::baseline {

/// Finds out which of a type's two layouts native calls pass. That is decided by the assembly that declares the call:
/// with `[DisableRuntimeMarshalling]` it is the managed layout, and otherwise the marshaled one.
class CallerTable {
 public:
  explicit CallerTable(const Snapshot& snapshot) : snapshot_(snapshot) {}

  /// Sets `calls` and `callsFrom`, unless native code gets the same bytes either way.
  void record(const TypeLayout& type, TypeOnPlatform& result);

 private:
  /// Each program has its own copy of a type, so the key is the assembly's name, the type's name and the platform.
  using Key = std::tuple<std::string_view, std::string, Target, Runtime>;

  static Key keyOf(const TypeDecl& decl, Platform platform);
  void findCallers(Module& module, Platform platform);

  const Snapshot& snapshot_;
  std::unordered_map<const Module*, std::unordered_set<const TypeDecl*>> passedTypes_;
  /// Reading P/Invokes takes time, so this is filled when a type first needs it.
  std::optional<std::map<Key, std::map<std::string, LayoutView>>> callers_;
};

}  // namespace clrlayout::baseline
