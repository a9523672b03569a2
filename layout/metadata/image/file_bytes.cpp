#include "layout/metadata/image/file_bytes.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/diagnostics/diagnostic.h"
#include "layout/support/limits.h"

namespace clrlayout::metadata {

FileBytes::FileBytes(const io::FileSystem& files, std::string path)
    : files_(&files), path_(std::move(path)), size_(files.sizeOf(path_)) {
  if (size_ <= kPiece || size_ > limits::kAssemblyBytes) {
    // A small file or a pipe is read at once. For a file that is missing or too large, this throws.
    bytes_ = files.readBytes(path_, limits::kAssemblyBytes);
    size_ = bytes_.size();
    data_ = bytes_.data();
    return;
  }
  version_ = files.versionOf(path_);
  room_ = std::make_unique_for_overwrite<char[]>(size_);
  data_ = room_.get();
  isLoaded_ = std::vector<std::atomic<bool>>((size_ + kPiece - 1) / kPiece);
}

FileBytes::FileBytes(std::string path, std::string bytes)
    : path_(std::move(path)), size_(bytes.size()), bytes_(std::move(bytes)) {
  data_ = bytes_.data();
}

void FileBytes::load(std::uint64_t piece) const {
  const std::lock_guard lock(loading_);
  if (isLoaded_[piece]) return;
  const std::uint64_t start = piece * kPiece;
  files_->readPart(path_, start, {room_.get() + start, std::min(kPiece, size_ - start)});
  // Pieces of two builds would make an assembly that never existed.
  if (files_->versionOf(path_) != version_) io::failToRead(path_, "it has changed since it was opened");
  isLoaded_[piece].store(true, std::memory_order_release);
}

Extent FileBytes::part(Extent outer, Extent relative, std::string_view what) const {
  if (relative.offset > outer.size || relative.size > outer.size - relative.offset) {
    fail(fmt::format("{} is cut off", what), outer.offset + outer.size);
  }
  return {outer.offset + relative.offset, relative.size};
}

void FileBytes::fail(std::string_view what, std::uint64_t offset) const {
  throw InputError(fmt::format("{} is truncated or corrupt: {}, at offset {:#x}", path_, what, offset));
}

Extent Cursor::take(std::uint64_t size) {
  if (size > rest_.size) fail("is cut off");
  const Extent taken{rest_.offset, size};
  rest_ = {rest_.offset + size, rest_.size - size};
  return taken;
}

std::uint32_t Cursor::compressed() {
  const std::uint32_t first = u8();
  if (first < 0x80) return first;
  if (first >= 0xE0) fail("holds an invalid compressed number");
  const bool isLong = first >= 0xC0;
  std::uint32_t value = first & (isLong ? 0x1F : 0x3F);
  for (int more = isLong ? 3 : 1; more > 0; --more) value = (value << 8) | u8();
  return value;
}

void Cursor::fail(std::string_view problem) const {
  file_->fail(fmt::format("{} {}", what_, problem), rest_.offset);
}

}  // namespace clrlayout::metadata
