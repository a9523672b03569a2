// Finds each C# method's name in the C vtable, and blames the places where the distance between the two changes:
//
//     C#    3 Open    4 Write    5 Flush    6 Close
//     C     3 Open    4 Read     5 Write    6 Flush    7 Close
//
// Write, Flush and Close are all one slot early. The distance changes at Write, so Write carries the cause, that Read
// is missing. The other two are wrong as well, but only repeat it.

#include "layout/native/calls/com/slot_order.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "layout/model/module.h"
#include "layout/native/compare/field_names.h"
#include "layout/support/text.h"

namespace clrlayout::native {
namespace {

constexpr std::int64_t kSlotsOfIUnknown = 3;
constexpr std::int64_t kSlotsOfIDispatch = 7;

/// Lists the plain names by which C# may know a C method. IDL calls a setter `put_X` or `putref_X`, <windows.h> turns
/// `GetObject` into `GetObjectW`, and a C vtable has `IFactory1_Create` for an overload of a base's `Create`.
std::vector<std::string> plainNamesOfSlot(std::string_view name) {
  std::vector<std::string> names{plainName(name)};
  const std::size_t underscore = name.find('_');
  if (name.starts_with("put_") || name.starts_with("putref_")) {
    names.push_back("set" + plainName(name.substr(underscore)));
  } else if (name.starts_with('I') && underscore != std::string_view::npos) {
    names.push_back(plainName(name.substr(underscore)));
  }
  if (name.ends_with('A') || name.ends_with('W')) names.push_back(plainName(name.substr(0, name.size() - 1)));
  return names;
}

class SlotOrder {
 public:
  SlotOrder(const TypeDecl& decl, std::span<const VtableSlot> ours, std::span<const NativeSlot> theirs)
      : decl_(decl), ours_(ours), theirs_(theirs), placements_(ours.size()), isClaimed_(theirs.size()) {
    for (std::size_t slot = 0; slot < theirs.size(); ++slot) {
      byName_[theirs[slot].name].push_back(slot);
      for (const std::string& plain : plainNamesOfSlot(theirs[slot].name)) byPlainName_[plain].push_back(slot);
    }
  }

  std::vector<SlotPlacement> run() && {
    findNamesakes();
    std::optional<std::size_t> previous;
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      const std::int64_t distanceBefore = previous ? distanceOf(*previous) : 0;
      if (!placements_[i].namesake) {
        placeUnnamed(i, distanceBefore != 0);
        continue;
      }
      // An inherited method is reported with its own interface, and so cannot carry the cause for this one.
      const bool repeats = previous && distanceOf(i) == distanceBefore && ours_[*previous].owner == ours_[i].owner;
      if (distanceOf(i) != 0) placements_[i].difference = wordMisplaced(i, previous, repeats);
      previous = i;
    }
    return std::move(placements_);
  }

 private:
  std::size_t slotOf(std::size_t method) const { return static_cast<std::size_t>(ours_[method].index); }

  std::int64_t distanceOf(std::size_t method) const {
    return static_cast<std::int64_t>(placements_[method].namesake.value_or(slotOf(method))) - ours_[method].index;
  }

  void claim(std::size_t method, std::size_t slot) {
    placements_[method].namesake = slot;
    isClaimed_[slot] = true;
  }

  /// The methods that are in place go first, so that overloads and a property's two setters do not take each other's.
  void findNamesakes() {
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      const std::string& name = ours_[i].method.name;
      if (std::ranges::binary_search(byName_[name], slotOf(i))) claim(i, slotOf(i));
    }
    const auto isFree = [&](std::size_t slot) { return !isClaimed_[slot]; };
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      const std::string& name = ours_[i].method.name;
      const std::vector<std::size_t>& similar = byPlainName_[plainName(name)];
      if (!placements_[i].namesake && std::ranges::binary_search(similar, slotOf(i)) &&
          (byName_[name].empty() || theirs_[slotOf(i)].name.starts_with('I') ||
           std::ranges::none_of(byName_[name], isFree))) {
        claim(i, slotOf(i));
      }
    }
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      const std::string& name = ours_[i].method.name;
      if (!placements_[i].namesake && !claimFirstFree(i, byName_[name]))
        claimFirstFree(i, byPlainName_[plainName(name)]);
    }
  }

  bool claimFirstFree(std::size_t method, std::span<const std::size_t> slots) {
    const auto free = std::ranges::find_if(slots, [&](std::size_t slot) { return !isClaimed_[slot]; });
    if (free != slots.end()) claim(method, *free);
    return free != slots.end();
  }

  void placeUnnamed(std::size_t method, bool followsMisplaced) {
    const bool isPastEnd = slotOf(method) >= theirs_.size();
    placements_[method].isAdrift = followsMisplaced || (!isPastEnd && isClaimed_[slotOf(method)]);
    if (placements_[method].isAdrift || !isPastEnd) return;
    placements_[method].difference = {
        .kind = CallDifference::Kind::MethodOrder,
        .message = fmt::format("it is in slot {}, but the vtable has only {}, so a call jumps to whatever follows it",
                               slotOf(method), counted(std::ssize(theirs_), "slot")),
        .fix = "remove it, or move it to the interface that has it",
        .facts = fmt::format("{}:end", slotOf(method))};
  }

  CallDifference wordMisplaced(std::size_t method, std::optional<std::size_t> previous, bool repeats) const {
    const std::size_t namesake = slotOf(method) + static_cast<std::size_t>(distanceOf(method));
    const std::string effect = slotOf(method) < theirs_.size() ? "runs " + theirs_[slotOf(method)].name
                                                               : "jumps to whatever follows the vtable";
    CallDifference difference{.kind = CallDifference::Kind::MethodOrder,
                              .message = fmt::format("it is in slot {}, but C has it in slot {}, so a call {}",
                                                     slotOf(method), namesake, effect),
                              .facts = fmt::format("{}:{}", slotOf(method), namesake),
                              .isRepeated = repeats};
    if (repeats) return difference;
    std::int64_t followers = 0;
    for (std::size_t i = method + 1;
         i < ours_.size() && (!placements_[i].namesake || distanceOf(i) == distanceOf(method)); ++i)
      followers += placements_[i].namesake ? 1 : 0;
    if (followers > 0) difference.message += fmt::format("; that shifts {} after it too", counted(followers, "method"));
    difference.fix = fixFor(method, namesake, previous);
    return difference;
  }

  std::string fixFor(std::size_t method, std::size_t namesake, std::optional<std::size_t> previous) const {
    const std::int64_t change = distanceOf(method) - (previous ? distanceOf(*previous) : 0);
    const std::size_t firstUnnamed = previous ? *previous + 1 : 0;
    const auto unnamed = static_cast<std::int64_t>(method - firstUnnamed);
    if (!previous && ours_.front().index == kSlotsOfIDispatch && change == kSlotsOfIUnknown - kSlotsOfIDispatch)
      return "mark the interface [InterfaceType(ComInterfaceType.InterfaceIsIUnknown)], since C has no IDispatch in it";
    if (change < 0 && unnamed == -change) {
      std::vector<std::string_view> extra;
      for (std::size_t i = firstUnnamed; i < method; ++i) extra.emplace_back(ours_[i].method.name);
      return fmt::format("remove {}, which C does not have here", listOf(extra));
    }
    std::vector<std::string_view> missing;
    for (std::size_t slot = namesake; std::ssize(missing) < change && slot > 0 && !isClaimed_[slot - 1]; --slot)
      missing.emplace_back(theirs_[slot - 1].name);
    if (change > 0 && std::ssize(missing) == change) {
      std::ranges::reverse(missing);
      const bool isFirstOfDerived = !previous && !decl_.module->baseInterfaces(decl_).empty() &&
                                    ours_[method].method.marshaling != Marshaling::Generated;
      if (unnamed > 0) return fmt::format("add the {} that C has more before it", counted(change, "method"));
      return fmt::format("declare {} before it{}", listOf(missing),
                         isFirstOfDerived ? ", since a [ComImport] interface must repeat the methods of its base" : "");
    }
    return namesake == 0
               ? ""
               : fmt::format("declare the methods in C's order, where it follows {}", theirs_[namesake - 1].name);
  }

  static std::string listOf(std::span<const std::string_view> names) {
    constexpr std::size_t kMostNamed = 4;
    if (names.size() <= kMostNamed) return fmt::to_string(fmt::join(names, ", "));
    return fmt::format("the {} methods from {} to {}", names.size(), names.front(), names.back());
  }

  const TypeDecl& decl_;
  std::span<const VtableSlot> ours_;
  std::span<const NativeSlot> theirs_;
  std::vector<SlotPlacement> placements_;
  /// For each C slot, this tells whether a C# method has its name.
  std::vector<bool> isClaimed_;
  std::unordered_map<std::string, std::vector<std::size_t>> byName_;
  std::unordered_map<std::string, std::vector<std::size_t>> byPlainName_;
};

}  // namespace

std::vector<SlotPlacement> placeMethods(const TypeDecl& decl, std::span<const VtableSlot> ours,
                                        std::span<const NativeSlot> theirs) {
  return SlotOrder(decl, ours, theirs).run();
}

}  // namespace clrlayout::native
