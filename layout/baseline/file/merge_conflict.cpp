// Git leaves a conflict in this form, where the middle section is there only in the styles diff3 and zdiff3:
//
//     <<<<<<< HEAD
//     our lines
//     ||||||| base
//     the common ancestor's lines
//     =======
//     their lines
//     >>>>>>> branch
//
// No line of JSON starts with one of these markers, so they cannot be mistaken.

#include "layout/baseline/file/merge_conflict.h"

#include <algorithm>

#include "layout/baseline/compare/type_pairs.h"
#include "layout/support/lists.h"

namespace clrlayout::baseline {
namespace {

constexpr std::string_view kConflictStart = "<<<<<<<";

enum class Section : std::uint8_t { Common, Ours, Ancestor, Theirs };

/// Gives the section that a marker opens, or nothing for an ordinary line.
std::optional<Section> sectionOpenedBy(std::string_view line) {
  if (line.starts_with(kConflictStart)) return Section::Ours;
  if (line.starts_with("|||||||")) return Section::Ancestor;
  if (line.starts_with("=======")) return Section::Theirs;
  if (line.starts_with(">>>>>>>")) return Section::Common;
  return std::nullopt;
}

RecordedType uniteTypes(const RecordedType& ours, const RecordedType& theirs, std::span<const Platform> platforms) {
  RecordedType united = ours.isPinned() ? ours : theirs;
  united.variants.clear();
  for (const Platform platform : platforms) {
    const TypeOnPlatform* our = ours.on(platform);
    const TypeOnPlatform* their = theirs.on(platform);
    if (our != nullptr && their != nullptr && *our != *their) {
      united.add(platform, {.isDamaged = true});
    } else if (our != nullptr || their != nullptr) {
      united.add(platform, our != nullptr ? *our : *their);
    }
  }
  return united;
}

/// A type that either side compared stays compared, but a difference stays waived only if no side disagrees.
HeaderRecord uniteHeaders(HeaderRecord united, const HeaderRecord& theirs) {
  for (const auto& [name, comparisons] : theirs) {
    for (const auto& [platform, their] : comparisons) {
      RecordedComparison& our = united[name].try_emplace(platform, their).first->second;
      if (!our.nativeType) our.nativeType = their.nativeType;
      std::erase_if(our.waived, [&keys = their.waived](const std::string& key) { return !keys.contains(key); });
    }
  }
  return united;
}

}  // namespace

std::optional<MergeConflict> findMergeConflict(const SourceFile& file) {
  const std::string_view text = file.text;
  if (text.find(kConflictStart) == std::string_view::npos) return std::nullopt;
  MergeConflict conflict{file, file, {}};
  Section section = Section::Common;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t length = std::min(text.find('\n', start), text.size()) - start;
    const std::optional<Section> opened = sectionOpenedBy(text.substr(start, length));
    if (opened && !conflict.location.hasLine()) conflict.location = {&file, static_cast<std::uint32_t>(start)};
    section = opened.value_or(section);
    const auto blankUnless = [&](Section own, SourceFile& side) {
      if (opened || (section != own && section != Section::Common)) side.text.replace(start, length, length, ' ');
    };
    blankUnless(Section::Ours, conflict.ours);
    blankUnless(Section::Theirs, conflict.theirs);
    start += length + 1;
  }
  if (!conflict.location.hasLine()) return std::nullopt;
  return conflict;
}

Baseline uniteSides(const Baseline& ours, const Baseline& theirs) {
  Baseline united{.platforms = ours.platforms,
                  .fieldTypes = ours.fieldTypes,
                  .headers = uniteHeaders(ours.headers, theirs.headers)};
  united.fieldTypes.insert(theirs.fieldTypes.begin(), theirs.fieldTypes.end());
  for (const Platform platform : theirs.platforms) addOnce(united.platforms, platform);
  for (const auto [our, their] : pairTypes(ours, theirs)) {
    if (our != nullptr && their != nullptr) {
      united.types.push_back(uniteTypes(*our, *their, united.platforms));
    } else {
      united.types.push_back(our != nullptr ? *our : *their);
    }
  }
  united.sort();
  return united;
}

}  // namespace clrlayout::baseline
