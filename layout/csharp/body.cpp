#include "layout/csharp/body.h"

namespace clrlayout::csharp {

Body::Body(const SourceText& source, const Member& member)
    : hasAccessors_(member.kind == Member::Kind::Property || member.kind == Member::Kind::Indexer ||
                    member.kind == Member::Kind::Event) {
  read(source, member.body);
  while (open_ >= 0) add({.text = ")", .kind = TokenKind::Punctuation});
}

void Body::read(const SourceText& source, Span span) {
  for (Lexer lexer(source, span); !lexer.token.isEnd(); lexer.advance()) {
    const Token& token = lexer.token;
    add(token);
    if (token.kind != TokenKind::String || token.text.front() == '"') continue;
    std::vector<Span> holes;
    Scanner(source, nullptr).skipString(token.text.data() + token.text.find('"'), &holes);
    for (const Span hole : holes) {
      add({.text = "[", .kind = TokenKind::Punctuation});
      read(source, hole);
      add({.text = "]", .kind = TokenKind::Punctuation});
    }
  }
}

void Body::add(const Token& token) {
  const Place place = size();
  entries_.push_back({token, open_});
  if (open_ >= 0) {
    Entry& open = entries_[static_cast<std::size_t>(open_)];
    if (token.is('<')) ++open.angles;
    if (token.is('>')) --open.angles;
    open.holdsComma = open.holdsComma || (token.is(',') && open.angles <= 0);
    open.holdsStatements = open.holdsStatements || token.isAnyOf({";", "if", "for", "foreach", "while", "try", "using",
                                                                  "lock", "fixed", "case", "unsafe"});
    if (token.closesGroup()) {
      open.partner = place;
      entries_.back().partner = open_;
      entries_.back().parent = open_ = open.parent;
    }
  }
  if (token.opensGroup()) open_ = place;
}

bool Body::isAccessor(Place place) const {
  const Token& previous = (*this)[place - 1];
  return hasAccessors_ && parentOf(place) == 0 && (*this)[place].isAnyOf({"get", "set", "init", "add", "remove"}) &&
         (previous.isAnyOf({"{", "}", ";", "]"}) || previous.modifier != 0);
}

Body::Place Body::findForward(Place place, std::initializer_list<std::string_view> stops) const {
  while (place < size() && !(*this)[place].closesGroup() && !(*this)[place].isAnyOf(stops)) place = after(place);
  return place;
}

}  // namespace clrlayout::csharp
