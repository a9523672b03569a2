// The C side is made first, with the offsets that it should have on the home target. The binding then follows it
// field by field, and chooses at each step among the right ways to say the same:
//
//     struct { char tag;               byte Tag; fixed byte _pad0[3];      a filler for the padding
//              struct point max;       float MaxX, MaxY;                   flattened
//              int16_t count[2]; }     short Tally0, Tally1;               a run, and renamed
//
// These offsets only serve to write Explicit structs and fillers. Clang and the engine judge the result.

#include "tests/unit/mutation/random_pair.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "tests/unit/mutation/names.h"

namespace clrlayout::mutation {
namespace {

struct Extent {
  Bytes size = 0;
  Bytes alignment = 1;
};

Bytes alignedUp(Bytes offset, Bytes alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

Extent extentOf(const Field& field, const Declarations& types, Bytes pack, Target target) {
  Extent extent{types[field.nested].size, types[field.nested].alignment};
  if (field.scalar != nullptr) extent = {field.scalar->sizeOn(target), field.scalar->sizeOn(target)};
  return {extent.size * std::max(field.length, 1), pack > 0 ? std::min(pack, extent.alignment) : extent.alignment};
}

class StructMaker {
 public:
  StructMaker(Random& random, Names& names, Target home) : random_(random), names_(names), home_(home) {}

  Declarations make() && {
    makeAggregate({.isUnion = random_.percent(4), .pack = randomPack()}, 0);
    return std::move(types_);
  }

 private:
  static constexpr int kDeepest = 2;

  Bytes randomPack() { return random_.percent(12) ? Bytes{1} << random_.below(3) : 0; }

  std::size_t makeAggregate(Aggregate type, int depth) {
    const std::size_t index = types_.size();
    types_.emplace_back();
    if (index > 0) type.suffix = "_part" + std::to_string(index);
    for (int left = random_.between(2, depth == 0 ? 7 : 3); left > 0; --left) addSomething(type, depth);
    type.size = alignedUp(type.size, type.alignment);
    types_[index] = std::move(type);
    return index;
  }

  void addSomething(Aggregate& type, int depth) {
    const std::size_t roll = random_.below(100);
    if (roll < 14 && depth < kDeepest) return addNested(type, depth);
    if (roll >= 14 && roll < 28) return addArray(type);
    if (roll >= 28 && roll < 34 && !type.isUnion) return addBitFields(type);
    if (roll >= 34 && roll < 40 && !type.fields.empty()) return addFiller(type);
    if (roll >= 40 && roll < 46 && !type.isUnion) return addGroup(type);
    // Neighbours of one type make the swaps that only names can reveal.
    const Scalar* last = type.fields.empty() ? nullptr : type.fields.back().scalar;
    append(type, dataField(last != nullptr && random_.percent(30) ? last : &random_.pick(allScalars())));
  }

  Field dataField(const Scalar* scalar) {
    return {.identity = random_.identity(), .name = respell(names_.forData(), spelling_), .scalar = scalar};
  }

  void append(Aggregate& type, Field field) const {
    const Extent extent = extentOf(field, types_, type.pack, home_);
    field.offset = type.isUnion ? 0 : alignedUp(type.size, extent.alignment);
    type.size = std::max(type.size, field.offset + extent.size);
    type.alignment = std::max(type.alignment, extent.alignment);
    type.fields.push_back(std::move(field));
  }

  void addArray(Aggregate& type) {
    const Scalar& element = random_.pick(allScalars());
    Field field = dataField(element.use <= Scalar::Use::Array ? &element : &scalarCalled("char"));
    field.length = random_.percent(25) ? 8 : random_.between(2, 5);
    append(type, std::move(field));
  }

  void addFiller(Aggregate& type) {
    Field field{.identity = random_.identity(), .name = names_.forFiller(), .isFiller = true};
    field.scalar = &unsignedOfSize(random_.percent(50) ? 1 : Bytes{2} << random_.below(3));
    if (random_.percent(50)) field.length = random_.between(2, 4);
    append(type, std::move(field));
  }

  void addGroup(Aggregate& type) {
    const Scalar& scalar = scalarCalled(random_.pick(std::array{"float", "int32_t", "uint8_t", "double"}));
    const std::size_t length = 2 + random_.below(2);
    for (std::size_t i = 0; i < length; ++i) append(type, dataField(&scalar));
    type.fields[type.fields.size() - length].groupLength = length;
  }

  /// MSVC and GCC agree on bit-fields that begin a unit and fill it.
  void addBitFields(Aggregate& type) {
    Bytes unit = Bytes{1} << random_.below(4);
    while (type.size % unit != 0) unit /= 2;
    Field field = dataField(&unsignedOfSize(unit));
    const int bits = static_cast<int>(unit) * 8;
    field.bitWidth = random_.between(1, bits - 1);
    append(type, field);
    for (int left = bits - field.bitWidth; left > 0; left -= type.fields.back().bitWidth) {
      type.fields.push_back(type.fields.back());
      type.fields.back().name = respell(names_.forData(), spelling_);
      type.fields.back().bitWidth = random_.percent(60) ? left : random_.between(1, left);
    }
  }

  void addNested(Aggregate& type, int depth) {
    const bool isUnion = random_.percent(30);
    const bool isInPlace = random_.percent(45);
    Field field = dataField(nullptr);
    field.nested = makeAggregate(
        {.isUnion = isUnion, .isInPlace = isInPlace, .pack = isInPlace ? type.pack : randomPack()}, depth + 1);
    if (isInPlace) {
      if (random_.percent(65)) field.name.clear();
      return append(type, std::move(field));
    }
    Aggregate& nested = types_[field.nested];
    const bool isUsedTwice = random_.percent(30);
    const bool borrowsName = !type.fields.empty() && isPlainData(type.fields.front()) &&
                             isPlainData(nested.fields.front()) && random_.percent(25);
    nested.repeatsNames = isUsedTwice || borrowsName;
    if (borrowsName) nested.fields.front().name = type.fields.front().name;
    if (random_.percent(15)) field.length = random_.between(2, 3);
    append(type, field);
    if (!isUsedTwice) return;
    Field second = dataField(nullptr);
    second.nested = field.nested;
    append(type, std::move(second));
  }

  static bool isPlainData(const Field& field) { return field.scalar != nullptr && !field.isFiller; }

  Random& random_;
  Names& names_;
  Target home_;
  Spelling spelling_ = random_.percent(50) ? Spelling::Snake : Spelling::Camel;
  Declarations types_;
};

class BindingMaker {
 public:
  BindingMaker(Random& random, Names& names, const Setting& setting, const Declarations& c, bool isPlain)
      : random_(random), names_(names), setting_(setting), c_(c), isPlain_(isPlain) {
    if (setting.allowsRenaming && !isPlain) renamedPercent_ = random.pick(std::array{0, 0, 0, 15, 15, 40});
  }

  /// Gives nothing if a name that was made of others happens to be another field's, or if a struct that may hold
  /// references has got into one with explicit offsets.
  std::optional<Declarations> make() && {
    bind(c_.front(), setting_.view == LayoutView::Marshaled);
    return hasClash_ ? std::nullopt : std::optional(std::move(types_));
  }

 private:
  /// A C# struct that is being written.
  struct Draft {
    Aggregate type;
    bool allowsReferences = false;
    Bytes end = 0;
  };

  /// What the fields of a flattened struct take from the field that holds them.
  struct Holder {
    std::uint64_t identity = 0;
    Bytes offset = 0;
    std::string prefix;
  };

  std::size_t bind(const Aggregate& source, bool allowsReferences) {
    const std::size_t index = types_.size();
    types_.emplace_back();
    Draft draft{{.suffix = respell(source.suffix, Spelling::Pascal),
                 .isExplicit = source.isUnion || random_.percent(15),
                 .pack = source.pack,
                 .size = source.size,
                 .alignment = source.alignment}};
    draft.allowsReferences = allowsReferences && !draft.type.isExplicit;
    bindFields(draft, source, {});
    if (alignedUp(draft.end, source.alignment) < source.size || wantsFiller(draft)) fillUpTo(draft, source.size);
    types_[index] = std::move(draft.type);
    return index;
  }

  void bindFields(Draft& draft, const Aggregate& source, const Holder& holder) {
    for (std::size_t i = 0; i < source.fields.size(); ++i) {
      const Field& field = source.fields[i];
      if (field.bitWidth > 0) {
        if (i == 0 || source.fields[i - 1].identity != field.identity) bindBitFields(draft, field, holder);
      } else if (field.groupLength > 0 && !isPlain_ && holder.prefix.empty() && random_.percent(40)) {
        gather(draft, std::span(source.fields).subspan(i, field.groupLength), holder);
        i += field.groupLength - 1;
      } else if (canFlatten(draft, field) && random_.percent(field.name.empty() ? 60 : 30)) {
        flatten(draft, field, holder);
      } else if (!canOmit(source, field) || random_.percent(60)) {
        place(draft, bindField(draft, field, holder));
      }
    }
  }

  /// Leaving out bytes that fill, or a member of a union that the first one covers, changes no size or alignment.
  bool canOmit(const Aggregate& source, const Field& field) const {
    if (!source.isUnion) return field.isFiller && field.scalar->size == 1;
    const Extent first = extentOf(source.fields.front(), c_, source.pack, setting_.home);
    const Extent own = extentOf(field, c_, source.pack, setting_.home);
    return &field != &source.fields.front() && own.size <= first.size && own.alignment <= first.alignment;
  }

  bool canFlatten(const Draft& draft, const Field& field) const {
    const Aggregate& nested = c_[field.nested];
    return field.scalar == nullptr && field.length == 0 && !isPlain_ && nested.pack == draft.type.pack &&
           (!nested.isUnion || draft.type.isExplicit);
  }

  void flatten(Draft& draft, const Field& field, const Holder& holder) {
    const Aggregate& nested = c_[field.nested];
    Holder inner{holder.identity + field.identity, holder.offset + field.offset, holder.prefix};
    if (!field.name.empty() && (nested.repeatsNames || !holder.prefix.empty() || random_.percent(50))) {
      inner.prefix += field.name + "_";
    }
    bindFields(draft, nested, inner);
  }

  /// Writes `Vector position` for C's `float x, y`.
  void gather(Draft& draft, std::span<const Field> fields, const Holder& holder) {
    const Extent each = extentOf(fields.front(), c_, draft.type.pack, setting_.home);
    Aggregate group{.suffix = "Group" + std::to_string(types_.size()),
                    .pack = draft.type.pack,
                    .size = each.size * std::ssize(fields),
                    .alignment = each.alignment};
    Field outer = renamedField(random_.identity(), holder.offset + fields.front().offset);
    for (const Field& field : fields) {
      group.fields.push_back(bindField(draft, field, {holder.identity - outer.identity, -fields.front().offset}));
    }
    outer.nested = types_.size();
    types_.push_back(std::move(group));
    place(draft, std::move(outer));
  }

  void bindBitFields(Draft& draft, const Field& first, const Holder& holder) {
    Field storage = renamedField(holder.identity + first.identity, holder.offset + first.offset);
    storage.scalar = first.scalar;
    if (random_.percent(50)) {
      storage.name = "_bitfield" + std::to_string(draft.type.fields.size());
      storage.isPrivate = random_.percent(50);
    }
    place(draft, std::move(storage));
  }

  Field renamedField(std::uint64_t identity, Bytes offset) {
    return {.identity = identity, .name = respell(names_.unrelated(), spelling_), .offset = offset};
  }

  Field bindField(const Draft& draft, const Field& source, const Holder& holder) {
    Field field = source;
    field.identity += holder.identity;
    field.offset += holder.offset;
    field.isPrivate = isPrivate_ || random_.percent(source.isFiller ? 50 : 5);
    field.keepsName = !source.name.empty() && (source.isFiller || !random_.percent(renamedPercent_));
    field.name = field.keepsName ? holder.prefix + source.name : names_.unrelated();
    if (source.isFiller && !holder.prefix.empty()) {
      field.name = names_.forFiller();
      field.keepsName = false;
    } else if (field.keepsName && !holder.prefix.empty()) {
      hasClash_ |= !names_.claim(field.name);
    }
    if (field.length > 0) chooseArrayForm(draft, field);
    if (!source.isFiller) field.name = respell(field.name, spelling_);

    if (source.scalar == nullptr) {
      if (!bound_.contains(source.nested)) bound_[source.nested] = bind(c_[source.nested], draft.allowsReferences);
      field.nested = bound_[source.nested];
      if (draft.allowsReferences) mayHoldReferences_.insert(source.nested);
      hasClash_ |= !draft.allowsReferences && mayHoldReferences_.contains(source.nested);
    } else if (source.scalar->use == Scalar::Use::Reference && !draft.allowsReferences) {
      field.scalar = &scalarCalled("void *");
    } else if (source.scalar->use == Scalar::Use::MarshaledField && setting_.view == LayoutView::Managed) {
      field.scalar = &scalarCalled("int32_t");
    }
    return field;
  }

  void chooseArrayForm(const Draft& draft, Field& field) {
    const bool isPrimitive = field.scalar != nullptr && field.scalar->use == Scalar::Use::FixedBuffer;
    const std::size_t roll = random_.below(100);
    field.arrayForm = isPrimitive && random_.percent(70) ? ArrayForm::FixedBuffer : ArrayForm::InlineArray;
    if (roll < 30 && draft.allowsReferences) {
      field.arrayForm = field.scalar == &scalarCalled("char") ? ArrayForm::Text : ArrayForm::ByValArray;
    } else if (roll >= 80 && !draft.type.isExplicit && !isPlain_ && !field.isFiller && field.scalar != nullptr) {
      field.arrayForm = ArrayForm::Run;
      // A change may make the run longer by two.
      for (int i = 0; i < field.length + 2; ++i) hasClash_ |= !names_.claim(field.name + std::to_string(i));
    }
  }

  bool wantsFiller(const Draft& draft) { return !draft.type.isExplicit && random_.percent(12); }

  void place(Draft& draft, Field field) {
    const Extent extent = extentOf(field, types_, draft.type.pack, setting_.home);
    const bool needsFiller = !draft.type.isExplicit && alignedUp(draft.end, extent.alignment) < field.offset;
    if (needsFiller || wantsFiller(draft)) fillUpTo(draft, field.offset);
    draft.end = std::max(draft.end, field.offset + extent.size);
    draft.type.fields.push_back(std::move(field));
  }

  void fillUpTo(Draft& draft, Bytes offset) {
    const Bytes gap = offset - draft.end;
    if (gap <= 0) return;
    const bool isOneNumber = draft.type.alignment % gap == 0 && draft.end % gap == 0;
    draft.type.fields.push_back({.identity = random_.identity(),
                                 .name = names_.forFiller(),
                                 .scalar = &unsignedOfSize(isOneNumber ? gap : 1),
                                 .length = isOneNumber ? 0 : static_cast<int>(gap),
                                 .offset = draft.end,
                                 .isFiller = true,
                                 .isPrivate = random_.percent(50)});
    draft.end = offset;
  }

  Random& random_;
  Names& names_;
  const Setting& setting_;
  const Declarations& c_;
  /// The binding has one field for each of C's.
  bool isPlain_;
  std::size_t renamedPercent_ = 0;
  Spelling spelling_ = random_.pick(std::array{Spelling::Snake, Spelling::Camel, Spelling::Pascal, Spelling::Pascal,
                                               Spelling::Pascal, Spelling::Underscore, Spelling::Member});
  bool isPrivate_ = spelling_ == Spelling::Underscore || spelling_ == Spelling::Member;
  Declarations types_;
  std::map<std::size_t, std::size_t> bound_;
  std::set<std::size_t> mayHoldReferences_;
  bool hasClash_ = false;
};

bool isNamedData(const Field& field) {
  return !field.name.empty() && !field.isFiller && field.bitWidth == 0;
}

/// Turns C's `size` into `st_size` or `dwSize`, after the binding has taken its names.
void addPrefixes(Aggregate& type, Random& random) {
  const bool isHungarian = random.percent(50);
  for (Field& field : type.fields) {
    if (!isNamedData(field)) continue;
    field.name = isHungarian ? "dw" + respell(field.name, Spelling::Pascal) : "st_" + field.name;
  }
}

}  // namespace

Pair randomPair(Random& random, const Setting& setting) {
  // Fewer prefixes than this are not a habit that a reader could rely on.
  constexpr int kFewestPrefixes = 4;
  for (;;) {
    Names names(random);
    Declarations c = StructMaker(random, names, setting.home).make();
    const bool hasPrefixes =
        std::ranges::count_if(c.front().fields, isNamedData) >= kFewestPrefixes && random.percent(10);
    std::optional<Declarations> csharp = BindingMaker(random, names, setting, c, hasPrefixes).make();
    if (!csharp) continue;
    if (hasPrefixes) addPrefixes(c.front(), random);
    return {std::move(c), std::move(*csharp)};
  }
}

}  // namespace clrlayout::mutation
