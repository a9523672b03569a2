#include "tests/unit/mutation/changes.h"

#include <fmt/format.h>

#include <algorithm>

#include "tests/unit/mutation/names.h"

namespace clrlayout::mutation {
namespace {

/// Where an edit is made. Each edit returns false, and leaves all as it was, if it does not apply there.
struct Site {
  Random& random;
  const Setting& setting;
  Aggregate& type;
  bool isInC = false;
  std::size_t index = 0;
  /// The field to swap with.
  std::size_t other = 0;
  /// Counts the changes of a pair.
  std::size_t ordinal = 0;
  /// The identities of the fields that the edit was about.
  std::vector<std::uint64_t> touched{type.fields[index].identity};

  Field& field() const { return type.fields[index]; }
  Bytes sizeOf(const Scalar& scalar) const { return scalar.sizeOn(setting.home); }
};

bool changeType(Site& site, const auto& isWanted) {
  Field& field = site.field();
  if (field.scalar == nullptr || field.bitWidth > 0 || field.arrayForm == ArrayForm::Text) return false;
  const Scalar::Use limit = field.length > 0                           ? Scalar::Use::Array
                            : site.setting.view == LayoutView::Managed ? Scalar::Use::Field
                                                                       : Scalar::Use::MarshaledField;
  std::vector<const Scalar*> choices;
  for (const Scalar& each : allScalars()) {
    const bool differs = site.isInC ? each.c != field.scalar->c : each.csharp != field.scalar->csharp;
    // Nobody fills padding with a float or a pointer.
    const bool suits = !field.isFiller || (each.kind == Scalar::Kind::Integer && each.use == Scalar::Use::FixedBuffer);
    if (differs && suits && each.use <= limit && isWanted(*field.scalar, each)) choices.push_back(&each);
  }
  if (choices.empty()) return false;
  field.scalar = site.random.pick(choices);
  if (field.arrayForm == ArrayForm::FixedBuffer && field.scalar->use != Scalar::Use::FixedBuffer) {
    field.arrayForm = ArrayForm::InlineArray;
  }
  return true;
}

/// Most go between integer and floating-point. The rest, such as a change of sign, are there to be harmless.
bool retype(Site& site) {
  const bool changesKind = site.random.percent(85);
  return changeType(site, [&](const Scalar& from, const Scalar& to) {
    return site.sizeOf(from) == site.sizeOf(to) &&
           ((from.kind == Scalar::Kind::Float) != (to.kind == Scalar::Kind::Float)) == changesKind;
  });
}

bool narrow(Site& site) {
  return changeType(site, [&](const Scalar& from, const Scalar& to) { return site.sizeOf(to) < site.sizeOf(from); });
}

bool widen(Site& site) {
  return changeType(site, [&](const Scalar& from, const Scalar& to) { return site.sizeOf(to) > site.sizeOf(from); });
}

bool swapFields(Site& site) {
  if (site.other == site.index || site.other >= site.type.fields.size()) return false;
  Field& other = site.type.fields[site.other];
  site.touched.push_back(other.identity);
  // Where the offsets are stated, another order of declarations is harmless.
  if (site.random.percent(85)) std::swap(site.field().offset, other.offset);
  std::swap(site.field(), other);
  return true;
}

bool drop(Site& site) {
  if (site.type.fields.size() < 2) return false;
  site.type.fields.erase(site.type.fields.begin() + static_cast<std::ptrdiff_t>(site.index));
  return true;
}

bool addField(Site& site, std::size_t index, Bytes offset) {
  const Scalar& scalar = site.random.pick(allScalars());
  if (scalar.use > Scalar::Use::Field) return false;
  const Field field{.identity = site.random.identity(),
                    .name = std::string(nameForAddedField(site.random, site.ordinal)),
                    .scalar = &scalar,
                    .offset = offset,
                    .isPrivate = site.field().isPrivate};
  site.touched = {field.identity};
  site.type.fields.insert(site.type.fields.begin() + static_cast<std::ptrdiff_t>(index), field);
  return true;
}

bool insert(Site& site) {
  return addField(site, site.index, site.field().offset);
}

bool appendField(Site& site) {
  return addField(site, site.type.fields.size(), site.type.size);
}

bool changeLength(Site& site) {
  const int length = site.field().length + site.random.pick(std::array{-2, -1, -1, 1, 1, 2});
  if (site.field().length == 0 || length < 2) return false;
  site.field().length = length;
  return true;
}

bool pointerForArray(Site& site) {
  Field& field = site.field();
  if (field.length == 0 || field.isFiller) return false;
  field.scalar = &scalarCalled(site.random.percent(50) ? "void *" : "int32_t *");
  field.length = 0;
  field.arrayForm = ArrayForm::FixedBuffer;
  return true;
}

/// The array has the pointer's size, so that nothing moves.
bool arrayForPointer(Site& site) {
  Field& field = site.field();
  if (field.length > 0 || field.scalar == nullptr || field.scalar->kind != Scalar::Kind::Pointer) return false;
  const Bytes size = site.sizeOf(*field.scalar);
  field.scalar = &unsignedOfSize(site.random.percent(50) ? 1 : size / 2);
  field.length = static_cast<int>(size / field.scalar->size);
  field.arrayForm = site.random.percent(70) ? ArrayForm::FixedBuffer : ArrayForm::InlineArray;
  return true;
}

bool changePack(Site& site) {
  const Bytes pack = site.random.pick(std::array{0, 1, 1, 2, 4});
  if (site.type.isInPlace || pack == site.type.pack) return false;
  site.type.pack = pack;
  site.touched.clear();
  return true;
}

bool changeOffset(Site& site) {
  const Bytes offset = site.field().offset + site.random.pick(std::array{-8, -4, -2, -1, 1, 2, 4, 8});
  if (!site.type.isExplicit || offset < 0) return false;
  site.field().offset = offset;
  return true;
}

bool changeBitWidth(Site& site) {
  Field& field = site.field();
  if (field.bitWidth == 0) return false;
  const int width = site.random.between(1, static_cast<int>(field.scalar->size) * 8);
  return std::exchange(field.bitWidth, width) != width;
}

/// What a report can blame for an edit.
enum class Blame : std::uint8_t {
  Field,
  /// The same, but only between fields that keep their names. Of two unnamed fields, either may be the extra one.
  Gap,
  /// It may as well be a field that the edit moves.
  Unclear,
};

struct Edit {
  std::string_view kind;
  bool (*apply)(Site&);
  Blame blame = Blame::Field;
};

constexpr auto kEdits = std::to_array<Edit>({
    {"swap", swapFields},
    {"retype", retype},
    {"narrow", narrow},
    {"widen", widen},
    {"drop", drop, Blame::Gap},
    {"insert", insert, Blame::Gap},
    {"append", appendField, Blame::Unclear},
    {"array length", changeLength},
    {"pointer for array", pointerForArray},
    {"array for pointer", arrayForPointer},
    {"pack", changePack, Blame::Unclear},
    {"offset", changeOffset, Blame::Unclear},
    {"bit width", changeBitWidth, Blame::Unclear},
});

void addNamesOf(const Site& site, const Aggregate& type, std::vector<std::string>& names) {
  for (const Field& field : type.fields) {
    const bool isTouched = std::ranges::count(site.touched, field.identity) > 0;
    if (isTouched && std::ranges::count(names, field.name) == 0) names.push_back(field.name);
  }
}

/// `original` has the names of the fields that the edit removes.
bool applyEdit(const Edit& edit, Site site, const Pair& original, Mutant& mutant) {
  if (!edit.apply(site)) return false;
  Change& change = mutant.changes.emplace_back(Change{edit.kind, site.isInC, site.type.suffix});
  addNamesOf(site, site.type, change.fields);
  for (const Declarations* side : {&original.c, &original.csharp}) {
    for (const Aggregate& type : *side) addNamesOf(site, type, change.fields);
  }
  return true;
}

/// Gives the number of fields where there is no such field.
std::size_t indexOf(const Aggregate& type, std::uint64_t identity) {
  return static_cast<std::size_t>(std::ranges::find(type.fields, identity, &Field::identity) - type.fields.begin());
}

/// Lists the fields of the outermost struct that are one field with one name on both sides.
std::vector<std::uint64_t> landmarksOf(const Pair& pair) {
  std::vector<std::uint64_t> landmarks;
  for (const Field& field : pair.csharp.front().fields) {
    const bool isInBoth = indexOf(pair.c.front(), field.identity) < pair.c.front().fields.size();
    if (isInBoth && field.keepsName && !field.isFiller && field.arrayForm != ArrayForm::Run) {
      landmarks.push_back(field.identity);
    }
  }
  return landmarks;
}

bool hasOnlyLandmarksBeside(const Pair& pair, std::uint64_t identity) {
  const std::vector<std::uint64_t> landmarks = landmarksOf(pair);
  return std::ranges::all_of(std::array{&pair.c.front(), &pair.csharp.front()}, [&](const Aggregate* type) {
    const auto isLandmarkOrEnd = [&](std::size_t index) {
      return index >= type->fields.size() || std::ranges::count(landmarks, type->fields[index].identity) > 0;
    };
    const std::size_t index = indexOf(*type, identity);
    return (index == 0 || isLandmarkOrEnd(index - 1)) && isLandmarkOrEnd(index + 1);
  });
}

/// A change that can be made again to another copy of the pair.
struct Plan {
  std::uint64_t seed = 0;
  std::size_t ordinal = 0;
  std::uint64_t field = 0;
  std::uint64_t neighbour = 0;
};

void applyPlan(const Plan& plan, const Setting& setting, const Pair& original, Mutant& mutant) {
  Random random(plan.seed);
  // No edit may apply to a struct between unnamed fields. The pair then stays as it is.
  constexpr int kTries = 100;
  for (int tries = 0; tries < kTries; ++tries) {
    const Edit& edit = random.pick(kEdits);
    const bool isInC = random.percent(50);
    Aggregate& type = (isInC ? mutant.pair.c : mutant.pair.csharp).front();
    const Site site{random,      setting, type, isInC, indexOf(type, plan.field), indexOf(type, plan.neighbour),
                    plan.ordinal};
    // Explicit offsets may step over a field that the binding lacks, so that is no cause by itself.
    const bool isSteppedOver = original.csharp.front().isExplicit && edit.apply == (isInC ? insert : drop);
    const bool isClear =
        edit.blame == Blame::Field || (edit.blame == Blame::Gap && hasOnlyLandmarksBeside(original, plan.field));
    if (isClear && !isSteppedOver && applyEdit(edit, site, original, mutant)) return;
  }
}

}  // namespace

std::vector<std::string_view> changeKinds() {
  std::vector<std::string_view> kinds;
  kinds.reserve(kEdits.size());
  for (const Edit& edit : kEdits) kinds.push_back(edit.kind);
  return kinds;
}

std::string describe(const Change& change) {
  return fmt::format("{} in {}{} ({})", change.kind, change.isInC ? "C" : "C#",
                     change.aggregate.empty() ? "" : ", inside " + change.aggregate, fmt::join(change.fields, ", "));
}

Mutant withOneChange(const Pair& pair, Random& random, const Setting& setting) {
  // The kinds that apply to few fields get several tries, so that they are not crowded out.
  constexpr int kTries = 12;
  Mutant mutant{pair};
  for (;;) {
    const Edit& edit = random.pick(kEdits);
    for (int tries = 0; tries < kTries; ++tries) {
      const bool isInC = random.percent(50);
      Declarations& side = isInC ? mutant.pair.c : mutant.pair.csharp;
      Aggregate& type = side[random.below(side.size())];
      const std::size_t index = random.below(type.fields.size());
      const std::size_t other = random.percent(70) ? index + 1 : random.below(type.fields.size());
      if (applyEdit(edit, {random, setting, type, isInC, index, other}, pair, mutant)) return mutant;
    }
  }
}

std::optional<std::array<Mutant, 3>> withTwoChanges(const Pair& pair, Random& random, const Setting& setting) {
  const std::vector<std::uint64_t> landmarks = landmarksOf(pair);
  if (landmarks.size() < 3 || pair.c.front().isUnion) return std::nullopt;
  const std::size_t first = random.below(landmarks.size() - 2);
  const std::size_t second = first + 2 + random.below(landmarks.size() - first - 2);
  const std::array<Plan, 2> plans{{
      {random.identity(), 0, landmarks[first], landmarks[first > 0 ? first - 1 : first]},
      {random.identity(), 1, landmarks[second], landmarks[std::min(second + 1, landmarks.size() - 1)]},
  }};
  std::array<Mutant, 3> mutants{{{pair}, {pair}, {pair}}};
  for (const Plan& plan : plans) {
    applyPlan(plan, setting, pair, mutants.at(plan.ordinal));
    applyPlan(plan, setting, pair, mutants.back());
  }
  return mutants.back().changes.size() == plans.size() ? std::optional(std::move(mutants)) : std::nullopt;
}

}  // namespace clrlayout::mutation
