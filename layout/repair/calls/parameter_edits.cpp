// Adds, removes or moves parameters, and keeps in step what refers to them: `SizeParamIndex`, and the `<param>` tags of
// the documentation comment.

#include <fmt/format.h>

#include <algorithm>

#include "layout/repair/calls/list_edits.h"
#include "layout/repair/calls/signature_edits.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::NewParameter;
using native::Slot;

std::optional<Slot> newPlaceOf(Slot old, std::span<const NewParameter> parameters) {
  const auto found = std::ranges::find(parameters, std::optional(old), &NewParameter::kept);
  return found != parameters.end() ? std::optional(static_cast<Slot>(found - parameters.begin())) : std::nullopt;
}

/// Attributes name a parameter in `nameof(count)` or in a string, or give its position.
void followReferences(SignatureEditor& editor, const csharp::ValueText& value, const NativeParameter& declared,
                      std::span<const NewParameter> parameters) {
  const std::vector<csharp::ValueText>& old = editor.signature.parameters;
  for (csharp::Lexer lexer(editor.source(), value.attributes); !lexer.token.isEnd(); lexer.advance()) {
    for (Slot i = 0; i < old.size(); ++i) {
      const bool isNamed = lexer.token.text == old[i].name || lexer.token.text == fmt::format("\"{}\"", old[i].name);
      if (isNamed && !newPlaceOf(i, parameters))
        throw Declined{fmt::format("an attribute refers to {}, which C does not have", old[i].name)};
    }
  }
  if (!declared.marshalAs || !declared.marshalAs->sizeParamIndex) return;
  const std::optional<Slot> place = newPlaceOf(*declared.marshalAs->sizeParamIndex, parameters);
  if (place == *declared.marshalAs->sizeParamIndex) return;
  const auto attribute = editor.attributeOf(value, "MarshalAs");
  if (!place || !attribute) throw Declined{"a SizeParamIndex refers to a parameter that C does not have"};
  setArgument(editor, *attribute, "SizeParamIndex", fmt::to_string(*place));
}

/// Finds the `<param>` element of a name among the comments before the declaration, with its `///`, if it has its lines
/// to itself.
std::optional<csharp::Span> findParamTag(const SignatureEditor& editor, std::string_view name) {
  const csharp::SignatureText& text = editor.signature;
  const std::string_view comments = editor.text().substr(0, text.code.begin);
  std::size_t at = comments.find(fmt::format("<param name=\"{}\"", name), text.previousEnd);
  if (at == std::string_view::npos) return std::nullopt;
  const std::uint32_t begin = afterWhiteSpace(comments, startOfLine(comments, static_cast<std::uint32_t>(at)));
  if (trim(comments.substr(begin, at - begin)) != "///") return std::nullopt;
  at = comments.find('>', at);
  if (at != std::string_view::npos && comments[at - 1] != '/') at = comments.find('>', comments.find("</param", at));
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = comments.substr(at + 1, comments.find_first_of("\r\n", at) - at - 1);
  return trim(rest).empty() ? std::optional(csharp::Span{begin, static_cast<std::uint32_t>(at + 1)}) : std::nullopt;
}

/// The compiler warns of a parameter without a tag if another has one.
void documentParameter(SignatureEditor& editor, std::span<const NewParameter> parameters, std::size_t index) {
  const std::string tag = fmt::format("/// <param name=\"{}\"></param>", parameters[index].name);
  for (std::size_t i = index; i-- > 0;) {
    if (const auto before = parameters[i].kept ? findParamTag(editor, parameters[i].name) : std::nullopt)
      return editor.insert(before->end, editor.separatorAt(before->begin) + tag);
  }
  for (std::size_t i = index + 1; i < parameters.size(); ++i) {
    if (const auto after = parameters[i].kept ? findParamTag(editor, parameters[i].name) : std::nullopt)
      return editor.insert(after->begin, tag + editor.separatorAt(after->begin));
  }
}

void checkInsertion(const SignatureEditor& editor, std::size_t before) {
  const std::vector<csharp::ValueText>& old = editor.signature.parameters;
  if (before == 0 && !old.empty() && old.front().isThis)
    throw Declined{"it would come before the parameter with 'this'"};
  if (before == 0) return;
  const csharp::ValueText& previous = old[before - 1];
  if (previous.isParams || !previous.defaultValue.empty())
    throw Declined{fmt::format("it would follow {}, which is optional", previous.name)};
}

void addParameters(SignatureEditor& editor, std::span<const NewParameter> parameters, std::vector<csharp::Span> items) {
  const csharp::SignatureText& text = editor.signature;
  // A function pointer's result follows its parameters in the same list.
  if (!text.member) items.push_back(text.result.whole);
  std::size_t before = 0;
  std::vector<std::string> run;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].kept) {
      ++before;
      continue;
    }
    checkInsertion(editor, before);
    run.push_back(editor.spellParameter(parameters[i]));
    if (text.member) documentParameter(editor, parameters, i);
    if (i + 1 < parameters.size() && !parameters[i + 1].kept) continue;
    if (items.empty()) editor.insert(text.member->parameters.begin, fmt::to_string(fmt::join(run, ", ")));
    if (!items.empty()) insertItems(editor, items, before, run);
    run.clear();
  }
}

void removeParameters(SignatureEditor& editor, std::span<const NewParameter> parameters,
                      std::vector<csharp::Span> items) {
  const csharp::SignatureText& text = editor.signature;
  std::vector<bool> isRemoved;
  for (Slot i = 0; i < items.size(); ++i) {
    isRemoved.push_back(!newPlaceOf(i, parameters));
    if (const auto tag = isRemoved.back() && text.member ? findParamTag(editor, text.parameters[i].name) : std::nullopt)
      editor.remove(*tag);
  }
  if (!text.member) {
    items.push_back(text.result.whole);
    isRemoved.push_back(false);
  }
  removeItems(editor, items, isRemoved);
}

void moveParameters(SignatureEditor& editor, const native::SignatureChange& change) {
  const std::vector<csharp::ValueText>& old = editor.signature.parameters;
  for (Slot i = 0; i < old.size(); ++i) {
    const Slot from = *change.parameters[i].kept;
    if (from == i) continue;
    const std::optional<MarshalAs>& form = change.signature.parameters[from].marshalAs;
    if (old[from].isThis || old[from].isParams || !old[from].defaultValue.empty() || (form && form->sizeParamIndex))
      throw Declined{fmt::format("the declaration of {} depends on its place", old[from].name)};
    editor.replace(old[i].whole, std::string(editor.source().textOf(old[from].whole)));
  }
}

}  // namespace

void changeParameters(SignatureEditor& editor, const native::SignatureChange& change) {
  const csharp::SignatureText& text = editor.signature;
  if (text.member) {
    // The list ends at its bracket, which may lie beyond a directive.
    const std::size_t end = csharp::Lexer(editor.source(), {text.member->parameters.end, text.code.end}).token.span.end;
    if (editor.text().substr(text.member->nameOffset, end - text.member->nameOffset).find("#if") !=
        std::string_view::npos)
      throw Declined{"a directive stands among its parameters"};
  }
  std::vector<csharp::Span> items;
  for (Slot i = 0; i < text.parameters.size(); ++i) {
    items.push_back(text.parameters[i].whole);
    if (newPlaceOf(i, change.parameters))
      followReferences(editor, text.parameters[i], change.signature.parameters[i], change.parameters);
  }
  if (change.parameters.size() == items.size()) return moveParameters(editor, change);
  if (change.parameters.size() > items.size()) return addParameters(editor, change.parameters, std::move(items));
  removeParameters(editor, change.parameters, std::move(items));
}

}  // namespace clrlayout::repair
