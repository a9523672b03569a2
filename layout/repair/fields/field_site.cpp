#include "layout/repair/fields/field_site.h"

#include <fmt/core.h>

#include <algorithm>

#include "layout/model/type_name.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::Lexer;
using csharp::Member;
using csharp::Span;

/// Tells whether the two offsets are in one and the same branch of every `#if`.
bool areInOneBranch(std::string_view text, std::uint32_t a, std::uint32_t b) {
  const std::string_view head = text.substr(0, std::max(a, b));
  int depth = 0;
  for (auto at = head.find('#', std::min(a, b)); at != std::string_view::npos; at = head.find('#', at + 1)) {
    if (!beginsLine(text, static_cast<std::uint32_t>(at))) continue;
    const std::string_view directive = trim(head.substr(at + 1));
    if (directive.starts_with("if")) ++depth;
    if (depth == 0 && (directive.starts_with("el") || directive.starts_with("endif"))) return false;
    if (directive.starts_with("endif")) --depth;
  }
  return depth == 0;
}

bool endsInLineComment(std::string_view code) {
  return code.find("//", code.find_last_of("\r\n") + 1) != std::string_view::npos;
}

}  // namespace

FieldSite::FieldSite(Workbench& bench, Change& change, const FieldLayout& laidOut)
    : field(laidOut),
      name(sourceNameOfField(laidOut.decl->name)),
      editor(bench, change, *laidOut.owner, laidOut.decl->location) {
  const std::uint32_t offset = field.decl->location.offset;
  nameSpan = Lexer(editor.source(), {offset, editor.source().size()}).token.span;
  if (const std::optional<csharp::MemberSyntax> found = csharp::memberAt(*field.owner, field.decl->location)) {
    member = found->member;
    attributes = member->attributes;
    type = member->type;
    if (member->kind == Member::Kind::EventField) throw Declined{fmt::format("{} is an event", name)};
    if (member->has(csharp::modifier::kPartial | csharp::modifier::kOverride) || !member->explicitInterface.empty()) {
      throw Declined{fmt::format("another declaration decides the type of the property {}", name)};
    }
    return;
  }
  for (const csharp::Parameter& each : csharp::parseParameters(editor.source(), editor.part().syntax->parameters)) {
    if (each.nameOffset != offset) continue;
    attributes = each.attributes;
    type = each.type;
  }
  if (type.empty() || !editor.part().syntax->isRecord)
    throw Declined{fmt::format("the compiler makes the field {}", name)};
}

std::optional<csharp::AttributeSyntax> FieldSite::findOwnAttribute(std::string_view attribute) const {
  return findAttribute(editor.source(), attributes, attribute, isPlainField() ? "" : "field");
}

void FieldSite::setOwnAttribute(std::string_view attribute, std::string_view arguments) {
  if (const std::optional<csharp::AttributeSyntax> old = findOwnAttribute(attribute)) {
    editor.replace(old->arguments, std::string(arguments));
    return;
  }
  const std::string text = fmt::format("{}{}({})", isPlainField() ? "" : "field: ", editor.spell(attribute), arguments);
  addAttribute(editor, attributes, text, isParameter() ? AttributePlace::SameLine : placeOfFieldAttributes(editor));
}

std::span<const Member> FieldSite::declarators() const {
  if (member == nullptr) return {};
  const std::vector<Member>& all = editor.part().syntax->members;
  const auto run = std::ranges::equal_range(all, member->attributes.begin, {},
                                            [](const Member& each) { return each.attributes.begin; });
  return {run.begin(), run.end()};
}

std::string_view FieldSite::head() const {
  return editor.source().textOf({attributes.begin, type.end});
}

void FieldSite::splitBefore(const Member& declarator, std::string_view newHead, std::string_view between) {
  const auto& all = extent().declarators;
  const auto own = std::ranges::find(all, declarator.nameOffset, [](const auto& each) { return each.span.begin; });
  if (own == all.end() || own == all.begin()) throw Declined{"a directive stands in its declaration"};
  const Span gap{own[-1].span.end, own->span.begin};
  const Span comma = Lexer(editor.source(), gap).token.span;
  const std::uint32_t start = attributes.begin;
  const std::string rest = fmt::format("{}{} ", between.empty() ? "" : followedBySeparator(between, start), newHead);
  if (trim(editor.source().textOf(gap)) == ",") {
    editor.replace(gap, ';' + editor.separatorAt(start) + rest);
    return;
  }
  // The comments between the two stay where they are.
  std::string comments(editor.source().textOf({comma.end, gap.end}));
  if (beginsLine(editor.text(), gap.end)) {
    comments.resize(comments.size() - indentAt(editor.text(), gap.end).size());
    comments += indentAt(editor.text(), start);
  }
  editor.replace({comma.begin, gap.end}, ';' + comments + rest);
}

void FieldSite::editHeadFor(std::span<const Member> run, const std::function<void()>& edit) {
  std::vector<FileEdit>& edits = editor.change().edits;
  const std::ptrdiff_t known = std::ssize(edits);
  edit();
  const std::span<const Member> all = declarators();
  const auto isOutside = [&](const FileEdit& each) {
    return each.file != editor.source().file || each.edit.end < attributes.begin || each.edit.begin >= type.end;
  };
  const auto inHead = std::stable_partition(edits.begin() + known, edits.end(), isOutside);
  if (run.size() == all.size() || inHead == edits.end()) return;
  std::string newHead(head());
  if (run.data() != all.data()) {
    std::stable_sort(inHead, edits.end(), [](const FileEdit& a, const FileEdit& b) {
      return std::pair(a.edit.begin, a.edit.end) < std::pair(b.edit.begin, b.edit.end);
    });
    for (auto each = edits.end(); each-- != inHead;) {
      const std::size_t begin = std::max<std::size_t>(each->edit.begin, attributes.begin);
      newHead.replace(begin - attributes.begin, each->edit.end - begin, each->edit.text);
    }
    edits.erase(inHead, edits.end());
    splitBefore(run.front(), trim(newHead));
  }
  if (&run.back() != &all.back()) splitBefore(*std::next(&run.back()), head());
}

const csharp::FieldExtent& FieldSite::extent() const {
  if (extent_) return *extent_;
  const TypeDefinition alone{.fields = {*field.decl}};
  const std::optional<csharp::TypeExtents> extents = csharp::findFieldExtents(*field.owner, alone);
  for (const csharp::FieldExtent& each : extents ? extents->declarations : std::vector<csharp::FieldExtent>()) {
    if (each.code.contains(nameSpan)) extent_ = each;
  }
  if (!extent_ || extent_->isCutByDirective) throw Declined{"directives cut through its declaration"};
  // The pointers lead into `alone`.
  for (auto& declarator : extent_->declarators) declarator.field = nullptr;
  return *extent_;
}

Span FieldSite::declaratorSpan() const {
  return std::ranges::find(extent().declarators, nameSpan.begin, [](const auto& each) { return each.span.begin; })
      ->span;
}

std::vector<Span> FieldSite::parameterSpans() const {
  std::vector<Span> spans;
  for (const csharp::Parameter& each : csharp::parseParameters(editor.source(), editor.part().syntax->parameters)) {
    Lexer lexer(editor.source(), {each.nameOffset, editor.part().syntax->parameters.end});
    lexer.advance();
    if (lexer.token.is('=')) throw Declined{"a parameter of the record has a default value"};
    spans.push_back(lexer.since(each.attributes.begin));
  }
  return spans;
}

std::string FieldSite::followedBySeparator(std::string_view declaration, std::uint32_t place) const {
  std::string separator = editor.separatorAt(place);
  if (separator == " " && endsInLineComment(declaration)) {
    separator = fmt::format("{}{}", editor.style().lineBreak, indentAt(editor.text(), place));
  }
  return std::string(declaration) + separator;
}

std::string FieldSite::take() {
  std::vector<Span> items;
  if (isParameter()) {
    items = parameterSpans();
  } else {
    for (const auto& each : extent().declarators) items.push_back(each.span);
  }
  if (!isParameter() && items.size() == 1) {
    Span gone = withItsSpace(editor.text(), extent().whole);
    // Fields that stand apart keep one empty line between them.
    const std::string_view lineBreak = editor.style().lineBreak;
    const std::string_view above = editor.text().substr(0, gone.begin);
    const bool followsEmptyLine = above.ends_with(fmt::format("{0}{0}", lineBreak));
    const std::string_view below = editor.text().substr(gone.end);
    if (followsEmptyLine && (below.starts_with(lineBreak) || trim(below).starts_with('}'))) {
      gone.begin -= static_cast<std::uint32_t>(lineBreak.size());
    }
    editor.replace(gone, "");
    return std::string(editor.source().textOf(extent().whole));
  }
  const auto own = std::ranges::find_if(items, [&](Span each) { return each.contains(nameSpan); });
  Span gone = *own;
  if (own != items.begin()) {
    gone.begin = own[-1].end;
  } else if (items.size() > 1) {
    gone.end = own[1].begin;
  }
  if (editor.source().textOf(gone).find('/') != std::string_view::npos) {
    throw Declined{fmt::format("a comment stands in the list that declares {}", name)};
  }
  editor.replace(gone, "");
  const std::string_view text = editor.source().textOf(*own);
  return isParameter() ? std::string(text) : fmt::format("{} {};", head(), text);
}

void FieldSite::removeThrough(const FieldSite& last) {
  const auto& all = extent().declarators;
  const auto own = std::ranges::find(all, nameSpan.begin, [](const auto& each) { return each.span.begin; });
  if (own != all.begin()) {
    editor.replace({own[-1].span.end, last.declaratorSpan().end}, "");
  } else if (last.member != &declarators().back()) {
    editor.replace({nameSpan.begin, std::next(last.member)->nameOffset}, "");
  } else {
    editor.remove(extent().whole);
  }
}

void FieldSite::putBefore(std::string_view declaration) {
  if (isParameter()) {
    editor.insert(attributes.begin, fmt::format("{},{}", declaration, editor.separatorAt(attributes.begin)));
  } else if (member != declarators().data()) {
    splitBefore(*member, head(), declaration);
  } else {
    const std::uint32_t place = extent().whole.begin;
    const std::string_view lineBreak = editor.style().lineBreak;
    const bool standsApart =
        beginsLine(editor.text(), place) && member != editor.part().syntax->members.data() &&
        editor.text().substr(0, startOfLine(editor.text(), place)).ends_with(fmt::format("{0}{0}", lineBreak));
    editor.insert(place, followedBySeparator(fmt::format("{}{}", declaration, standsApart ? lineBreak : ""), place));
  }
}

void FieldSite::putAfter(std::string_view declaration) {
  if (isParameter()) {
    editor.insert(parameterSpans().back().end, fmt::format(",{}{}", editor.separatorAt(attributes.begin), declaration));
    return;
  }
  const Span whole = extent().whole;
  const std::string newLine = fmt::format("{}{}", editor.style().lineBreak, indentAt(editor.text(), whole.begin));
  const bool getsLine = beginsLine(editor.text(), whole.begin) || extent().endsInLineComment;
  const bool isFollowed = withItsSpace(editor.text(), {whole.end, whole.end}).begin == whole.end &&
                          !editor.text().substr(whole.end).starts_with(editor.style().lineBreak);
  editor.insert(whole.end, fmt::format("{}{}{}", getsLine ? newLine : " ", declaration,
                                       isFollowed && endsInLineComment(declaration) ? newLine : ""));
}

bool FieldSite::swapWith(FieldSite& other) {
  const auto exchange = [&](Span a, Span b) {
    editor.replace(a, std::string(editor.source().textOf(b)));
    editor.replace(b, std::string(editor.source().textOf(a)));
    return true;
  };
  if (isParameter()) {
    const std::vector<Span> spans = parameterSpans();
    const auto around = [&](Span inner) {
      return *std::ranges::find_if(spans, [&](Span each) { return each.contains(inner); });
    };
    return exchange(around(nameSpan), around(other.nameSpan));
  }
  if (declarators().size() == 1 && other.declarators().size() == 1) {
    const auto fitsPlaceOf = [](const FieldSite& moved, const FieldSite& place) {
      return !moved.extent().endsInLineComment || place.extent().endsInLineComment ||
             place.editor.text().substr(place.extent().whole.end).starts_with(place.editor.style().lineBreak);
    };
    return fitsPlaceOf(*this, other) && fitsPlaceOf(other, *this) && exchange(extent().whole, other.extent().whole);
  }
  const auto isBare = [](const FieldSite& site) {
    return site.isPlainField() && site.editor.source().textOf(site.extent().whole).find('/') == std::string_view::npos;
  };
  return head() == other.head() && isBare(*this) && isBare(other) && exchange(declaratorSpan(), other.declaratorSpan());
}

void FieldSite::requireMovableTo(const FieldSite& other) const {
  if (&editor.part() != &other.editor.part() || isParameter() != other.isParameter()) {
    throw Declined{fmt::format("{} and {} are declared in different places", name, other.name)};
  }
  if (!areInOneBranch(editor.text(), nameSpan.begin, other.nameSpan.begin)) {
    throw Declined{fmt::format("{} would leave or enter a branch of #if", name)};
  }
  if (!isParameter() && std::ranges::any_of(extent().declarators, &csharp::FieldExtent::Declarator::runsCode)) {
    throw Declined{fmt::format("the initializer of {} would run at another time", name)};
  }
}

}  // namespace clrlayout::repair
