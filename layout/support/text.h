#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

/// ASCII letters only.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Bytes that are not UTF-8 become U+FFFD.
std::string toValidUtf8(std::string_view text);

/// As `toValidUtf8`, with control characters and those that change the direction of text spelt `\u001b`.
std::string toPrintable(std::string_view text);

std::string_view trim(std::string_view text);

/// The pieces between any of `separators`, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `*` matches any run of characters and `?` any one.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// "; did you mean 'size'?" for the candidate nearest to a misspelt word, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

/// Decimal digits, with `_` allowed between them as in C#.
std::optional<std::int64_t> parseCount(std::string_view text);

/// "80,000,024"
std::string withThousands(std::int64_t number);

/// "1 type", "1,500 types". The plural adds an s.
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace clrlayout
