#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

/// What the pictures of one type show, in HTML or SVG.
namespace clrlayout::report {

/// Something to say at a field of a picture.
struct Mark {
  /// The name of a row.
  std::string field;
  std::string text;
  /// A finding, as opposed to a difference from the picture beside it.
  bool isFinding = false;
};

/// One byte map, or the error that takes its place.
struct Panel {
  /// "Managed", "Marshaled", "Old"
  std::string title;
  std::string platforms;
  std::string summary;
  std::vector<std::string> remarks;
  std::string error;
  std::vector<Row> rows;
  /// That of the nested structs of `rows`.
  View view = View::Managed;
  /// For rows that have no `field`: the number that HtmlPage gave the map of each one's inside, or -1.
  std::vector<int> insides;
  std::vector<Mark> marks;
};

struct Sheet {
  std::string name;
  std::string kind;
  std::string place;
  /// For the index.
  std::string sizeText;
  Bytes size = 0;
  Bytes wasted = 0;
  std::vector<std::string> tags;
  /// Each is a row of panels side by side.
  std::vector<std::vector<Panel>> strips;
  std::vector<std::string> advice;
  std::vector<const Diagnostic*> findings;
};

/// Each distinct layout of the type, managed and marshaled, with the differences and `findings` marked.
Sheet sheetOf(const TypeEntry& entry, std::span<const Diagnostic* const> findings, int depth = 0);

/// The picture of one view of a type that has it.
Panel panelOf(const TypeLayout& type, View view, int depth = 0);

/// For a panel of `size` bytes that has only its fields so far, as from a baseline or from C. Sorts them by offset.
void addHoles(Panel& panel, Bytes size);

/// Raises the sheet's figures for the index to those of this picture.
void noteFigures(Sheet& sheet, const Panel& panel);

}  // namespace clrlayout::report
