// Holds the classifier to the code that Clang generates for random functions. tests/oracle/abi/record_abi.py records
// that.

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "layout/native/abi/c_values.h"
#include "tests/unit/native/abi/abi_test.h"

namespace clrlayout::native::abi {
namespace {

std::stringstream readSample(const std::string& name) {
  const char* other = std::getenv("CLRLAYOUT_ABI_SAMPLE");
  std::stringstream text;
  text
      << std::ifstream((other != nullptr ? other : test::repositoryPath("tests/unit/native/abi")) + '/' + name).rdbuf();
  return text;
}

struct RecordedCall {
  std::string name;
  bool isMethod = false;
  std::string places;
};

std::vector<RecordedCall> callsRecordedOn(Target target) {
  std::vector<RecordedCall> calls;
  std::stringstream lines = readSample("places.txt");
  for (std::string name, kind, on, places; std::getline(lines >> name >> kind >> on >> std::ws, places);) {
    if (on == nameOf(target)) calls.push_back({name, kind == "method", places});
  }
  return calls;
}

class ClangCodeTest : public AbiTest, public testing::WithParamInterface<Target> {};

TEST_P(ClangCodeTest, EachValueIsWhereClangHasIt) {
  const Target target = GetParam();
  const std::vector<RecordedCall> recorded = callsRecordedOn(target);
  std::vector<std::string> names;
  for (const RecordedCall& each : recorded) names.insert(names.end(), {each.name, each.name + "_extras"});
  std::map<std::string, const CFunction*> functions;
  for (const CFunction& each : parse(target, readSample("declarations.txt").str(), names, true).functions)
    functions[each.name] = &each;

  CValues values(target);
  std::size_t compared = 0;
  for (const RecordedCall& each : recorded) {
    Call call = values.callOf(*functions.at(each.name));
    call.isMemberFunction = each.isMethod;
    if (call.fixedCount) {
      for (const CType* extra : functions.at(each.name + "_extras")->parameters)
        call.parameters.push_back(values.valueOf(*extra));
    }
    const CallPlan plan = planCall(call);
    if (plan.doubt != Doubt::None) continue;
    ++compared;
    EXPECT_EQ(spell(plan, target), each.places) << each.name;
  }
  // A classifier that doubted everything would pass otherwise.
  EXPECT_GT(compared, recorded.size() * 8 / 10);
  RecordProperty("compared", std::to_string(compared));
  RecordProperty("recorded", std::to_string(recorded.size()));
}

INSTANTIATE_TEST_SUITE_P(AllTargets, ClangCodeTest, testing::ValuesIn(kAllTargets), [](const auto& each) {
  std::string name(nameOf(each.param));
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace clrlayout::native::abi
