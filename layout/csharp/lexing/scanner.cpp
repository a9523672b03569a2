#include "layout/csharp/lexing/scanner.h"

#include "layout/csharp/lexing/characters.h"
#include "layout/csharp/lexing/preprocessor.h"
#include "layout/support/invariant.h"
#include "layout/support/limits.h"

namespace clrlayout::csharp {
namespace {

constexpr std::size_t kConflictMarkerLength = 7;

/// Counts how often the character at `at` is repeated. It is never the NUL that ends the text.
std::size_t runLength(const char* at) {
  std::size_t length = 1;
  while (at[length] == *at) ++length;
  return length;
}

}  // namespace

void Scanner::report(std::string_view message, const char* at, const char* affectedEnd, bool hidesDeclarations) const {
  if (preprocessor_ == nullptr) return;
  const std::uint32_t offset = source_->offsetOf(at);
  preprocessor_->source().report(
      {std::string(message), offset, {offset, source_->offsetOf(affectedEnd)}, hidesDeclarations});
}

const char* Scanner::skipTrivia(const char* at) const {
  for (;;) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
    if (isAsciiWordCharacter(*at)) return at;
    const char* next = at;
    switch (*at) {
      case '/': next = skipComment(at); break;
      case '#': next = skipDirective(at); break;
      case '<':
      case '=':
      case '|':
      case '>': next = at[1] == *at ? skipConflictMarker(at) : at; break;
      default:
        if (*at < ' ' || !isAscii(*at)) next += spaceLength(at, source_->end());
    }
    if (next == at) return at;
    at = next;
  }
}

std::vector<Span> Scanner::commentsIn(Span trivia) const {
  std::vector<Span> comments;
  const char* end = source_->begin() + trivia.end;
  // Outside comments, directives and conflict markers, trivia is only whitespace.
  for (const char* at = source_->begin() + trivia.begin; at < end;) {
    const char* start = findAnyOf<'/', '#', '<', '=', '|', '>'>(at, end);
    if (start == end) break;
    if (*start == '/') {
      at = skipComment(start);
      comments.push_back({source_->offsetOf(start), source_->offsetOf(at)});
    } else {
      at = *start == '#' ? skipDirective(start) : skipConflictMarker(start);
    }
    invariant(at > start, "the text between two tokens is trivia");
  }
  return comments;
}

const char* Scanner::skipComment(const char* slash) const {
  if (slash[1] == '/') return source_->endOfLine(slash + 2);
  if (slash[1] != '*') return slash;
  const char* end = source_->end();
  for (const char* at = slash + 2; (at = findAnyOf<'/'>(at, end)) != end; ++at) {
    // The star that opens the comment cannot also close it, as in `/*/`.
    if (at[-1] == '*' && at > slash + 2) return at + 1;
  }
  report("this comment is never closed", slash, end, true);
  return end;
}

const char* Scanner::skipDirective(const char* hash) const {
  return preprocessor_ != nullptr ? preprocessor_->evaluate(hash) : source_->resumeAfter(hash);
}

/// Passes the first side of a merge conflict, so that only the second is read and its brackets pair up. The error
/// affects both sides.
const char* Scanner::skipConflictMarker(const char* at) const {
  const auto isMarker = [this](const char* line) {
    return line < source_->end() && (line == source_->begin() || isLineBreak(line[-1])) &&
           runLength(line) >= kConflictMarkerLength;
  };
  if (!isMarker(at)) return at;
  const char* resume = source_->endOfLine(at);
  const char* last = resume;
  if (*at == '<') {
    while (last < source_->end()) {
      const char* line = last + 1;
      last = source_->endOfLine(line);
      if (*line == '=' && isMarker(line)) resume = last;
      if ((*line == '>' || *line == '<') && isMarker(line)) break;
    }
  }
  report("a merge conflict is not resolved", at, last, true);
  return resume;
}

const char* Scanner::skipCharacterLiteral(const char* quote) const {
  const char* at = quote + 1;
  for (; at < source_->end() && !isLineBreak(*at); ++at) {
    if (*at == '\'') return at + 1;
    if (*at == '\\' && (at[1] == '\\' || at[1] == '\'')) ++at;
  }
  report("this character literal is never closed", quote, at);
  return at;
}

Scanner::StringForm Scanner::formOf(const char* quote) const {
  StringForm form;
  for (const char* at = quote; at > source_->begin() && (at[-1] == '@' || at[-1] == '$'); --at) {
    form.isVerbatim = form.isVerbatim || at[-1] == '@';
    form.dollars += at[-1] == '$' ? 1 : 0;
  }
  if (!form.isVerbatim && quote[1] == '"' && quote[2] == '"') form.quotes = runLength(quote);
  return form;
}

void Scanner::reportDeepInterpolation(const char* quote) const {
  if (preprocessor_ == nullptr) return;
  const std::uint32_t offset = source_->offsetOf(quote);
  preprocessor_->source().report(
      {"interpolated strings are nested deeper than the limit of " + std::to_string(limits::kSyntaxDepth),
       offset,
       {offset, source_->size()},
       true,
       true});
}

const char* Scanner::skipString(const char* quote, std::vector<Span>* holes, int depth) const {
  const char* end = source_->end();
  if (depth > limits::kSyntaxDepth) {
    reportDeepInterpolation(quote);
    return end;
  }
  const StringForm form = formOf(quote);
  const bool isRaw = form.quotes > 1;
  const bool isPlain = !isRaw && !form.isVerbatim;
  const char* at = quote + form.quotes;
  while ((at = findAnyOf<'"', '\\', '{', '\n', '\r'>(at, end)) != end) {
    if (*at == '"') {
      // A raw string ends at as many quotes as opened it. In a verbatim one, each pair stands for one quote.
      const std::size_t run = isPlain ? 1 : runLength(at);
      at += run;
      if (isRaw ? run >= form.quotes : run % 2 == 1) return at;
    } else if (*at == '{' && form.dollars > 0) {
      const std::size_t run = runLength(at);
      at += run;
      // Likewise `{{` stands for one brace, except in a raw string, whose dollars say how many open a hole.
      if (isRaw ? run >= form.dollars : run % 2 == 1) at = skipHole(at, holes, depth + 1);
    } else if (isPlain && isLineBreak(*at)) {
      break;
    } else {
      at += isPlain && *at == '\\' && (at[1] == '"' || at[1] == '\\') ? 2 : 1;
    }
  }
  report("this string is never closed", quote, at, at == end);
  return at;
}

/// Passes the expression of an interpolation. It stops at the closing brace or at the colon before a format, since what
/// follows can be read as the string's text.
const char* Scanner::skipHole(const char* at, std::vector<Span>* holes, int depth) const {
  const char* start = at;
  for (std::size_t open = 0; at < source_->end();) {
    if (open == 0 && (*at == '}' || *at == ':')) break;
    if (*at == '(' || *at == '[' || *at == '{') ++open;
    if (open > 0 && (*at == ')' || *at == ']' || *at == '}')) --open;
    at = *at == '#' ? at + 1 : skipOpaque(at, depth);
  }
  if (holes != nullptr) holes->push_back({source_->offsetOf(start), source_->offsetOf(at)});
  return at;
}

const char* Scanner::skipOpaque(const char* at, int depth) const {
  const char* next = at;
  switch (*at) {
    case '"': return skipString(at, nullptr, depth);
    case '\'': return skipCharacterLiteral(at);
    case '#': return skipDirective(at);
    case '/': next = skipComment(at); break;
    case '<': next = at[1] == '<' ? skipConflictMarker(at) : at; break;
    default: break;
  }
  return next == at ? at + 1 : next;
}

/// Counts only `Open` and `Close`, and braces besides, to notice one that closes something outside the group.
template <char Open, char Close>
Scanner::Group Scanner::skipBetween(const char* open) const {
  const char* end = source_->end();
  std::size_t depth = 1;
  std::size_t braces = 0;
  const char* at = open + 1;
  while ((at = findAnyOf<Open, Close, '{', '}', '"', '\'', '/', '#', '<'>(at, end)) != end) {
    if (*at == Open) {
      ++depth;
    } else if (*at == Close) {
      if (--depth == 0) return {at + 1, braces == 0};
    } else if (*at == '{') {
      ++braces;
    } else if (*at == '}') {
      if (braces-- == 0) break;
    } else {
      at = skipOpaque(at, 0);
      continue;
    }
    ++at;
  }
  return {at, false};
}

Scanner::Group Scanner::skipGroup(const char* open) const {
  if (*open == '{') return skipBetween<'{', '}'>(open);
  invariant(*open == '(' || *open == '[', "a group starts at an opening bracket");
  return *open == '(' ? skipBetween<'(', ')'>(open) : skipBetween<'[', ']'>(open);
}

}  // namespace clrlayout::csharp
