// Turns a folder or glob into the headers to include.
//
// Including every file would fail for many libraries, since a header may have no include guard, be for one system, or
// refuse to be included by itself. Each of those has another header that includes it in the right place. So only the
// files that no other one includes are named:
//
//     acme.h             #include <acme/types.h>
//     acme/types.h       #ifdef _WIN32, #include "win.h"
//     acme/win.h
//     acme/extra.h
//
// This gives acme.h and acme/extra.h, and the folder itself as an include path, since <acme/types.h> needs that.
// The `#include` lines only choose the files. What those declare is left to Clang.

#include "layout/native/headers/header_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "layout/native/clang/toolchain.h"
#include "layout/native/headers/include_lines.h"
#include "layout/native/headers/pkg_config.h"
#include "layout/project/msbuild/path_pattern.h"
#include "layout/support/input_error.h"
#include "layout/support/limits.h"
#include "layout/support/paths.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

bool hasHeaderExtension(std::string_view path) {
  return contains(std::array{".h", ".hh", ".hpp", ".hxx"}, extensionOf(path));
}

/// A library may have a `time.h` of its own, and still mean the system's by `<time.h>`.
bool isSystemHeaderName(std::string_view name) {
  constexpr std::string_view kNames =
      "assert complex ctype dirent endian errno fcntl features fenv float inttypes io limits locale malloc math memory "
      "poll process pthread sched semaphore setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib string "
      "strings threads time uchar unistd wchar wctype windows";
  return name.starts_with("sys/") || (name == fileNameOf(name) && contains(split(kNames, " "), stemOf(name)));
}

std::vector<std::string> includePathsIn(const std::vector<std::string>& arguments, const std::string& folder) {
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for (const std::string_view option : {"-I", "-isystem"}) {
      if (!arguments[i].starts_with(option)) continue;
      const bool isSeparate = arguments[i] == option && i + 1 < arguments.size();
      paths.push_back(resolvePath(folder, isSeparate ? arguments[i + 1] : arguments[i].substr(option.size())));
    }
  }
  return paths;
}

/// All paths in here are absolute.
class HeaderSearch {
 public:
  HeaderSearch(CrosscheckOptions& options, const io::FileSystem& files)
      : options_(options),
        files_(files),
        tree_(files),
        start_(resolvePath(files.currentFolder(), options.directory)),
        includePaths_(includePathsIn(options.clangArguments, start_)) {}

  void run() {
    const std::vector<std::string> given = std::exchange(options_.headers, {});
    std::vector<std::vector<std::string>> found;
    found.reserve(given.size());
    for (const std::string& header : given) found.push_back(expand(header));
    if (headers_.empty()) {
      options_.headers = given;
      return;
    }
    // A file that the user names stays where it is named, and so do those that it includes.
    std::vector<std::string> named;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (found[i].empty() && files_.isFile(given[i])) named.push_back(absolute(given[i]));
    }
    for (const std::string& path : named) headers_.try_emplace(path);
    for (auto& [path, header] : headers_) readIncludes(path, header);
    for (const std::string& path : named) reach(path);
    chooseAmong(found);

    for (std::size_t i = 0; i < given.size(); ++i) {
      if (found[i].empty()) options_.headers.push_back(given[i]);
      for (const std::string& path : found[i]) {
        if (std::exchange(headers_.at(path).isChosen, false)) options_.headers.push_back(spell(path));
      }
    }
  }

 private:
  struct Header {
    std::vector<std::string> includes;
    bool isIncluded = false;
    bool isReached = false;
    bool isChosen = false;
  };

  std::string absolute(const std::string& path) const { return resolvePath(files_.currentFolder(), path); }

  /// Reports show a header as it is named here, so one below the current folder gets a relative path.
  std::string spell(const std::string& path) const {
    const std::string current = files_.currentFolder();
    return options_.directory.empty() && isWithin(path, current) && path != current ? relativePath(path, current)
                                                                                    : path;
  }

  /// Lists the files of a folder or glob, with outer ones first and then by name. It gives none for any other header.
  std::vector<std::string> expand(const std::string& header) {
    std::vector<std::string> paths;
    if (files_.isFolder(header)) {
      paths = search(absolute(header), "**/*");
      if (paths.empty()) throw InputError(fmt::format("the folder {} has no header", header));
    } else if (project::hasWildcard(header) && !files_.exists(header)) {
      std::vector<std::string> starts{start_, files_.currentFolder()};
      starts.insert(starts.end(), includePaths_.begin(), includePaths_.end());
      starts.emplace_back(kHostHeaders);
      const std::size_t fixedEnd = header.find_last_of('/', header.find_first_of("*?")) + 1;
      for (std::size_t i = 0; i < starts.size() && paths.empty(); ++i) {
        paths = search(resolvePath(starts[i], header.substr(0, fixedEnd)), header.substr(fixedEnd));
      }
      if (paths.empty()) throw InputError(fmt::format("no header matches '{}'", header));
    }
    std::ranges::sort(paths, {}, [](const std::string& path) {
      return std::pair(std::ranges::count(path, '/'), std::string_view(path));
    });
    for (const std::string& path : paths) headers_.try_emplace(path);
    return paths;
  }

  std::vector<std::string> search(const std::string& folder, const std::string& glob) {
    const project::PathPattern pattern(folder, glob);
    if (pattern.startsAtRoot()) throw InputError("a search for headers cannot start at the root of the disk");
    std::vector<std::string> paths = pattern.expand(tree_, {});
    if (glob.ends_with('*')) std::erase_if(paths, std::not_fn(hasHeaderExtension));
    for (const std::string& path : paths) tree_.requireRegularFile(path);
    if (paths.empty()) return paths;
    // Headers name each other from their folder, as in <types.h>, or with it, as in <acme/types.h>.
    addOnce(likelyPaths_, folder);
    addOnce(likelyPaths_, std::string(parentOf(folder)));
    return paths;
  }

  void readIncludes(const std::string& path, Header& header) {
    for (const IncludeLine& line : includeLinesOf(files_.readBytes(path, limits::kTextFileBytes))) {
      const auto included = headers_.find(resolveInclude(line, path));
      if (included == headers_.end() || included->first == path) continue;
      included->second.isIncluded = true;
      header.includes.push_back(included->first);
    }
  }

  /// Finds the file that a line means, and adds the include path that it takes for Clang to find the same one.
  std::string resolveInclude(const IncludeLine& line, const std::string& includer) {
    if (std::string beside = resolvePath(parentOf(includer), line.name); line.isQuoted && files_.isFile(beside)) {
      return beside;
    }
    for (const std::string& folder : includePaths_) {
      if (std::string path = resolvePath(folder, line.name); files_.isFile(path)) return path;
    }
    if (isSystemHeaderName(line.name)) return {};
    for (const std::string& folder : likelyPaths_) {
      std::string path = resolvePath(folder, line.name);
      if (!headers_.contains(path)) continue;
      // Clang looks in the host's folder by itself, and only after the target's own headers.
      if (folder != kHostHeaders) {
        includePaths_.push_back(folder);
        options_.clangArguments.push_back("-I" + spell(folder));
      }
      return path;
    }
    return {};
  }

  /// Chooses the files that no other includes. What those do not reach includes each other in a ring, and any file of
  /// such a ring will do.
  void chooseAmong(const std::vector<std::vector<std::string>>& found) {
    for (const bool takesIncluded : {false, true}) {
      for (const std::vector<std::string>& paths : found) {
        for (const std::string& path : paths) {
          Header& header = headers_.at(path);
          if (header.isReached || (header.isIncluded && !takesIncluded)) continue;
          header.isChosen = true;
          reach(path);
        }
      }
    }
  }

  void reach(const std::string& first) {
    for (std::vector<Header*> pending{&headers_.at(first)}; !pending.empty();) {
      Header& header = *pending.back();
      pending.pop_back();
      if (std::exchange(header.isReached, true)) continue;
      for (const std::string& path : header.includes) pending.push_back(&headers_.at(path));
    }
  }

  CrosscheckOptions& options_;
  const io::FileSystem& files_;
  project::FileTree tree_;
  /// The folder that relative paths in the options start from.
  std::string start_;
  std::vector<std::string> includePaths_;
  /// The folders that become include paths if a header needs them.
  std::vector<std::string> likelyPaths_;
  std::map<std::string, Header> headers_;
};

}  // namespace

CrosscheckOptions withHeadersFound(CrosscheckOptions options, const io::FileSystem& files) {
  // The user's own arguments come last, so that their macros win.
  std::vector<std::string> flags;
  for (const std::string& package : std::exchange(options.packages, {})) {
    std::ranges::move(compilerFlagsOf(package), std::back_inserter(flags));
  }
  options.clangArguments.insert(options.clangArguments.begin(), flags.begin(), flags.end());
  HeaderSearch(options, files).run();
  return options;
}

}  // namespace clrlayout::native
