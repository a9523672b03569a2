#include "layout/project/unity/unity_symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "layout/project/sdk/response_file.h"
#include "layout/project/sdk/target_framework.h"
#include "layout/project/unity/unity_player.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::project {
namespace {

/// A major version of Unity, and the range of its minor versions that have an _OR_NEWER symbol.
struct UnitySeries {
  int major;
  int first;
  int last;
};

constexpr std::array<UnitySeries, 9> kUnitySeries{{{5, 3, 6},
                                                   {2017, 1, 4},
                                                   {2018, 1, 4},
                                                   {2019, 1, 4},
                                                   {2020, 1, 3},
                                                   {2021, 1, 3},
                                                   {2022, 1, 3},
                                                   {2023, 1, 3},
                                                   {6000, 0, 9}}};

/// The editor defines these symbols, and a player that is built for release does not.
constexpr std::array kUnityEditorSymbols{kUnityEditorSymbol, "DEBUG", "UNITY_ASSERTIONS", "ENABLE_PROFILER",
                                         "ENABLE_UNITY_COLLECTIONS_CHECKS"};

csharp::Symbols symbolsOfUnityVersion(const Version& own) {
  csharp::Symbols symbols{fmt::format("UNITY_{}", own[0]), fmt::format("UNITY_{}_{}", own[0], own[1]),
                          fmt::format("UNITY_{}_{}_{}", own[0], own[1], own[2]),
                          fmt::format("UNITY_{}_{}_OR_NEWER", own[0], own[1])};
  for (const auto [major, first, last] : kUnitySeries) {
    for (int minor = first; minor <= last && Version{major, minor} <= own; ++minor) {
      symbols.insert(fmt::format("UNITY_{}_{}_OR_NEWER", major, minor));
    }
  }
  return symbols;
}

csharp::Symbols symbolsOfAnyUnityVersion() {
  csharp::Symbols symbols;
  for (const auto [major, first, last] : kUnitySeries) {
    for (int minor = first; minor <= last; ++minor) {
      const std::string name = fmt::format("UNITY_{}_{}", major, minor);
      symbols.insert({fmt::format("UNITY_{}", major), name, name + "_OR_NEWER"});
    }
  }
  return symbols;
}

}  // namespace

void deriveUnitySymbols(Build& build) {
  // Unity defines neither NETFRAMEWORK nor NET48.
  build.frameworkSymbols.emplace();
  const Version& version = build.unity->fullVersion();
  if (version >= Version{2018, 3}) build.symbols.insert({"CSHARP_7_OR_LATER", "CSHARP_7_3_OR_NEWER"});
  if (version >= Version{2021, 2} && build.unity->usesNetStandard()) {
    build.symbols.insert({"NETSTANDARD", "NETSTANDARD2_1", "NET_STANDARD", "NET_STANDARD_2_0", "NET_STANDARD_2_1"});
  }
  build.editorSymbols.insert(kUnityEditorSymbols.begin(), kUnityEditorSymbols.end());
  if (version != Version{}) build.symbols.merge(symbolsOfUnityVersion(version));
}

void finishUnitySymbols(ProjectFiles& files, const std::string& root, const UnityAssembly& assembly, Build& build) {
  build.editorSymbols.insert(kUnityEditorSymbol);
  std::erase_if(build.symbols, [&](const std::string& symbol) {
    const bool isEditors =
        symbol.starts_with(kUnityEditorSymbol) || std::ranges::count(kUnityEditorSymbols, symbol) > 0;
    if (isEditors) build.editorSymbols.insert(symbol);
    return isEditors;
  });
  if (assembly.isForEditor) build.symbols.insert(kUnityEditorSymbol);

  // Once the version is known, the other versions are off on purpose.
  if (build.symbols.contains("UNITY_5_3_OR_NEWER")) build.options.knownSymbols.merge(symbolsOfAnyUnityVersion());
  // An assembly's own file takes the place of the project's.
  std::string response = childPath(parentOf(assembly.definition), "csc.rsp");
  if (assembly.definition.empty() || !files.tree.isFile(response)) response = childPath(root, "Assets/csc.rsp");
  if (files.tree.isFile(response)) build.symbols.merge(readCompilerResponse(files.read(response).text).symbols);
}

}  // namespace clrlayout::project
