#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "layout/io/file_handle.h"

namespace clrlayout::io {

/// Where a report goes. Writers append to `buffer` and call `drain` now and then, so that long output streams.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// A plain Sink only collects, and this holds all that was written.
  std::string buffer;

  void write(std::string_view text) {
    buffer += text;
    drain();
  }

  void drain() {
    constexpr std::size_t kPiece = std::size_t{64} << 10;
    if (buffer.size() >= kPiece) flush();
  }

  /// Ends the output. Throws InputError if it could not all be written.
  virtual void finish() { flush(); }

 protected:
  virtual void flush() {}
};

/// Whoever read the output has had enough, as `head` does. That is nothing to report.
struct ClosedPipe : std::exception {};

/// Writes to a stream that is already open.
class StreamSink : public Sink {
 public:
  StreamSink(std::FILE* stream, std::string name) : stream_(stream), name_(std::move(name)) {}

 protected:
  void flush() override;

 private:
  std::FILE* stream_;
  std::string name_;
};

/// Replaces a file in one step, at `finish`. Until then, and after any failure, the old file is whole.
class FileSink : public Sink {
 public:
  explicit FileSink(std::string path);
  FileSink(const FileSink&) = delete;
  FileSink& operator=(const FileSink&) = delete;
  ~FileSink() override;

  void finish() override;

 protected:
  void flush() override;

 private:
  std::string path_;
  /// What a symbolic link at `path_` leads to.
  std::string destination_;
  /// Empty where the destination is a device or a pipe, which cannot be replaced.
  std::string temporary_;
  FileHandle file_;
};

/// Writes `bytes` through a FileSink.
void replaceFile(const std::string& path, std::string_view bytes);

}  // namespace clrlayout::io
