#include "layout/native/pairing/c_idioms.h"

#include <algorithm>
#include <array>
#include <span>

#include "layout/native/pairing/name_words.h"
#include "layout/support/lists.h"

namespace clrlayout::native {
namespace {

/// C runs words together, so `addrlen`, `socklen_t` and `bufsize` count, as do `cbAddress` and `address_length`.
/// `silence_t` does not, since the word must end the name.
bool namesLength(std::string_view name) {
  const std::vector<std::string> words = wordsOfName(name);
  const auto endsName = [&](std::string_view word) { return words.back().ends_with(word); };
  return !words.empty() &&
         (std::ranges::any_of(std::array{"len", "length", "size", "bytes"}, endsName) || words.front() == "cb");
}

/// Gives the integer that the parameter after the one at `index` is or points to, or null.
const CType* integerAfter(const CFunction& function, std::size_t index) {
  if (index + 1 >= function.parameters.size()) return nullptr;
  const CType* number = followPointers(*function.parameters[index + 1], 1).first;
  return number->form == Form::Integer ? number : nullptr;
}

bool isFollowedByBytes(const CFunction& function, std::size_t index) {
  const CType* number = integerAfter(function, index);
  if (number == nullptr) return false;
  const std::string& name = function.parameterNames[index + 1];
  // A `size_t count` says how many whole structs there are.
  if (contains(wordsOfName(name), "count")) return false;
  return namesLength(name) || std::ranges::any_of(number->typedefs, namesLength, &Typedef::name);
}

/// glibc declares a `struct sockaddr*` parameter as a transparent union of all the pointers that it takes.
bool isUnionOfPointers(const CType& type) {
  const auto isPointer = [](const CField& field) { return field.type->form == Form::Pointer; };
  return type.record != nullptr && type.record->isUnion && !type.record->fields.empty() &&
         std::ranges::all_of(type.record->fields, isPointer);
}

/// Lists a record, its first member if that is a record, that one's first member, and so on.
std::vector<const Record*> firstMembersOf(const Record& record) {
  std::vector<const Record*> records;
  for (const Record* each = &record; each != nullptr;) {
    records.push_back(each);
    each = each->fields.empty() ? nullptr : each->fields.front().type->record;
  }
  return records;
}

/// Tells whether `own`, or a struct that it begins with, has fields of the same places, sizes and forms as these, as
/// far as both go.
bool startsLike(const Record& own, std::span<const CField> fields) {
  const auto isAlike = [](const CField& a, const CField& b) {
    return a.offset == b.offset && a.size == b.size && a.type->form == b.type->form;
  };
  return std::ranges::any_of(firstMembersOf(own), [&](const Record* record) {
    const auto [ours, theirs] = std::ranges::mismatch(record->fields, fields, isAlike);
    return theirs == fields.end() || (record == &own && ours == own.fields.end());
  });
}

}  // namespace

CPlace placeOf(const NativeParameter& parameter, const Signature& ours, const CFunction& theirs) {
  // With PreserveSig = false, C has the result as one more parameter.
  const bool hasResultAsParameter = !ours.preservesSig && !ours.result.type->is(Primitive::Void);
  const std::size_t count = theirs.parameters.size();
  const bool mayBeShifted = !theirs.isVariadic && count != ours.parameters.size() + (hasResultAsParameter ? 1 : 0);
  if (&parameter == &ours.result) {
    if (!hasResultAsParameter) return {theirs.result};
    return {count == ours.parameters.size() + 1 ? theirs.parameters.back()->pointee : nullptr};
  }
  const auto index = static_cast<std::size_t>(&parameter - ours.parameters.data());
  if (index >= count) return {};
  return {theirs.parameters[index], isFollowedByBytes(theirs, index), mayBeShifted};
}

Length lengthAfter(const CFunction& function, std::size_t index) {
  const CType* number = integerAfter(function, index);
  if (number != nullptr && isSizeType(*number)) return Length::ByType;
  return isFollowedByBytes(function, index) ? Length::ByName : Length::None;
}

bool isSizeType(const CType& type) {
  constexpr std::array<std::string_view, 5> kNames{"size_t", "ssize_t", "ptrdiff_t", "SIZE_T", "SSIZE_T"};
  return std::ranges::any_of(
      type.typedefs, [&](const Typedef& alias) { return alias.isInSystemHeader && contains(kNames, alias.name); });
}

std::pair<const CType*, int> followPointers(const CType& type, int count) {
  const CType* reached = count > 0 && isUnionOfPointers(type) ? type.record->fields.front().type : &type;
  int followed = 0;
  for (; followed < count && reached->pointee != nullptr; ++followed) reached = reached->pointee;
  return {reached, followed};
}

bool standsInFor(const Record& own, const Record& expected) {
  const auto startsWith = [](const Record& outer, const Record& inner) {
    return contains(firstMembersOf(outer), &inner);
  };
  if (isGenericAddress(expected)) return startsLike(own, std::span(expected.fields).first(expected.fields.size() - 1));
  const std::string a = plainTypeName(own.name);
  const std::string b = plainTypeName(expected.name);
  if (a.empty() || b.empty()) return false;
  // Windows extends MONITORINFO to MONITORINFOEXW, and also OSVERSIONINFOW to OSVERSIONINFOEXW.
  const std::string_view stem = std::string_view(b).substr(0, b.size() - 1);
  const bool extendsName = a.size() > b.size() && a.starts_with(stem);
  return !expected.isComplete || startsWith(own, expected) || startsWith(expected, own) ||
         (extendsName && startsLike(own, expected.fields));
}

bool repeatsFieldsOf(const Record& own, const Record& expected) {
  const auto isSame = [](const CField& a, const CField& b) {
    return a.name == b.name && a.offset == b.offset && a.size == b.size && a.type->form == b.type->form;
  };
  return std::ranges::any_of(firstMembersOf(own), [&](const Record* record) {
    const auto [ours, theirs] = std::ranges::mismatch(record->fields, expected.fields, isSame);
    return ours != record->fields.end() && theirs == expected.fields.end();
  });
}

bool isGenericAddress(const Record& record) {
  const auto isInteger = [](const CField& field) { return field.type->form == Form::Integer; };
  if (record.isUnion || record.fields.size() < 2 || !std::ranges::all_of(record.fields, isInteger)) return false;
  const CType& rest = *record.fields.back().type;
  const std::string name = plainTypeName(record.name);
  const auto isFamily = [](const CField& field) { return contains(wordsOfName(field.name), "family"); };
  return rest.isArray && rest.elementSize == 1 &&
         (name.ends_with("addr") || name.ends_with("address") || std::ranges::any_of(record.fields, isFamily));
}

}  // namespace clrlayout::native
