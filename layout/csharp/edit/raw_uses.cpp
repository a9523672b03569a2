#include "layout/csharp/edit/raw_uses.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "layout/csharp/edit/raw_words.h"
#include "layout/csharp/edit/statements.h"

namespace clrlayout::csharp {
namespace {

RawWord rawWordOf(const Token& token) {
  return token.kind == TokenKind::Word ? classifyRawWord(token.text) : RawWord::None;
}

bool givesBytes(const Token& token) {
  const RawWord word = rawWordOf(token);
  return word == RawWord::Bytes || word == RawWord::Buffer;
}

/// The `a` of `a => ...` and `(a, b) => ...`.
bool isLambdaParameter(const std::vector<Token>& tokens, std::size_t at) {
  if (tokens[at + 1].is("=>")) return true;
  if (at == 0 || !tokens[at - 1].isAnyOf({"(", ","})) return false;
  constexpr std::size_t kMostTokens = 32;
  std::size_t end = at;
  while (end - at < kMostTokens && (tokens[end].isIdentifier() || tokens[end].is(','))) ++end;
  return tokens[end].is(')') && tokens[end + 1].is("=>");
}

class RawUseFinder {
 public:
  std::map<std::string, RawUse, std::less<>> uses;

  void read(const SourceFile& file) {
    const SourceText& source = sources_.emplace_back(file);
    buffers_.clear();
    addresses_.clear();
    for (const Statement& statement : splitIntoStatements(source)) {
      Mentions& mentions = statements_.emplace_back();
      mentions.number = statements_.size();
      mentions.owner = statement.owner;
      mentions.location = source.locate(statement.tokens.front().span.begin);
      for (std::size_t i = 0; i < statement.tokens.size(); ++i) {
        const Token& token = statement.tokens[i];
        if (token.isIdentifier()) {
          mentions.names.push_back({token.text, i > 0 && statement.tokens[i - 1].isAnyOf({".", "->"})});
          if (statement.tokens[i + 1].isAnyOf({"(", "<", "."})) callers_[token.text].push_back(&mentions);
          if (statement.tokens[i + 1].is('(') && mentions.openParentheses == 0) mentions.method = token.text;
          noteDeclaration(statement, i, mentions);
        }
        if (token.is("this")) mentions.names.push_back({statement.owner});
        mentions.takesAddress |= token.isAnyOf({"ref", "&", "fixed"});
        mentions.openParentheses += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
        noteUse(statement, i, mentions);
      }
      if (statement.isMember) membersOf_[statement.owner].push_back(&mentions);
    }
  }

  void spread() {
    for (const auto& [name, use] : nativeTypes_) {
      for (const Mentions* member : membersOf_[name]) work_.push_back({member, use});
    }
    for (const auto& [name, what] : importedNames_) followCallers(name, what);
    while (!work_.empty()) {
      const Task task = std::move(work_.front());
      work_.pop_front();
      if (!done_.emplace(task.statement, task.first, task.end).second) continue;
      for (std::size_t i = task.first; i < std::min(task.end, task.statement->names.size()); ++i) {
        reach(task.statement->names[i], task);
      }
    }
  }

 private:
  struct Name {
    std::string_view text;
    bool followsDot = false;
  };

  struct Mentions {
    /// In reading order.
    std::size_t number = 0;
    SourceLocation location;
    std::string_view owner;
    std::vector<Name> names;
    bool takesAddress = false;
    /// While it is read: how many are open, and the name before the outermost.
    int openParentheses = 0;
    std::string_view method;
  };

  /// A variable, member or type parameter. `first` to `end` are the names that give its type.
  struct Declared {
    const Mentions* statement = nullptr;
    std::size_t first = 0;
    std::size_t end = 0;
    /// Code anywhere can name it.
    bool isMember = false;
    /// An alias or a type parameter.
    bool isType = false;
    /// The type that it is a field of.
    std::string_view holder;
    /// The method or type whose callers decide what it is: it is a type parameter, or a parameter of any type.
    std::string_view generic;
  };

  struct Task {
    const Mentions* statement = nullptr;
    RawUse use;
    std::size_t first = 0;
    std::size_t end = SIZE_MAX;
  };

  void noteDeclaration(const Statement& statement, std::size_t at, const Mentions& mentions) {
    const std::vector<Token>& tokens = statement.tokens;
    const std::string_view name = tokens[at].text;
    if (at + 1 < tokens.size() && tokens[at + 1].is('<')) noteTypeParameters(statement, at, mentions);
    const bool isAlias = at > 0 && tokens[at - 1].is("using") && tokens[at + 1].is('=');
    const std::size_t start = isAlias ? at - 1 : startOfDeclaredType(tokens, at);
    if (start == at) {
      // The `b` of `S a, b;`
      const bool continues = latest_.statement == &mentions && mentions.openParentheses == 0 &&
                             tokens[at - 1].is(',') && tokens[at + 1].isAnyOf({";", "=", ","});
      if (continues) declare(name, latest_);
      if (!continues && isLambdaParameter(tokens, at)) declare(name, {&mentions, 0, SIZE_MAX});
      return;
    }
    if (start > 0 && tokens[start - 1].is("delegate")) delegates_[name].push_back(&mentions);
    const std::size_t place = mentions.names.size() - 1;
    Declared declared{&mentions, 0, SIZE_MAX};
    if (!isAlias && !tokens[start].is("var")) {
      const auto type = std::span(tokens).subspan(start, at - start);
      declared.end = place;
      declared.first = place - static_cast<std::size_t>(std::ranges::count_if(type, &Token::isIdentifier));
      if (givesBytes(tokens[start])) buffers_.insert(name);
      if (tokens[start].is("void") && tokens[start + 1].is('*')) addresses_.insert(name);
    } else if (std::ranges::count(tokens, RawWord::Buffer, rawWordOf) > 0) {
      buffers_.insert(name);
    }
    const bool isInList = mentions.openParentheses > 0;
    if (isInList && statement.isMember && tokens[start].isAnyOf({"object", "dynamic", "Type", "Array", "ValueType"})) {
      declared.generic = mentions.method;
    }
    declared.isType = isAlias;
    declared.isMember = isAlias || (statement.isMember && !isInList) || !statement.declaredType.empty();
    if (statement.isMember && !isInList && tokens[at + 1].isAnyOf({";", "=", ",", "["})) {
      declared.holder = statement.owner;
      fieldTypesOf_[statement.owner].push_back(tokens[start].text);
    }
    declare(name, latest_ = declared);
  }

  void declare(std::string_view name, const Declared& declared) {
    declared_[name].push_back(declared);
    if (declared.isMember) members_[declared.statement->owner][name].push_back(declared);
  }

  void noteTypeParameters(const Statement& statement, std::size_t at, const Mentions& mentions) {
    const std::vector<Token>& tokens = statement.tokens;
    std::size_t end = at + 2;
    while (end < tokens.size() && (tokens[end].isIdentifier() || tokens[end].is(','))) ++end;
    if (at == 0 || end + 1 >= tokens.size() || !tokens[end].is('>')) return;
    const Token& before = tokens[at - 1];
    const bool isMethod = tokens[end + 1].is('(') &&
                          (before.isIdentifier() || before.isTypeKeyword() || before.isAnyOf({">", "]", "*", "?"}));
    if (!isMethod && tokens[at].text != statement.declaredType) return;
    for (std::size_t i = at + 2; i < end; i += 2) {
      declare(tokens[i].text, {.statement = &mentions, .isType = true, .generic = tokens[at].text});
    }
  }

  void noteUse(const Statement& statement, std::size_t at, const Mentions& mentions) {
    const std::vector<Token>& tokens = statement.tokens;
    const Token& token = tokens[at];
    const SourceLocation location{mentions.location.file, token.span.begin};
    const auto isBefore = [&](std::initializer_list<std::string_view> any) {
      return at > 0 && tokens[at - 1].isAnyOf(any);
    };
    const auto isNext = [&](std::initializer_list<std::string_view> any) {
      return at + 1 < tokens.size() && tokens[at + 1].isAnyOf(any);
    };
    if (const RawWord word = rawWordOf(token); word != RawWord::None) {
      if (!token.is("fixed") || isNext({"("}))
        noteWord(statement, word, {&mentions, {std::string(token.text), location}});
    } else if (token.is("delegate") && isNext({"*"}) && tokens[at + 2].is("unmanaged")) {
      work_.push_back({&mentions, {"a function pointer", location, RawUse::Kind::Native}});
    } else if (token.isIdentifier() && isNext({"."}) && buffers_.contains(token.text)) {
      work_.push_back({&mentions, {std::string(token.text), location}});
    } else if ((token.is('&') && isBefore({"(", "=", ",", "=>", "return"})) || (token.is('*') && isNext({")"})) ||
               (token.isIdentifier() && isBefore({"("}) && addresses_.contains(token.text))) {
      work_.push_back({&mentions, {"a pointer", location}});
    } else if (token.is('*') && at > 0) {
      // `Pair<A, B>*` names three types. A product is taken for a pointer too, but names no type.
      std::size_t start = at - 1;
      for (int depth = 0; start > 0 && (depth > 0 || tokens[start].is('>')); --start) {
        depth += static_cast<int>(tokens[start].is('>')) - static_cast<int>(tokens[start].is('<'));
      }
      for (; start < at; ++start) {
        if (tokens[start].isIdentifier())
          uses.try_emplace(std::string(tokens[start].text), RawUse{"a pointer", location});
      }
    }
  }

  void noteWord(const Statement& statement, RawWord word, Task task) {
    const std::vector<Token>& tokens = statement.tokens;
    if (word == RawWord::Attribute) {
      uses.try_emplace(std::string(statement.declaredType),
                       RawUse{'[' + task.use.what + ']', task.use.location, RawUse::Kind::Attribute});
      return;
    }
    if (word == RawWord::NativeSignature || word == RawWord::NativeType) task.use.kind = RawUse::Kind::Native;
    if (word == RawWord::NativeType) {
      // A marshaller's attribute may name the nested type that does the work.
      for (const Token& token : tokens) {
        if (token.isIdentifier()) nativeTypes_.try_emplace(token.text, task.use);
      }
    }
    const std::size_t first = tokens.front().is("global") ? 1 : 0;
    if (tokens[first].is("using") && tokens[first + 1].is("static")) {
      for (const std::string_view member : everydayRawMembers()) importedNames_.try_emplace(member, task.use.what);
    } else if (tokens[first].is("using") && tokens.size() > first + 2 && tokens[first + 2].is('=')) {
      importedNames_.try_emplace(tokens[first + 1].text, task.use.what);
    }
    work_.push_back(std::move(task));
  }

  /// Native code that is given a delegate, by itself or in a field, calls it with its parameters.
  void reachCallbacks(std::string_view name, const RawUse& use) {
    for (std::vector<std::string_view> open{name}; !open.empty();) {
      const std::string_view type = open.back();
      open.pop_back();
      if (!opened_.insert(type).second) continue;
      if (const auto found = delegates_.find(type); found != delegates_.end()) {
        for (const Mentions* signature : found->second) work_.push_back({signature, use});
      }
      std::ranges::copy(fieldTypesOf_[type], std::back_inserter(open));
    }
  }

  /// A name may mean the nearest declaration above it, or a member of the type that it stands in. After a dot, or
  /// where there is neither, it may mean any member that is so called.
  void reach(Name name, const Task& from) {
    uses.try_emplace(std::string(name.text), from.use);
    if (!delegates_.empty()) reachCallbacks(name.text, from.use);
    const auto found = declared_.find(name.text);
    if (found == declared_.end()) return;
    const Mentions& here = *from.statement;
    const std::vector<Declared>& all = found->second;
    const auto after =
        std::ranges::partition_point(all, [&](const Declared& each) { return each.statement->number <= here.number; });
    const Declared* near =
        after != all.begin() && after[-1].statement->location.file == here.location.file ? &after[-1] : nullptr;
    const bool isType = from.end != SIZE_MAX;
    if (near != nullptr && !name.followsDot && (!isType || near->isType)) follow(*near, from);
    const bool isLocal = !name.followsDot && near != nullptr && near->statement->owner == here.owner;
    if (!searched_.emplace(name.text, isLocal ? here.owner : "", isType, here.takesAddress).second) return;
    for (const Declared& each : isLocal ? members_[here.owner][name.text] : all) {
      if (each.isMember && (!isType || each.isType)) follow(each, from);
    }
  }

  void follow(const Declared& declared, const Task& from) {
    if (!declared.holder.empty() && from.statement->takesAddress) {
      uses.try_emplace(std::string(declared.holder), from.use);
    }
    if (declared.generic.empty()) {
      work_.push_back({declared.statement, from.use, declared.first, declared.end});
    } else if (generics_.insert(declared.generic).second) {
      followCallers(declared.generic, std::string(declared.generic));
    }
  }

  void followCallers(std::string_view name, const std::string& what) {
    for (const Mentions* caller : callers_[name]) work_.push_back({caller, {what, caller->location}});
  }

  std::deque<SourceText> sources_;
  std::deque<Mentions> statements_;
  using StatementsByName = std::unordered_map<std::string_view, std::vector<const Mentions*>>;
  StatementsByName callers_;
  StatementsByName membersOf_;
  StatementsByName delegates_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> fieldTypesOf_;
  std::map<std::string_view, RawUse> nativeTypes_;
  /// What a `using` makes stand for a class that reads bytes, or for one of its members; and that class.
  std::map<std::string_view, std::string> importedNames_;
  /// The variables of the file that is being read that give bytes, and its `void*` ones.
  std::set<std::string_view> buffers_;
  std::set<std::string_view> addresses_;
  std::unordered_set<std::string_view> opened_;
  /// Each list is in reading order.
  std::unordered_map<std::string_view, std::vector<Declared>> declared_;
  /// Those that are members, by the type that they stand in.
  std::unordered_map<std::string_view, decltype(declared_)> members_;
  Declared latest_;
  std::deque<Task> work_;
  std::set<std::tuple<const Mentions*, std::size_t, std::size_t>> done_;
  std::set<std::tuple<std::string_view, std::string_view, bool, bool>> searched_;
  std::set<std::string_view> generics_;
};

}  // namespace

std::map<std::string, RawUse, std::less<>> findRawUses(std::span<const SourceFile* const> files) {
  RawUseFinder finder;
  for (const SourceFile* file : files) finder.read(*file);
  finder.spread();
  return std::move(finder.uses);
}

}  // namespace clrlayout::csharp
