// Holds the headers that are made of the facts to answers of the real headers, for every ABI that has facts.
#include <fmt/format.h>

#include <map>
#include <set>

#include "layout/native/clang/clang_part.h"
#include "layout/native/system/fact_headers.h"
#include "layout/support/text.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

constexpr std::string_view kSampleHeaders = R"(
#include <errno.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <wchar.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <winsock2.h>
typedef CRITICAL_SECTION lock;
#else
#include <pthread.h>
#include <sys/socket.h>
#include <sys/time.h>
typedef pthread_mutex_t lock;
#endif
)";

constexpr std::string_view kSampleQuestions =
    "sizeof(struct stat); __builtin_offsetof(struct stat, st_size); sizeof(lock); sizeof(jmp_buf); _Alignof(jmp_buf);"
    "sizeof(struct sockaddr_storage); sizeof(time_t); sizeof(struct timeval); WCHAR_MAX; EAGAIN; AF_INET6; BUFSIZ";

struct FactsCase {
  std::string name;
  std::string file;
  std::string abi;
  std::string triple;
  /// What Clang 19 answered to kSampleQuestions, with the real headers.
  std::vector<std::int64_t> answers;
  std::vector<std::string> arguments;
};

class FactsTest : public ClangTest, public testing::WithParamInterface<FactsCase> {
 protected:
  const SystemFacts& facts() {
    const std::string path = fmt::format("{}/facts/{}.txt", loadClang().systemFolder, GetParam().file);
    return facts_ ? *facts_ : facts_.emplace(io::disk().readBytes(path, 1 << 24), path);
  }

  void parse(const std::string& source, Unit& unit) {
    FactHeaders headers(facts(), GetParam().abi);
    ParseRequest parsing{.arguments = GetParam().arguments, .source = source, .memoryFolder = &headers};
    parsing.arguments.insert(parsing.arguments.end(), {"-xc", "-w", "--target=" + GetParam().triple, "-nostdlibinc",
                                                       fmt::format("-idirafter{}", MemoryFolder::kPath)});
    loadClang().part->parse(parsing, unit);
  }

 private:
  std::optional<SystemFacts> facts_;
};

TEST_P(FactsTest, GiveTheAnswersOfTheRealHeaders) {
  std::string source(kSampleHeaders);
  const std::vector<std::string_view> questions = split(kSampleQuestions, ";");
  ASSERT_EQ(questions.size(), GetParam().answers.size());
  for (std::size_t i = 0; i < questions.size(); ++i)
    source += fmt::format("_Static_assert({0} == {1}, \"{0}\");\n", questions[i], GetParam().answers[i]);
  Unit unit;
  parse(source, unit);
  EXPECT_TRUE(unit.compiles) << unit.errors;
}

/// Gives a layout fact's size, alignment and distinct offsets, without those inside nameless records.
std::string summaryOf(std::string_view numbers) {
  const std::vector<std::string_view> words = split(numbers, " ");
  std::set<std::string> offsets;
  int depth = 0;
  for (const std::string_view word : std::span(words).subspan(2)) {
    if (word == "(") ++depth;
    if (depth == 0) offsets.emplace(word);
    if (word == ")") --depth;
  }
  return fmt::format("{} {} {}", words[0], words[1], fmt::join(offsets, " "));
}

std::string summaryOf(const CType& type) {
  std::set<std::string> offsets;
  for (const CField& field : type.record->fields)
    offsets.insert(field.bitOffset == 0 ? std::to_string(field.offset)
                                        : fmt::format("{}.{}", field.offset, field.bitOffset));
  return fmt::format("{} {} {}", type.size(), type.alignment, fmt::join(offsets, " "));
}

/// Gives the recorded layouts by the name of the tag or typedef.
std::multimap<std::string_view, std::string_view> recordedLayouts(const SystemFacts& facts, std::size_t configuration) {
  std::multimap<std::string_view, std::string_view> layouts;
  for (const auto& runs : facts.runsBySet(configuration)) {
    for (const SystemFacts::Run* run : runs) {
      for (std::string_view lines = run->lines; run->kind == FactKind::Layout && !lines.empty();) {
        std::string_view line = takeUntil(lines, '\n');
        const std::string_view type = takeUntil(line, ':');
        layouts.emplace(type.substr(type.rfind(' ') + 1), line);
      }
    }
  }
  return layouts;
}

TEST_P(FactsTest, LayEachRecordOutAsTheRealHeadersDid) {
  Unit unit;
  parse(std::string(kSampleHeaders) + "typedef char chosen[__clrlayout_configuration + 1];", unit);
  ASSERT_TRUE(unit.compiles) << unit.errors;
  const auto layouts = recordedLayouts(facts(), static_cast<std::size_t>(unit.names.back().type->count - 1));
  int checked = 0;
  for (const CName& name : unit.names) {
    const Record* record = name.type->record;
    if (record == nullptr || name.type->isArray || !record->isComplete || !layouts.contains(name.name)) continue;
    std::vector<std::string> recorded;
    for (auto [each, end] = layouts.equal_range(name.name); each != end; ++each)
      recorded.push_back(summaryOf(each->second));
    EXPECT_THAT(recorded, testing::Contains(summaryOf(*name.type))) << name.name;
    ++checked;
  }
  EXPECT_GT(checked, 20);
}

std::vector<FactsCase> factsCases() {
  return {
      {"WinX86", "windows", "win-x86", "i686-pc-windows-msvc", {48, 20, 24, 64, 4, 128, 8, 8, 65535, 11, 23, 512}},
      {"WinX64", "windows", "win-x64", "x86_64-pc-windows-msvc", {48, 20, 40, 256, 16, 128, 8, 8, 65535, 11, 23, 512}},
      {"WinArm64",
       "windows",
       "win-arm64",
       "aarch64-pc-windows-msvc",
       {48, 20, 40, 192, 8, 128, 8, 8, 65535, 11, 23, 512}},
      {"LinuxX64",
       "linux",
       "linux-x64",
       "x86_64-linux-gnu",
       {144, 48, 40, 200, 8, 128, 8, 16, 2147483647, 11, 10, 8192}},
      {"LinuxArm64",
       "linux",
       "linux-arm64",
       "aarch64-linux-gnu",
       {128, 48, 48, 312, 8, 128, 8, 16, 4294967295, 11, 10, 8192}},
      {"LinuxArm",
       "linux",
       "linux-arm",
       "arm-linux-gnueabihf",
       {88, 44, 24, 392, 8, 128, 4, 8, 4294967295, 11, 10, 8192}},
      {"LinuxArmWithWideTime",
       "linux",
       "linux-arm",
       "arm-linux-gnueabihf",
       {112, 40, 24, 392, 8, 128, 8, 16, 4294967295, 11, 10, 8192},
       {"-D_TIME_BITS=64", "-D_FILE_OFFSET_BITS=64"}},
      {"MuslX64",
       "linux",
       "linux-musl-x64",
       "x86_64-linux-musl",
       {144, 48, 40, 200, 8, 128, 8, 16, 2147483647, 11, 10, 1024}},
      {"MuslArm64",
       "linux",
       "linux-musl-arm64",
       "aarch64-linux-musl",
       {128, 48, 40, 312, 8, 128, 8, 16, 4294967295, 11, 10, 1024}},
      {"OsxX64",
       "macos",
       "osx-x64",
       "x86_64-apple-macosx11",
       {144, 96, 64, 148, 4, 128, 8, 16, 2147483647, 35, 30, 1024}},
      {"OsxArm64",
       "macos",
       "osx-arm64",
       "arm64-apple-macosx11",
       {144, 96, 64, 192, 4, 128, 8, 16, 2147483647, 35, 30, 1024}},
      {"Emscripten318",
       "emscripten",
       "emscripten-3.1.8",
       "wasm32-unknown-emscripten",
       {88, 40, 24, 156, 4, 128, 4, 8, 2147483647, 6, 10, 1024}},
      {"Emscripten3134",
       "emscripten",
       "emscripten-3.1.34",
       "wasm32-unknown-emscripten",
       {112, 40, 24, 156, 4, 128, 8, 16, 2147483647, 6, 10, 1024}},
      {"Emscripten3138",
       "emscripten",
       "emscripten-3.1.38",
       "wasm32-unknown-emscripten",
       {112, 40, 24, 156, 4, 128, 8, 16, 2147483647, 6, 10, 1024}},
      {"Emscripten3156",
       "emscripten",
       "emscripten-3.1.56",
       "wasm32-unknown-emscripten",
       {96, 24, 24, 156, 4, 128, 8, 16, 2147483647, 6, 10, 1024}},
      {"Emscripten603",
       "emscripten",
       "emscripten-6.0.3",
       "wasm32-unknown-emscripten",
       {96, 24, 24, 156, 4, 128, 8, 16, 2147483647, 6, 10, 1024},
       {"-D__UINT16_C(c)=c"}},
      {"AndroidArm",
       "android",
       "android-arm",
       "armv7a-linux-androideabi35",
       {104, 48, 4, 256, 4, 128, 4, 8, 4294967295, 11, 10, 1024}},
      {"AndroidArm64",
       "android",
       "android-arm64",
       "aarch64-linux-android35",
       {128, 48, 40, 256, 8, 128, 8, 16, 4294967295, 11, 10, 1024}},
      {"AndroidX64",
       "android",
       "android-x64",
       "x86_64-linux-android35",
       {144, 48, 40, 88, 8, 128, 8, 16, 2147483647, 11, 10, 1024}},
      {"IosArm64",
       "ios",
       "ios-arm64",
       "arm64-apple-ios12.2",
       {144, 96, 64, 192, 4, 128, 8, 16, 2147483647, 35, 30, 1024}},
  };
}

INSTANTIATE_TEST_SUITE_P(Abis, FactsTest, testing::ValuesIn(factsCases()), test::CaseName());

TEST(SystemFactsTest, ADamagedFileIsRefused) {
  for (const char* text :
       {"", "set\t1\ngroup\t1:0\n@declare 1\nint a;\n", "what\t1\n@declare 0\n", "group\t1:0\n@define 0\nA"}) {
    EXPECT_THAT([&] { SystemFacts(text, "linux.txt"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("linux.txt is damaged")));
  }
}

}  // namespace
}  // namespace clrlayout::native
