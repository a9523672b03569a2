#include "layout/diagnostics/grouping.h"

#include <gmock/gmock.h>

namespace clrlayout {
namespace {

using testing::ElementsAre;
using testing::Field;

Diagnostic missingName(const std::string& name, std::vector<std::string> types) {
  return {.code = Code::Unresolved,
          .message = "cannot resolve " + name,
          .fix = {.description = "add it", .remedy = Remedy::AddDeclaration},
          .subjects = {name},
          .blockedTypes = std::move(types)};
}

Diagnostic notRestored(const std::string& project, std::vector<std::string> packages) {
  return {.code = Code::ProjectNotEvaluated,
          .severity = Severity::Warning,
          .fix = {.description = "restore", .remedy = Remedy::Restore, .command = "dotnet restore " + project},
          .subjects = std::move(packages)};
}

TEST(Grouping, AFewNamesKeepTheirPlacesAndFixes) {
  const std::vector<Diagnostic> all{missingName("A", {"S"}), missingName("B", {"T"})};
  EXPECT_THAT(groupByRemedy(all), ElementsAre(Field(&Diagnostic::message, "cannot resolve A"),
                                              Field(&Diagnostic::message, "cannot resolve B")));
}

TEST(Grouping, WhatOneRemedyCuresBecomesOneAndComesLast) {
  const std::vector<Diagnostic> all{notRestored("a", {"P", "Q"}),
                                    missingName("A", {"S"}),
                                    missingName("B", {"S", "T"}),
                                    notRestored("b", {"Q", "R"}),
                                    {.code = Code::LoadFailure, .message = "fails"}};
  const std::vector<Diagnostic> shown = groupByRemedy(all);
  ASSERT_THAT(shown, ElementsAre(Field(&Diagnostic::message, "fails"),
                                 Field(&Diagnostic::message, "cannot resolve 'B', 'A', which block 2 types"),
                                 Field(&Diagnostic::message, "packages are not restored: P, Q, R")));
  EXPECT_EQ(shown[2].fix.command, "dotnet restore a && dotnet restore b");
}

TEST(Grouping, KeepsTheWorstSeverityAndEveryRealFinding) {
  std::vector<Diagnostic> all(10, {.code = Code::SyntaxError, .severity = Severity::Warning});
  all.back().severity = Severity::Error;
  all.insert(all.end(), 10, {.code = Code::ExpectationFailed});
  const std::vector<Diagnostic> shown = groupByRemedy(all);
  ASSERT_EQ(shown.size(), 12U);
  EXPECT_EQ(shown[10].severity, Severity::Error);
  EXPECT_THAT(shown[11].notes, ElementsAre(Field(&Note::message, testing::StartsWith("and 8 more"))));
}

}  // namespace
}  // namespace clrlayout
