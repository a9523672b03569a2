// Decides which C type each C# type binds, and has each pair compared. The stronger evidence goes first:
//
//  1. the user's map;
//  2. the parameter of the C function that the type is passed to, or the C field in the place where it is a field;
//  3. the type's name;
//  4. what C points to where C# has a pointer to the type.
//
// So these pair up although no two names agree:
//
//     struct A { B b; C* c; }           struct p { struct q b; struct r *c; };
//     extern void go(ref A a);          void go(struct p *);
//
// The parameter pairs A with p. Comparing those meets the field b, which pairs B with q, and the pointer c, which pairs
// C with r once no name has claimed C.

#include "layout/native/pairing/header_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/model/layouts/nested_walk.h"
#include "layout/model/type_name.h"
#include "layout/model/type_pattern.h"
#include "layout/native/compare/comparer.h"
#include "layout/support/limits.h"

namespace clrlayout::native {
namespace {

/// Tells whether a type is a struct around one pointer or pointer-sized integer.
bool isHandle(const TypeLayout& type) {
  if (!type.managed || type.managed->fields.size() != 1) return false;
  const FieldLayout& field = type.managed->fields.front();
  if (field.nested != nullptr) return isHandle(*field.nested);
  return field.category == FieldCategory::Scalar && type.managed->size == infoOf(type.platform.target).pointerSize;
}

bool isDeclaredEmpty(const TypeLayout& type) {
  return type.managed && type.managed->fields.empty() && type.managed->size <= 1;
}

/// glibc declares a `struct sockaddr*` parameter as a transparent union of all the pointers that it takes.
bool isUnionOfPointers(const CType& type) {
  const auto isPointer = [](const CField& field) { return field.type->form == Form::Pointer; };
  return type.record != nullptr && type.record->isUnion && !type.record->fields.empty() &&
         std::ranges::all_of(type.record->fields, isPointer);
}

/// Tells whether C code would cast `ours` to the type that a function expects. It passes a `sockaddr_in` as a
/// `sockaddr`, and any struct as its first member.
bool standsInFor(const Record& ours, const Record& expected) {
  const auto startsWith = [](const Record& outer, const Record& inner) {
    return !outer.fields.empty() && outer.fields.front().type->record == &inner;
  };
  const std::string a = plainTypeName(ours.name);
  const std::string b = plainTypeName(expected.name);
  if (a.empty() || b.empty()) return false;
  const std::string_view stem = std::string_view(b).substr(0, b.size() - 1);
  const bool isOtherCharSet = a.size() == b.size() && a.starts_with(stem);
  return !expected.isComplete || startsWith(ours, expected) || startsWith(expected, ours) ||
         (!isOtherCharSet && a.starts_with(stem));
}

/// Tells whether a parameter, such as a `socklen_t` or a `size_t*`, seems to give the length of the one before it.
bool isLength(const CType& type) {
  return type.spelling.find("len") != std::string::npos || type.spelling.find("size") != std::string::npos;
}

/// A function may use all of the struct that it declares, so a smaller one cannot stand in for that. Where the binding
/// is too small but its own C type is not, the comparison with that type gives the better message.
bool isTooSmallFor(const Layout* layout, const Record& own, const Record& expected) {
  return layout != nullptr && std::max(layout->size, own.size) < expected.size;
}

/// The comparer takes only records, so this makes one up for a C number, pointer or array.
struct MadeRecords {
  std::deque<CType> types;
  std::deque<Record> records;
  std::map<std::pair<const CType*, std::int64_t>, const Record*> known;

  /// Gives a record whose only field, without a name, is `count` of `type`.
  const Record& around(const CType& type, std::int64_t count, const Place& place = {}) {
    const Record*& record = known[{&type, count}];
    if (record != nullptr) return *record;
    CType& field = types.emplace_back(type);
    field.count *= count;
    field.isArray |= count > 1;
    record = &records.emplace_back(
        Record{.name = count > 1 ? fmt::format("{}[{}]", type.spelling, count) : type.spelling,
               .isComplete = type.elementSize > 0,
               .size = field.size(),
               .alignment = type.alignment,
               .fields = {{"", &field, 0, field.size(), 0, place}},
               .depth = type.record != nullptr ? type.record->depth + 1 : 0,
               .whyUncertain = type.record != nullptr ? type.record->whyUncertain : type.whyUncertain,
               .place = place});
    return *record;
  }
};

class Pairing {
 public:
  Pairing(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options)
      : program_(program), names_(names), options_(options), selected_(program.types.begin(), program.types.end()) {}

  HeaderCheck run() && {
    std::unordered_set<const TypeLayout*> seen;
    for (const NativeUse& use : program_.uses.all) {
      if (use.field != nullptr || (options_.namedTypesOnly && !selected_.contains(use.type))) continue;
      const CFunction* function = names_.findFunction(*use.import, program_.program->platform.target);
      if (function == nullptr) continue;
      if (seen.insert(use.type).second) check_.declaredUses.push_back(use);
      if (use.inCallback == nullptr) pairByParameter(use, *function);
    }
    for (const Comparison& comparison : check_.comparisons) crossingRecords_.insert(comparison.record);
    crossingRecords_.erase(nullptr);
    for (const auto& import : program_.uses.imports) skipCustomMarshaled(*import);
    pairByNames();
    // Pairing a pointer's target may find more pointers.
    for (std::size_t next = 0; next != pointers_.size();) pairByPointer(pointers_[next++]);
    check_.storage = made_;
    return std::move(check_);
  }

 private:
  const Record& recordOf(const CName& name, const TypeLayout& ours) {
    // With `typedef RECT *PRECT`, a C# class called PRECT means the RECT.
    const bool meansPointee = name.type->pointee != nullptr && name.type->pointee->record != nullptr &&
                              (ours.shape == Shape::Class || !isHandle(ours));
    const CType& type = meansPointee ? *name.type->pointee : *name.type;
    return type.record != nullptr && !type.isArray ? *type.record : made_->around(type, 1, name.place);
  }

  /// Returns false if the map does not mention the type.
  bool pairByMap(const TypeLayout& type) {
    const auto entry = std::ranges::find_if(options_.map, [&](const auto& each) {
      return each.holdsOn(type.platform.target) && namesType(each.type, type);
    });
    if (entry == options_.map.end()) return false;
    if (const CName* name = names_.findType(entry->nativeType)) {
      addInEachView(type, recordOf(*name, type));
    } else {
      skip(type, defaultViewOf(type), nullptr, fmt::format("the headers do not declare '{}' here", entry->nativeType));
    }
    return true;
  }

  void pairByParameter(const NativeUse& use, const CFunction& function) {
    const std::vector<NativeParameter>& ours = use.import->parameters;
    const CType* theirs = function.result;
    bool hasLength = false;
    if (use.parameter != &use.import->result) {
      const auto index = static_cast<std::size_t>(use.parameter - ours.data());
      // With PreserveSig = false, C has the result as one more parameter.
      theirs = index < function.parameters.size() ? function.parameters[index] : nullptr;
      hasLength = index + 1 < function.parameters.size() && isLength(*function.parameters[index + 1]);
    } else if (function.parameters.size() == ours.size() + 1 && function.result->spelling == "HRESULT") {
      theirs = function.parameters.back()->pointee;
    }
    if (theirs != nullptr) pairThrough(*use.type, use.view, use.indirections, *theirs, hasLength);
  }

  /// What crosses in place of such a type is up to the user's code, so its own fields prove nothing.
  void skipCustomMarshaled(const NativeImport& import) {
    for (std::size_t i = 0; i <= import.parameters.size(); ++i) {
      const NativeParameter& parameter = i < import.parameters.size() ? import.parameters[i] : import.result;
      if (!parameter.hasCustomMarshaller) continue;
      const bool isDirect =
          parameter.type->kind != TypeRef::Kind::ByRef && parameter.type->kind != TypeRef::Kind::Array;
      const TypeRef* named = isDirect ? parameter.type : &parameter.type->element();
      if (named->decl == nullptr || named->isOpen) continue;
      const TypeLayout& type = program_.program->engine->layoutOf(named);
      if (!selected_.contains(&type) || !mayHaveCType(type) || compared_.contains(&type) ||
          !program_.uses.of(type).empty() || names_.findFunction(import, type.platform.target) == nullptr ||
          pairByMap(type)) {
        continue;
      }
      skip(type, defaultViewOf(type), nullptr,
           "a custom marshaller decides what crosses; --map can pair its native struct");
      check_.declaredUses.push_back(
          {.type = &type,
           .passing = isDirect ? NativeUse::Passing::ByValue : NativeUse::Passing::ByReference,
           .import = &import,
           .parameter = &parameter});
    }
  }

  void pairByPointer(std::pair<const TypeRef*, const CType*> pointer) {
    const TypeRef* pointee = pointer.first;
    int indirections = 0;
    for (; pointee->kind == TypeRef::Kind::Pointer; pointee = &pointee->element()) ++indirections;
    if (pointee->decl == nullptr || pointee->decl->kind != TypeKind::Struct) return;
    const TypeLayout& type = program_.program->engine->layoutOf(pointee);
    if (!check_.paired.contains(&type) && selected_.contains(&type)) {
      pairThrough(type, LayoutView::Managed, indirections, *pointer.second);
    }
  }

  /// Pairs a type that C# reaches through `indirections` pointers, in a place where C has `outer`.
  void pairThrough(const TypeLayout& type, LayoutView view, int indirections, const CType& outer,
                   bool hasLength = false) {
    if (pairByMap(type)) return;
    const CType* theirs = &outer;
    if (indirections > 0 && isUnionOfPointers(outer)) theirs = outer.record->fields.front().type;
    int depth = 0;
    for (; depth < indirections && theirs->pointee != nullptr; ++depth) theirs = theirs->pointee;
    if (theirs->form == Form::Pointer && isHandle(type)) return add(type, view, made_->around(*theirs, 1));
    for (; theirs->pointee != nullptr; ++depth) theirs = theirs->pointee;

    const CName* named = names_.findType(type).name;
    // What C has at another depth may be anything, such as the elements of a slice that is passed by value. A type
    // without a layout goes on, to be skipped for that reason.
    if (depth != indirections && named == nullptr && !isDeclaredEmpty(type) && !type.error) return;
    if (theirs->record != nullptr && !theirs->isArray) {
      const Record* own = named != nullptr ? named->type->record : nullptr;
      const bool isCast =
          own != nullptr && indirections > 0 && standsInFor(*own, *theirs->record) &&
          (hasLength || !isTooSmallFor(layoutIn(type, options_.view.value_or(view)), *own, *theirs->record));
      add(type, view, isCast ? *own : *theirs->record);
    } else if (named != nullptr) {
      add(type, view, recordOf(*named, type));
    } else if (theirs->form == Form::Void ? isDeclaredEmpty(type) : theirs == &outer || theirs->size() > 1) {
      // A pointer to numbers may be to several, as when a Vector4 is passed for a `float*`.
      const Layout* layout = layoutIn(type, view);
      const bool isRun = theirs != &outer && layout != nullptr && !theirs->isArray && theirs->size() > 0;
      add(type, view, made_->around(*theirs, isRun ? std::max<Bytes>(layout->size / theirs->size(), 1) : 1));
    }
  }

  /// Takes outer types first, since a field's place says more about its type than a name that is only similar.
  void pairByNames() {
    std::vector<const TypeLayout*> types = program_.types;
    std::ranges::stable_sort(types, std::greater(),
                             [](const TypeLayout* type) { return type->managed ? type->managed->size : 0; });
    std::ranges::stable_partition(types, [](const TypeLayout* type) { return !isNestedInStruct(*type); });
    // `Point` does not bind C's `POINT` where C# has a `POINT` too.
    std::unordered_set<std::string_view> names;
    for (const TypeLayout* type : types) {
      if (type->type->decl != nullptr && !isNestedInStruct(*type)) names.insert(type->type->decl->name);
    }
    for (const TypeLayout* type : types) {
      if (pairByMap(*type) || compared_.contains(type) || (!mayHaveCType(*type) && program_.uses.of(*type).empty())) {
        continue;
      }
      const NameIndex::Match match = names_.findType(*type);
      if (match.name == nullptr || (check_.paired.contains(type) && (!match.isExact || isNestedInStruct(*type))))
        continue;
      if (isManagedWrapper(*type, *match.name) || (!match.isExact && names.contains(match.name->name))) continue;
      if (match.rival != nullptr) {
        skip(*type, defaultViewOf(*type), nullptr,
             fmt::format("its name is as near to '{}' as to '{}'; --map chooses", match.name->name, match.rival->name));
      } else {
        addInEachView(*type, recordOf(*match.name, *type));
      }
    }
  }

  /// Bindings often have an `Info` with strings for C# callers, beside a `RawInfo` that crosses. Such a type has the
  /// name of the C type, but is not meant to match it.
  bool isManagedWrapper(const TypeLayout& type, const CName& name) const {
    return type.hasReferences && program_.uses.of(type).empty() && crossingRecords_.contains(name.type->record);
  }

  static bool isNestedInStruct(const TypeLayout& type) {
    const TypeDecl* decl = type.type->decl;
    return decl != nullptr && decl->enclosing != nullptr && decl->enclosing->kind == TypeKind::Struct;
  }

  void addInEachView(const TypeLayout& type, const Record& record) {
    for (const LayoutView view : viewsOf(type, program_.uses)) add(type, view, record);
  }

  /// Tells whether the type crosses only behind pointers, so that native code may be the one to allocate it.
  bool isOnlyPointedTo(const TypeLayout& type) const {
    return std::ranges::all_of(program_.uses.of(type),
                               [](const NativeUse* use) { return use->passing == NativeUse::Passing::ByPointer; });
  }

  void add(const TypeLayout& type, LayoutView view, const Record& record) {
    view = options_.view.value_or(view);
    if (!tried_.emplace(&type, view, &record).second) return;
    if (std::string why = whyNoLayout(type, view); !why.empty()) return skip(type, view, &record, std::move(why));
    const bool isOpaque = isDeclaredEmpty(type) && (!record.isComplete || isOnlyPointedTo(type));
    if (isOpaque || (!record.isComplete && isHandle(type))) {
      return keep({&type, view, &record, Verdict::Match, isOpaque ? "it is opaque to C#" : "it is a handle"});
    }
    if (!record.isComplete) return skip(type, view, &record, "the headers declare the C type without its fields");
    if (!record.whyUncertain.empty()) return skip(type, view, &record, record.whyUncertain);
    if (record.depth > limits::kDependencyDepth) return skip(type, view, &record, "the C type nests too deeply");
    const Outcome& outcome = comparer_.compare(type, view, record);
    keep(outcome.comparison);
    follow(outcome);
  }

  /// Takes note of the nested structs and the pointers that a comparison met.
  void follow(const Outcome& outcome) {
    if (!followed_.insert(&outcome).second) return;
    for (const TypeLayout* type : outcome.flattened) markPairedWithItsFields(*type);
    pointers_.insert(pointers_.end(), outcome.pointers.begin(), outcome.pointers.end());
    for (const Outcome* inner : outcome.nested) {
      const Comparison& comparison = inner->comparison;
      check_.paired.insert(comparison.type);
      if (!comparison.record->name.empty() && !comparison.type->type->decl->assembly->isFramework) keep(comparison);
      follow(*inner);
    }
  }

  void markPairedWithItsFields(const TypeLayout& type) {
    NestedWalk(LayoutView::Managed).visit(type, [&](const TypeLayout& each, FieldPath) {
      return check_.paired.insert(&each).second ? NestedWalk::Next::Descend : NestedWalk::Next::SkipInside;
    });
  }

  void skip(const TypeLayout& type, LayoutView view, const Record* record, std::string reason) {
    keep({&type, view, record, Verdict::Skipped, std::move(reason)});
  }

  /// A pair that crosses in both views is kept once, with the worse verdict.
  void keep(Comparison comparison) {
    check_.paired.insert(comparison.type);
    compared_.insert(comparison.type);
    const std::string name = comparison.record != nullptr ? comparison.record->name : "";
    const auto [place, isNew] = kept_.try_emplace({comparison.type, name}, check_.comparisons.size());
    if (isNew) return check_.comparisons.push_back(std::move(comparison));
    Comparison& first = check_.comparisons[place->second];
    if (first.verdict != Verdict::Mismatch && comparison.verdict != Verdict::Match) first = std::move(comparison);
  }

  const ProgramTypes& program_;
  const NameIndex& names_;
  const CrosscheckOptions& options_;
  std::unordered_set<const TypeLayout*> selected_;
  HeaderCheck check_;
  Comparer comparer_;
  std::shared_ptr<MadeRecords> made_ = std::make_shared<MadeRecords>();
  std::set<std::tuple<const TypeLayout*, LayoutView, const Record*>> tried_;
  std::unordered_set<const Outcome*> followed_;
  std::unordered_set<const TypeLayout*> compared_;
  std::unordered_set<const Record*> crossingRecords_;
  std::map<std::pair<const TypeLayout*, std::string>, std::size_t> kept_;
  std::vector<std::pair<const TypeRef*, const CType*>> pointers_;
};

}  // namespace

bool namesType(std::string_view pattern, const TypeLayout& type) {
  return TypePattern(pattern).matches(displayName(*type.type));
}

bool mayHaveCType(const TypeLayout& type) {
  if (type.shape == Shape::Class) return type.definition != nullptr && type.definition->layout != LayoutKind::Auto;
  return type.shape == Shape::Struct;
}

HeaderCheck checkAgainstHeaders(const ProgramTypes& program, const NameIndex& names, const CrosscheckOptions& options) {
  return Pairing(program, names, options).run();
}

}  // namespace clrlayout::native
