#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "layout/repair/change.h"

namespace clrlayout::repair {

/// The subjects that ask for an edit, by their keys.
using Owners = std::set<std::string>;

/// Gives the path by which a request names a file.
std::string requestPathOf(const SourceFile& file);

/// Tells whether two edits of a change want the same text.
bool overlapsItself(const Change& change);

/// The edits of one round, which are all made to the same version of the source.
class Round {
 public:
  struct Entry {
    TextEdit edit;
    Owners owners;
    bool sharesPlace = false;
    bool isImport = false;
    /// It is made of different owners' edits, such as one cast inside another, and no longer suits one of them alone.
    bool isMixed = false;
  };

  /// Adds the whole change, or returns false and adds nothing if it overlaps another.
  bool add(const Change& change, const std::string& owner);

  bool empty() const { return files_.empty(); }
  /// Each file's entries are sorted by their ranges, and then in the order in which they came.
  const std::map<const SourceFile*, std::multimap<std::pair<std::size_t, std::size_t>, Entry>>& files() const {
    return files_;
  }

 private:
  bool fits(const FileEdit& wanted, bool sharesPlace, const std::string& owner) const;
  void put(const SourceFile* file, Entry entry);

  std::map<const SourceFile*, std::multimap<std::pair<std::size_t, std::size_t>, Entry>> files_;
};

/// The edits of all rounds, as edits to the original source.
class EditLog {
 public:
  /// The round's offsets are those of the text that the earlier rounds left.
  void append(const Round& round);

  /// Gives the edits that have a wanted owner. The files are sorted by path.
  std::vector<EditedFile> files(const std::function<bool(const std::string&)>& isWanted) const;

  /// Tells whether an edit of one of these owners can no longer be told from that of an owner outside them.
  bool mixesWithOthers(const Owners& owners) const;

  /// Gives the edits of each owner, and of all whose edits are mixed with its own.
  std::map<std::string, std::vector<EditedFile>> filesByOwner() const;

 private:
  struct File {
    const SourceFile* original = nullptr;
    std::vector<Round::Entry> entries;
  };

  /// Gives the owners that `isMixed` joins with each owner, directly or through others.
  std::map<std::string, Owners> partners() const;

  std::map<std::string, File> files_;
};

}  // namespace clrlayout::repair
