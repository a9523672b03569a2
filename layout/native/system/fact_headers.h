#pragma once

#include <map>
#include <unordered_set>

#include "layout/native/clang/interface.h"
#include "layout/native/system/system_facts.h"

namespace clrlayout::native {

/// The folder that has a file, which is an `#error`, for each header that exists but has no facts. It must be searched
/// last, since Apple's SDK also has such headers as <zlib.h>.
inline constexpr std::string_view kHeadersWithoutFacts = "others";

/// Makes one ABI's system headers of the facts. They are plain C, and need nothing of the compiler that reads them.
///
/// Facts that the same set of headers shows go in one part, and a header includes its parts, those of more headers
/// first. That order compiles, since a header that shows a declaration also shows all that it needs. If <time.h> and
/// <sys/stat.h> both show `time_t` and `struct timespec`, and only the latter shows `struct stat`, then:
///
///     time.h        includes declarations1.h, macros1.h
///     sys/stat.h    includes declarations1.h, declarations2.h, macros1.h, macros2.h
///
/// Macros come last, because some rename a field that is declared beside them. Each configuration has its own parts.
class FactHeaders final : public MemoryFolder {
 public:
  /// The facts must outlive this.
  FactHeaders(const SystemFacts& facts, std::string_view abi);

  std::optional<std::string> textOf(std::string_view path) override;

  /// Lists every path that may have a file, for writing the folder out.
  std::vector<std::string> paths();

 private:
  struct Part {
    std::size_t set = 0;
    std::vector<const SystemFacts::Run*> runs;
  };

  /// These are in the order in which a header includes them.
  const std::vector<Part>& partsOf(std::size_t configuration);

  std::optional<std::string> publicHeader(std::string_view name) const;
  std::optional<std::string> headerWithoutFacts(std::string_view name);
  std::string selection() const;
  std::optional<std::string> internalFile(std::string_view path);
  std::string listOfParts(std::size_t configuration, std::size_t header);
  std::string declarations(const Part& part) const;

  const SystemFacts& facts_;
  /// Windows finds <WinSock2.h> and <winsock2.h> alike.
  bool ignoresCase_;
  std::vector<std::size_t> configurations_;
  std::map<std::size_t, std::vector<Part>> parts_;
  std::unordered_set<std::string_view> others_;
};

}  // namespace clrlayout::native
