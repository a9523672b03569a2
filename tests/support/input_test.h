#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "layout/support/paths.h"
#include "tests/support/test_inputs.h"

namespace clrlayout::test {

using Names = std::vector<std::string>;
using Sizes = std::map<std::string, Bytes>;

/// Stands for the size of a type that has no layout.
inline constexpr Bytes kNoLayout = -1;

/// A fixture for tests that write inputs, read them as `show` does, and then change them and read them again.
class InputTest : public testing::Test {
 protected:
  void write(const std::string& path, std::string text) { files.write(path, std::move(text)); }

  /// Reads the files as they are now. The paths default to the current folder. The targets default to linux-x64,
  /// unless the request asks for the default targets of `show`.
  const Snapshot& read(Request request = {}) {
    if (request.paths.empty()) request.paths = {"."};
    if (request.targets.empty() && request.defaultTargets == Request::DefaultTargets::All) {
      request.targets = {"linux-x64"};
    }
    return snapshots_.emplace_back(stores_.emplace_back(files), std::move(request));
  }

  /// Reads, and expects what gives the status 0.
  const Snapshot& show(Request request = {}) {
    const Snapshot& snapshot = read(std::move(request));
    EXPECT_FALSE(snapshot.hasErrors()) << snapshot.diagnostics().front().message;
    return snapshot;
  }

  /// Reads, and expects what gives the status 1.
  const Snapshot& showWithErrors(Request request = {}) {
    const Snapshot& snapshot = read(std::move(request));
    EXPECT_TRUE(snapshot.hasErrors());
    return snapshot;
  }

  /// Reads, and expects what gives the status 2. Returns the error's place and message.
  std::string refusal(Request request = {}) {
    try {
      read(std::move(request));
    } catch (const InputError& error) {
      return error.where + ": " + error.what();
    }
    ADD_FAILURE() << "the input was not refused";
    return {};
  }

  MemoryFileSystem files;

 private:
  std::deque<Store> stores_;
  std::deque<Snapshot> snapshots_;
};

/// The fixture of a table test, whose `Case` has a member `name`.
template <typename Case>
class InputTable : public InputTest, public testing::WithParamInterface<Case> {};

/// Names the cases of a table test.
inline constexpr auto kCaseName = [](const auto& each) { return std::string(each.param.name); };

inline Bytes managedSizeOf(const TypeLayout& type) {
  return type.managed ? type.managed->size : kNoLayout;
}

/// Gives the managed size of each type on its first platform.
inline Sizes sizesByName(const Snapshot& snapshot) {
  Sizes sizes;
  for (const TypeEntry& entry : snapshot.types()) sizes[entry.name] = managedSizeOf(*entry.layouts.front());
  return sizes;
}

/// Gives the layout of a type on its first platform. Throws if there is no such type, which fails the test.
inline const TypeLayout& firstLayoutOf(const Snapshot& snapshot, std::string_view name) {
  const auto entry = std::ranges::find(snapshot.types(), name, &TypeEntry::name);
  return *snapshot.types().at(static_cast<std::size_t>(entry - snapshot.types().begin())).layouts.front();
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

inline std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// Gives the bytes of a file that is saved as little-endian UTF-16, with a byte order mark.
inline std::string savedAsUtf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  return bytes;
}

inline const std::string kNet8 = "<TargetFramework>net8.0</TargetFramework>";

/// Spells a project in the SDK style. `rest` follows its groups of properties and items.
inline std::string sdkProject(const std::string& properties = kNet8, const std::string& items = "",
                              const std::string& rest = "") {
  return "<Project Sdk=\"Microsoft.NET.Sdk\">\n<PropertyGroup>" + properties + "</PropertyGroup>\n<ItemGroup>" + items +
         "</ItemGroup>\n" + rest + "\n</Project>";
}

}  // namespace clrlayout::test
