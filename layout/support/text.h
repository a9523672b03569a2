#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clrlayout {

/// These change ASCII letters only.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);

/// Bytes that are not UTF-8 become U+FFFD.
std::string toValidUtf8(std::string_view text);

/// Does the same, and also spells control characters, and those that change the direction of text, as `\u001b`.
std::string toPrintable(std::string_view text);

std::string_view trim(std::string_view text);

/// Gives the pieces between any of `separators`, trimmed, and leaves out the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `*` matches any run of characters and `?` any one.
bool matchesGlob(std::string_view pattern, std::string_view text);

/// Gives "; did you mean 'size'?" for the candidate nearest to a misspelt word, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

/// Reads decimal digits, with `_` allowed between them as in C#.
std::optional<std::int64_t> parseCount(std::string_view text);

/// Writes a number as "80,000,024".
std::string withThousands(std::int64_t number);

/// Writes "1 type" or "1,500 types". The plural adds an s.
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace clrlayout
