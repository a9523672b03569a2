#pragma once

#include <string>

namespace clrlayout::test {

/// Names each row of a table test after its `name`, as the last argument of INSTANTIATE_TEST_SUITE_P.
struct CaseName {
  template <typename Info>
  std::string operator()(const Info& info) const {
    return std::string(info.param.name);
  }
};

}  // namespace clrlayout::test
