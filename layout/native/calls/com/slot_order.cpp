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
constexpr std::string_view kHasOwnMethods =
    "the interface has a method that C lacks, which may be misnamed or misplaced";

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
        .facts = fmt::format("{}:end", slotOf(method)),
        .remedy = {.whyNot = std::string(kHasOwnMethods)}};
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
    difference.remedy = remedyForOrder();
    return difference;
  }

  /// An interface without `[InterfaceType]` is dual, and so begins after the methods of IDispatch.
  bool skipsIDispatch() const {
    const auto first = std::ranges::find_if(placements_, [](const auto& each) { return each.namesake.has_value(); });
    return ours_.front().index == kSlotsOfIDispatch &&
           distanceOf(static_cast<std::size_t>(first - placements_.begin())) == kSlotsOfIUnknown - kSlotsOfIDispatch;
  }

  /// Puts each method into the slot of its namesake, and fills the slots between them with C's own.
  CallRemedy remedyForOrder() const {
    CallRemedy remedy{.kind = CallRemedy::Kind::OrderMethods, .change = {.owner = SignatureOwner::ComMethod}};
    if (skipsIDispatch()) return {.kind = CallRemedy::Kind::Ready, .change = {SignatureChange::Kind::InterfaceType}};
    remedy.change.signature.marshaling = ours_.front().method.marshaling;
    const auto first = static_cast<std::size_t>(std::ranges::find(ours_, &decl_, &VtableSlot::owner) - ours_.begin());
    if (remedy.whyNot = whyNoOrder(first); !remedy.whyNot.empty()) return {.whyNot = remedy.whyNot};
    std::vector<NewMethod>& methods = remedy.change.methods;
    for (std::size_t i = first; i < ours_.size(); ++i) {
      const std::size_t place = placements_[i].namesake.value_or(slotOf(i)) - slotOf(first);
      methods.resize(std::max(methods.size(), place + 1));
      methods[place] = {ours_[i].method.location, ours_[i].method.name};
    }
    for (std::size_t place = 0; place < methods.size(); ++place) {
      const NativeSlot& slot = theirs_[slotOf(first) + place];
      remedy.functions.push_back(slot.function);
      if (!methods[place].name.empty()) continue;
      if (slot.function == nullptr || slot.name.empty() || slot.name.find_first_of("~ (") != std::string::npos)
        return {.whyNot = "a slot that is missing has no method that C# can declare"};
      if (byName_.at(slot.name).size() > 1) return {.whyNot = "a method that is missing has overloads"};
      methods[place].name = slot.name;
    }
    return remedy;
  }

  /// `first` is the first of the interface's own methods.
  std::string_view whyNoOrder(std::size_t first) const {
    const bool hasBase = !decl_.module->baseInterfaces(decl_).empty();
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      const std::optional<std::size_t> namesake = placements_[i].namesake;
      if (i < first ? distanceOf(i) != 0 : namesake && *namesake < slotOf(first))
        return "the methods of its base interface are not those that C has there";
      if (i < first) continue;
      if (slotOf(i) - slotOf(first) != i - first) return "the interface has a gap that stands for several methods";
      if (!namesake && (slotOf(i) >= theirs_.size() || isClaimed_[slotOf(i)] || (i > first && distanceOf(i - 1) != 0)))
        return kHasOwnMethods;
      if (distanceOf(i) != 0 && byName_.at(theirs_[*namesake].name).size() > 1)
        return "names do not tell the order of overloads";
    }
    const bool lacksBase = hasBase && ours_[first].method.marshaling != Marshaling::Generated &&
                           slotOf(first) < theirs_.size() && !isClaimed_[slotOf(first)];
    return lacksBase ? "the methods of its base should be copied as they are declared there" : "";
  }

  std::string fixFor(std::size_t method, std::size_t namesake, std::optional<std::size_t> previous) const {
    const std::int64_t change = distanceOf(method) - (previous ? distanceOf(*previous) : 0);
    const std::size_t firstUnnamed = previous ? *previous + 1 : 0;
    const auto unnamed = static_cast<std::int64_t>(method - firstUnnamed);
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
