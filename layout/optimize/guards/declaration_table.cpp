#include "layout/optimize/guards/declaration_table.h"

#include <algorithm>
#include <utility>

#include "layout/support/parallel.h"

namespace clrlayout::optimize {

DeclarationTable::DeclarationTable(std::vector<std::unique_ptr<FileDeclarations>> files, unsigned jobs)
    : files_(std::move(files)) {
  // First each name gets one number for all files, in the order in which it is met.
  Numbering<std::string_view> met;
  met.add("");
  std::vector<std::vector<Name>> newNames(files_.size());
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const Numbering<std::string_view>& own = files_[i]->names();
    newNames[i].reserve(own.size());
    for (Name name = 0; name < own.size(); ++name) newNames[i].push_back(met.add(own[name]));
    for (Declaration& declaration : files_[i]->all) {
      declaration.number = static_cast<std::uint32_t>(all_.size());
      all_.push_back(&declaration);
    }
  }

  std::vector<std::pair<std::string_view, Name>> sorted;
  sorted.reserve(met.size());
  for (Name name = 0; name < met.size(); ++name) sorted.emplace_back(met[name], name);
  std::ranges::sort(sorted);
  std::vector<Name> rank(sorted.size());
  for (const auto& [text, name] : sorted) {
    rank[name] = static_cast<Name>(texts_.size());
    texts_.push_back(text);
  }

  parallelFor(files_.size(), jobs, [&](std::size_t i) {
    for (Name& name : newNames[i]) name = rank[name];
    files_[i]->renumber(newNames[i]);
  });
}

std::optional<Name> DeclarationTable::findName(std::string_view text) const {
  const auto found = std::ranges::lower_bound(texts_, text);
  if (found == texts_.end() || *found != text) return std::nullopt;
  return static_cast<Name>(found - texts_.begin());
}

}  // namespace clrlayout::optimize
