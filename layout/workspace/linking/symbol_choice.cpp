#include "layout/workspace/linking/symbol_choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "layout/support/text.h"

namespace clrlayout {
namespace {

bool isSymbolName(std::string_view name) {
  return std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; });
}

}  // namespace

SymbolChoice::SymbolChoice(std::span<const std::string> values) {
  for (const std::string& value : values) {
    const std::size_t colon = value.find(':');
    const std::string glob = colon == std::string::npos ? "*" : toLower(value.substr(0, colon));
    if (std::ranges::none_of(kAllTargets, [&](Target target) { return matchesGlob(glob, nameOf(target)); })) {
      throw InputError(fmt::format("-D {}: '{}' matches no target; write it like 'win-*:WINDOWS'", value, glob));
    }
    const std::vector<std::string_view> symbols = split(std::string_view(value).substr(colon + 1), ",;");
    if (symbols.empty() || !std::ranges::all_of(symbols, isSymbolName)) {
      throw InputError(fmt::format("-D {}: a C# symbol is a name, and has no value", value));
    }
    for (const std::string_view symbol : symbols) settings_.push_back({glob, std::string(symbol)});
  }
}

csharp::Symbols SymbolChoice::on(Target target) const {
  csharp::Symbols symbols;
  for (const Setting& setting : settings_) {
    if (matchesGlob(setting.targetGlob, nameOf(target))) symbols.insert(setting.symbol);
  }
  return symbols;
}

csharp::Symbols SymbolChoice::all() const {
  csharp::Symbols symbols;
  for (const Setting& setting : settings_) symbols.insert(setting.symbol);
  return symbols;
}

}  // namespace clrlayout
