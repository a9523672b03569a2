// Puts the methods of a COM interface into C's order. Each moves with its comments, and the blanks and headings between
// them stay where they are. A method that is missing is declared as C has it:
//
//     void Write(int n);          void Open();
//     void Open();         gives  [PreserveSig] int Read(nint data, int size);
//                                 void Write(int n);

#include <fmt/format.h>

#include <algorithm>

#include "layout/csharp/syntax/member_parser.h"
#include "layout/repair/calls/list_edits.h"
#include "layout/repair/calls/signature_edits.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

/// One declared member in its new place, and the new methods before it.
struct MovedMember {
  csharp::Span whole;
  std::string text;
  bool endsInComment = false;
  std::vector<std::string> added;
};

/// Gives the start of the comments that touch a member from above.
std::uint32_t startWithComments(std::string_view text, const csharp::SignatureText& member) {
  std::uint32_t begin = member.code.begin;
  while (beginsLine(text, begin) && startOfLine(text, begin) > member.previousEnd) {
    const std::uint32_t line = startOfLine(text, begin);
    const std::uint32_t above = startOfLine(text, line - (text.substr(0, line).ends_with("\r\n") ? 2 : 1));
    const std::string_view content = trim(text.substr(above, line - above));
    const std::size_t start =
        content.ends_with("*/") && !content.starts_with("//") ? text.rfind("/*", line) : afterWhiteSpace(text, above);
    const bool isComment = content.starts_with("//") || content.ends_with("*/");
    if (!isComment || start == std::string_view::npos || start < member.previousEnd ||
        !beginsLine(text, static_cast<std::uint32_t>(start)))
      break;
    begin = static_cast<std::uint32_t>(start);
  }
  return begin;
}

/// The accessors of a property have their slots in the order in which they are written.
void orderAccessors(const SignatureEditor& editor, const csharp::Member& property, std::string_view first,
                    MovedMember& moved) {
  const std::vector<csharp::Accessor> accessors = csharp::parseAccessors(editor.source(), property);
  if (accessors.size() != 2 || first.starts_with(accessors.front().keyword.text)) return;
  if (!accessors.front().attributes.empty() || !accessors.back().attributes.empty())
    throw Declined{fmt::format("the accessors of {} would have to move with their attributes", property.name)};
  for (std::size_t i = 0; i < 2; ++i) {
    const csharp::Token& keyword = accessors[i].keyword;
    moved.text.replace(keyword.span.begin - moved.whole.begin, keyword.text.size(), accessors[1 - i].keyword.text);
  }
}

std::string spellMethod(SignatureEditor& editor, const native::NewMethod& method) {
  std::vector<std::string> parameters;
  parameters.reserve(method.parameters.size());
  for (const native::NewParameter& each : method.parameters) parameters.push_back(editor.spellParameter(each));
  return fmt::format("[{}] {} {}({});", editor.spell("PreserveSig"), editor.spellCore(method.result),
                     asIdentifier(method.name), fmt::join(parameters, ", "));
}

std::vector<MovedMember> membersInNewOrder(SignatureEditor& editor, std::span<const native::NewMethod> methods) {
  std::vector<MovedMember> members;
  std::vector<std::string> added;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    const SourceLocation name = methods[i].kept;
    if (name.file == nullptr) added.push_back(spellMethod(editor, methods[i]));
    if (name.file == nullptr || (i > 0 && methods[i - 1].kept == name)) continue;
    const bool isHere =
        name.file == editor.source().file && editor.part().syntax->span.contains({name.offset, name.offset});
    const auto member = isHere ? csharp::findSignatureText(*editor.part().scope->tree, name.offset) : std::nullopt;
    if (!member) throw Declined{"the methods are in several parts of the interface"};
    if (std::ranges::count(methods.first(i), name, &native::NewMethod::kept) > 0)
      throw Declined{fmt::format("C has other methods between the accessors of {}", member->member->name)};
    const csharp::Span whole{startWithComments(editor.text(), *member),
                             afterLineComment(editor.text(), member->code.end)};
    members.push_back(
        {whole, std::string(editor.source().textOf(whole)), whole.end != member->code.end, std::exchange(added, {})});
    orderAccessors(editor, *member->member, methods[i].name, members.back());
  }
  return members;
}

}  // namespace

void orderMethods(SignatureEditor& editor, const native::SignatureChange& change) {
  if (editor.source().textOf(editor.part().syntax->span).find("#if") != std::string_view::npos)
    throw Declined{"the interface has an #if, across which methods cannot move"};
  const std::vector<MovedMember> members = membersInNewOrder(editor, change.methods);
  std::vector<csharp::Span> places;
  places.reserve(members.size());
  for (const MovedMember& each : members) places.push_back(each.whole);
  std::ranges::sort(places, {}, &csharp::Span::begin);
  const std::string_view gap = places.size() > 1 ? editor.source().textOf({places[0].end, places[1].begin}) : "";
  const std::string separator =
      !gap.empty() && trim(gap).empty() ? std::string(gap) : editor.separatorAt(places[0].begin);
  for (std::size_t i = 0; i < members.size(); ++i) {
    std::string text;
    for (const std::string& method : members[i].added) text += method + separator;
    text += members[i].text;
    const std::size_t next = editor.text().find_first_not_of(" \t", places[i].end);
    if (members[i].endsInComment && editor.text().find_first_of("\r\n", places[i].end) != next)
      text += editor.style().lineBreak;
    editor.replace(places[i], std::move(text));
  }
}

}  // namespace clrlayout::repair
