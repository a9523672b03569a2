#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layout/native/clang/command.h"
#include "layout/native/clang/records.h"

/// What the program and its Clang part, a module that only commands with headers load, say to each other. Each may have
/// its own copy of the C++ library, so no exception passes between them.
namespace clrlayout::native {

/// Headers that exist only in memory. A file is made when Clang first asks for it, since a unit reads few of them.
class MemoryFolder {
 public:
  /// Where Clang sees the folder.
  static constexpr std::string_view kPath = "/clrlayout-system";

  MemoryFolder() = default;
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  virtual ~MemoryFolder() = default;

  /// Takes a path below the folder, and gives nothing if no file is there. It must not throw.
  virtual std::optional<std::string> textOf(std::string_view path) = 0;
};

/// What is costly to copy out of a large unit, and so is reported only on request.
struct WantedFacts {
  /// The functions to report, sorted.
  std::vector<std::string> functions;
  /// Tells whether to evaluate a macro. If it is empty, no constants of any kind are reported. It must not throw.
  std::function<bool(std::string_view)> isConstant;
  bool virtualMethods = false;
  bool comments = false;
};

struct ParseRequest {
  /// The arguments of Clang's driver, without its own name and without the file.
  std::vector<std::string> arguments;
  /// The main file, which exists only in memory.
  std::string source;
  /// Relative paths start here. It is empty for the current folder.
  std::string directory;
  /// Files and folders that Clang must not see.
  std::vector<std::string> hiddenPaths;
  WantedFacts wanted;
  MemoryFolder* memoryFolder = nullptr;
  /// Clang takes the headers in these for the system's, but they are those of other libraries.
  std::vector<std::string> libraryFolders;
};

/// A translation unit. Its parts point to each other.
struct Unit {
  bool compiles = false;
  /// Clang's errors as it prints them, to be shown. They never name the main file.
  std::string errors;
  unsigned errorCount = 0;
  /// The first error on one line, such as "a.h:3:1: unknown type name 'widget'".
  std::string firstError;
  /// That error is a header which is missing, or of which there are no facts.
  bool lacksHeader = false;
  /// The header's name, where it is missing altogether.
  std::string missingHeader;
  std::deque<CType> types;
  std::deque<Record> records;
  std::deque<CFunction> signatures;
  std::vector<CName> names;
  std::vector<CFunction> functions;
  std::vector<FunctionMacro> functionMacros;
  /// The symbols of all functions with C linkage outside system headers, wanted or not.
  std::vector<std::string> ownSymbols;
  std::deque<CConstant> constants;
  std::deque<CScope> scopes;
  /// The headers that were read from the disk.
  std::vector<std::string> files;
};

struct ClangPart {
  /// Where Clang's own headers, such as <stddef.h>, are.
  const char* resourceDirectory;
  void (*parse)(const ParseRequest& request, Unit& unit);
  /// Finds the command of a compile database for a file, or for the file that is most like it.
  void (*findCommand)(const std::string& database, const std::string& file, CompileCommand& command);
};

/// The module exports a ClangPart under this name. Its number changes with these structs and those of the two headers.
inline constexpr const char* kClangPartSymbol = "clrlayoutClangPart9";

}  // namespace clrlayout::native
