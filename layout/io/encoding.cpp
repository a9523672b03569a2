#include "layout/io/encoding.h"

#include <utf8.h>

#include "layout/io/file_system.h"

namespace clrlayout::io {
namespace {

constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";
constexpr std::string_view kLittleEndianBom = "\xFF\xFE";
constexpr std::string_view kBigEndianBom = "\xFE\xFF";

std::string fromUtf16(const SourceFile& file, std::string_view bytes) {
  const std::size_t low = file.encoding == Encoding::Utf16LittleEndian ? 0 : 1;
  if (bytes.size() % 2 != 0) failToRead(file.path, "its BOM declares UTF-16, but it ends in half a character");
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[(2 * i) + low]) |
                                     (static_cast<unsigned char>(bytes[(2 * i) + 1 - low]) << 8));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    failToRead(file.path, "its BOM declares UTF-16, but it holds an unpaired surrogate");
  }
}

}  // namespace

SourceFile decodeText(std::string path, std::string bytes) {
  SourceFile file{.path = std::move(path)};
  if (bytes.starts_with(kLittleEndianBom) || bytes.starts_with(kBigEndianBom)) {
    file.encoding = bytes.starts_with(kBigEndianBom) ? Encoding::Utf16BigEndian : Encoding::Utf16LittleEndian;
    file.text = fromUtf16(file, std::string_view(bytes).substr(2));
    return file;
  }
  if (bytes.starts_with(kUtf8Bom)) {
    file.encoding = Encoding::Utf8WithBom;
    bytes.erase(0, kUtf8Bom.size());
  }
  file.text = std::move(bytes);
  return file;
}

std::string encodeText(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Utf8) return std::string(text);
  if (encoding == Encoding::Utf8WithBom) return std::string(kUtf8Bom).append(text);
  const bool isBigEndian = encoding == Encoding::Utf16BigEndian;
  std::string bytes(isBigEndian ? kBigEndianBom : kLittleEndianBom);
  for (const char16_t unit : utf8::utf8to16(text)) {
    bytes += static_cast<char>(isBigEndian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(isBigEndian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

}  // namespace clrlayout::io
