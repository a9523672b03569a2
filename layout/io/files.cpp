#include "layout/io/files.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "layout/io/file_handle.h"
#include "layout/io/text.h"
#include "layout/model/diagnostic.h"
#include "layout/model/limits.h"

namespace clrlayout::io {
namespace {

constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";
constexpr std::string_view kLittleEndianBom = "\xFF\xFE";
constexpr std::string_view kBigEndianBom = "\xFE\xFF";

[[noreturn]] void failToRead(std::string_view path, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", path, cause));
}

/// `expected` is the size where that is known, so that one read is enough.
std::string readToEnd(std::FILE* file, std::string_view path, std::size_t expected, std::size_t limit) {
  constexpr std::size_t kSmallestGrowth = 4096;
  std::string bytes;
  std::size_t used = 0;
  for (std::size_t room = expected + 1;; room = std::min(std::max(used * 2, kSmallestGrowth), limit + 1)) {
    if (std::max(used, expected) > limit) failToRead(path, fmt::format("it is over the limit of {} MiB", limit >> 20));
    bytes.resize(room);
    used += std::fread(bytes.data() + used, 1, room - used, file);
    if (used < room) break;
  }
  if (std::ferror(file) != 0) failToRead(path, std::generic_category().message(errno));
  bytes.resize(used);
  return bytes;
}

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

std::filesystem::path toPath(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string extensionOf(std::string_view path) {
  const std::size_t last = path.find_last_of("./\\");
  return last != std::string_view::npos && path[last] == '.' ? toLower(path.substr(last)) : "";
}

std::string readBytes(const std::string& path, std::size_t limit) {
  const FileHandle file = openFile(path, "rb");
  if (!file) failToRead(path, std::generic_category().message(errno));
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(toPath(path), unknown);
  return readToEnd(file.get(), path, unknown ? 0 : static_cast<std::size_t>(size), limit);
}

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

SourceFile readText(const std::string& path) {
  return decodeText(path, readBytes(path, limits::kTextFileBytes));
}

SourceFile readStandardInput() {
  return decodeText("<stdin>", readToEnd(stdin, "standard input", 0, limits::kTextFileBytes));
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
