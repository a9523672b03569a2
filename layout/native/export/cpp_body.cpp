#include "layout/native/export/cpp_body.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace clrlayout::native {
namespace {

using CppMembers = std::span<const CppMember>;

Bytes packedAlignment(const CppMember& member, Bytes pack) {
  return pack != 0 ? std::min(member.alignment, pack) : member.alignment;
}

/// Members that overlap, directly or through one another.
struct MemberRun {
  CppMembers members;
  Bytes offset = 0;
  Bytes end = 0;
  Bytes alignment = 1;

  /// A union is as long as a multiple of its alignment.
  Bytes cppEnd() const { return members.size() == 1 ? end : offset + roundUp(end - offset, alignment); }
};

class BodyWriter {
 public:
  BodyWriter(Bytes pack, CppScope* scope, int depth) : pack_(pack), scope_(scope), depth_(depth) {}

  std::string text;
  bool hasAnonymousStructs = false;

  void line(std::string_view content) { text += fmt::format("{:{}}{}\n", "", 2 * depth_, content); }

  void member(const CppMember& member) {
    line(fmt::format("{} {}{};{}", member.type, member.name, member.count > 0 ? fmt::format("[{}]", member.count) : "",
                     member.comment.empty() ? "" : "  // " + cppComment(member.comment)));
  }

  void pad(Bytes from, Bytes to, Bytes alignment) {
    if (roundUp(from, alignment) != to)
      line(fmt::format("uint8_t {}[{}];", scope_->claimNumbered("padding"), to - from));
  }

  /// Writes members that are sorted by offset and aligned, and returns where they end.
  Bytes atOffsets(CppMembers sorted) {
    Bytes end = 0;
    for (const MemberRun& run : runsOf(sorted)) {
      pad(end, run.offset, run.alignment);
      run.members.size() == 1 ? member(run.members.front()) : writeUnion(run);
      end = run.cppEnd();
    }
    return end;
  }

 private:
  /// Groups overlapping members. A union may have to start before its first member to be aligned, and then takes in
  /// the runs that it reaches.
  std::vector<MemberRun> runsOf(CppMembers sorted) const {
    std::vector<MemberRun> runs;
    for (const CppMember& next : sorted) {
      MemberRun run{{&next, 1}, next.offset, next.offset + next.size, packedAlignment(next, pack_)};
      while (!runs.empty() && runs.back().cppEnd() > run.offset) {
        const MemberRun& last = runs.back();
        run = {{last.members.data(), &next + 1},
               std::min(last.offset, run.offset),
               std::max(last.end, run.end),
               std::max(last.alignment, run.alignment)};
        run.offset -= run.offset % run.alignment;
        runs.pop_back();
      }
      runs.push_back(run);
    }
    return runs;
  }

  /// Members that follow one another without overlap share an alternative of the union.
  void writeUnion(const MemberRun& run) {
    const bool hasStructs = run.members.back().offset != run.offset;
    hasAnonymousStructs |= hasStructs;
    line(hasStructs ? fmt::format("{} union {{", kExtensionMacro) : "union {");
    ++depth_;
    for (CppMembers rest = run.members; !rest.empty();) {
      const auto overlap =
          std::ranges::adjacent_find(rest, [](const auto& a, const auto& b) { return a.offset + a.size > b.offset; });
      const std::size_t count =
          overlap == rest.end() ? rest.size() : static_cast<std::size_t>(overlap - rest.begin()) + 1;
      writeAlternative(rest.first(count), run.offset);
      rest = rest.subspan(count);
    }
    --depth_;
    line("};");
  }

  void writeAlternative(CppMembers members, Bytes start) {
    if (members.back().offset == start) return member(members.front());
    line("struct {");
    ++depth_;
    for (const CppMember& each : members) {
      pad(start, each.offset, packedAlignment(each, pack_));
      member(each);
      start = each.offset + each.size;
    }
    --depth_;
    line("};");
  }

  Bytes pack_;
  CppScope* scope_;
  int depth_;
};

/// Works out the alignment of a body, and leaves the pack out where it changes nothing.
CppBody emptyBodyFor(CppMembers members, Bytes pack) {
  CppBody body;
  for (const CppMember& member : members) {
    body.alignment = std::max(body.alignment, packedAlignment(member, pack));
    body.isOverAligned |= member.isOverAligned;
    if (packedAlignment(member, pack) != member.alignment) body.pack = pack;
  }
  return body;
}

}  // namespace

CppBody bodyInOrder(const std::vector<CppMember>& members, Bytes pack, bool& keepsOffsets) {
  CppBody body = emptyBodyFor(members, pack);
  BodyWriter writer(pack, nullptr, 1);
  keepsOffsets = true;
  for (const CppMember& member : members) {
    writer.member(member);
    const Bytes offset = roundUp(body.end, packedAlignment(member, pack));
    keepsOffsets &= offset == member.offset;
    body.end = offset + member.size;
  }
  body.text = std::move(writer.text);
  return body;
}

CppBody bodyAtOffsets(std::vector<CppMember> members, Bytes pack, CppScope& scope) {
  std::ranges::stable_sort(members, {}, &CppMember::offset);
  CppBody body = emptyBodyFor(members, pack);
  if (std::ranges::all_of(members, [&](const auto& each) { return each.offset % packedAlignment(each, pack) == 0; })) {
    BodyWriter writer(pack, &scope, 1);
    body.end = writer.atOffsets(members);
    body.hasAnonymousStructs = writer.hasAnonymousStructs;
    body.text = std::move(writer.text);
    return body;
  }
  // Misaligned members have to be packed, and a member beside them keeps the alignment of the whole.
  BodyWriter writer(1, &scope, 3);
  body.end = roundUp(writer.atOffsets(members), body.alignment);
  body.isOverAligned |= body.alignment > 8;
  body.hasAnonymousStructs = true;
  body.text = fmt::format(
      "  {} union {{\n#pragma pack(push, 1)\n    struct {{\n{}    }};\n#pragma pack(pop)\n    {} {};\n  }};\n",
      kExtensionMacro, writer.text,
      body.alignment > 8 ? fmt::format("alignas({}) uint8_t", body.alignment)
                         : fmt::format("uint{}_t", 8 * body.alignment),
      scope.claim("alignment"));
  return body;
}

void padBody(CppBody& body, Bytes size, CppScope& scope) {
  if (size <= std::max<Bytes>(body.end, 1)) return;
  BodyWriter writer(body.pack, &scope, 1);
  writer.pad(body.end, size, body.alignment);
  body.text += writer.text;
  body.end = size;
}

}  // namespace clrlayout::native
