#include "layout/native/clang/part/places.h"

#include <llvm/Support/Path.h>

#include <algorithm>

namespace clrlayout::native {

Place placeAt(clang::SourceLocation location, const clang::SourceManager& sources) {
  const clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(location));
  if (place.isInvalid()) return {};
  // A header that is made of facts calls itself "<sys/stat.h>", and its lines mean nothing.
  if (llvm::StringRef(place.getFilename()).starts_with("<")) return {place.getFilename()};
  return {llvm::sys::path::remove_leading_dotslash(place.getFilename()).str(), static_cast<int>(place.getLine()),
          static_cast<int>(place.getColumn())};
}

bool isInSystemHeader(clang::SourceLocation location, const clang::SourceManager& sources,
                      const ParseRequest& request) {
  if (!sources.isInSystemHeader(location)) return false;
  const llvm::StringRef file = sources.getFilename(sources.getExpansionLoc(location));
  return std::ranges::none_of(request.libraryFolders,
                              [&](const std::string& folder) { return file.starts_with(folder); });
}

}  // namespace clrlayout::native
