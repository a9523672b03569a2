#include "layout/io/operating_system.h"

#include <csignal>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define NOGDI
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "layout/support/text.h"

namespace clrlayout::io {

#ifdef _WIN32

// The C runtime that MinGW uses does not know fopen's "x".
FileHandle createFile(const std::string& path) {
  const int descriptor = _wopen(toPath(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return FileHandle(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool mayWrite(const std::string& path) {
  constexpr int kWriteAccess = 2;
  return _waccess(toPath(path).c_str(), kWriteAccess) == 0;
}

std::string readMachineRegistry(const std::string& key, const std::string& name) {
  HKEY opened = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, toPath(key).c_str(), 0, KEY_READ | KEY_WOW64_32KEY, &opened) != 0) return {};
  std::wstring value(MAX_PATH, L'\0');
  auto size = static_cast<DWORD>(value.size() * sizeof(wchar_t));
  const bool isRead =
      RegGetValueW(opened, nullptr, toPath(name).c_str(), RRF_RT_REG_SZ, nullptr, value.data(), &size) == 0;
  RegCloseKey(opened);
  return isRead ? toUtf8(value.c_str()) : "";
}

// Every file has an owner and an access list of its own here, so none is ever renamed over.
bool takeOverIdentity(const std::string& /*replacement*/, const std::string& /*original*/) {
  return false;
}

std::optional<FileHandle> openNamedDescriptor(const std::string& /*path*/) {
  return std::nullopt;
}

// Windows cannot hold a signal back, so an interrupt in this short time is dropped.
struct InterruptsDeferred::Saved {
  void (*onInterrupt)(int) = std::signal(SIGINT, SIG_IGN);
  void (*onBreak)(int) = std::signal(SIGBREAK, SIG_IGN);
};

InterruptsDeferred::InterruptsDeferred() : saved_(std::make_unique<Saved>()) {}

InterruptsDeferred::~InterruptsDeferred() {
  std::signal(SIGINT, saved_->onInterrupt);
  std::signal(SIGBREAK, saved_->onBreak);
}

#else

std::string readMachineRegistry(const std::string& /*key*/, const std::string& /*name*/) {
  return {};
}

namespace {

/// Access lists and security labels are extended attributes. A new file gets those that its folder prescribes.
std::string extendedAttributesOf([[maybe_unused]] const std::string& path) {
  std::string all;
#ifdef __linux__
  constexpr std::size_t kLargest = 65536;
  if (listxattr(path.c_str(), nullptr, 0) <= 0) return all;
  std::string names(kLargest, '\0');
  names.resize(static_cast<std::size_t>(std::max<ssize_t>(listxattr(path.c_str(), names.data(), names.size()), 0)));
  for (const std::string_view name : split(names, {"\0", 1})) {
    std::string value(kLargest, '\0');
    const ssize_t size = getxattr(path.c_str(), std::string(name).c_str(), value.data(), value.size());
    all.append(name).append(value, 0, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  }
#endif
  return all;
}

}  // namespace

FileHandle createFile(const std::string& path) {
  return openFile(path, "wbx");
}

bool mayWrite(const std::string& path) {
  return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

bool takeOverIdentity(const std::string& replacement, const std::string& original) {
  constexpr mode_t kPermissions = 07777;
  struct stat old = {};
  if (stat(original.c_str(), &old) != 0) return false;
  // A change of owner clears some permissions, so it comes first.
  const bool hasOwner = chown(replacement.c_str(), old.st_uid, old.st_gid) == 0;
  const bool hasPermissions = chmod(replacement.c_str(), old.st_mode & kPermissions) == 0;
  // A file that is mounted by itself, as into a container, is on another device than its folder and has no name there
  // to rename over.
  struct stat fresh = {};
  const bool isInFolder = stat(replacement.c_str(), &fresh) == 0 && fresh.st_dev == old.st_dev;
  return hasOwner && hasPermissions && isInFolder && old.st_nlink == 1 &&
         extendedAttributesOf(replacement) == extendedAttributesOf(original);
}

std::optional<FileHandle> openNamedDescriptor(const std::string& path) {
  const std::filesystem::path named = toPath(path);
  const std::optional<std::int64_t> number = parseCount(toUtf8(named.filename()));
  const auto isIn = [&](const char* folder) {
    std::error_code absent;
    return std::filesystem::equivalent(named.parent_path(), folder, absent);
  };
  if (!number || *number > INT32_MAX || !(isIn("/dev/fd") || isIn("/proc/self/fd") || isIn("/proc/thread-self/fd"))) {
    return std::nullopt;
  }
  // Opening the path would start a second position at 0, and overwrite what `>>` means to keep.
  const int copy = dup(static_cast<int>(*number));
  return FileHandle(copy < 0 ? nullptr : fdopen(copy, "wb"));
}

struct InterruptsDeferred::Saved {
  sigset_t mask;
};

InterruptsDeferred::InterruptsDeferred() : saved_(std::make_unique<Saved>()) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &saved_->mask);
}

InterruptsDeferred::~InterruptsDeferred() {
  pthread_sigmask(SIG_SETMASK, &saved_->mask, nullptr);
}

#endif

}  // namespace clrlayout::io
