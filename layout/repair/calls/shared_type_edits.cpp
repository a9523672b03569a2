// Edits the types that a signature names, where the signature itself is to stay as it is.

#include <fmt/format.h>

#include "layout/repair/calls/list_edits.h"
#include "layout/repair/calls/signature_edits.h"
#include "layout/repair/fields/use_casts.h"

namespace clrlayout::repair {

std::string copyDelegate(SignatureEditor& editor, const native::SignatureChange& change) {
  const TypeDecl& decl = *change.changedType->decl;
  SignatureEditor original(editor.bench(), editor.change(), {&decl, decl.location});
  std::string name = change.name;
  for (int number = 2; !editor.bench().names().mentionsOf(name).empty(); ++number)
    name = fmt::format("{}{}", change.name, number);

  csharp::Lexer lexer(editor.source(), csharp::partOfType(editor.source(), editor.valueIn(change.slot).type));
  csharp::Token last;
  while (!lexer.token.isEnd()) last = lexer.take();
  if (last.text != decl.name)
    throw Declined{fmt::format("{} has other uses, and is named by an alias here", decl.name)};
  editor.replace(last.span, name);

  const csharp::Span code = original.root.code;
  std::string copy(original.source().textOf(code));
  if (copy.find("#if") != std::string::npos || copy.find("#endif") != std::string::npos)
    throw Declined{fmt::format("{} has other uses, and a directive that keeps it from being copied", decl.name)};
  if (change.kind == native::SignatureChange::Kind::NewDelegate) {
    std::vector<std::string> parameters;
    parameters.reserve(change.parameters.size());
    for (const native::NewParameter& each : change.parameters) parameters.push_back(original.spellParameter(each));
    const csharp::Span old = original.root.member->parameters;
    copy.replace(old.begin - code.begin, old.end - old.begin, fmt::to_string(fmt::join(parameters, ", ")));
  }
  copy.replace(decl.location.offset - code.begin, decl.location.length, name);
  const std::string separator = original.separatorAt(code.begin);
  const bool hasOwnLine = separator != " ";
  original.insert(hasOwnLine ? afterLineComment(original.text(), code.end) : code.end,
                  fmt::format("{}{}{}", hasOwnLine ? original.style().lineBreak : "", separator, copy));
  return name;
}

std::string retypeFieldOfValue(Workbench& bench, Change& proposal, const native::SignatureChange& change) {
  FieldSite site(bench, proposal, *change.field);
  Editor& editor = site.editor;
  std::string type = editor.spell(change.type.builtIn);
  const auto retype = [&] {
    editor.replace(site.type, type);
    if (const auto form = site.findOwnAttribute("MarshalAs")) removeAttribute(editor, site.attributes, *form);
  };
  site.isParameter() ? retype() : site.editHeadFor({site.member, 1}, retype);
  proposal.changedTypes.push_back(fmt::format("{}.{} is now {}, and was {}", editor.owner().name, site.name, type,
                                              csharp::spell(editor.source(), site.type)));
  adaptFieldUses(site, change.type.builtIn);
  return type;
}

}  // namespace clrlayout::repair
