#include "layout/io/sink.h"

#include <cerrno>
#include <utility>

#include "layout/io/file_system.h"
#include "layout/io/operating_system.h"

namespace clrlayout::io {
namespace {

/// Gives nothing for a path that is to be updated as a file.
std::optional<FileHandle> openIfStream(const std::string& path) {
  for (const std::string& step : followLinks(path)) {
    if (std::optional<FileHandle> descriptor = openNamedDescriptor(step)) return descriptor;
  }
  if (disk().status(path).kind == FileKind::Stream) return openFile(path, "wb");
  return std::nullopt;
}

}  // namespace

void Sink::finishWith(std::vector<FileUpdate> others) {
  // A stream cannot be taken back. So it is written once the files are known to be writable, and they only if it was.
  requireWritable(others);
  flush();
  if (!others.empty()) updateFiles(others);
}

StreamSink::StreamSink(FileHandle stream, std::string name)
    : owned_(std::move(stream)), stream_(owned_.get()), name_(std::move(name)) {}

void StreamSink::flush() {
  if (std::fwrite(buffer.data(), 1, buffer.size(), stream_) != buffer.size() || std::fflush(stream_) != 0) {
    if (errno == EPIPE) throw ClosedPipe();
    failToWrite(name_, lastSystemError());
  }
  buffer.clear();
}

FileSink::FileSink(std::string path) : update_{.path = std::move(path)} {
  requireWritable(update_.path);
}

void FileSink::flush() {
  update_.pieces.push_back(buffer);
  buffer.clear();
}

void FileSink::finishWith(std::vector<FileUpdate> others) {
  flush();
  others.push_back(std::move(update_));
  updateFiles(others);
}

std::unique_ptr<Sink> openSink(const std::string& path) {
  std::optional<FileHandle> stream = openIfStream(path);
  if (!stream) return std::make_unique<FileSink>(path);
  if (!*stream) failToWrite(path, lastSystemError());
  return std::make_unique<StreamSink>(std::move(*stream), path);
}

}  // namespace clrlayout::io
