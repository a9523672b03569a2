#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "layout/io/file_system.h"

namespace clrlayout::project {

inline constexpr std::string_view kAspNetCore = "Microsoft.AspNetCore.App";
inline constexpr std::string_view kWindowsDesktop = "Microsoft.WindowsDesktop.App";
inline constexpr std::string_view kWpf = "Microsoft.WindowsDesktop.App.WPF";
inline constexpr std::string_view kWindowsForms = "Microsoft.WindowsDesktop.App.WindowsForms";

/// Gives the framework that holds what a FrameworkReference names: Microsoft.WindowsDesktop.App for its parts.
std::string_view wholeFrameworkOf(std::string_view name);

/// What this machine has of one major version of a shared framework.
struct InstalledFramework {
  /// The paths of the assemblies, by their file names in lower case.
  std::map<std::string, std::string> assemblies;
  /// These are the assemblies that run. Otherwise they are reference assemblies, which tell a class from a struct and
  /// give the size of an enum, but have no real fields.
  bool isRuntime = false;
};

/// Finds ASP.NET Core and Windows Desktop, which the catalog does not hold. It touches no file until it is asked.
class SharedFrameworks {
 public:
  explicit SharedFrameworks(const io::FileSystem& files) : files_(files) {}

  /// Looks for the newest patch of one major version: in the installations of .NET, then among the runtime packs in
  /// `packageFolders`, and last among the reference packs. Another major version has other fields, and never serves.
  const InstalledFramework& find(std::string_view name, int major, std::span<const std::string> packageFolders);

 private:
  /// Gives the folder of the newest version in the first of `parents` that has one, or an empty path.
  std::string newestIn(std::span<const std::string> parents, int major, const std::string& below) const;
  std::string findRuntime(const std::string& name, int major, std::span<const std::string> packageFolders) const;
  std::string findReferencePack(const std::string& name, int major, std::span<const std::string> packageFolders) const;
  std::map<std::string, std::string> assembliesIn(const std::string& folder) const;

  const io::FileSystem& files_;
  std::optional<std::vector<std::string>> roots_;
  std::map<std::tuple<std::string, int, std::vector<std::string>>, InstalledFramework> found_;
};

}  // namespace clrlayout::project
