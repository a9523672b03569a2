#pragma once

#include "layout/model/signature.h"
#include "layout/native/clang/records.h"

/// The habits of C code that decide which struct a pointer really leads to.
namespace clrlayout::native {

/// What C has in the place of a C# parameter, result or field.
struct CPlace {
  /// This is null where C has nothing there.
  const CType* type = nullptr;
  /// The next parameter says how many bytes this one points to.
  bool hasLength = false;
  /// The two sides have different numbers of parameters, so this may be the place of another one.
  bool mayBeShifted = false;
};

/// `parameter` is one of those of `ours`, or its result.
CPlace placeOf(const NativeParameter& parameter, const Signature& ours, const CFunction& theirs);

/// What suggests that a parameter says how much the one before it points to.
enum class Length : std::uint8_t { None, ByName, ByType };

/// Looks at the parameter after the one at `index`.
Length lengthAfter(const CFunction& function, std::size_t index);

/// Tells whether this is `size_t` or one of its kin, which have the size of an address and never hold one.
bool isSizeType(const CType& type);

/// Follows `count` pointers, or as many as there are, and gives the type there and how many it followed.
std::pair<const CType*, int> followPointers(const CType& type, int count);

/// Tells whether C code would cast `own` to the type that a function expects. It passes a `sockaddr_in` as a
/// `sockaddr`, and any struct as its first member. Names that suggest such a cast count only if the fields agree.
bool standsInFor(const Record& own, const Record& expected);

/// Tells whether `own`, or the struct that it begins with, repeats all of the fields of `expected` and goes on. Windows
/// extends TEXTMETRIC to NEWTEXTMETRIC in this way.
bool repeatsFieldsOf(const Record& own, const Record& expected);

/// Tells whether a struct only stands for other kinds of address, as `sockaddr` does. It has the numbers that they all
/// begin with, and then bytes that hold the place of the rest.
bool isGenericAddress(const Record& record);

}  // namespace clrlayout::native
