#pragma once

#include "layout/native/abi/arrival.h"
#include "layout/native/clang/interface.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native::abi {

/// Reads declarations that include nothing with the real Clang.
class AbiTest : public ClangTest {
 protected:
  /// `functions` are the names to report. The unit lives until the test ends.
  const Unit& parse(Target target, std::string source, std::vector<std::string> functions, bool isCpp = false);

 private:
  std::deque<Unit> units_;
};

/// Spells a plan as places.txt does: the bytes that the callee pops, the result, and each parameter.
std::string spell(const CallPlan& plan, Target target);

}  // namespace clrlayout::native::abi
