// The `#if` symbols: those that the SDK defines, and those that nobody defines although a layout depends on them. For
//
//     struct Packet { int id;
//     #if WITH_TIME
//       long time;
//     #endif
//     }
//
// the file is parsed again with WITH_TIME defined. The fields of Packet are summed up as text both times, and since the
// texts differ, Packet depends on the symbol. Nothing is bound for this, so it only ever leads to a warning.

#include "layout/csharp/bind/conditional/symbols.h"

#include <fmt/core.h>

#include "layout/csharp/bind/conditional/field_digests.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

void addDependencies(const SyntaxTree& tree, const Symbols& knownSymbols, SymbolDependencies& dependencies) {
  // Trying each symbol alone costs a reading of the file. Those past this many are only tried together.
  constexpr std::size_t kMostTriedAlone = 16;
  Symbols defined;
  Symbols undefined;
  for (const auto& [symbol, isDefined] : tree.testedSymbols) {
    if (isDefined) defined.insert(symbol);
    if (!isDefined && !knownSymbols.contains(symbol) && !isFrameworkSymbol(symbol)) undefined.insert(symbol);
  }
  if (undefined.empty()) return;

  constexpr auto kBases = FieldDigests::Bases::ExceptLikelyInterfaces;
  const FieldDigests actual(tree, kBases);
  const auto changedBy = [&](Symbols added) {
    added.insert(defined.begin(), defined.end());
    return changedTypes(actual, FieldDigests(*parse(*tree.source.file, added), kBases));
  };
  std::size_t tried = 0;
  for (const std::string& symbol : undefined) {
    if (++tried > kMostTriedAlone) break;
    for (const std::string& type : changedBy({symbol})) dependencies[type].insert(symbol);
  }
  if (undefined.size() == 1) return;
  for (const std::string& type : changedBy(undefined)) dependencies.try_emplace(type, undefined);
}

}  // namespace

SymbolDependencies findSymbolDependencies(std::span<const std::shared_ptr<const SyntaxTree>> trees,
                                          const Symbols& knownSymbols) {
  SymbolDependencies dependencies;
  for (const auto& tree : trees) addDependencies(*tree, knownSymbols, dependencies);
  return dependencies;
}

int defaultLanguageVersion(Runtime runtime) {
  // C# 10 came with .NET 6, and each has gone up by one since. .NET Framework stays at 7.3.
  return dotNetVersionOf(runtime) ? *dotNetVersionOf(runtime) + 4 : 7;
}

Symbols impliedSymbols(Runtime runtime) {
  // Mono runs what is built for .NET Framework.
  if (!dotNetVersionOf(runtime)) {
    Symbols symbols{"NETFRAMEWORK", "NET48"};
    for (const std::string_view version : split("20 30 35 40 45 451 452 46 461 462 47 471 472 48", " ")) {
      symbols.insert(fmt::format("NET{}_OR_GREATER", version));
    }
    return symbols;
  }
  const int major = *dotNetVersionOf(runtime);
  Symbols symbols{"NET", "NETCOREAPP", fmt::format("NET{}_0", major)};
  for (int version = 5; version <= major; ++version) symbols.insert(fmt::format("NET{}_0_OR_GREATER", version));
  for (const std::string_view version : split("1_0 1_1 2_0 2_1 2_2 3_0 3_1", " ")) {
    symbols.insert(fmt::format("NETCOREAPP{}_OR_GREATER", version));
  }
  return symbols;
}

}  // namespace clrlayout::csharp
