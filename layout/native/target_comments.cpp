#include "layout/native/target_comments.h"

#include <fmt/format.h>

#include "layout/support/input_error.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kTargetCommentStart = "// clrlayout-targets:";

/// Looks at the lines of comments and attributes directly above a type's name.
std::string_view targetCommentAbove(SourceLocation name) {
  if (!name.hasLine()) return {};
  // A file that is all on one line would otherwise be searched again for each of its types.
  constexpr std::uint32_t kFarthest = 4096;
  const std::uint32_t distance = std::min(name.offset, kFarthest);
  std::string_view above = std::string_view(name.file->text).substr(name.offset - distance, distance);
  for (std::size_t end = above.find_last_of("\r\n"); end != std::string_view::npos;) {
    above = above.substr(0, above.substr(0, end + 1).ends_with("\r\n") ? end - 1 : end);
    end = above.find_last_of("\r\n");
    const std::string_view line = trim(above.substr(end + 1));
    if (line.starts_with(kTargetCommentStart)) return line;
    if (!line.starts_with("//") && !(line.starts_with('[') && line.ends_with(']'))) break;
  }
  return {};
}

bool targetCommentIncludes(std::string_view comment, const SourceFile& file, Platform platform) {
  const SourceLocation location{&file, static_cast<std::uint32_t>(comment.data() - file.text.data())};
  const std::vector<std::string_view> items = split(comment.substr(kTargetCommentStart.size()), ",");
  if (items.empty()) throw InputError("this comment names no target", location);
  bool isIncluded = false;
  for (const std::string_view item : items) {
    const std::vector<std::string_view> words = split(item, " \t");
    const std::optional<Target> target = findTarget(words.front());
    const std::optional<Runtime> runtime = words.size() == 1 ? platform.runtime : findRuntime(words.back());
    if (!target || !runtime || words.size() > 2)
      throw InputError(fmt::format("'{}' is not a target; 'clrlayout targets' lists them", item), location);
    isIncluded |= Platform{*target, *runtime} == platform;
  }
  return isIncluded;
}

}  // namespace

std::string targetCommentFor(std::span<const Platform> some, std::span<const Platform> all) {
  std::vector<std::string> names;
  for (const Platform platform : some) {
    const bool isWholeTarget = std::ranges::count(some, platform.target, &Platform::target) ==
                               std::ranges::count(all, platform.target, &Platform::target);
    addOnce(names, isWholeTarget ? std::string(nameOf(platform.target)) : nameOf(platform));
  }
  return fmt::format("{} {}", kTargetCommentStart, fmt::join(names, ", "));
}

bool isExcludedByComment(const TypeDecl& decl, Platform platform) {
  for (const TypeDecl* each = &decl; each != nullptr; each = each->enclosing) {
    const std::string_view comment = targetCommentAbove(each->location);
    if (!comment.empty() && !targetCommentIncludes(comment, *each->location.file, platform)) return true;
  }
  return false;
}

}  // namespace clrlayout::native
