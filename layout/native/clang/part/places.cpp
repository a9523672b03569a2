#include "layout/native/clang/part/places.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/RawCommentList.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace clrlayout::native {
namespace {

/// Clang takes the last comment before a declaration for its own, however far away that is. One that an empty line
/// sets apart is a licence or the heading of a section, unless it is marked as documentation.
bool isSetApart(const clang::RawComment& comment, const clang::SourceManager& sources) {
  const auto [file, end] = sources.getDecomposedLoc(comment.getEndLoc());
  const llvm::StringRef after = sources.getBufferData(file).substr(end);
  return after.take_while([](char c) { return llvm::isSpace(c); }).count('\n') > 1;
}

}  // namespace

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

std::string commentOn(const clang::Decl& decl, const ParseRequest& request) {
  if (!request.wanted.comments) return {};
  const clang::ASTContext& context = decl.getASTContext();
  const clang::RawComment* comment = context.getRawCommentForAnyRedecl(&decl);
  if (comment == nullptr) return {};
  const llvm::StringRef text = comment->getRawText(context.getSourceManager());
  const bool isMarked = (text.starts_with("/**") && !text.starts_with("/***")) || text.starts_with("/*!");
  const bool isAboutTheFile = text.contains("\\file") || text.contains("@file");
  const bool isAboutIt = comment->isTrailingComment() || (isMarked && !isAboutTheFile) ||
                         !isSetApart(*comment, context.getSourceManager());
  return isAboutIt ? text.str() : "";
}

}  // namespace clrlayout::native
