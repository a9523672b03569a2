#include "layout/baseline/compare/change.h"

#include <fmt/core.h>

#include "layout/model/type_name.h"
#include "layout/support/enum_table.h"
#include "layout/support/text.h"

namespace clrlayout::baseline {
namespace {

struct ChangeKindRow {
  std::string_view name;
  bool changesLayout = true;
};

constexpr std::optional<ChangeKindRow> rowOfChangeKind(Change::Kind kind) {
  using Kind = Change::Kind;
  switch (kind) {
    case Kind::Status:
    case Kind::Shape:
    case Kind::BecameMarshalable:
    case Kind::BecameUnmarshalable: return ChangeKindRow{"status"};
    case Kind::Size:
    case Kind::HeapSize: return ChangeKindRow{"size"};
    case Kind::Alignment: return ChangeKindRow{"alignment"};
    case Kind::Length: return ChangeKindRow{"length"};
    case Kind::Bases: return ChangeKindRow{"bases", false};
    case Kind::Calls: return ChangeKindRow{"calls"};
    case Kind::FieldAdded: return ChangeKindRow{"field-added"};
    case Kind::FieldRemoved: return ChangeKindRow{"field-removed"};
    case Kind::FieldRenamed: return ChangeKindRow{"field-renamed"};
    case Kind::FieldsSwapped: return ChangeKindRow{"fields-swapped"};
    case Kind::FieldResized: return ChangeKindRow{"field-resized"};
    case Kind::FieldInside:
    case Kind::FieldValues: return ChangeKindRow{"field-inside"};
    case Kind::FieldMoved: return ChangeKindRow{"field-moved"};
    case Kind::TupleRenamed: return ChangeKindRow{"tuple-renamed"};
    case Kind::FieldMarshaling: return ChangeKindRow{"field-marshaling"};
    case Kind::FieldRetyped:
    case Kind::CallbackRetyped: return ChangeKindRow{"field-retyped", false};
    case Kind::MemberRenumbered: return ChangeKindRow{"member-renumbered"};
    case Kind::MemberRemoved: return ChangeKindRow{"member-removed", false};
    case Kind::MemberRenamed: return ChangeKindRow{"member-renamed", false};
    case Kind::UnderlyingType: return ChangeKindRow{"underlying-type", false};
  }
  return std::nullopt;
}

using ChangeKinds = EnumTable<Change::Kind, rowOfChangeKind>;

std::string describeResize(const Change& change) {
  return fmt::format("{} from {} to {}", change.after.amount > change.before.amount ? "grew" : "shrank",
                     withThousands(change.before.amount), counted(change.after.amount, "byte"));
}

std::string describeStatus(const Change& change) {
  const auto choose = [](const Change::Side& side, const char* laidOut, const char* refused, const char* unresolved) {
    if (!side.error) return laidOut;
    return side.error == LayoutError::Kind::LoadFailure ? refused : unresolved;
  };
  return fmt::format("it {}, and now {}", choose(change.before, "had a layout", "failed to load", "was unresolved"),
                     choose(change.after, "has a layout", "fails to load", "is unresolved"));
}

std::string describePlace(const Change::Side& side) {
  return fmt::format("offset {} ({}, {})", side.offset, side.text, counted(side.amount, "byte"));
}

/// Says why a field changed, which is its new type or else the type inside it that changed.
std::string describeReason(const Change& change) {
  if (change.before.text != change.after.text) return fmt::format(" ({} to {})", change.before.text, change.after.text);
  return change.cause.empty() ? "" : fmt::format(", because {} changed", change.cause);
}

/// A field that becomes an auto-property keeps its name in the source, so only metadata's names show the difference.
std::string describeRename(const Change& change) {
  const std::string_view old = sourceNameOfField(change.otherField);
  const std::string_view now = sourceNameOfField(change.field);
  return old == now ? fmt::format("{} was renamed to {}", change.otherField, change.field)
                    : fmt::format("{} was renamed to {}", old, now);
}

std::string_view orElse(const std::string& text, std::string_view otherwise) {
  return text.empty() ? otherwise : text;
}

}  // namespace

bool Change::changesLayout() const {
  return ChangeKinds::rowOf(kind).changesLayout;
}

std::string_view nameOf(Change::Kind kind) {
  return ChangeKinds::rowOf(kind).name;
}

std::string messageOf(const Change& change) {
  using Kind = Change::Kind;
  const std::string_view field = sourceNameOfField(change.field);
  const Change::Side& old = change.before;
  const Change::Side& now = change.after;
  const auto fromTo = [&](std::string_view absent) {
    return fmt::format("from {} to {}", orElse(old.text, absent), orElse(now.text, absent));
  };
  switch (change.kind) {
    case Kind::Status: return describeStatus(change);
    case Kind::Shape: return "it went " + fromTo("");
    case Kind::BecameMarshalable: return "it can now be marshaled";
    case Kind::BecameUnmarshalable: return "it can no longer be marshaled";
    case Kind::Size: return "it " + describeResize(change);
    case Kind::HeapSize: return "its size on the heap " + describeResize(change);
    case Kind::Alignment: return fmt::format("its alignment went from {} to {}", old.amount, now.amount);
    case Kind::Length:
      return fmt::format("its length went from {} to {}", withThousands(old.amount), counted(now.amount, "element"));
    case Kind::Bases: return "its bases with fields went " + fromTo("none");
    case Kind::Calls:
      return fmt::format("calls{}{} now pass its {} layout in place of the {} one (DisableRuntimeMarshalling)",
                         now.assembly.empty() ? "" : " from ", now.assembly, now.text, old.text);
    case Kind::FieldAdded: return fmt::format("{} was added at {}", field, describePlace(now));
    case Kind::FieldRemoved: return fmt::format("{} was removed from {}", field, describePlace(old));
    case Kind::FieldRenamed:
    case Kind::MemberRenamed: return describeRename(change);
    case Kind::FieldsSwapped:
      return fmt::format("{} and {} were swapped (offsets {} and {}, formerly {} and {})", field,
                         sourceNameOfField(change.otherField), now.offset, now.otherOffset, old.offset,
                         old.otherOffset);
    case Kind::FieldResized: return fmt::format("{} {}{}", field, describeResize(change), describeReason(change));
    case Kind::FieldInside: return fmt::format("{} is laid out differently inside{}", field, describeReason(change));
    case Kind::FieldValues: return fmt::format("{} holds other values{}", field, describeReason(change));
    case Kind::FieldMoved: return fmt::format("{} moved from offset {} to {}", field, old.offset, now.offset);
    case Kind::TupleRenamed: return fmt::format("the tuple elements of {} went {}", field, fromTo("no names"));
    case Kind::FieldMarshaling: return fmt::format("{} went {}", field, fromTo("a plain copy"));
    case Kind::FieldRetyped:
      if (old.text == now.text)
        return fmt::format("{} is still a {}, but that is another kind of type", field, now.text);
      return fmt::format("{} went {}, of the same size", field, fromTo(""));
    case Kind::CallbackRetyped: return fmt::format("the signature of {} went {}", field, fromTo(""));
    case Kind::MemberRenumbered: return fmt::format("{} went {}", field, fromTo("an unknown value"));
    case Kind::MemberRemoved: return fmt::format("{} ({}) was removed", field, orElse(old.text, "of unknown value"));
    case Kind::UnderlyingType: break;
  }
  return "its underlying type went " + fromTo("");
}

std::string describe(const Change& change) {
  return change.view ? fmt::format("{}: {}", nameOf(*change.view), messageOf(change)) : messageOf(change);
}

}  // namespace clrlayout::baseline
