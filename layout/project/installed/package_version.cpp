#include "layout/project/installed/package_version.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "layout/support/text.h"

namespace clrlayout::project {

std::string PackageVersion::normalized() const {
  return fmt::format("{}{}{}", fmt::join(std::span(numbers).first(numbers[3] == 0 ? 3 : 4), "."),
                     label.empty() ? "" : "-", label);
}

std::strong_ordering PackageVersion::operator<=>(const PackageVersion& other) const {
  if (numbers != other.numbers) return numbers <=> other.numbers;
  if (label.empty() || other.label.empty()) return label.empty() <=> other.label.empty();
  // Numbers come before words, and are compared by their values.
  const auto rankOf = [](std::string_view part) {
    const bool isWord = part.find_first_not_of("0123456789") != std::string_view::npos;
    return std::tuple(isWord, isWord ? 0 : part.size(), part);
  };
  const std::vector<std::string_view> own = split(label, ".");
  const std::vector<std::string_view> others = split(other.label, ".");
  const auto [first, second] = std::ranges::mismatch(own, others);
  if (first == own.end() || second == others.end()) return own.size() <=> others.size();
  return rankOf(*first) <=> rankOf(*second);
}

std::optional<PackageVersion> parsePackageVersion(std::string_view text) {
  const std::string lower = toLower(trim(text.substr(0, text.find('+'))));
  const std::size_t hyphen = std::min(lower.find('-'), lower.size());
  // A version becomes the name of a folder, so nothing else may pass for one.
  if (lower.find_first_not_of("0123456789.") < hyphen ||
      lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") != std::string::npos) {
    return std::nullopt;
  }
  const std::optional<Version> numbers = parseVersion(std::string_view(lower).substr(0, hyphen));
  if (!numbers) return std::nullopt;
  return PackageVersion{*numbers, hyphen < lower.size() ? lower.substr(hyphen + 1) : ""};
}

std::optional<PackageVersion> lowestVersionIn(std::string_view range) {
  range = trim(range);
  if (range.starts_with('[')) range = range.substr(1, range.find_first_of(",]") - 1);
  return parsePackageVersion(range);
}

}  // namespace clrlayout::project
