#pragma once

#include <clang/Lex/Preprocessor.h>

#include <optional>
#include <string>

namespace clrlayout::probe {

/// What the preprocessor makes of a macro, once every macro inside it is expanded too.
struct Expansion {
  /// This is empty for a macro without parameters, and otherwise such as "(_0,_1)".
  std::string parameters;
  /// A macro that holds statements has none. It belongs in a function body, and those are never compiled.
  std::optional<std::string> text;
  /// The text is one operand, which may have a number for its value.
  bool mayBeNumber = false;
};

/// The lines that must stand between the headers and the first call of `expand`.
std::string expansionPrelude();

/// The preprocessor must be between two lines of the main file, at `location`.
Expansion expand(const clang::IdentifierInfo& name, const clang::MacroInfo& macro, clang::Preprocessor& preprocessor,
                 clang::SourceLocation location);

}  // namespace clrlayout::probe
