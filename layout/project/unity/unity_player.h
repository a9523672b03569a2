#pragma once

#include <map>
#include <string>
#include <vector>

#include "layout/csharp/csharp.h"
#include "layout/project/files/project_files.h"
#include "layout/project/sdk/target_framework.h"

namespace clrlayout::project {

/// What a Unity project's settings say of the players that it builds: where they run, and with which symbols.
class UnityPlayer {
 public:
  /// Reads the files in `root`/ProjectSettings. What they lack has Unity's default.
  UnityPlayer(ProjectFiles& files, const std::string& root);

  const std::string& root() const { return root_; }

  /// Gives the editor's version in full, as in 2022.3.10. It is all zeros if that cannot be read.
  const Version& fullVersion() const { return version_; }

  /// Gives the version whose libraries and IL2CPP are modelled, which is Unity 6 if none can be read.
  RuntimeVersion version() const;

  /// Tells whether scripts are compiled against .NET Standard, and not against .NET Framework.
  bool usesNetStandard() const { return usesNetStandard_; }

  /// Lists the platforms of the players that the project is set up for. Mono on the desktop is not among them, since
  /// the editor runs on that in any case.
  const std::vector<Platform>& platforms() const { return platforms_; }

  /// Learns from the symbols of a project that Unity has generated which build target was active in the editor. Takes
  /// out those that go with that target and its back end.
  void absorb(csharp::Symbols& generated);

  /// Adds the symbols that the player has on a platform, and to `known` those that it lacks on purpose.
  void addSymbols(Platform platform, csharp::Symbols& symbols, csharp::Symbols& known) const;

 private:
  /// A setting that has a value for each group of build targets, by the group's name or number.
  using ByGroup = std::map<std::string, std::string, std::less<>>;

  std::vector<Platform> findPlatforms(const csharp::Symbols& generated) const;

  std::string root_;
  Version version_{};
  bool usesNetStandard_ = true;
  ByGroup backEnds_;
  ByGroup identifiers_;
  ByGroup ownSymbols_;
  std::string androidArchitectures_;
  std::vector<Platform> platforms_;
};

/// Gives the symbols that Unity itself defines for a platform's build target and back end.
csharp::Symbols unitySymbolsOf(Platform platform);

}  // namespace clrlayout::project
