#pragma once

#include <span>
#include <string>
#include <vector>

#include "layout/report/pictures/rows.h"
#include "layout/workspace/snapshot.h"

/// What the pictures of one type show, in HTML or SVG. A type has a sheet, a sheet has strips one below another, and a
/// strip has panels side by side:
///
///     Sheet "Packet"
///       strip 0:  Managed, win-x64      Managed, win-x86
///       strip 1:  Marshaled, win-x64    Marshaled, win-x86
namespace clrlayout::report {

/// A remark that a picture shows at one of its fields.
struct Mark {
  /// The `name` of the row that is marked.
  std::string field;
  std::string text;
  /// This is true for a finding, and false for a difference from the picture beside it.
  bool isFinding = false;
};

/// One byte map, or the error that takes its place.
struct Panel {
  /// A word such as "Managed", "Marshaled" or "Old".
  std::string title;
  std::string platforms;
  std::string summary;
  std::vector<std::string> remarks;
  std::string error;
  std::vector<Row> rows;
  /// The view in which the nested structs of `rows` are opened.
  LayoutView view = LayoutView::Managed;
  /// Rows from a baseline or from C have no `field` to open. For each of them, this is the number that
  /// `HtmlPage::addMap` gave to the struct inside it, or -1.
  std::vector<int> insides;
  std::vector<Mark> marks;
};

struct Sheet {
  std::string name;
  std::string kind;
  std::string place;
  /// The page's index shows, sorts and filters by these four.
  std::string sizeText;
  Bytes size = 0;
  Bytes wasted = 0;
  std::vector<std::string> tags;
  std::vector<std::vector<Panel>> strips;
  std::vector<std::string> advice;
  std::vector<const Diagnostic*> findings;
};

/// Draws each distinct layout of the type, managed and marshaled, with the differences and `findings` marked.
Sheet sheetOf(const TypeEntry& entry, std::span<const Diagnostic* const> findings, int depth = 0);

/// Draws one view of a type, or its error. A type without an error must have that view.
Panel panelOf(const TypeLayout& type, LayoutView view, int depth = 0);

/// Sorts the fields of a panel by offset, and adds padding between them and up to `size`. A baseline and a C record
/// list only their fields.
void addHoles(Panel& panel, Bytes size);

/// Raises the sheet's size and wasted bytes to those of this panel, since the index shows the largest.
void noteFigures(Sheet& sheet, const Panel& panel);

}  // namespace clrlayout::report
