#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/native/compare/members.h"

namespace clrlayout::native {

/// A C field inside a named struct or union field, at its offset in the outermost record.
struct InnerField {
  PlacedField native;
  /// The field that holds it directly, and the outermost one.
  PlacedField parent;
  PlacedField outermost;
};

/// A member that is named after an inner field, and lies elsewhere.
struct Misplaced {
  InnerField named;
  /// The member that lies on that field instead, if it is misplaced too.
  const Member* other = nullptr;
};

/// Reads names where a binding declares the fields of a nested C struct in place. For `max.x`, a member may be called
/// `x` or `MaxX`.
class InnerNames {
 public:
  /// `partners` has each member's index in `natives`. A member loses its partner where it means an inner field of the
  /// same name. The members must outlive this.
  InnerNames(std::span<const Member> members, std::span<const PlacedField> natives,
             std::span<std::optional<std::size_t>> partners);

  /// Gives the inner field, if any, that has the member's name and its place.
  const PlacedField* fieldNamedBy(std::size_t index) const;
  std::optional<Misplaced> findMisplaced(std::size_t index) const;

 private:
  struct Spelled {
    std::size_t field = 0;
    /// This is true where the spelling is the field's name without its prefix, which is weaker evidence.
    bool isStem = false;
  };

  void addFieldsOf(const PlacedField& parent, const PlacedField& outermost, const std::string& path);
  std::span<const Spelled> spelledLike(const Member& member) const;
  const InnerField* findInPlace(const Member& member) const;
  bool isFlattened(const PlacedField& holder) const;

  std::span<const Member> members_;
  std::vector<InnerField> fields_;
  std::unordered_map<std::string, std::vector<Spelled>> byName_;
  /// For each member without a partner, these give the inner field of its name that it lies on, or else tell whether
  /// there are some in other places.
  std::vector<const InnerField*> inPlace_;
  std::vector<bool> isNamedElsewhere_;
};

/// Two fields of a nested C# struct, and the C field that the first is named after. Offsets count from that struct.
struct SwappedParts {
  Member first;
  Member second;
  PlacedField named;
};

/// Handles the opposite case, where the binding groups into a struct what C declares in place: `P at` with the fields
/// `y, x` has them swapped against `int x, y`.
std::optional<SwappedParts> findSwappedParts(const Member& group, std::span<const PlacedField> natives,
                                             LayoutView view);

}  // namespace clrlayout::native
