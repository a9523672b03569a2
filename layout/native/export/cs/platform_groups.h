#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "layout/platform/platform.h"

namespace clrlayout::native::cs {

/// Some of the chosen platforms, as indexes in rising order.
using Group = std::vector<std::size_t>;

/// The platforms that C# is written for.
class ChosenPlatforms {
 public:
  explicit ChosenPlatforms(std::vector<Platform> platforms) : platforms_(std::move(platforms)) {}

  const std::vector<Platform>& all() const { return platforms_; }
  std::size_t size() const { return platforms_.size(); }
  Platform operator[](std::size_t index) const { return platforms_[index]; }
  std::vector<Platform> of(const Group& group) const;

  /// Gives words such as "64-bit Unix".
  std::string describe(const Group& group) const;
  /// Lists a value for each platform of a group, as in "2 on Windows; 4 on Unix". One that all share stands alone.
  std::string describeValues(const Group& group, std::span<const std::string> values) const;

  /// Cuts a group into few parts that are each accepted. Every single platform must be.
  std::vector<Group> partition(const Group& group, const std::function<bool(const Group&)>& accepts) const;

 private:
  std::vector<Platform> platforms_;
};

}  // namespace clrlayout::native::cs
