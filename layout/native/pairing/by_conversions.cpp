// Pairs a type with what C declares for a pointer that the code converts to or from it:
//
//     Marshal.PtrToStructure<Info>(get_info(0))        const struct device_info *get_info(int);
//
// A conversion is also how code gets from a header to the struct that begins with it, as in `(KeyEvent*)next_event()`.
// So it is trusted only where nothing suggests that: the type and the C struct have no other partner in sight.

#include <algorithm>

#include "layout/native/pairing/pairing.h"

namespace clrlayout::native {
namespace {

/// Tells whether a pointer to `declared` may really be one to `own`, which is then as large or a part of it.
bool mayPointTo(const Record& own, const Record& declared) {
  return own.size > declared.size || declared.isUnion || standsInFor(own, declared);
}

/// A pointer to a union is mostly converted to one of its members, and one to an incomplete struct to anything.
bool mayBindAllOf(const TypeLayout& type, const Record& record) {
  const bool isExplicit = type.definition != nullptr && type.definition->layout == LayoutKind::Explicit;
  return record.isComplete && (!record.isUnion || isExplicit);
}

}  // namespace

/// Lists the conversions of pointers that C declares as pointers to a struct.
std::vector<Pairing::Meeting> Pairing::findConversions() {
  std::vector<Meeting> meetings;
  const OperatingSystem system = infoOf(program_.program->platform.target).os;
  for (Module* module : program_.program->modules) {
    for (const PointerConversion& conversion : module->pointerConversions()) {
      const CFunction* function = functionOf(*conversion.import);
      if (function == nullptr || contains(conversion.import->excludedSystems, system)) continue;
      const TypeLayout& type = program_.program->engine->layoutOf(conversion.type);
      if (!mayHaveCType(type) || !hasOwnName(type) || !isMeantForItsTarget(type)) continue;
      const Meeting meeting{&type, conversion.isMarshaled ? LayoutView::Marshaled : LayoutView::Managed,
                            conversion.indirections, placeOf(*conversion.parameter, *conversion.import, *function),
                            PairedBy::Conversion};
      pairs_.noteConversion(type, meeting.view);
      if (meeting.record() != nullptr && !meeting.place.mayBeShifted) meetings.push_back(meeting);
    }
  }
  return meetings;
}

void Pairing::pairByConversions() {
  const std::vector<Meeting> meetings = findConversions();
  if (meetings.empty()) return;
  std::unordered_map<const Record*, std::unordered_set<const TypeLayout*>> typesOf;
  std::unordered_map<const TypeLayout*, std::unordered_set<const Record*>> recordsOf;
  for (const Meeting& meeting : meetings) {
    typesOf[meeting.record()].insert(meeting.type);
    recordsOf[meeting.type].insert(meeting.record());
  }
  for (const Comparison& comparison : pairs_.comparisons) typesOf[comparison.record].insert(comparison.type);
  for (const TypeLayout* type : types_) {
    // A type with references may only be the form in which C# callers see the struct.
    if (mayHaveCType(*type) && !type->hasReferences) typesOf[namesakeOf(*type).record()].insert(type);
  }

  const std::unordered_set<const TypeLayout*> pairedBefore = pairs_.paired;
  for (const Meeting& meeting : meetings) {
    const TypeLayout& type = *meeting.type;
    if (pairedBefore.contains(&type) || !isWanted(type) || pairByMap(type)) continue;
    const Record& declared = *meeting.record();
    const Namesake namesake = namesakeOf(type);
    const Record* own = namesake.record();
    const bool isOnlyPartner = typesOf[&declared].size() == 1 && recordsOf[&type].size() == 1;
    if (own == &declared || (meeting.place.hasLength && isGenericAddress(declared))) {
      pairWithRecord(meeting, declared, namesake);
    } else if (isOnlyPartner && mayBindAllOf(type, declared) && (own == nullptr || !mayPointTo(*own, declared))) {
      pairs_.add(type, meeting.view, declared, PairedBy::Conversion);
    }
  }
}

}  // namespace clrlayout::native
