// How folders, globs and packages become headers and arguments.
#include "layout/native/headers/header_search.h"

#include <gmock/gmock.h>

#include "layout/support/input_error.h"
#include "tests/support/case_names.h"
#include "tests/support/memory_file_system.h"

namespace clrlayout::native {
namespace {

struct HeaderSearchCase {
  std::string name;
  test::Files files;
  std::vector<std::string> given;
  std::vector<std::string> headers;
  std::vector<std::string> addedArguments;
  std::vector<std::string> givenArguments;
};

class HeaderSearchTest : public testing::TestWithParam<HeaderSearchCase> {};

TEST_P(HeaderSearchTest, NamesTheHeadersThatNoOtherIncludes) {
  const HeaderSearchCase& row = GetParam();
  const CrosscheckOptions found =
      withHeadersFound({.headers = row.given, .clangArguments = row.givenArguments}, test::MemoryFileSystem(row.files));
  EXPECT_EQ(found.headers, row.headers);
  std::vector<std::string> arguments = row.givenArguments;
  arguments.insert(arguments.end(), row.addedArguments.begin(), row.addedArguments.end());
  EXPECT_EQ(found.clangArguments, arguments);
}

std::vector<HeaderSearchCase> headerSearchCases() {
  const test::Files flat{{"i/z.h", ""}, {"i/a/b.h", ""}, {"i/m.hpp", ""}, {"i/m.c", ""}, {"i/README", ""}};
  return {
      {"AFolder", flat, {"i"}, {"i/m.hpp", "i/z.h", "i/a/b.h"}},
      {"AGlob", flat, {"stdio.h", "i/*.h", "i/*"}, {"stdio.h", "i/z.h", "i/m.hpp"}},
      {"AGlobThroughFolders", flat, {"i/**/*.h"}, {"i/z.h", "i/a/b.h"}},
      {"AGlobOnTheIncludePath", flat, {"a/*.h"}, {"i/a/b.h"}, {}, {"-I", "i"}},
      {"ANamedFileStaysInItsPlace", flat, {"i/**/*.h", "i/z.h"}, {"i/a/b.h", "i/z.h"}},
      {"HeadersThatOthersInclude",
       {{"i/acme.h", "#include <acme/types.h>"},
        {"i/acme/types.h", "#ifdef _WIN32\n # include \"win.h\" // Only there.\n#endif"},
        {"i/acme/win.h", ""},
        {"i/acme/extra.h", "/* Use it so:\n#include <acme.h>\n*/"}},
       {"i"},
       {"i/acme.h", "i/acme/extra.h"},
       {"-Ii"}},
      {"HeadersThatNameTheirFolder",
       {{"i/acme/a.h", "#include <acme/b.h>\n#include <time.h>"}, {"i/acme/b.h", ""}, {"i/acme/time.h", ""}},
       {"i/acme"},
       {"i/acme/a.h", "i/acme/time.h"},
       {"-Ii"}},
      {"ARing", {{"i/a.h", "#include \"b.h\""}, {"i/b.h", "#include \"a.h\""}}, {"i"}, {"i/a.h"}},
  };
}

INSTANTIATE_TEST_SUITE_P(Files, HeaderSearchTest, testing::ValuesIn(headerSearchCases()), test::CaseName());

TEST(HeaderSearchErrorTest, AFolderOrGlobNeedsAHeader) {
  const test::MemoryFileSystem files(test::Files{{"src/a.c", ""}});
  EXPECT_THROW(withHeadersFound({.headers = {"src"}}, files), InputError);
  EXPECT_THROW(withHeadersFound({.headers = {"src/*.h"}}, files), InputError);
}

}  // namespace
}  // namespace clrlayout::native
