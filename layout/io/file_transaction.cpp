// Files are updated in two phases. Staging writes each new content to a temporary file beside its destination, and is
// where a full disk or a missing permission shows, while nothing has changed yet. Committing then puts each in place.
//
// The best way to commit is to rename the temporary file over the old one, since a reader or a crash then sees either
// the old content or the new. But a rename makes a new file: other hard links keep the old content, and the owner and
// access lists are the temporary file's. Where it would lose any of those, the old file is overwritten in place.
//
// If a commit fails all the same, the files that were already committed get their old bytes back.
#include "layout/io/file_transaction.h"

#include <fmt/format.h>

#include <chrono>
#include <deque>
#include <optional>

#include "layout/io/file_handle.h"
#include "layout/io/file_system.h"
#include "layout/io/operating_system.h"
#include "layout/support/input_error.h"

namespace clrlayout::io {
namespace {

namespace fs = std::filesystem;

/// `name` is what the user calls the file.
void writeAndClose(FileHandle file, std::span<const std::string> pieces, std::string_view name) {
  if (!file) failToWrite(name, lastSystemError());
  for (const std::string& piece : pieces) {
    if (std::fwrite(piece.data(), 1, piece.size(), file.get()) != piece.size()) failToWrite(name, lastSystemError());
  }
  if (std::fclose(file.release()) != 0) failToWrite(name, lastSystemError());
}

/// The file is cut to its new length last, so that the old content's room is still there to restore it into.
void overwrite(const std::string& path, std::span<const std::string> pieces, std::string_view name) {
  writeAndClose(openFile(path, "r+b"), pieces, name);
  std::uintmax_t size = 0;
  for (const std::string& piece : pieces) size += piece.size();
  std::error_code error;
  fs::resize_file(toPath(path), size, error);
  if (error) failToWrite(name, error.message());
}

[[noreturn]] void failWithNothingChanged(const InputError& cause) {
  throw InputError(fmt::format("{}\nNo file was changed.", cause.what()));
}

/// One update on its way through the two phases.
class StagedFile {
 public:
  explicit StagedFile(const FileUpdate& update) : update_(update), destination_(followLinks(update.path).back()) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  ~StagedFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(toPath(temporary_), ignored);
  }

  const std::string& name() const { return update_.path; }

  /// `mayBeUndone` is false for the last file, after which nothing can fail.
  void stage(std::size_t number, bool mayBeUndone) {
    requireWritable(name());
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    std::string temporary =
        toUtf8(toPath(destination_).replace_filename(fmt::format(".clrlayout-{:x}-{}.tmp", now, number)));
    FileHandle file = createFile(temporary);
    if (!file) failToWrite(name(), lastSystemError());
    temporary_ = std::move(temporary);

    existed_ = disk().exists(destination_);
    isRenamed_ = !existed_ || takeOverIdentity(temporary_, destination_);
    writeAndClose(std::move(file), update_.pieces, name());
    if (existed_ && (mayBeUndone || !isRenamed_)) oldBytes_ = disk().readBytes(destination_, SIZE_MAX - 1);
  }

  void commit() {
    if (!isRenamed_) {
      hasChanged_ = true;
      return overwrite(destination_, update_.pieces, name());
    }
    std::error_code error;
    fs::rename(toPath(temporary_), toPath(destination_), error);
    if (error) failToWrite(name(), error.message());
    hasChanged_ = true;
    temporary_.clear();
  }

  /// Returns false if the file is left with other content than it had.
  bool undo() {
    if (!hasChanged_) return true;
    std::error_code error;
    if (!existed_) return fs::remove(toPath(destination_), error);
    try {
      if (disk().readBytes(destination_, SIZE_MAX - 1) != oldBytes_) overwrite(destination_, {&oldBytes_, 1}, name());
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

 private:
  const FileUpdate& update_;
  std::string destination_;
  std::string temporary_;
  std::string oldBytes_;
  bool existed_ = false;
  bool isRenamed_ = true;
  bool hasChanged_ = false;
};

}  // namespace

void updateFiles(std::span<const FileUpdate> updates) {
  // This is declared first, so that the temporary files are gone by the time an interrupt gets through.
  const InterruptsDeferred deferred;
  std::deque<StagedFile> files;
  try {
    for (const FileUpdate& update : updates) {
      StagedFile& file = files.emplace_back(update);
      file.stage(files.size(), files.size() < updates.size());
    }
    for (StagedFile& file : files) file.commit();
  } catch (const InputError& error) {
    std::vector<std::string_view> changed;
    for (StagedFile& file : files) {
      if (!file.undo()) changed.push_back(file.name());
    }
    if (changed.empty()) failWithNothingChanged(error);
    throw InputError(
        fmt::format("{}\nThese were changed, and could not be restored: {}", error.what(), fmt::join(changed, ", ")));
  }
}

void requireWritable(std::span<const FileUpdate> updates) {
  try {
    for (const FileUpdate& update : updates) requireWritable(update.path);
  } catch (const InputError& error) {
    failWithNothingChanged(error);
  }
}

void requireWritable(const std::string& path) {
  const fs::path destination = toPath(followLinks(path).back());
  std::error_code absent;
  const fs::file_status status = fs::status(destination, absent);
  if (fs::exists(status)) {
    if (!fs::is_regular_file(status)) failToWrite(path, "it is not a regular file");
    // The system lets root write anything, but the mark still says what the file's owner wants.
    constexpr fs::perms kWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((status.permissions() & kWrite) == fs::perms::none) throw InputError(path + " is read-only");
    if (!mayWrite(toUtf8(destination))) failToWrite(path, lastSystemError());
  }
  const std::string folder = destination.has_parent_path() ? toUtf8(destination.parent_path()) : ".";
  if (!mayWrite(folder)) failToWrite(path, fmt::format("{}, in its folder {}", lastSystemError(), folder));
}

std::vector<std::string> followLinks(const std::string& path) {
  constexpr std::size_t kLongestChain = 40;
  std::vector<std::string> chain{path};
  for (fs::path next = toPath(path);;) {
    std::error_code isNoLink;
    const fs::path target = fs::read_symlink(next, isNoLink);
    if (isNoLink) return chain;
    if (chain.size() > kLongestChain) failToWrite(path, "its symbolic links form a loop");
    next = next.parent_path() / target;
    chain.push_back(toUtf8(next));
  }
}

}  // namespace clrlayout::io
