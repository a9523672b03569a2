#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "layout/model/type_name.h"
#include "layout/native/compare/explain/wording.h"
#include "layout/repair/fields/field_form.h"
#include "layout/repair/fields/field_job.h"
#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/repair/fields/use_casts.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using csharp::Member;
using csharp::Span;
using native::Declaration;
using native::Remedy;

bool isSameDeclaration(const Declaration& a, const Declaration& b) {
  return std::tie(a.kind, a.element, a.count, a.marshalAs) == std::tie(b.kind, b.element, b.count, b.marshalAs);
}

/// Gives the declarators around the field that are all to get the same words, and can therefore stay together.
std::span<const Member> runOfAlikeDeclarators(const FieldJob& job, const FieldSite& site) {
  const std::span<const Member> all = site.declarators();
  if (all.size() <= 1) return all;
  const Declaration::Kind kind = job.remedy.declaration.kind;
  const bool mayBeShared = kind == Declaration::Kind::Single || kind >= Declaration::Kind::MarshalAs;
  const std::vector<const Remedy*> siblings = job.siblings();
  const auto isAlike = [&](const Member& member) {
    return mayBeShared && !site.isFixedBuffer() && std::ranges::any_of(siblings, [&](const Remedy* each) {
             return each->kind == Remedy::Kind::Retype && each->field->decl->location.offset == member.nameOffset &&
                    each->others.empty() && job.remedy.others.empty() &&
                    isSameDeclaration(each->declaration, job.remedy.declaration);
           });
  };
  const Member* first = site.member;
  const Member* last = site.member;
  while (first != &all.front() && isAlike(first[-1])) --first;
  while (last != &all.back() && isAlike(last[1])) ++last;
  // The fields that it replaces are about to go, and need no declaration of their own.
  last += std::min(std::ssize(job.remedy.others), &all.back() - last);
  return {first, last + 1};
}

/// A length that names a wrong constant is mended by the constant's own fix.
bool isMendedByConstant(const FieldJob& job, const FieldSite& site, Span length) {
  const std::string_view written = trim(site.editor.source().textOf(length));
  const std::string_view name = written.substr(written.find_last_of(".) ") + 1);
  return std::ranges::any_of(job.bench.result.discrepancies, [&](const native::Discrepancy& each) {
    return each.constant != nullptr && !each.isExcused() && each.constant->member == name &&
           each.constant->nativeValue && each.constant->nativeValue->value == job.remedy.declaration.count;
  });
}

/// Returns false if the length is left to the fix of a constant.
bool setLength(const FieldJob& job, FieldSite& site, Span length) {
  const std::string_view written = trim(site.editor.source().textOf(length));
  if (isMendedByConstant(job, site, length)) {
    job.change.description = fmt::format("set {} to {}", written, job.remedy.declaration.count);
    return false;
  }
  site.editor.replace(length, spellNumberLike(written, job.remedy.declaration.count));
  return true;
}

void setSizeConst(const FieldJob& job, FieldSite& site) {
  const auto attribute = site.findOwnAttribute("MarshalAs");
  if (!attribute) throw Declined{"its [MarshalAs] is written under another name"};
  if (const std::optional<Span> length = findArgument(site.editor.source(), *attribute, "SizeConst")) {
    if (!setLength(job, site, *length)) return;
  } else {
    setArgument(site.editor, *attribute, "SizeConst", std::to_string(job.remedy.declaration.count));
  }
  if (site.field.type->is(Primitive::String)) return;
  // The marshaler throws on an array that is shorter than its SizeConst.
  for (const Mention& each : site.editor.bench().names().mentionsOf(site.name)) {
    if (each.token(1).is('=') && each.source == &site.editor.source() && each.token().span.begin == site.nameSpan.begin)
      markAffected(job.change, each.location());
  }
  for (const FieldUse& use : findFieldUses(site)) {
    if (use.mention->token(1).is('=')) markAffected(job.change, use.mention->location());
  }
}

void editMarshaling(const FieldJob& job, FieldSite& site) {
  const Declaration& made = job.remedy.declaration;
  if (made.kind == Declaration::Kind::MarshalAs) {
    site.setOwnAttribute("MarshalAs", fmt::format("{}.{}", site.editor.spell("UnmanagedType"), nameOf(made.marshalAs)));
  } else if (made.kind == Declaration::Kind::InlineText) {
    site.setOwnAttribute("MarshalAs",
                         fmt::format("{}.ByValTStr, SizeConst = {}", site.editor.spell("UnmanagedType"), made.count));
  } else if (made.count > 0) {
    setSizeConst(job, site);
  }
}

Span spanOfFixedKeyword(const FieldSite& site) {
  csharp::Lexer lexer(site.editor.source(), {site.attributes.end, site.type.end});
  while (!lexer.token.isEnd() && !lexer.token.is("fixed")) lexer.advance();
  return lexer.token.span;
}

void writeForm(FieldSite& site, const FieldForm& form) {
  Editor& editor = site.editor;
  if (!form.marshalAs.empty()) {
    site.setOwnAttribute("MarshalAs", form.marshalAs);
  } else if (const auto old = site.findOwnAttribute("MarshalAs")) {
    removeAttribute(editor, site.attributes, *old);
  }
  const bool isFixed = form.fixedLength > 0;
  editor.replace(site.type, fmt::format("{}{}", isFixed && !site.isFixedBuffer() ? "fixed " : "", form.type));
  if (site.isFixedBuffer() && isFixed) {
    const Span length = site.member->parameters;
    editor.replace(length, spellNumberLike(editor.source().textOf(length), form.fixedLength));
  } else if (site.isFixedBuffer()) {
    editor.remove(spanOfFixedKeyword(site));
    editor.replace({site.nameSpan.end, site.member->parameters.end + 1}, "");
  } else if (isFixed) {
    editor.insert(site.nameSpan.end, fmt::format("[{}]", form.fixedLength));
  }
}

std::string describeOldType(const FieldSite& site) {
  const std::string type = csharp::spell(site.editor.source(), site.type);
  return site.isFixedBuffer()
             ? fmt::format("fixed {}[{}]", type, csharp::spell(site.editor.source(), site.member->parameters))
             : type;
}

/// Changes only the length of a fixed buffer, or of an inline array that no other field has. Returns false for any
/// other field.
bool resizeInPlace(const FieldJob& job, FieldSite& site) {
  const Remedy& remedy = job.remedy;
  const TypeLayout* inside = site.field.nested;
  if (!remedy.keepsElement || !remedy.others.empty() || remedy.declaration.count == 0 || inside == nullptr)
    return false;
  if (site.isFixedBuffer()) {
    if (remedy.declaration.kind != Declaration::Kind::FixedBuffer) return false;
    job.change.description =
        fmt::format("declare it as 'fixed {} {}[{}]'", csharp::spell(site.editor.source(), site.type), site.name,
                    remedy.declaration.count);
    setLength(job, site, site.member->parameters);
    return true;
  }
  const TypeDecl& array = *inside->type->decl;
  // A name such as Buffer16 would become a lie.
  if (!inside->definition->inlineArrayLength || array.isGeneric() || csharp::partsOf(array).size() != 1 ||
      array.name.find_first_of("0123456789") != std::string::npos ||
      job.bench.names().mentionsOf(array.name).size() != 2) {
    return false;
  }
  Editor editor(job.bench, job.change, array, array.location);
  const auto attribute = findAttribute(editor.source(), editor.part().syntax->attributes, "InlineArray");
  if (!attribute) return false;
  editor.replace(attribute->arguments, std::to_string(remedy.declaration.count));
  job.change.description = fmt::format("declare {} as [InlineArray({})]", array.name, remedy.declaration.count);
  if (remedy.declaration.count < *inside->definition->inlineArrayLength) adaptFieldUses(site, "");
  return true;
}

void declareAnew(const FieldJob& job, const Remedy& remedy, FieldSite& site) {
  Change& change = job.change;
  NewNames names(*remedy.type, job.record());
  const bool isReadOnly = site.member != nullptr && site.member->has(csharp::modifier::kReadOnly);
  const Access access =
      site.member != nullptr ? csharp::accessOf(site.member->modifiers, Access::Private) : Access::Public;
  const bool isVolatile = site.head().find("volatile ") != std::string_view::npos;
  const FieldForm form =
      chooseFieldForm(site.editor, names, remedy, {site.name, access, site.isPlainField() && !isReadOnly});
  site.editHeadFor(runOfAlikeDeclarators(job, site), [&] { writeForm(site, form); });
  if (isVolatile) markAffected(change, site.field.decl->location);

  change.description = "declare it as " + form.describe(site.editor.source().textOf(site.nameSpan));
  if (remedy.declaration.isFirstElement)
    change.description += ", which is the first element, and reach the others through its address";
  const std::string now = form.fixedLength > 0 ? fmt::format("fixed {}[{}]", form.type, form.fixedLength) : form.type;
  const std::string old = describeOldType(site);
  if (now != old) {
    change.changedTypes.push_back(
        fmt::format("{}.{} is now {}, and was {}", shortName(*remedy.type->type), site.name, now, old));
    const bool isSingle = remedy.declaration.kind == Declaration::Kind::Single;
    if (const int casts = adaptFieldUses(site, isSingle ? remedy.declaration.element : ""); casts > 0) {
      change.description += fmt::format(", and convert it in {}", counted(casts, "place"));
    }
  }
  if (remedy.others.empty()) return;
  change.description +=
      fmt::format(", which also takes the place of {}", sourceNameOfField(remedy.others.front()->decl->name));
  if (remedy.others.size() > 1)
    change.description += fmt::format(" to {}", sourceNameOfField(remedy.others.back()->decl->name));
  removeFields(job, remedy.others);
}

/// Tells whether a function that has no findings takes or gives the type, and so needs it as it is.
bool isTypeOfSoundCall(const FieldJob& job, const TypeDecl& type) {
  const auto isThatType = [&](const NativeParameter& parameter) {
    const TypeRef* end = parameter.type;
    while (end != nullptr && end->kind != TypeRef::Kind::Named && !end->arguments.empty()) end = &end->element();
    return end != nullptr && end->decl == &type;
  };
  return std::ranges::any_of(type.module->nativeImports().all, [&](const NativeImport& import) {
    if (!isThatType(import.result) && std::ranges::none_of(import.parameters, isThatType)) return false;
    return std::ranges::none_of(job.bench.result.discrepancies, [&](const native::Discrepancy& each) {
      return each.call != nullptr && each.call->location == import.location;
    });
  });
}

/// Returns false if the enum has to stay as it is.
bool rebaseEnum(const FieldJob& job) {
  const TypeDecl& type = *job.remedy.field->type->decl;
  if (csharp::partsOf(type).empty() || isTypeOfSoundCall(job, type)) return false;
  try {
    const std::string_view base = setEnumBase(job.bench, job.change, type, job.remedy.declaration.element);
    job.change.description = fmt::format("declare its type as 'enum {} : {}'", type.name, base);
    return true;
  } catch (const Declined&) {
    return false;
  }
}

/// Tells whether some field has this type and is right with it on every target, or the type has a C type of its own.
bool isTypeOfSoundField(const FieldJob& job, const TypeDecl& type) {
  std::set<std::pair<const SourceFile*, std::uint32_t>> sound;
  for (const native::Comparison& each : job.bench.result.comparisons) {
    if (each.verdict == native::Verdict::Skipped) continue;
    if (each.type->type->decl == &type) return true;
    for (const FieldLayout& field : layoutIn(*each.type, each.view)->fields) {
      if (field.type->decl == &type) sound.emplace(field.decl->location.file, field.decl->location.offset);
    }
  }
  for (const native::Discrepancy& each : job.bench.result.discrepancies) {
    const Remedy* remedy = each.difference != nullptr && !each.isExcused() ? &each.difference->remedy : nullptr;
    if (remedy != nullptr && remedy->kind == Remedy::Kind::Retype &&
        isSameDeclaration(remedy->declaration, job.remedy.declaration)) {
      sound.erase({remedy->field->decl->location.file, remedy->field->decl->location.offset});
    }
  }
  return !sound.empty();
}

/// Where the field is a struct of the user's around one number, such as a handle, this retypes that number. Returns
/// false if it is none, or if something else needs it as it is.
bool retypeInsideWrapper(const FieldJob& job) {
  const TypeLayout* wrapper = job.remedy.field->nested;
  const Declaration& made = job.remedy.declaration;
  if (wrapper == nullptr || wrapper->shape != Shape::Struct || made.kind != Declaration::Kind::Single ||
      !job.remedy.others.empty() || job.remedy.nativeField == nullptr ||
      job.remedy.nativeField->type->record != nullptr || job.remedy.nativeField->type->isArray) {
    return false;
  }
  const TypeDecl& type = *wrapper->type->decl;
  const Layout* layout = layoutIn(*wrapper, job.remedy.view);
  if (layout == nullptr || layout->fields.size() != 1 || layout->repeat != 1 || type.isGeneric() ||
      csharp::partsOf(type).empty() || layout->fields.front().type->kind != TypeRef::Kind::Primitive ||
      isTypeOfSoundCall(job, type) || isTypeOfSoundField(job, type)) {
    return false;
  }
  Remedy inside = job.remedy;
  inside.type = wrapper;
  inside.field = &layout->fields.front();
  FieldSite site = job.siteOf(*inside.field);
  declareAnew(job, inside, site);
  job.change.description = native::wordInside(*wrapper, job.change.description);
  return true;
}

}  // namespace

void retypeField(const FieldJob& job) {
  using Kind = Declaration::Kind;
  FieldSite site = job.siteOf(*job.remedy.field);
  const Declaration& made = job.remedy.declaration;
  if (site.field.decl->type->isOpen) throw Declined{fmt::format("a type argument decides the type of {}", site.name)};
  if (made.kind == Kind::EnumBase) {
    if (rebaseEnum(job)) return;
    Remedy plain = job.remedy;
    plain.declaration.kind = Kind::Single;
    declareAnew(job, plain, site);
  } else if (made.kind >= Kind::MarshalAs) {
    if (made.kind == Kind::CharSet) {
      setLayoutArgument(job.bench, job.change, job.type(), "CharSet",
                        made.charSet == CharSet::Ansi ? "CharSet.Ansi" : "CharSet.Unicode");
    }
    site.editHeadFor(runOfAlikeDeclarators(job, site), [&] { editMarshaling(job, site); });
  } else if (!resizeInPlace(job, site) && !retypeInsideWrapper(job)) {
    declareAnew(job, job.remedy, site);
  }
}

}  // namespace clrlayout::repair
