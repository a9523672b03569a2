// native/calls/fixes has chosen each change from what C has on all targets. Here it becomes text, unless that text
// would not compile, and the callers that may have to follow are noted.

#include "layout/repair/calls/call_changes.h"

#include <fmt/core.h>

#include <array>

#include "layout/repair/calls/callers.h"
#include "layout/repair/calls/overloads.h"
#include "layout/repair/calls/signature_edits.h"
#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/support/lists.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::SignatureChange;

native::TypeSpeller spelledAs(std::string core) {
  return [text = std::move(core)](const native::NewType& /*type*/) { return text; };
}

/// Tells callers what they may have to follow, and finds those among the inputs.
void announce(SignatureEditor& editor, const SignatureChange& change, std::string_view what) {
  const std::string_view inside = change.site.pointers.empty() ? "" : "in its function pointer, ";
  editor.change().changedTypes.push_back(fmt::format("{}: {}{}", editor.nameOfRoot(), inside, what));
  noteCallers(editor, change);
}

/// A partial method needs an access modifier once it has a result or an `out`, or nothing left to convert.
void stateAccess(SignatureEditor& editor) {
  const csharp::Member& method = *editor.root.member;
  if (method.has(csharp::modifier::kPartial) && !method.has(csharp::modifier::kAccess))
    editor.insert(editor.root.afterAttributes, "private ");
}

void retypeAndAnnounce(SignatureEditor& editor, const SignatureChange& change) {
  if (change.slot != native::kResultSlot) checkOverloads(editor);
  stateAccess(editor);
  const std::string core = retypeValue(editor, change);
  const csharp::ValueText& old = editor.valueIn(change.slot);
  editor.change().description = native::describeChange(change, spelledAs(core));
  announce(
      editor, change,
      fmt::format("{} is now {}, and was {}", editor.nameOfValue(change.slot), native::spellNewType(change.type, core),
                  csharp::spell(editor.source(), {old.keywords.begin, old.type.end})));
}

void changeParametersAndAnnounce(SignatureEditor& editor, const SignatureChange& change) {
  checkOverloads(editor);
  stateAccess(editor);
  changeParameters(editor, change);
  editor.change().description =
      native::describeChange(change, [&](const native::NewType& type) { return editor.spellCore(type); });
  if (change.parameters.size() == change.signature.parameters.size())
    return announce(editor, change, "its parameters are in another order");
  announce(editor, change,
           fmt::format("it now has {}, and had {}", counted(std::ssize(change.parameters), "parameter"),
                       change.signature.parameters.size()));
}

void copyDelegateAndAnnounce(SignatureEditor& editor, SignatureChange change) {
  change.name = copyDelegate(editor, change);
  editor.change().description = native::describeChange(change);
  const bool isField = editor.root.member->kind == csharp::Member::Kind::Field && change.site.pointers.empty();
  announce(editor, change,
           fmt::format("{} is now {}, and was {}", isField ? "it" : editor.nameOfValue(change.slot), change.name,
                       change.changedType->decl->name));
}

void editSignature(SignatureEditor& editor, const SignatureChange& change) {
  using enum SignatureChange::Kind;
  if (change.kind == Methods) {
    orderMethods(editor, change);
    for (const native::NewMethod& each : change.methods) {
      if (each.kept.file == nullptr)
        editor.change().changedTypes.push_back(fmt::format("{} now has {}", editor.owner().name, each.name));
    }
    return noteCallers(editor, change);
  }
  if (change.kind == InterfaceType) return deriveFromIUnknown(editor);
  const bool isAccessor = editor.owner().kind == TypeKind::Interface && editor.signature.member &&
                          editor.signature.member->kind != csharp::Member::Kind::Method;
  if (isAccessor) throw Declined{"it is an accessor, which shares its declaration"};
  switch (change.kind) {
    case Retype: return retypeAndAnnounce(editor, change);
    case Parameters: return changeParametersAndAnnounce(editor, change);
    case NewDelegate:
    case CopyDelegate: return copyDelegateAndAnnounce(editor, change);
    case EntryPoint: return changeEntryPoint(editor, change);
    case PreserveSig:
      editor.change().changedTypes.push_back(editor.nameOfRoot() + " no longer throws for an HRESULT");
      return preserveSignature(editor, change);
    case Convention:
      changeConvention(editor, change);
      // The convention is part of a function pointer's type.
      if (!change.site.pointers.empty()) announce(editor, change, "the calling convention has changed");
      return;
    default: return markValue(editor, change);
  }
}

SignatureChange changeInDialect(SignatureChange change, const Dialect& dialect) {
  change.type = inDialect(change.type, dialect);
  for (native::NewParameter& each : change.parameters) each.type = inDialect(each.type, dialect);
  for (native::NewMethod& method : change.methods) {
    method.result = inDialect(method.result, dialect);
    for (native::NewParameter& each : method.parameters) each.type = inDialect(each.type, dialect);
  }
  // Older frameworks have `unmanaged` only with a convention.
  if (dialect.dotNet < 5 && change.convention == CallingConvention::Kind::PlatformDefault)
    change.convention = CallingConvention::Kind::Cdecl;
  return change;
}

}  // namespace

Change changeForCall(Workbench& bench, const native::Discrepancy& discrepancy) {
  using enum SignatureChange::Kind;
  const native::CallRemedy& remedy = discrepancy.callDifference->remedy;
  if (remedy.change.kind == None) throw Declined{remedy.whyNot.empty() ? "no edit is known for it" : remedy.whyNot};
  const SourceLocation place = remedy.change.site.name;
  SignatureChange change =
      place.hasLine() ? changeInDialect(remedy.change, bench.dialects.of(*place.file)) : remedy.change;
  // The summary lists a declaration's fixes without their findings.
  const bool isAboutValue = contains(std::array{Retype, MarshalAs, MarshalElementsAs, Unmark}, change.kind);
  if (isAboutValue && change.lead.empty()) change.lead = fmt::format("for {}, ", remedy.subject);
  Change proposal{.description = native::describeChange(change)};
  if (change.kind == RemoveField) {
    FieldSite site(bench, proposal, *change.field);
    noteRemovalOf(site);
    site.take();
  } else if (change.kind == RetypeField) {
    proposal.description = native::describeChange(change, spelledAs(retypeFieldOfValue(bench, proposal, change)));
  } else if (change.kind == EnumBase) {
    const std::string_view chosen = setEnumBase(bench, proposal, *change.changedType->decl, change.type.builtIn);
    proposal.description = native::describeChange(change, spelledAs(std::string(chosen)));
  } else {
    SignatureEditor editor(bench, proposal, change.site);
    editSignature(editor, change);
  }
  return proposal;
}

}  // namespace clrlayout::repair
