#include "layout/io/sink.h"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <system_error>

#include "layout/io/file_handle.h"
#include "layout/support/input_error.h"

namespace clrlayout::io {
namespace {

[[noreturn]] void failToWrite(std::string_view name, std::error_code cause = {errno, std::generic_category()}) {
  throw InputError(fmt::format("cannot write {}: {}", name, cause.message()));
}

void writeOut(std::string& buffer, std::FILE* stream, std::string_view name) {
  if (std::fwrite(buffer.data(), 1, buffer.size(), stream) != buffer.size() || std::fflush(stream) != 0) {
    if (errno == EPIPE) throw ClosedPipe();
    failToWrite(name);
  }
  buffer.clear();
}

}  // namespace

void StreamSink::flush() {
  writeOut(buffer, stream_, name_);
}

FileSink::FileSink(std::string path) : path_(std::move(path)) {
  std::error_code error;
  const auto old = std::filesystem::status(toPath(path_), error);
  if (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old)) {
    file_ = openFile(path_, "wb");
    if (!file_) failToWrite(path_);
    return;
  }
  destination_ = toUtf8(std::filesystem::weakly_canonical(toPath(path_), error));
  if (error) failToWrite(path_, error);
  temporary_ = fmt::format("{}.{:x}.tmp", destination_, std::chrono::system_clock::now().time_since_epoch().count());
  file_ = openFile(temporary_, "wb");
  if (!file_) failToWrite(path_);
  if (std::filesystem::exists(old)) std::filesystem::permissions(toPath(temporary_), old.permissions(), error);
}

FileSink::~FileSink() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(toPath(temporary_), ignored);
}

void FileSink::flush() {
  writeOut(buffer, file_.get(), path_);
}

void FileSink::finish() {
  flush();
  if (std::fclose(file_.release()) != 0) failToWrite(path_);
  if (temporary_.empty()) return;
  std::error_code error;
  std::filesystem::rename(toPath(temporary_), toPath(destination_), error);
  if (error) failToWrite(path_, error);
  temporary_.clear();
}

void replaceFile(const std::string& path, std::string_view bytes) {
  FileSink sink(path);
  sink.write(bytes);
  sink.finish();
}

}  // namespace clrlayout::io
