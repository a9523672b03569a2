#include "layout/metadata/debug/checksum.h"

#include <mbedtls/md.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "layout/io/encoding.h"

namespace clrlayout::metadata {
namespace {

mbedtls_md_type_t libraryTypeOf(Checksum::Algorithm algorithm) {
  switch (algorithm) {
    case Checksum::Algorithm::Unknown: return MBEDTLS_MD_NONE;
    case Checksum::Algorithm::Md5: return MBEDTLS_MD_MD5;
    case Checksum::Algorithm::Sha1: return MBEDTLS_MD_SHA1;
    case Checksum::Algorithm::Sha256: return MBEDTLS_MD_SHA256;
  }
  return MBEDTLS_MD_NONE;
}

bool isHashOf(const Checksum& checksum, std::string_view bytes) {
  const mbedtls_md_info_t* algorithm = mbedtls_md_info_from_type(libraryTypeOf(checksum.algorithm));
  std::array<unsigned char, MBEDTLS_MD_MAX_SIZE> hash{};
  if (algorithm == nullptr ||
      mbedtls_md(algorithm, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), hash.data()) != 0) {
    return false;
  }
  return checksum.bytes == std::string_view(reinterpret_cast<const char*>(hash.data()), mbedtls_md_get_size(algorithm));
}

std::string withLineEnds(std::string_view text, std::string_view lineEnd) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result.append(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end)).append(lineEnd);
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

}  // namespace

bool Checksum::isOf(const SourceFile& file) const {
  const auto isOfText = [&](std::string_view text, Encoding encoding) {
    return encoding == Encoding::Utf8 ? isHashOf(*this, text) : isHashOf(*this, io::encodeText(text, encoding));
  };
  const Encoding other = file.encoding == Encoding::Utf8 ? Encoding::Utf8WithBom : Encoding::Utf8;
  const auto isOfEither = [&](std::string_view text) { return isOfText(text, file.encoding) || isOfText(text, other); };
  return isOfEither(file.text) || std::ranges::any_of(std::array{"\n", "\r\n"}, [&](const char* lineEnd) {
           const std::string text = withLineEnds(file.text, lineEnd);
           return text.size() != file.text.size() && isOfEither(text);
         });
}

}  // namespace clrlayout::metadata
