#pragma once

#include <clang/Basic/SourceManager.h>

#include <string>
#include <vector>

namespace clrlayout::probe {

/// One thing that a header declares or defines. system_facts.h describes the kinds and their texts.
struct Fact {
  std::string kind;
  /// Two facts with one key are two versions of one thing: "stat" is a function, and "struct stat" a record.
  std::string key;
  std::string text;
  /// The keys of the declarations that must come first.
  std::vector<std::string> needs;
  std::string file;
};

/// This stands for any of the compiler's own headers, such as <stddef.h>.
inline constexpr llvm::StringRef kCompilerFile = "<compiler>";

/// Names the header that has a location. It gives nothing for the main file and the command line.
inline std::string headerOf(clang::SourceLocation location, const clang::SourceManager& sources) {
  if (location.isInvalid()) return {};
  const clang::FileID file = sources.getFileID(sources.getExpansionLoc(location));
  const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
  if (!entry || file == sources.getMainFileID()) return {};
  return (entry->getName().starts_with(CLRLAYOUT_CLANG_RESOURCES) ? kCompilerFile : entry->getName()).str();
}

}  // namespace clrlayout::probe
