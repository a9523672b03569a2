#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/io/sink.h"
#include "layout/report/pictures/sheet.h"

namespace clrlayout::report {

/// One self-contained page. It holds data, which html/data.js describes, and the scripts that draw it on demand.
///
/// The rows of a panel are stored as a numbered "map", and a row that is a struct refers to the map of its inside. So
/// `struct Line { Point From, To; }` stores the rows of Point once, however many types and platforms hold one.
class HtmlPage {
 public:
  std::string title;
  std::string summary;
  std::vector<std::string> notes;
  /// The findings that belong to no sheet.
  std::vector<const Diagnostic*> findings;
  Bytes cacheLine = kUsualCacheLine;
  /// How many levels of nested structs are open at first.
  int depth = 0;

  void add(const Sheet& sheet);

  /// Stores a panel's rows unless equal ones are stored already, and gives the number of their map.
  int addMap(const Panel& panel);

  void write(io::Sink& sink) const;

 private:
  /// Gives the number of the map of the struct in a field, or -1 if the field cannot be opened.
  int insideOf(const FieldLayout& field, LayoutView view);

  /// These hold a line of JSON for each sheet or map.
  io::Sink index_;
  io::Sink sheets_;
  io::Sink maps_;
  std::unordered_map<std::string, int> mapNumbers_;
  std::map<std::pair<const TypeLayout*, LayoutView>, int> insides_;
};

}  // namespace clrlayout::report
