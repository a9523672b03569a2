// A later round edits text that earlier rounds have changed. Edits that touch one another in that text become one edit
// of the original:
//
//     original     int a;
//     round 1      long a;                  replaces [0, 3) by "long"
//     round 2      [FieldOffset(8)] long a; inserts at 0
//     together                              replaces [0, 3) by "[FieldOffset(8)] long"

#include "layout/repair/edit_log.h"

#include <algorithm>

#include "layout/support/invariant.h"

namespace clrlayout::repair {
namespace {

using Entry = Round::Entry;

/// An edit of either kind, and its range in the text between the rounds.
struct PlacedEntry {
  std::size_t begin = 0;
  std::size_t end = 0;
  const Entry* entry = nullptr;
  bool isNew = false;
};

std::ptrdiff_t growthBy(const TextEdit& edit) {
  return std::ssize(edit.text) - static_cast<std::ptrdiff_t>(edit.end - edit.begin);
}

std::size_t shifted(std::size_t offset, std::ptrdiff_t distance) {
  return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(offset) + distance);
}

/// `placed` is sorted, and `text` is the text between the rounds.
std::vector<Entry> composeEntries(std::span<const PlacedEntry> placed, std::string_view text) {
  std::vector<Entry> composed;
  std::ptrdiff_t growth = 0;
  for (auto next = placed.begin(); next != placed.end();) {
    Entry& whole = composed.emplace_back();
    whole.edit.begin = shifted(next->begin, -growth);
    std::size_t copied = next->begin;
    std::size_t end = next->begin;
    const Owners* codeOwners = nullptr;
    for (; next != placed.end() && next->begin <= end; ++next) {
      whole.isMixed |= next->entry->isMixed;
      if (!next->entry->isImport) {
        whole.isMixed |= codeOwners != nullptr && *codeOwners != next->entry->owners;
        codeOwners = &next->entry->owners;
      }
      end = std::max(end, next->end);
      whole.owners.insert(next->entry->owners.begin(), next->entry->owners.end());
      whole.isImport |= next->entry->isImport;
      if (next->isNew) {
        invariant(copied <= next->begin, "the edits of one round do not overlap");
        whole.edit.text.append(text.substr(copied, next->begin - copied)).append(next->entry->edit.text);
        copied = next->end;
      } else {
        growth += growthBy(next->entry->edit);
      }
    }
    whole.edit.text.append(text.substr(copied, end - copied));
    whole.edit.end = shifted(end, -growth);
  }
  return composed;
}

void addEditTo(std::vector<EditedFile>& files, const SourceFile* file, const TextEdit& edit) {
  if (file->text.compare(edit.begin, edit.end - edit.begin, edit.text) == 0) return;
  if (files.empty() || files.back().file != file) files.push_back({file});
  files.back().edits.push_back(edit);
}

}  // namespace

std::string requestPathOf(const SourceFile& file) {
  return file.path == "<stdin>" ? "-" : file.path;
}

bool overlapsItself(const Change& change) {
  std::set<std::tuple<const SourceFile*, std::size_t, std::size_t, std::string_view>> sorted;
  for (const FileEdit& each : change.edits) sorted.emplace(each.file, each.edit.begin, each.edit.end, each.edit.text);
  return std::ranges::adjacent_find(sorted, [](const auto& a, const auto& b) {
           return std::get<0>(a) == std::get<0>(b) && std::get<2>(a) > std::get<1>(b);
         }) != sorted.end();
}

bool Round::fits(const FileEdit& wanted, bool sharesPlace, const std::string& owner) const {
  const auto file = files_.find(wanted.file);
  if (file == files_.end()) return true;
  const TextEdit& edit = wanted.edit;
  const auto [first, last] = file->second.equal_range({edit.begin, edit.end});
  if (std::any_of(first, last, [&](const auto& each) { return each.second.edit.text == edit.text; })) return true;
  const auto makesRoom = [&](const auto& each) {
    const Entry& other = each.second;
    return edit.begin == edit.end &&
           (other.isImport || (sharesPlace && other.sharesPlace && other.owners.contains(owner)));
  };
  if (!std::all_of(first, last, makesRoom)) return false;
  if (last != file->second.end() && last->first.first < edit.end) return false;
  return first == file->second.begin() || std::prev(first)->first.second <= edit.begin;
}

void Round::put(const SourceFile* file, Entry entry) {
  auto& entries = files_[file];
  const std::pair range(entry.edit.begin, entry.edit.end);
  auto [place, last] = entries.equal_range(range);
  const auto same =
      std::find_if(place, last, [&](const auto& each) { return each.second.edit.text == entry.edit.text; });
  if (same != last) {
    same->second.owners.merge(entry.owners);
    return;
  }
  // A using directive goes before any code that is inserted at its offset, and after those that sort before it.
  const auto goesAfter = [&](const Entry& other) {
    const auto nameOf = [](std::string_view text) { return text.substr(0, text.find(';')); };
    return !entry.isImport || (other.isImport && nameOf(other.edit.text) < nameOf(entry.edit.text));
  };
  while (place != last && goesAfter(place->second)) ++place;
  entries.emplace_hint(place, range, std::move(entry));
}

bool Round::add(const Change& change, const std::string& owner) {
  const auto isFitting = [&](const FileEdit& each) { return fits(each, change.sharesPlaces, owner); };
  if (!std::ranges::all_of(change.edits, isFitting)) return false;
  for (const FileEdit& each : change.imports) put(each.file, {each.edit, {owner}, true, true});
  for (const FileEdit& each : change.edits) put(each.file, {each.edit, {owner}, change.sharesPlaces});
  return true;
}

void EditLog::append(const Round& round) {
  for (const auto& [source, entries] : round.files()) {
    File& file = files_.try_emplace(requestPathOf(*source), File{source}).first->second;
    std::vector<PlacedEntry> placed;
    std::ptrdiff_t growth = 0;
    for (Entry& each : file.entries) {
      const std::size_t begin = shifted(each.edit.begin, growth);
      placed.push_back({begin, begin + each.edit.text.size(), &each});
      growth += growthBy(each.edit);
      if (!each.isImport) continue;
      // A later change takes the directive for granted.
      for (const auto& later : entries) each.owners.insert(later.second.owners.begin(), later.second.owners.end());
    }
    for (const auto& [range, each] : entries) placed.push_back({range.first, range.second, &each, true});
    std::ranges::stable_sort(placed, {}, &PlacedEntry::begin);
    file.entries = composeEntries(placed, source->text);
  }
}

std::vector<EditedFile> EditLog::files(const std::function<bool(const std::string&)>& isWanted) const {
  std::vector<EditedFile> edited;
  for (const auto& [path, file] : files_) {
    for (const Entry& each : file.entries) {
      if (std::ranges::any_of(each.owners, isWanted)) addEditTo(edited, file.original, each.edit);
    }
  }
  return edited;
}

bool EditLog::mixesWithOthers(const Owners& owners) const {
  return std::ranges::any_of(partners(), [&](const auto& each) {
    return owners.contains(each.first) && !std::ranges::includes(owners, each.second);
  });
}

std::map<std::string, Owners> EditLog::partners() const {
  std::map<std::string, Owners> groups;
  for (const auto& [path, file] : files_) {
    for (const Entry& each : file.entries) {
      if (!each.isMixed) continue;
      Owners joined = each.owners;
      for (const std::string& owner : each.owners) joined.insert(groups[owner].begin(), groups[owner].end());
      for (const std::string& owner : joined) groups[owner] = joined;
    }
  }
  return groups;
}

std::map<std::string, std::vector<EditedFile>> EditLog::filesByOwner() const {
  std::map<std::string, Owners> groups = partners();
  std::map<std::string, std::vector<EditedFile>> edited;
  for (const auto& [path, file] : files_) {
    for (const Entry& each : file.entries) {
      Owners owners = each.owners;
      for (const std::string& owner : each.owners) owners.insert(groups[owner].begin(), groups[owner].end());
      for (const std::string& owner : owners) addEditTo(edited[owner], file.original, each.edit);
    }
  }
  return edited;
}

}  // namespace clrlayout::repair
