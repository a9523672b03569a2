#include "layout/diagnostics/diagnostic_set.h"

#include "layout/support/lists.h"

namespace clrlayout {

void DiagnosticSet::add(const Diagnostic& diagnostic) {
  const SourceFile* file = diagnostic.location.file;
  Key key{file == nullptr ? "" : file->path, diagnostic.location.offset, diagnostic.code, diagnostic.type,
          diagnostic.message};
  Diagnostic& kept = found_.try_emplace(std::move(key), diagnostic).first->second;
  for (const Platform platform : diagnostic.platforms) addOnce(kept.platforms, platform);
}

void DiagnosticSet::add(Diagnostic diagnostic, Platform platform) {
  diagnostic.platforms = {platform};
  add(diagnostic);
}

std::vector<Diagnostic> DiagnosticSet::sorted(std::span<const Platform> everywhere) const {
  std::vector<Diagnostic> all;
  for (const auto& entry : found_) {
    Diagnostic& diagnostic = all.emplace_back(entry.second);
    if (diagnostic.platforms.size() == everywhere.size()) diagnostic.platforms.clear();
  }
  return all;
}

}  // namespace clrlayout
