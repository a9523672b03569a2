#include "tests/unit/native/abi/abi_test.h"

#include <algorithm>

#include "layout/native/clang/clang_part.h"
#include "layout/native/clang/toolchain.h"

namespace clrlayout::native::abi {
namespace {

std::string spellPlaces(const Placement& placement, Target target) {
  std::string places = placement.isIndirect ? "*" : "";
  for (const Piece& piece : placement.pieces)
    places += (&piece == &placement.pieces.front() ? "" : ",") + describe({.pieces = {piece}}, target);
  return places.empty() ? "-" : places;
}

}  // namespace

const Unit& AbiTest::parse(Target target, std::string source, std::vector<std::string> functions, bool isCpp) {
  std::ranges::sort(functions);
  Unit& unit = units_.emplace_back();
  loadClang().part->parse({.arguments = {targetArgument(target), "-w", isCpp ? "-xc++" : "-xc"},
                           .source = std::move(source),
                           .wanted = {std::move(functions)}},
                          unit);
  EXPECT_TRUE(unit.compiles) << unit.errors;
  return unit;
}

std::string spell(const CallPlan& plan, Target target) {
  std::string text = std::to_string(plan.calleePops) + ' ' + spellPlaces(plan.result, target);
  for (const Placement& parameter : plan.parameters) text += ' ' + spellPlaces(parameter, target);
  return text;
}

}  // namespace clrlayout::native::abi
