// A C# type and a C record are compared in three stages, with plain data between them.
//
//     stage       sees                    gives
//     pair/       names                   the C field that each C# field is named after, and which fields are fillers
//     verify/     only bytes and pairs    a proof of the match with the leniencies that it uses, or nothing
//     explain/    both                    the assumptions of a match, or the causes of a mismatch with their fixes
//
// For `struct S { int h, w; byte _pad; }` against `struct S { int w, h; char on; }`, the first stage pairs h with h and
// w with w, and marks _pad as a filler. The second finds that field 0 does not lie on its partner. The third finds that
// two fields are in each other's places, and says "h and w are swapped".
//
// A name can thus tie a field to a place, but only the second stage can say "match". A struct in a field goes through
// the same stages, once for each pair of types.

#include "layout/native/compare/comparer.h"

#include <map>
#include <set>

#include "layout/native/compare/explain/explanation.h"
#include "layout/native/compare/explain/wording.h"
#include "layout/native/compare/pair/field_pairs.h"
#include "layout/support/invariant.h"

namespace clrlayout::native {
namespace {

template <typename T>
void appendAll(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <typename T>
void dropRepeats(std::vector<T>& list) {
  std::set<T> seen;
  std::erase_if(list, [&](const T& each) { return !seen.insert(each).second; });
}

}  // namespace

class Comparer::Stages {
 public:
  ByteTypes types;

  const Outcome& compare(const TypeLayout& type, LayoutView view, const ByteType& theirs) {
    invariant(layoutIn(type, view) != nullptr, "a type is compared only in a view that it has");
    return entryOf(types.groupOf(type, view), theirs).outcome;
  }

 private:
  struct Entry {
    Outcome outcome;
    /// A copy of the comparison, for the outer ones that outlive the comparer.
    std::shared_ptr<const Comparison> shared;
  };

  Entry& entryOf(const ByteType& ours, const ByteType& theirs) {
    const auto [known, isNew] = entries_.try_emplace({&ours, &theirs});
    if (isNew) run(ours, theirs, known->second.outcome);
    return known->second;
  }

  void run(const ByteType& ours, const ByteType& theirs, Outcome& outcome) {
    const CSharpSide& side = types.csharpSideOf(ours);
    Comparison& result = outcome.comparison = {side.type, side.view, types.cSideOf(theirs).record};
    const auto skip = [&] {
      result.verdict = Verdict::Skipped;
      result.reason = "it has too many parts to compare";
    };
    const std::optional<FieldPairs> pairs = pairFields(types, ours, theirs);
    if (!pairs) return skip();

    Fitting fitting(*pairs, [this](const ByteType& inner, const ByteType& native) {
      const Verdict verdict = entryOf(inner, native).outcome.comparison.verdict;
      return verdict != Verdict::Skipped ? std::optional(verdict == Verdict::Match) : std::nullopt;
    });
    const std::optional<Proof> proof = proveMatch(*pairs, fitting);
    if (!proof && fitting.gaveUp()) return skip();

    const NestedComparisons nested = [this](const NestedPair& pair) {
      Entry& entry = entryOf(*pair.ours, *pair.theirs);
      if (!entry.shared) entry.shared = std::make_shared<const Comparison>(entry.outcome.comparison);
      return entry.shared;
    };
    if (proof) {
      result.assumptions = explainMatch(types, *pairs, *proof, nested);
      return noteWhatWasMet(*pairs, proof->fits, outcome);
    }
    const Diagnosis diagnosis = diagnose(*pairs, fitting);
    result.verdict = Verdict::Mismatch;
    result.differences = explainMismatch(types, *pairs, diagnosis, nested);
    result.shiftedFields = diagnosis.shifted;
    noteWhatWasMet(*pairs, diagnosis.fits, outcome);
  }

  void noteWhatWasMet(const FieldPairs& pairs, const std::vector<Fit>& fits, Outcome& outcome) {
    for (std::size_t i = 0; i < fits.size(); ++i) {
      const Member& member = types.csharpSideOf(*pairs.ours).members[i];
      bool hasOwnRecord = false;
      for (const NestedPair& pair : fits[i].nested) {
        if (pair.isGuess) continue;
        const Outcome& inner = entryOf(*pair.ours, *pair.theirs).outcome;
        if (types.cSideOf(*pair.theirs).isSlice) {
          appendAll(outcome.nested, inner.nested);
          appendAll(outcome.pointers, inner.pointers);
          appendAll(outcome.callbacks, inner.callbacks);
        } else {
          outcome.nested.push_back(&inner);
          hasOwnRecord |= inner.comparison.type == member.nested;
        }
      }
      if (member.nested != nullptr && !hasOwnRecord && (fits[i].holds || fits[i].failsInside))
        outcome.flattened.push_back(member.nested);
      notePointer(pairs, i, fits[i], outcome);
    }
    // Slices of unions of unions would otherwise double these with every level.
    dropRepeats(outcome.nested);
    dropRepeats(outcome.pointers);
    dropRepeats(outcome.callbacks);
  }

  void notePointer(const FieldPairs& pairs, std::size_t index, const Fit& fit, Outcome& outcome) const {
    const Member& member = types.csharpSideOf(*pairs.ours).members[index];
    if (member.form != Form::Pointer || fit.route.empty()) return;
    // Of the pointers in a union, only a name can tell which one is meant.
    if (!pairs.partners[index] && (!fit.holds || Spot::around(*pairs.theirs).follow(fit.route).isInUnion)) return;
    const std::vector<const CField*> along = types.fieldsAlong(*pairs.theirs, fit.route);
    if (along.size() < fit.route.size() || along.back()->type->pointee == nullptr) return;
    const TypeRef& type = *member.element;
    if (type.kind == TypeRef::Kind::Pointer) {
      outcome.pointers.emplace_back(&type, along.back()->type);
    } else if (isCallback(member)) {
      outcome.callbacks.push_back({&type, member.field, along.back()});
    }
  }

  std::map<std::pair<const ByteType*, const ByteType*>, Entry> entries_;
};

Comparer::Comparer() : stages_(std::make_unique<Stages>()) {}

Comparer::~Comparer() = default;

const Outcome& Comparer::compare(const TypeLayout& type, LayoutView view, const Record& record) {
  return stages_->compare(type, view, stages_->types.groupOf(record));
}

const Outcome& Comparer::compareHead(const TypeLayout& type, LayoutView view, const Record& record, Bytes headSize) {
  return stages_->compare(type, view, stages_->types.headOf(record, headSize));
}

Comparison matchWithoutFields(const TypeLayout& type, LayoutView view, const Record& record, Leniency rule) {
  Comparison match{&type, view, &record, Verdict::Match, wordAssumption(rule, {.record = &record})};
  match.assumptions.push_back({rule, nullptr, match.reason, &type});
  return match;
}

}  // namespace clrlayout::native
