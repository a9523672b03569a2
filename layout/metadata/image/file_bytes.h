#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "layout/io/file_system.h"

namespace clrlayout::metadata {

/// A run of bytes in a file. Sums of the format's 32-bit numbers cannot overflow it.
struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// The bytes of a file, fetched from disk piece by piece as they are asked for. All reading of an assembly goes
/// through `view`, which checks the bounds.
class FileBytes {
 public:
  /// `files` outlives this object.
  FileBytes(const io::FileSystem& files, std::string path);
  FileBytes(std::string path, std::string bytes);

  const std::string& path() const { return path_; }
  Extent whole() const { return {0, size_}; }

  /// Gives a run of bytes, which stays valid as long as this object.
  std::string_view view(Extent extent) const {
    if (extent.offset > size_ || extent.size > size_ - extent.offset) fail("the file ends too early", size_);
    if (!isLoaded_.empty() && extent.size > 0) {
      for (auto piece = extent.offset / kPiece; piece <= (extent.offset + extent.size - 1) / kPiece; ++piece) {
        if (!isLoaded_[piece].load(std::memory_order_acquire)) load(piece);
      }
    }
    return {data_ + extent.offset, static_cast<std::size_t>(extent.size)};
  }

  /// Reads a little-endian number of up to 8 bytes.
  std::uint64_t number(Extent extent) const {
    const std::string_view bytes = view(extent);
    const auto at = [&](std::size_t i) { return std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i); };
    // Every cell of a table has one of these two sizes, for which the compiler makes one load.
    if (bytes.size() == 2) return at(0) | at(1);
    if (bytes.size() == 4) return at(0) | at(1) | at(2) | at(3);
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i > 0; --i) value = (value << 8) | static_cast<unsigned char>(bytes[i - 1]);
    return value;
  }

  /// Gives the part of `outer` at a relative offset. `what` names it in the error if it does not fit.
  Extent part(Extent outer, Extent relative, std::string_view what) const;

  /// Throws the InputError for a corrupt file.
  [[noreturn]] void fail(std::string_view what, std::uint64_t offset) const;

 private:
  static constexpr std::uint64_t kPiece = std::uint64_t{32} << 10;

  void load(std::uint64_t piece) const;

  const io::FileSystem* files_ = nullptr;
  std::string path_;
  std::uint64_t size_ = 0;
  /// The version of the file from which the first piece came.
  std::int64_t version_ = 0;
  /// Points at one of the two below: all of the bytes, or room that `load` fills.
  const char* data_ = nullptr;
  std::string bytes_;
  std::unique_ptr<char[]> room_;
  mutable std::vector<std::atomic<bool>> isLoaded_;
  mutable std::mutex loading_;
};

/// Reads a structure from front to back, and fails rather than leave it.
class Cursor {
 public:
  /// `what` is static text that names the structure in errors: "a signature".
  Cursor(const FileBytes& file, Extent extent, std::string_view what) : file_(&file), rest_(extent), what_(what) {}

  bool atEnd() const { return rest_.size == 0; }
  Extent rest() const { return rest_; }

  Extent take(std::uint64_t size);
  std::uint64_t number(std::uint64_t size) { return file_->number(take(size)); }
  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }
  std::uint8_t peek() const { return Cursor(*this).u8(); }
  std::string_view bytes(std::uint64_t size) { return file_->view(take(size)); }

  /// Reads an unsigned number of 1, 2 or 4 bytes (ECMA-335 II.23.2).
  std::uint32_t compressed();

  /// `problem` follows the structure's name: "is of another kind".
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  const FileBytes* file_;
  Extent rest_;
  std::string_view what_;
};

}  // namespace clrlayout::metadata
