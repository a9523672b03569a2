#include "layout/io/encoding.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "layout/io/file_system.h"

namespace clrlayout::io {
namespace {

using namespace std::string_view_literals;

struct ByteOrderMark {
  Encoding encoding;
  std::string_view bytes;
  std::size_t unitSize;
  bool isBigEndian;
};

/// The first mark that a file starts with counts, so UTF-32's comes before UTF-16's, which is its beginning.
constexpr auto kMarks = std::to_array<ByteOrderMark>({
    {Encoding::Utf32LittleEndian, "\xFF\xFE\0\0"sv, 4, false},
    {Encoding::Utf32BigEndian, "\0\0\xFE\xFF"sv, 4, true},
    {Encoding::Utf16LittleEndian, "\xFF\xFE", 2, false},
    {Encoding::Utf16BigEndian, "\xFE\xFF", 2, true},
    {Encoding::Utf8WithBom, "\xEF\xBB\xBF", 1, false},
    {Encoding::Utf8, "", 1, false},
});

/// Tells how far the byte at `index` of the text is shifted within its code unit.
std::size_t shiftOfByte(const ByteOrderMark& mark, std::size_t index) {
  const std::size_t place = index % mark.unitSize;
  return 8 * (mark.isBigEndian ? mark.unitSize - 1 - place : place);
}

template <typename Unit>
std::basic_string<Unit> toUnits(std::string_view bytes, const ByteOrderMark& mark) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    units[i / sizeof(Unit)] |= static_cast<Unit>(Unit{static_cast<unsigned char>(bytes[i])} << shiftOfByte(mark, i));
  }
  return units;
}

template <typename Unit>
std::string toBytes(const std::basic_string<Unit>& units, const ByteOrderMark& mark) {
  std::string bytes(units.size() * sizeof(Unit), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<char>((units[i / sizeof(Unit)] >> shiftOfByte(mark, i)) & 0xFF);
  }
  return bytes;
}

std::string fromWideText(std::string_view path, std::string_view bytes, const ByteOrderMark& mark) {
  const std::string declared = fmt::format("its BOM declares UTF-{}", 8 * mark.unitSize);
  if (bytes.size() % mark.unitSize != 0) failToRead(path, declared + ", but it ends in part of a character");
  try {
    return mark.unitSize == 2 ? utf8::utf16to8(toUnits<char16_t>(bytes, mark))
                              : utf8::utf32to8(toUnits<char32_t>(bytes, mark));
  } catch (const utf8::exception&) {
    failToRead(path, declared + ", but it holds an unpaired surrogate or a number that is no character");
  }
}

/// A reader would find no declaration in wide text that lacks its BOM, nor in a binary file, and that would pass for a
/// clean result. Both have NUL bytes close together. A lone NUL may stand in a C# literal, and is let through.
void requireText(const SourceFile& file) {
  const std::string_view text = file.text;
  for (std::size_t nul = text.find('\0'); nul != std::string_view::npos; nul = text.find('\0', nul + 1)) {
    if (text.substr(nul + 1, 2).find('\0') == std::string_view::npos) continue;
    failToRead(file.path,
               fmt::format("it holds a NUL on line {} and more after it, so it is binary, or UTF-16 or UTF-32 "
                           "without a BOM\n"
                           "Save it as UTF-8, or with a BOM.",
                           positionOf({&file, static_cast<std::uint32_t>(nul)}).line));
  }
}

}  // namespace

SourceFile decodeText(std::string path, std::string bytes) {
  const ByteOrderMark& mark =
      *std::ranges::find_if(kMarks, [&](const ByteOrderMark& each) { return bytes.starts_with(each.bytes); });
  bytes.erase(0, mark.bytes.size());
  if (mark.unitSize > 1) bytes = fromWideText(path, bytes, mark);
  SourceFile file{.path = std::move(path), .text = std::move(bytes), .encoding = mark.encoding};
  requireText(file);
  return file;
}

std::string encodeText(std::string_view text, Encoding encoding) {
  const ByteOrderMark& mark = *std::ranges::find(kMarks, encoding, &ByteOrderMark::encoding);
  std::string bytes(mark.bytes);
  if (mark.unitSize == 1) return bytes.append(text);
  return bytes + (mark.unitSize == 2 ? toBytes(utf8::utf8to16(text), mark) : toBytes(utf8::utf8to32(text), mark));
}

}  // namespace clrlayout::io
