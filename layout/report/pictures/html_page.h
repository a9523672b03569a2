#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/io/sink.h"
#include "layout/report/pictures/sheet.h"

namespace clrlayout::report {

/// One self-contained page. It holds data, which html/data.js describes, and the scripts that draw it on demand.
class HtmlPage {
 public:
  std::string title;
  std::string summary;
  std::vector<std::string> notes;
  /// Those that belong to no sheet.
  std::vector<const Diagnostic*> findings;
  Bytes cacheLine = kUsualCacheLine;
  /// How many levels of nested structs are open at first.
  int depth = 0;

  void add(const Sheet& sheet);

  /// Returns its number. Equal maps are stored once.
  int addMap(const Panel& panel);

  void write(io::Sink& sink) const;

 private:
  int insideOf(const FieldLayout& field, View view);

  /// JSON, a line for each.
  io::Sink index_;
  io::Sink sheets_;
  io::Sink maps_;
  std::unordered_map<std::string, int> mapNumbers_;
  std::map<std::pair<const TypeLayout*, View>, int> insides_;
};

}  // namespace clrlayout::report
