#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "layout/native/calls/call_comparison.h"
#include "layout/native/pairing/name_index.h"

namespace clrlayout::native {

/// What the runtime will find for a P/Invoke. Without a `nativeName`, the headers have nothing to say about it.
struct EntryPoint {
  /// The function to compare the signature with, if there is one.
  const CFunction* function = nullptr;
  std::optional<CallDifference> difference;
  /// This is set where there is no function to compare with, unless `difference` is an error.
  std::string whySkipped;
  std::string nativeName;
  Place place;
};

/// Tells from one target's headers whether the P/Invokes of a program will find their functions.
///
/// Headers do not list a library's exports, so an error needs a declaration that rules the export out, such as
/// `static`. That a function is not declared proves nothing, and is at most a warning.
class EntryPoints {
 public:
  EntryPoints(const NameIndex& names, Platform platform, std::span<const NativeImport* const> imports);

  EntryPoint find(const NativeImport& import) const;

 private:
  struct Library {
    /// How many of its imports the user's own headers declare, and how many no header does.
    std::size_t declared = 0;
    std::size_t missing = 0;
  };

  EntryPoint judgeDeclared(const NativeImport& import, const CFunction& function) const;
  std::optional<EntryPoint> findWithSuffix(const NativeImport& import) const;
  EntryPoint judgeMissing(const NativeImport& import) const;
  bool isCertainlyCpp(const CFunction& function) const;
  std::string suggestFor(std::string_view name) const;

  const NameIndex& names_;
  Platform platform_;
  std::unordered_map<std::string_view, const FunctionMacro*> macros_;
  std::unordered_map<std::string_view, Library> libraries_;
  /// These are the files that declare a function with C linkage.
  std::unordered_set<std::string_view> filesWithC_;
  /// The functions that nothing imports, by their names in lower case, read forwards and backwards.
  std::map<std::string, std::string_view> unusedByStart_;
  std::map<std::string, std::string_view> unusedByEnd_;
};

/// Adds to a comparison what its entry point says. Without a function, the comparison is an empty one.
void addEntryPoint(const EntryPoint& entryPoint, CallComparison& comparison);

/// Takes back the warning on a missing function if the headers declare it for another target. A binding may well call
/// such a function only where it exists.
void excuseFunctionsOfOtherTargets(std::vector<CallComparison>& comparisons);

}  // namespace clrlayout::native
