#include "layout/native/export/cs/write/struct_writer.h"

#include <fmt/format.h>

#include "layout/native/export/cs/write/bit_accessors.h"
#include "layout/native/export/cs/write/helper_types.h"
#include "layout/native/export/cs/write/member_names.h"
#include "layout/native/export/cs/write/wording.h"
#include "layout/support/text.h"

namespace clrlayout::native::cs {
namespace {

/// Writes one exported struct, with all the types inside it.
class StructWriter {
 public:
  StructWriter(const Variant& variant, const Documentation& documentation, FileContext& file)
      : variant_(variant), outermost_(documentation), file_(file), spelling_(file, variant), helpers_(file) {}

  Lines run() {
    std::vector<Lines> members = membersOf(*variant_.layout, variant_.type->name, false);
    Lines body = joined(std::move(members));
    if (Lines helpers = joined(helpers_.take()); !helpers.empty()) {
      body.emplace_back();
      append(body, std::move(helpers));
    }
    const auto needsUnsafe = [](const std::string& line) {
      return !trim(line).starts_with("//") &&
             (line.find('*') != std::string::npos || line.find(" fixed ") != std::string::npos);
    };
    const bool isUnsafe = std::ranges::any_of(body, needsUnsafe);
    return withLayout(*variant_.layout, (isUnsafe ? "unsafe struct " : "struct ") + escapedType(variant_.type->name),
                      std::move(body));
  }

 private:
  /// The struct whose members are being written.
  struct Owner {
    const StructPlan& layout;
    std::string name;
    MemberNames names;
    /// Another struct reaches its members through properties, which cannot be fixed buffers.
    bool isAnonymous = false;
    std::map<int, StorageField> storage;
  };

  /// What a property needs to know of a member that it leads to.
  struct Written {
    std::string type;
    std::string name;
    Lines documentation;
  };

  Lines withLayout(const StructPlan& layout, const std::string& heading, Lines body) {
    Lines lines{fmt::format("[{}({}.{}{}{})]", file_.framework("StructLayout"), file_.framework("LayoutKind"),
                            layout.isExplicit ? "Explicit" : "Sequential",
                            layout.pack != 0 ? fmt::format(", Pack = {}", layout.pack) : "",
                            layout.size != 0 ? fmt::format(", Size = {}", layout.size) : "")};
    appendBlock(lines, "public " + heading, std::move(body));
    return lines;
  }

  std::vector<Lines> membersOf(const StructPlan& layout, const std::string& name, bool isAnonymous) {
    Owner owner{layout, escapedType(name), MemberNames(layout, name), isAnonymous};
    std::vector<Lines> members;
    for (const MemberPlan& member : layout.members) {
      if (member.fields.empty()) {
        members.push_back({privateField(member, owner)});
      } else if (member.kind != MemberPlan::Kind::Anonymous) {
        members.push_back(namedMember(member, owner));
      } else {
        const std::string& field = owner.names.of(member);
        members.push_back({offsetOf(member, owner) + publicMember(nestedType(member, field), field) + ';'});
        for (const MemberPlan* inner : namedMembersOf(*member.element.nested))
          members.push_back(propertyLeadingTo(*inner, member, owner));
      }
    }
    return members;
  }

  std::string offsetOf(const MemberPlan& member, const Owner& owner) {
    return owner.layout.isExplicit ? fmt::format("[{}({})] ", file_.framework("FieldOffset"), member.offsets.front())
                                   : "";
  }

  std::string privateField(const MemberPlan& member, Owner& owner) {
    const std::string& name = owner.names.of(member);
    if (member.kind == MemberPlan::Kind::Padding)
      return fmt::format("private fixed byte {}[{}];", name, member.dimensions[0]);
    if (member.kind == MemberPlan::Kind::BitStorage) owner.storage[member.storage] = {name, member.element.number};
    return fmt::format("{}private {} {};", offsetOf(member, owner), file_.framework(member.element.number), name);
  }

  void report(const CField& field, const std::string& limit, Documentation& documentation) {
    documentation.addRemark(limit + '.');
    file_.findings.push_back(
        {Code::NotExpressible, fmt::format("`{}`: {}", variant_.type->cName, limit), field.place, variant_.group});
  }

  Lines namedMember(const MemberPlan& member, const Owner& owner) {
    const CField& field = *member.fields.front();
    const std::string& name = owner.names.of(member);
    Documentation documentation = outermost_.ofMember(field.name, field.comment);
    if (const std::string limit = limitOfMember(member); !limit.empty()) report(field, limit, documentation);
    if (member.kind == MemberPlan::Kind::BitField && member.element.kind == Element::Kind::RawBytes)
      return commentOf(limitOfMember(member) + '.');
    std::string type = elementType(member, name, documentation);
    Lines code;
    if (member.kind == MemberPlan::Kind::BitField) {
      appendBlock(code, publicMember(type, name), accessorsOf(member, type, owner.storage, file_));
    } else if (member.kind == MemberPlan::Kind::Unsized) {
      documentation.addRemark(fmt::format(
          "In C this is `{}`, which takes no room. The pointer is good only while the struct does not move.",
          field.type->spelling));
      type += '*';
      appendBlock(code, publicMember(type, name), {unsizedGetter(member, type, owner)});
    } else if (member.dimensions.size() == 1 && file_.plan.level().dotNet < 8 && fitsFixedBuffer(type) &&
               !owner.isAnonymous) {
      code = {
          fmt::format("{}{}[{}];", offsetOf(member, owner), publicMember("fixed " + type, name), member.dimensions[0])};
    } else {
      type = helpers_.arrayOf(type, member.dimensions, name);
      code = {offsetOf(member, owner) + publicMember(type, name) + ';'};
    }
    Lines lines = documentation.lines();
    written_[&member] = {type, name, lines};
    append(lines, std::move(code));
    return lines;
  }

  std::string elementType(const MemberPlan& member, const std::string& name, Documentation& documentation) {
    const CType& type = *member.fields.front()->type;
    switch (member.element.kind) {
      case Element::Kind::Declared: return spelling_.nameOf(*member.element.declared);
      case Element::Kind::Nested: return nestedType(member, name);
      case Element::Kind::RawBytes: return "byte";
      case Element::Kind::Pointer: return pointerType(member, name, documentation);
      case Element::Kind::Number: break;
    }
    const bool saysLess = type.width == Width::Bool || type.width == Width::WideChar || type.isComplex ||
                          (type.enumeration != nullptr && !type.enumeration->name.empty());
    if (saysLess && member.element.number != "bool" && member.kind != MemberPlan::Kind::Unsized)
      documentation.addRemark(fmt::format("In C this is `{}`.", type.spelling));
    return file_.framework(member.element.number);
  }

  std::string pointerType(const MemberPlan& member, const std::string& name, Documentation& documentation) {
    const CField& field = *member.fields.front();
    const TypeSpelling::Types types = eachOf(member.fields, &CField::type);
    spelling_.hasLostDetail = false;
    std::string type = spelling_.pointer(types);
    if (!spelling_.hasLostDetail) return type;
    const std::optional<CallbackSpelling> call = spelling_.callback(types);
    if (pointsToFunction(*field.type) && !call) {
      report(field, limitOfCallback(field), documentation);
    } else if (call && file_.plan.level().dotNet == 0) {
      documentation.addRemark(
          fmt::format("The address of a `{}`.", helpers_.delegateFor(*call, *field.type->pointee->signature, name)));
    } else if (member.kind != MemberPlan::Kind::Unsized) {
      documentation.addRemark(fmt::format("In C this is `{}`.", field.type->spelling));
    }
    return type;
  }

  std::string nestedType(const MemberPlan& member, const std::string& field) {
    const StructPlan& layout = *member.element.nested;
    std::string& name = nestedNames_[&layout];
    if (!name.empty()) return name;
    const Record& record = *layout.records.front();
    name = helpers_.claim(field, record.isUnion ? "Union" : "Struct");
    Documentation documentation(record.comment);
    if (record.size == 0) report(*member.fields.front(), fmt::format("`{}` has no size in C", field), documentation);
    // Unless a Pack is between them, the struct around it is aligned as far, and says so itself.
    if (record.alignment > std::max(layout.alignments.front(), variant_.layout->records.front()->alignment)) {
      report(*member.fields.front(),
             fmt::format("C aligns the type of `{}` to {}, but C# only to {}", field, record.alignment,
                         layout.alignments.front()),
             documentation);
    }
    Lines lines = documentation.lines();
    append(lines, withLayout(layout, "struct " + name,
                             joined(membersOf(layout, name, member.kind == MemberPlan::Kind::Anonymous))));
    helpers_.add(std::move(lines));
    return name;
  }

  /// Computes a number that differs by platform, from the sizes that the running program sees.
  std::string expressionFor(const std::vector<Bytes>& values) {
    if (agree(values)) return std::to_string(values.front());
    const Setting setting = file_.plan.settingFor(variant_.group);
    std::map<Bytes, std::map<Bytes, Bytes>> byPointerAndLong;
    for (std::size_t i = 0; i < values.size(); ++i)
      byPointerAndLong[sizeOfPointer(setting.targetAt(i))][sizeOfCLong(setting.targetAt(i))] = values[i];
    const auto byLong = [&](const std::map<Bytes, Bytes>& each) {
      const Bytes narrow = each.begin()->second;
      const Bytes wide = each.rbegin()->second;
      return narrow == wide ? std::to_string(wide)
                            : fmt::format("(sizeof({}) == 4 ? {} : {})", file_.framework("CLong"), narrow, wide);
    };
    if (byPointerAndLong.size() == 1) return byLong(byPointerAndLong.begin()->second);
    return fmt::format("(sizeof(void*) == 4 ? {} : {})", byLong(byPointerAndLong[4]), byLong(byPointerAndLong[8]));
  }

  std::string unsizedGetter(const MemberPlan& member, const std::string& type, const Owner& owner) {
    const bool isAtEnd = member.offsets.front() > 0 && member.offsets == eachOf(owner.layout.records, &Record::size);
    return fmt::format("get {{ fixed ({}* self = &this) return ({})({}); }}", owner.name, type,
                       isAtEnd ? "self + 1" : "(byte*)self + " + expressionFor(member.offsets));
  }

  Lines propertyLeadingTo(const MemberPlan& inner, const MemberPlan& anonymous, const Owner& owner) {
    const auto found = written_.find(&inner);
    if (found == written_.end()) return {};
    Written& written = found->second;
    const std::string path = fmt::format("{}.{}", owner.names.of(anonymous), escapedMember(written.name));
    written.name = owner.names.of(inner);
    Lines lines = written.documentation;
    const std::string byReference = publicMember("ref " + written.type, written.name);
    if (inner.kind == MemberPlan::Kind::BitField) {
      lines.push_back(fmt::format("{0} {{ {2}get => {1}; set => {1} = value; }}",
                                  publicMember(written.type, written.name), path,
                                  file_.plan.level().dotNet > 0 ? "readonly " : ""));
    } else if (inner.kind == MemberPlan::Kind::Unsized) {
      lines.push_back(fmt::format("{} => {};", publicMember(written.type, written.name), path));
    } else if (file_.plan.level().dotNet >= 7) {
      lines.push_back(fmt::format("[{}] {} => ref {};", file_.framework("UnscopedRef"), byReference, path));
    } else {
      lines.push_back(
          fmt::format("{} {{ get {{ fixed ({}* at = &{}) return ref *at; }} }}", byReference, written.type, path));
    }
    return lines;
  }

  const Variant& variant_;
  const Documentation& outermost_;
  FileContext& file_;
  TypeSpelling spelling_;
  HelperTypes helpers_;
  std::unordered_map<const StructPlan*, std::string> nestedNames_;
  std::unordered_map<const MemberPlan*, Written> written_;
};

}  // namespace

Lines writeStruct(const Variant& variant, Documentation& documentation, FileContext& file) {
  if (const std::string limit = limitOfType(variant, file.plan.platforms()); !limit.empty()) {
    documentation.addRemark(toUpper(limit.substr(0, 1)) + limit.substr(1) + '.');
    file.findings.push_back({Code::NotExpressible, fmt::format("`{}`: {}", variant.type->cName, limit),
                             variant.layout->records.front()->place, variant.group});
  }
  return StructWriter(variant, documentation, file).run();
}

}  // namespace clrlayout::native::cs
