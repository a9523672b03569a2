// Follows pointers through a body, from the calls that give or take them to the types that they are converted to.
//
// The tokens are read once, in the order of the text. Each local holds one value at a time, and an assignment starts
// another. So a local that is used twice does not mix up its types:
//
//     IntPtr p = get_a();                  the first value is the result of get_a,
//     Marshal.PtrToStructure<A>(p);        and points to an A
//     get_b(out p);                        the second comes back through an argument of get_b,
//     var b = (B*)p.ToPointer();           and points to a B
//
// Branches are not followed. Where a value from one call replaces one from another that was never converted, as in
// `if (c) p = get_a(); else p = get_b();`, either may be the one that is converted later, so neither is reported.
// Anything but a plain local, call or cast, such as `p + 8` or `this.p`, is no value at all.

#include "layout/csharp/bodies/pointer_traces.h"

#include <algorithm>
#include <unordered_map>

#include "layout/csharp/lexing/lexer.h"
#include "layout/csharp/syntax/fragments.h"

namespace clrlayout::csharp {
namespace {

/// The tokens from `begin` up to `end`.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A body's tokens, with the partner of each opening bracket. Past either end there are only End tokens.
class BodyTokens {
 public:
  BodyTokens(const SourceText& source, Span body) {
    std::vector<std::size_t> open;
    for (Lexer lexer(source, body); !lexer.token.isEnd(); lexer.advance()) {
      if (lexer.token.opensGroup()) open.push_back(tokens_.size());
      if (lexer.token.closesGroup() && !open.empty()) {
        partners_[open.back()] = tokens_.size();
        open.pop_back();
      }
      tokens_.push_back(lexer.token);
      partners_.push_back(0);
    }
    for (const std::size_t unclosed : open) partners_[unclosed] = tokens_.size();
  }

  std::size_t size() const { return tokens_.size(); }
  const Token& operator[](std::size_t at) const { return at < tokens_.size() ? tokens_[at] : end_; }
  std::size_t partnerOf(std::size_t opening) const { return partners_[opening]; }

  Span spanOf(TokenRange range) const {
    return range.begin < range.end ? Span{(*this)[range.begin].span.begin, (*this)[range.end - 1].span.end} : Span{};
  }

  /// Gives the end of the name, such as `A.B.C` or `int`, that starts at `at`. That is `at` itself if there is none.
  std::size_t endOfName(std::size_t at) const {
    if (!(*this)[at].isIdentifier()) return (*this)[at].isTypeKeyword() ? at + 1 : at;
    while (joinsNames(at + 1) && (*this)[at + 2].isIdentifier()) at += 2;
    return at + 1;
  }

  bool joinsNames(std::size_t at) const { return (*this)[at].is('.') || (*this)[at].is("::"); }

  /// Splits what the parenthesis at `opening` holds at its commas.
  std::vector<TokenRange> argumentsAt(std::size_t opening) const {
    std::vector<TokenRange> arguments;
    const std::size_t closing = partnerOf(opening);
    std::size_t begin = opening + 1;
    for (std::size_t at = begin; at < closing; ++at) {
      if (tokens_[at].opensGroup()) {
        at = partnerOf(at);
      } else if (tokens_[at].is(',')) {
        arguments.push_back({begin, at});
        begin = at + 1;
      }
    }
    if (begin < closing) arguments.push_back({begin, closing});
    return arguments;
  }

 private:
  std::vector<Token> tokens_;
  std::vector<std::size_t> partners_;
  Token end_;
};

class PointerTracer {
 public:
  PointerTracer(const SourceText& source, const Member& member) : tokens_(source, member.body) {
    if (member.kind == Member::Kind::Field) return;
    for (const Parameter& parameter : parseParameters(source, member.parameters)) {
      const BodyTokens type(source, parameter.type);
      const std::size_t end = type.endOfName(0);
      const bool isPointer = type[end].is('*');
      if (end + (isPointer ? 1 : 0) == type.size()) locals_[parameter.name] = {type.spanOf({0, end}), isPointer};
    }
  }

  std::vector<PointerTrace> run() && {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      for (; !pending_.empty() && pending_.back().end <= at; pending_.pop_back()) {
        assign(pending_.back().local, pending_.back().value);
      }
      if (tokens_[at].is('(')) readCast(at);
      const bool continuesName = tokens_.joinsNames(at - 1) || tokens_[at - 1].is("->");
      if (!continuesName && tokens_.endOfName(at) != at) readName({at, tokens_.endOfName(at)});
    }
    std::vector<PointerTrace> traces;
    for (Value& value : values_) {
      if (!value.isUncertain && !value.trace.calls.empty() && !value.trace.pointees.empty()) {
        traces.push_back(std::move(value.trace));
      }
    }
    return traces;
  }

 private:
  /// An index into `values_`.
  using ValueId = std::size_t;

  struct Value {
    PointerTrace trace;
    /// The name of the call that gave it, if one did.
    std::string_view origin;
    bool isUncertain = false;
  };

  struct Local {
    /// The declared type without its `*`. It is empty where that is not known.
    Span type;
    bool isPointer = false;
    std::optional<ValueId> value;
  };

  struct Operand {
    ValueId value = 0;
    std::size_t end = 0;
  };

  /// An assignment takes effect after its right side, so that `p = next(p)` passes the old value.
  struct Assignment {
    std::string_view local;
    ValueId value = 0;
    std::size_t end = 0;
  };

  /// More casts and parentheses around one operand are not looked through.
  static constexpr int kMostWrappings = 8;

  /// Reads what starts with a name: a call, a declaration or an assignment.
  void readName(TokenRange name) {
    const Token& next = tokens_[name.end];
    if (next.is('(')) {
      readArguments(name);
      readConversion(name, {}, name.end);
    } else if (next.is('<')) {
      const std::size_t end = tokens_.endOfName(name.end + 1);
      if (tokens_[end].is('>') && tokens_[end + 1].is('(')) {
        readConversion(name, tokens_.spanOf({name.end + 1, end}), end + 1);
      }
    } else if (name.end == name.begin + 1 && isAssignment(name.end)) {
      readAssignment(name.begin);
    } else {
      readDeclaration(name);
    }
  }

  /// `+=` and `++` are two tokens each.
  bool isAssignment(std::size_t at) const {
    const Token& first = tokens_[at];
    return first.is('=') || (first.isAnyOf({"+", "-", "??"}) && tokens_[at + 1].isAnyOf({"=", first.text}));
  }

  void readDeclaration(TokenRange type) {
    const bool isPointer = tokens_[type.end].is('*');
    const std::size_t name = type.end + (isPointer ? 1 : 0);
    // After `out`, the call has already given the new local its value.
    if (!tokens_[name].isIdentifier() || !tokens_[name + 1].isAnyOf({"=", ";", ",", "in"}) ||
        !tokens_[type.begin - 1].isAnyOf({"{", "}", ";", "(", ":"})) {
      return;
    }
    if (tokens_[type.begin].is("var")) {
      type = tokens_[name + 2].is("new") ? createdType(name + 2) : TokenRange{};
    }
    locals_[tokens_[name].text] = {tokens_.spanOf(type), isPointer};
  }

  /// Gives the T of `new T(...)` or `new T { ... }`.
  TokenRange createdType(std::size_t keyword) const {
    const std::size_t end = tokens_.endOfName(keyword + 1);
    return tokens_[end].isAnyOf({"(", "{"}) ? TokenRange{keyword + 1, end} : TokenRange{};
  }

  void readAssignment(std::size_t name) {
    const std::optional<Operand> operand = tokens_[name + 1].is('=') ? operandAt(name + 2) : std::nullopt;
    if (operand && tokens_[operand->end].isAnyOf({";", ",", ")"})) {
      pending_.push_back({tokens_[name].text, operand->value, operand->end});
    } else {
      locals_[tokens_[name].text].value.reset();
    }
  }

  void assign(std::string_view name, ValueId value) {
    Local& local = locals_[name];
    if (local.value) {
      const Value& old = values_[*local.value];
      values_[value].isUncertain |=
          old.trace.pointees.empty() && !old.origin.empty() && (old.isUncertain || old.origin != values_[value].origin);
    }
    local.value = value;
    if (local.isPointer) values_[value].trace.pointees.push_back({local.type});
  }

  PointerTrace::Call callOf(TokenRange name, std::size_t argumentCount) const {
    return {tokens_.spanOf({name.begin, std::max(name.begin + 2, name.end) - 2}), tokens_[name.end - 1].text,
            argumentCount};
  }

  void readArguments(TokenRange name) {
    const std::vector<TokenRange> arguments = tokens_.argumentsAt(name.end);
    PointerTrace::Call call = callOf(name, arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const auto [begin, end] = arguments[i];
      call.argument = i;
      call.isOut = false;
      if (const auto value = wholeOperand(arguments[i])) values_[*value].trace.calls.push_back(call);
      const bool declares = tokens_[begin].is("out") && tokens_.endOfName(begin + 1) + 1 == end;
      if (!declares && (end != begin + 2 || !tokens_[begin].isAnyOf({"out", "ref", "&"}))) continue;
      call.isOut = true;
      if (declares) locals_.erase(tokens_[end - 1].text);
      values_.push_back({.trace = {.calls = {call}}, .origin = call.name});
      assign(tokens_[end - 1].text, values_.size() - 1);
    }
  }

  /// Reads `Marshal.PtrToStructure` and its kin. `type` is the type argument, if one is written.
  void readConversion(TokenRange name, Span type, std::size_t opening) {
    const Token& method = tokens_[name.end - 1];
    const bool writes = method.is("StructureToPtr");
    const bool isMarshaled = writes || method.is("PtrToStructure");
    const bool isInPlace = method.isAnyOf({"Span", "ReadOnlySpan"}) ||
                           (tokens_[name.end - 3].is("Unsafe") &&
                            method.isAnyOf({"AsRef", "Read", "ReadUnaligned", "Write", "WriteUnaligned"}));
    if (!isMarshaled && !isInPlace) return;
    const std::vector<TokenRange> arguments = tokens_.argumentsAt(opening);
    const std::size_t pointer = writes ? 1 : 0;
    if (pointer >= arguments.size()) return;
    if (type.empty() && isMarshaled && arguments.size() > 1) type = typeNamedBy(arguments[1 - pointer]);
    const std::optional<ValueId> value = wholeOperand(arguments[pointer]);
    if (value && !type.empty()) values_[*value].trace.pointees.push_back({type, isMarshaled});
  }

  /// Gives the T of `typeof(T)`, of `new T()`, or of a local that is declared as one.
  Span typeNamedBy(TokenRange argument) const {
    const Token& first = tokens_[argument.begin];
    if (first.is("typeof")) return tokens_.spanOf({argument.begin + 2, argument.end - 1});
    if (first.is("new")) return tokens_.spanOf(createdType(argument.begin));
    const auto local = locals_.find(first.text);
    const bool isKnown = argument.end == argument.begin + 1 && local != locals_.end() && !local->second.isPointer;
    return isKnown ? local->second.type : Span{};
  }

  void readCast(std::size_t opening) {
    const std::size_t star = tokens_.endOfName(opening + 1);
    if (star == opening + 1 || !tokens_[star].is('*') || !tokens_[star + 1].is(')')) return;
    if (const std::optional<Operand> operand = operandAt(star + 2)) {
      values_[operand->value].trace.pointees.push_back({tokens_.spanOf({opening + 1, star})});
    }
  }

  std::optional<ValueId> wholeOperand(TokenRange range, int wrappings = 0) {
    const std::optional<Operand> operand = operandAt(range.begin, wrappings);
    return operand && operand->end == range.end ? std::optional(operand->value) : std::nullopt;
  }

  /// Reads a local, a call or `&local`, through any casts, parentheses, `new IntPtr(...)` and `.ToPointer()`.
  std::optional<Operand> operandAt(std::size_t at, int wrappings = 0) {
    std::optional<Operand> operand = wrappings <= kMostWrappings ? primaryAt(at, wrappings + 1) : std::nullopt;
    if (!operand) return std::nullopt;
    std::size_t& end = operand->end;
    if (tokens_[end].is('.') && tokens_[end + 1].is("ToPointer") && tokens_[end + 2].is('(')) {
      end = tokens_.partnerOf(end + 2) + 1;
    }
    return tokens_[end].isAnyOf({".", "->", "[", "(", "<"}) ? std::nullopt : operand;
  }

  std::optional<Operand> primaryAt(std::size_t at, int wrappings) {
    if (tokens_[at].is("new") && tokens_[at + 1].isAnyOf({"IntPtr", "nint"}) && tokens_[at + 2].is('(')) at += 2;
    if (tokens_[at].is('(')) return groupAt(at, wrappings);
    if (tokens_[at].is('&')) {
      const Span type = typeNamedBy({at + 1, at + 2});
      if (type.empty()) return std::nullopt;
      return Operand{valueAt(at, {.trace = {.pointees = {{type}}}}), at + 2};
    }
    if (!tokens_[at].isIdentifier()) return std::nullopt;
    const std::size_t end = tokens_.endOfName(at);
    if (!tokens_[end].is('(') || tokens_[end - 1].is("ToPointer")) return Operand{valueOf(tokens_[at].text), at + 1};
    const PointerTrace::Call call = callOf({at, end}, tokens_.argumentsAt(end).size());
    return Operand{valueAt(at, {.trace = {.calls = {call}}, .origin = call.name}), tokens_.partnerOf(end) + 1};
  }

  /// Reads a cast and what follows it, or an operand in parentheses.
  std::optional<Operand> groupAt(std::size_t opening, int wrappings) {
    const std::size_t closing = tokens_.partnerOf(opening);
    const std::size_t end = tokens_.endOfName(opening + 1);
    const Token& next = tokens_[closing + 1];
    const bool holdsType = end + (tokens_[end].is('*') ? 1 : 0) == closing;
    if (holdsType && (next.isIdentifier() || next.isAnyOf({"(", "&", "new"}))) return operandAt(closing + 1, wrappings);
    const std::optional<ValueId> value = wholeOperand({opening + 1, closing}, wrappings);
    return value ? std::optional(Operand{*value, closing + 1}) : std::nullopt;
  }

  /// An operand is read once for each thing around it, and must be the same value each time.
  ValueId valueAt(std::size_t at, Value value) {
    const auto [entry, isNew] = valuesByToken_.try_emplace(at, values_.size());
    if (isNew) values_.push_back(std::move(value));
    return entry->second;
  }

  ValueId valueOf(std::string_view name) {
    if (!locals_[name].value) {
      values_.emplace_back();
      assign(name, values_.size() - 1);
    }
    return *locals_[name].value;
  }

  BodyTokens tokens_;
  std::vector<Value> values_;
  std::unordered_map<std::size_t, ValueId> valuesByToken_;
  std::unordered_map<std::string_view, Local> locals_;
  std::vector<Assignment> pending_;
};

}  // namespace

std::vector<PointerTrace> tracePointers(const SourceText& source, const Member& member) {
  return PointerTracer(source, member).run();
}

}  // namespace clrlayout::csharp
