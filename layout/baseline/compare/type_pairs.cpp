#include "layout/baseline/compare/type_pairs.h"

#include <algorithm>

namespace clrlayout::baseline {
namespace {

using SameName = std::span<const RecordedType>;

/// Two projects in different folders can have one file name. Their types then pair up in order: the second `S in App`
/// of one side goes with the second of the other.
const RecordedType* partnerInSameProgram(const RecordedType& now, SameName olds, SameName news) {
  const auto isInProgram = [&](const RecordedType& each) { return each.program == now.program; };
  std::ptrdiff_t earlier = std::count_if(news.data(), &now, isInProgram);
  for (const RecordedType& old : olds) {
    if (isInProgram(old) && earlier-- == 0) return &old;
  }
  return nullptr;
}

/// A name that has become shared by two programs, or is no longer, has no program on one side. A type with the same
/// layout is then the best guess, and a wrong one only reports a change.
const RecordedType* partnerByLayout(const RecordedType& now, SameName olds, SameName news) {
  if (olds.empty() || (olds.size() != 1 && news.size() != 1)) return nullptr;
  const auto looksAlike = [](const RecordedType& a, const RecordedType& b) {
    const Variant& first = a.variants.front();
    const Variant& second = b.variants.front();
    return first.managed == second.managed && (first.managed || first.values == second.values);
  };
  for (const RecordedType& old : olds) {
    if (looksAlike(old, now)) return &old;
  }
  const auto suitsBetter = [&](const RecordedType& other) { return looksAlike(olds.front(), other); };
  return std::ranges::any_of(news, suitsBetter) ? nullptr : &olds.front();
}

const RecordedType* partnerOf(const RecordedType& now, SameName olds, SameName news) {
  if (const RecordedType* same = partnerInSameProgram(now, olds, news)) return same;
  if (!now.declaringProgram.empty()) {
    const auto same = std::ranges::find(olds, now.declaringProgram, &RecordedType::program);
    if (same != olds.end()) return &*same;
  }
  return partnerByLayout(now, olds, news);
}

}  // namespace

std::vector<TypePair> pairTypes(const Baseline& before, const Baseline& after) {
  std::vector<TypePair> pairs;
  pairs.reserve(after.types.size());
  std::vector<bool> isPaired(before.types.size());
  for (const RecordedType& now : after.types) {
    const RecordedType* old = partnerOf(now, before.named(now.name), after.named(now.name));
    if (old != nullptr && isPaired[before.indexOf(*old)]) old = nullptr;
    if (old != nullptr) isPaired[before.indexOf(*old)] = true;
    pairs.push_back({old, &now});
  }
  for (const RecordedType& old : before.types) {
    if (!isPaired[before.indexOf(old)]) pairs.push_back({&old, nullptr});
  }
  return pairs;
}

}  // namespace clrlayout::baseline
