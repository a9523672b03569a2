#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// The public interface of the clrlayout library: what `clrlayout show` answers, as plain data.
namespace clrlayout::api {

/// Each list takes what the command-line option of that name takes, and is empty for the defaults of `show`. No
/// configuration file is read.
struct Query {
  std::vector<std::string> paths;
  std::vector<std::string> references;
  std::vector<std::string> types;
  std::vector<std::string> targets;
  std::vector<std::string> runtimes;
  std::vector<std::string> symbols;
};

struct Field {
  /// The name in metadata.
  std::string name;
  /// As in C#.
  std::string type;
  /// From the first byte of instance data.
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct Layout {
  std::int64_t size = 0;
  std::int64_t alignment = 1;
  /// In declaration order, those of bases first.
  std::vector<Field> fields;
};

/// One type on one platform.
struct Type {
  /// As reflection's `FullName` gives it.
  std::string name;
  std::string target;
  std::string runtime;
  /// Absent where the type fails to load or is unresolved; `error` then says why.
  std::optional<Layout> managed;
  std::string error;
  /// What the allocator charges for one object or box. Absent for a ref struct.
  std::optional<std::int64_t> heapSize;
  /// Absent where `Marshal.SizeOf` throws or cannot be predicted.
  std::optional<Layout> marshaled;
  bool isBlittable = false;
};

struct Message {
  /// "CL1001", and "error", "warning" or "note".
  std::string code;
  std::string severity;
  std::string text;
  /// "file:line:column", the file alone, or empty.
  std::string place;
};

struct Answer {
  std::vector<Type> types;
  std::vector<Message> messages;
};

/// Throws std::runtime_error where the program would exit with status 2. Calls share no state, so several threads may
/// make them at once. Deeply nested input needs a stack of 8 MiB.
Answer layOut(const Query& query);

}  // namespace clrlayout::api
