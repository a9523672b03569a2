#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "layout/model/type_name.h"
#include "layout/repair/fields/field_form.h"
#include "layout/repair/fields/field_job.h"
#include "layout/repair/fields/field_uses.h"
#include "layout/repair/fields/type_edits.h"
#include "layout/support/name_list.h"
#include "layout/support/text.h"

namespace clrlayout::repair {
namespace {

using native::Declaration;
using native::Remedy;

/// Writes new fields in the manner of the one beside them.
class FieldWriter {
 public:
  /// The fields go before `before`, or else after the last.
  FieldWriter(const FieldJob& job, const FieldLayout* before)
      : job_(job),
        isAtEnd_(before == nullptr),
        neighbour_(job.siteOf(before != nullptr ? *before : lastField(job))),
        names(*job.remedy.type, job.record()) {
    if (neighbour_.field.owner != &job.type()) throw Declined{"the field belongs among those of a base class"};
    const std::vector<FieldDecl>& fields = job.remedy.type->definition->fields;
    // A private filler says nothing about how the real fields are declared.
    const auto open = std::ranges::max_element(fields, {}, &FieldDecl::access);
    access = neighbour_.isPlainField() ? open->access : Access::Public;
    if (!neighbour_.isPlainField() && !neighbour_.isParameter())
      access = csharp::accessOf(neighbour_.member->modifiers, Access::Private);
  }

  /// Gives the words for a description.
  std::string add(const Remedy& remedy, const std::string& name, Bytes offset) {
    Editor& editor = neighbour_.editor;
    const bool isReadOnly = isReadOnlyType(editor.owner()) ||
                            std::ranges::all_of(job_.remedy.type->definition->fields, &FieldDecl::isReadOnly);
    const FieldForm form = chooseFieldForm(editor, names, remedy, {name, access, !neighbour_.isParameter()});
    std::string text;
    if (job_.remedy.type->definition->layout == LayoutKind::Explicit)
      text += attribute("FieldOffset", std::to_string(offset));
    if (!form.marshalAs.empty()) text += attribute("MarshalAs", form.marshalAs);
    if (neighbour_.isParameter()) {
      text += fmt::format("{} {}", form.type, name);
    } else if (form.fixedLength > 0) {
      text += fmt::format("{}fixed {} {}[{}];", accessWords(), form.type, name, form.fixedLength);
    } else {
      text += fmt::format("{}{}{} {};", accessWords(), isReadOnly ? "readonly " : "", form.type, name);
    }
    declarations_.push_back(std::move(text));
    return form.describe(name);
  }

  void finish() {
    const std::string separator =
        (neighbour_.isParameter() ? "," : "") + neighbour_.editor.separatorAt(neighbour_.attributes.begin);
    const std::string text = fmt::to_string(fmt::join(declarations_, separator));
    isAtEnd_ ? neighbour_.putAfter(text) : neighbour_.putBefore(text);
    if (neighbour_.isParameter()) markPositionalUses(neighbour_);
    letConstructorsSkipFields(job_.bench, job_.change, job_.type());
    job_.change.sharesPlaces = true;
  }

  std::string position() const { return isAtEnd_ ? "at the end" : fmt::format("before {}", neighbour_.name); }

 private:
  static const FieldLayout& lastField(const FieldJob& job) {
    if (job.layout().fields.empty()) throw Declined{"the type has no fields, and may be meant to be opaque"};
    return job.layout().fields.back();
  }

  std::string attribute(std::string_view name, std::string_view arguments) {
    Editor& editor = neighbour_.editor;
    const bool getsLine = !neighbour_.isParameter() && placeOfFieldAttributes(editor) == AttributePlace::OwnLine;
    return fmt::format("[{}{}({})]{}", neighbour_.isParameter() ? "field: " : "", editor.spell(name), arguments,
                       getsLine ? editor.separatorAt(neighbour_.attributes.begin) : " ");
  }

  std::string_view accessWords() const {
    if (access == Access::Public) return "public ";
    if (access != Access::Private) return "internal ";
    return neighbour_.member->has(csharp::modifier::kAccess) ? "private " : "";
  }

  const FieldJob& job_;
  bool isAtEnd_;
  FieldSite neighbour_;
  std::vector<std::string> declarations_;

 public:
  NewNames names;
  Access access = Access::Public;
};

}  // namespace

void addFields(const FieldJob& job, std::span<const Remedy> more) {
  const Remedy& first = job.remedy;
  FieldWriter writer(job, first.field);
  const Bytes offset = job.difference.nativeOffset.value_or(0);
  const bool isBits = first.nativeField->bitWidth > 0;
  std::vector<std::string> added{writer.add(first, writer.names.forField(first.name), offset)};
  const bool isExplicit = first.type->definition->layout == LayoutKind::Explicit;
  for (const Remedy& each : isExplicit ? std::span<const Remedy>() : more) {
    if (each.breaksOtherTargets) break;
    added.push_back(writer.add(each, writer.names.forField(each.name), 0));
  }
  writer.finish();
  job.change.description = fmt::format(
      "add {}{} {}", listFirst(added, 3),
      isBits ? fmt::format(" for the bit-fields from '{}' on", first.nativeField->name) : "", writer.position());
}

void addPadding(const FieldJob& job) {
  const Bytes bytes = job.remedy.number;
  const Bytes end = job.difference.nativeOffset.value_or(0);
  FieldWriter writer(job, job.remedy.field);
  writer.access = Access::Private;
  Remedy filler = job.remedy;
  filler.nativeField = nullptr;
  filler.declaration = {
      job.remedy.type->shape == Shape::Struct ? Declaration::Kind::FixedBuffer : Declaration::Kind::InlineArray, "byte",
      bytes};
  const std::string name = fmt::format("_padding{}", end - bytes);
  std::vector<std::string> added;
  // A few integers need no unsafe code. Each ends on a multiple of its size, and so begins on one.
  constexpr Bytes kMostInIntegers = 16;
  if (bytes > kMostInIntegers ||
      (end % static_cast<Bytes>(std::bit_floor(static_cast<std::uint64_t>(std::min<Bytes>(bytes, 4))))) != 0) {
    added.push_back(writer.add(filler, writer.names.unused(name), 0));
  } else {
    for (Bytes left = bytes; left > 0;) {
      const Bytes size = std::min<Bytes>(left & -left, 4);
      filler.declaration = {Declaration::Kind::Single, size == 4 ? "uint" : (size == 2 ? "ushort" : "byte")};
      added.push_back(writer.add(filler, writer.names.unused(fmt::format("_padding{}", end - left)), 0));
      left -= size;
    }
  }
  writer.finish();
  job.change.description =
      fmt::format("add {} of padding {}: {}", counted(bytes, "byte"), writer.position(), listFirst(added, 3));
}

void removeFields(const FieldJob& job, std::span<const FieldLayout* const> fields) {
  std::vector<FieldSite> sites;
  sites.reserve(fields.size());
  for (const FieldLayout* field : fields) {
    noteRemovalOf(sites.emplace_back(job.siteOf(*field)));
  }
  for (auto first = sites.begin(); first != sites.end();) {
    const auto end = std::find_if(first + 1, sites.end(),
                                  [&](const FieldSite& each) { return each.type.begin != first->type.begin; });
    if (end == first + 1) {
      first->take();
    } else {
      first->removeThrough(end[-1]);
    }
    first = end;
  }
}

}  // namespace clrlayout::repair
