#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "layout/io/file_handle.h"
#include "layout/io/file_transaction.h"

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
  void finish() { finishWith({}); }

  /// Ends the output and updates other files too. If this throws, no file has changed.
  virtual void finishWith(std::vector<FileUpdate> others);

 protected:
  virtual void flush() {}
};

/// Whoever read the output has had enough, as `head` does. That is nothing to report.
struct ClosedPipe : std::exception {};

/// Writes to a stream that is already open.
class StreamSink : public Sink {
 public:
  StreamSink(std::FILE* stream, std::string name) : stream_(stream), name_(std::move(name)) {}
  StreamSink(FileHandle stream, std::string name);

 protected:
  void flush() override;

 private:
  FileHandle owned_;
  std::FILE* stream_;
  std::string name_;
};

/// Collects its output in memory and updates a file with it at the end. An interrupt or a failure before then leaves
/// the old file whole, and nothing else on the disk.
class FileSink : public Sink {
 public:
  /// Throws InputError for a file that may not be written.
  explicit FileSink(std::string path);

  void finishWith(std::vector<FileUpdate> others) override;

 protected:
  void flush() override;

 private:
  FileUpdate update_;
};

/// Writes straight through to a pipe, a device or an open descriptor such as /dev/stdout. Any other path gets a
/// FileSink.
std::unique_ptr<Sink> openSink(const std::string& path);

}  // namespace clrlayout::io
