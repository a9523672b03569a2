#include "layout/csharp/edit/outline.h"

#include <algorithm>
#include <array>

#include "layout/support/limits.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::csharp {
namespace {

/// A part before its tokens are known. `offset` is that of a token near its start.
struct PartStart {
  std::uint32_t offset = 0;
  OutlinePart part;
};

void appendTokens(const SourceText& source, Span span, int depth, std::vector<Token>& tokens) {
  bool isInNamespaceName = false;
  for (Lexer lexer(source, span); !lexer.token.isEnd(); lexer.advance()) {
    const Token& token = lexer.token;
    isInNamespaceName = token.is("namespace") || (isInNamespaceName && (token.isIdentifier() || token.is('.')));
    if (isInNamespaceName) continue;
    tokens.push_back(token);
    if (token.kind != TokenKind::String || token.text.front() == '"' || depth > limits::kSyntaxDepth) continue;
    std::vector<Span> holes;
    Scanner(source, nullptr).skipString(token.text.data() + token.text.find('"'), &holes);
    for (const Span hole : holes) appendTokens(source, hole, depth + 1, tokens);
  }
}

std::uint32_t startOfMember(const Member& member) {
  if (!member.attributes.empty()) return member.attributes.begin;
  return member.type.empty() ? member.nameOffset : std::min(member.type.begin, member.nameOffset);
}

void addMemberStarts(const TypeDeclaration& type, std::vector<PartStart>& starts) {
  for (auto first = type.members.begin(); first != type.members.end();) {
    const std::uint32_t offset = startOfMember(*first);
    const auto end =
        std::find_if(first, type.members.end(), [&](const Member& other) { return startOfMember(other) != offset; });
    starts.push_back({offset, {.type = &type, .members = {first, end}}});
    first = end;
  }
}

std::vector<PartStart> findPartStarts(const SyntaxTree& tree) {
  // The first part takes whatever comes before any declaration.
  std::vector<PartStart> starts{{}};
  if (!tree.statements.empty()) starts.push_back({tree.statements.begin});
  for (const ScopeDeclaration& scope : tree.scopes) {
    for (const UsingDirective& each : scope.usings) starts.push_back({each.target.begin, {.directive = &each}});
  }
  for (const TypeDeclaration& type : tree.types) {
    starts.push_back({type.span.begin, {.type = &type}});
    // An enum or a delegate is one part.
    if (type.kind != TypeKind::Enum && type.kind != TypeKind::Delegate) addMemberStarts(type, starts);
  }
  std::ranges::stable_sort(starts, {}, &PartStart::offset);
  return starts;
}

}  // namespace

Outline::Outline(const SyntaxTree& tree) {
  appendTokens(tree.source, {0, tree.source.size()}, 0, tokens_);
  const std::vector<PartStart> starts = findPartStarts(tree);
  parts_.resize(starts.size());
  auto end = tokens_.end();
  for (std::size_t i = starts.size(); i-- > 0;) {
    auto begin = std::partition_point(tokens_.begin(), end,
                                      [&](const Token& each) { return each.span.begin < starts[i].offset; });
    // Modifiers and keywords stand between the end of one declaration and the offset that the tree has for the next.
    while (begin != tokens_.begin() && !begin[-1].isAnyOf({";", "{", "}"})) --begin;
    parts_[i] = starts[i].part;
    parts_[i].tokens = {begin, end};
    end = begin;
  }
}

std::optional<SourceFile> withEveryBranchOn(const SourceFile& file) {
  constexpr auto kSwitching =
      std::to_array<std::string_view>({"if", "elif", "else", "endif", "define", "undef", "error"});
  // This makes a line comment of a directive. Text that `#if` turns off need not be C#, so the mark also closes any
  // block comment that such text seems to open.
  constexpr std::string_view kMark = "//*/";
  const std::string_view text = file.text;
  std::optional<SourceFile> copy;
  for (std::size_t hash = text.find('#'); hash != std::string_view::npos; hash = text.find('#', hash + 1)) {
    const std::size_t before = hash == 0 ? std::string_view::npos : text.find_last_not_of(" \t", hash - 1);
    if (before != std::string_view::npos && text[before] != '\n' && text[before] != '\r') continue;
    const std::string_view line = text.substr(hash, text.find_first_of("\r\n", hash) - hash);
    const std::vector<std::string_view> words = split(line, "# \t(!/");
    if (line.size() < kMark.size() || words.empty() || !contains(kSwitching, words.front())) continue;
    if (!copy) copy = SourceFile{.path = file.path, .text = file.text};
    copy->text.replace(hash, kMark.size(), kMark);
  }
  return copy;
}

}  // namespace clrlayout::csharp
