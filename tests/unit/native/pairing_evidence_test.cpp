// The ways in which a type finds its C type without a map, and the guesses that are not made.
#include <fmt/core.h>

#include "layout/model/type_name.h"
#include "tests/support/case_names.h"
#include "tests/unit/native/clang_test.h"

namespace clrlayout::native {
namespace {

/// Spells each pair as "C# type, C type, evidence: verdict", and each unpaired type as "C# type: nearest?".
std::vector<std::string> pairsOf(const CrosscheckResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.comparisons.size() + result.unpaired.size());
  for (const Comparison& each : result.comparisons) {
    lines.push_back(fmt::format("{}, {}, {}: {}", reflectionName(*each.type->type),
                                each.record != nullptr ? each.record->name : "nothing",
                                each.pairedBy ? rowOf(*each.pairedBy).name : "nothing", nameOf(each.verdict)));
  }
  for (const UnpairedType& type : result.unpaired) lines.push_back(fmt::format("{}: {}?", type.name, type.nearest));
  return lines;
}

struct EvidenceCase {
  std::string name;
  std::string csharp;
  std::string header;
  std::vector<std::string> pairs;
  std::vector<TypeMapping> map;
};

class EvidenceTest : public ClangTest, public testing::WithParamInterface<EvidenceCase> {};

TEST_P(EvidenceTest, GivesThesePairs) {
  EXPECT_THAT(pairsOf(check(GetParam().csharp, GetParam().header, {.map = GetParam().map})),
              testing::UnorderedElementsAreArray(GetParam().pairs));
}

std::vector<EvidenceCase> affixCases() {
  const std::string open = imports({"int acme_open()"});
  const std::string acme = "int acme_open(void);";
  return {
      {"NotForAStructInsideAnother",
       "struct Device { int Id; } struct Items { PacketInfo first; struct PacketInfo { long e0; } }" +
           imports({"int acme_open(ref Device d)"}),
       "struct acme_device { int id; }; struct acme_packet_info { unsigned len; int status; }; int acme_open(struct "
       "acme_device *);",
       {"Device, acme_device, parameter: match", "Items: ?", "Items+PacketInfo: acme_packet_info?"}},
      {"APrefixOfFunctionsAndPairs",
       "struct Device { int Id; } struct PacketInfo { uint Len; byte Status; }" +
           imports({"int acme_open(ref Device d)"}),
       "struct acme_device { int id; }; struct acme_packet_info { unsigned len; int status; };"
       "int acme_open(struct acme_device *);",
       {"Device, acme_device, parameter: match", "PacketInfo, acme_packet_info, learned-name: mismatch"}},
      {"AMarkerThatAWrapperLacks",
       "struct TrackInfo { string Name; } struct TrackInfoStructure { int Id; IntPtr Name; }" + open,
       acme + "struct acme_track_info { int id; char *name; };",
       {"TrackInfoStructure, acme_track_info, learned-name: match", "TrackInfo: ?"}},
      {"NotForAStructThatOnlyHoldsImports",
       R"(struct Native { [DllImport("x")] static extern int acme_open(); })",
       acme,
       {}},
      {"APrefixOfFunctionsAlone",
       "struct Color { byte R, G; }" + imports({"void my_lib_open()", "void my_lib_close()"}),
       "struct my_lib_color { char red, green; }; void my_lib_open(void), my_lib_close(void);",
       {"Color, my_lib_color, learned-name: match"}},
      {"NotTheVerbOfOneFunctionAmongMany",
       "struct Info { int Id; }" + imports({"void get_a()", "void set_a()", "void put_a()", "void run_a()"}),
       "struct get_info { int id; }; void get_a(void), set_a(void), put_a(void), run_a(void);",
       {"Info: get_info?"}},
      {"PrefixesAndSuffixesOnBothSides",
       "struct NativeDevice { int Id; } struct LimitsRaw { int Most; } struct MergeOpts { int Flags; }"
       "struct NativeClock { int Rate; } struct PortRaw { int Pin; } struct NativeCloneOpts { int Depth; }" +
           imports({"void go(ref NativeDevice a, ref LimitsRaw b, ref MergeOpts c)"}),
       "struct x_device { int id; }; struct x_limits_s { int most; }; struct x_merge_options { int flags; };"
       "struct x_clock { int rate; }; struct x_port_s { int pin; }; struct x_clone_options { int depth; };"
       "void go(struct x_device *, struct x_limits_s *, struct x_merge_options *);",
       {"NativeDevice, x_device, parameter: match", "LimitsRaw, x_limits_s, parameter: match",
        "MergeOpts, x_merge_options, parameter: match", "NativeClock, x_clock, learned-name: match",
        "PortRaw, x_port_s, learned-name: match", "NativeCloneOpts, x_clone_options, learned-name: match"}},
      {"AWholePairAsAPrefix",
       "struct Certificate { int Kind; } struct CertificateX509 { int Kind, Data; }" +
           imports({"void go(ref Certificate c)"}),
       "struct cert { int kind; }; struct cert_x509 { int kind, data; }; void go(struct cert *);",
       {"Certificate, cert, parameter: match", "CertificateX509, cert_x509, learned-name: match"}},
      {"TheGuessThatKeepsMoreOfTheName",
       "struct KeyMap { int Size; } struct KeyEvent { int Code; }" + imports({"void acme_go(ref KeyMap m)"}),
       "struct acme_map { int size; }; struct acme_event { int code; }; struct acme_key_event { long code; };"
       "void acme_go(struct acme_map *);",
       {"KeyMap, acme_map, parameter: match", "KeyEvent, acme_key_event, learned-name: mismatch"}},
      {"NotTheOneOfTwoThatWouldMatch",
       "struct PacketInfo { int Len; }" + imports({"void acme_go()", "void beta_go()"}),
       "struct acme_packet_info { char len; }; struct beta_packet_info { int len; }; void acme_go(void), "
       "beta_go(void);",
       {"PacketInfo: acme_packet_info?"}},
      {"NotACommonWordWithOtherFields",
       "struct Options { bool Verbose; int Retries; }" + open,
       "struct acme_options { int flags, timeout; };" + acme,
       {"Options: acme_options?"}},
      {"NotAWrapperOfTheBinding",
       "struct NativeDevice { nint Name; } struct Device { string Name; }"
       "struct NativePort { nint Name; } struct Port { string Name; }"
       "struct NativeBus { nint Name; } struct Bus { string[] Name; }" +
           imports({"void acme_go(ref NativeDevice d)"}),
       "struct acme_device { char *name; }; struct acme_port { char *name; }; struct bus { char **name; };"
       "void acme_go(struct acme_device *);",
       {"NativeDevice, acme_device, parameter: match", "NativePort, acme_port, learned-name: match",
        "NativeBus, bus, learned-name: match", "Device: ?", "Port: ?", "Bus: ?"}},
      {"NotAnotherSpellingWithOtherFieldsAmongExactNames",
       "struct a { } struct b { } struct c { } struct d { } struct e { } struct FrameBuffer { long Start; }",
       "struct a; struct b; struct c; struct d; struct e; struct framebuffer { int flags; };",
       {"a, a, name: match", "b, b, name: match", "c, c, name: match", "d, d, name: match", "e, e, name: match",
        "FrameBuffer: framebuffer?"}},
      {"OnlyReallyNearNamesAreSuggested",
       "struct DeviceInfo { int A; } struct Point { int X, Y; } struct Config { int Rate; }",
       "struct device_info2 { int b; }; struct joint { int angle; }; struct acme_config { int rate; };",
       {"DeviceInfo: device_info2?", "Point: ?", "Config: acme_config?"}},
  };
}

std::vector<EvidenceCase> callbackCases() {
  const std::string types = "struct A { double X; } struct B { int X; }";
  const std::string records = "typedef struct { double x; } p; typedef struct { double x; } q;";
  const std::vector<std::string> both{"A, p, callback: match", "B, q, callback: mismatch"};
  return {
      {"DelegatesAsParameters",
       types + "delegate int F(ref A a); delegate int G(ref B b);" + imports({"void f(F f)", "void g(G g)"}),
       records + "typedef int cb(const p *); typedef int (*cb2)(const q *); void f(cb *); void g(cb2);", both},
      {"AFunctionPointerAndItsResult", types + imports({"void f(delegate* unmanaged<int, A*, B> f)"}),
       records + "void f(q (*)(int, p *));", both},
      {"ACallbackInsideACallback", types + "delegate void F(ref A a, G g); delegate void G(B b);" + imports({"F f()"}),
       records + "typedef void (*outer)(p *, void (*)(q)); outer f(void);", both},
      {"CallbacksInFields",
       types + "delegate void F(ref A a); unsafe struct Hooks { F OnA; delegate* unmanaged<B*, void> Other; }",
       records + "struct hooks { void (*on_a)(p *); void (*on_b)(q *); };",
       {"Hooks, hooks, name: match", "A, p, callback: match", "B, q, callback: mismatch"}},
      {"NotWithOtherParametersOrUserData",
       types + "delegate void F(ref A a); delegate void G(ref B b);" + imports({"void f(F f, G g)"}),
       records + "void f(void (*)(q *, p *), void (*)(void *));",
       {"A: ?", "B: ?"}},
      {"AStructThatExtendsTheDeclaredOneKeepsItsOwn",
       "struct NewMetric { int H, W, Flags; } struct FullFont { int H; float A; }"
       "delegate void F(ref NewMetric m, ref FullFont f);" +
           imports({"void f(F f)"}),
       "struct metric { int h, w; }; struct new_metric { int h, w, flags; }; struct font { int h; };"
       "struct full_font { struct { struct font f; short a; } inner; }; void f(void (*)(struct metric *, struct font "
       "*));",
       {"NewMetric, new_metric, name: match", "FullFont, full_font, name: mismatch"}},
  };
}

/// Gives a class with P/Invokes that hide their pointers' types, and a method with this body.
std::string withBody(std::string_view body) {
  return fmt::format(R"(struct A {{ public int X; }} struct B {{ public long Y; }} unsafe static class N {{
      [DllImport("x")] static extern IntPtr get_p(int i); [DllImport("x")] static extern IntPtr get_q();
      [DllImport("x")] static extern void open_p(int i, out IntPtr p); [DllImport("x")] static extern void put_p(void* p);
      static void M(bool c, A given) {{ {} }} }})",
                     body);
}

std::vector<EvidenceCase> conversionCases() {
  const std::string header =
      "struct p { int x; }; struct q { int y; }; const struct p *get_p(int); struct q *get_q(void);"
      "void open_p(int, struct p **); void put_p(struct p *);";
  const std::vector<std::string> onlyA{"A, p, conversion: match", "B: ?"};
  const std::vector<std::string> neither{"A: ?", "B: ?"};
  const auto row = [&](std::string name, std::string_view body, const std::vector<std::string>& pairs) {
    return EvidenceCase{std::move(name), withBody(body), header, pairs};
  };
  return {
      row("OfAResult", "Marshal.PtrToStructure<A>(get_p(0));", onlyA),
      row("WithTypeof",
          "var p = N.get_p(0); if (p == IntPtr.Zero) return; _ = (A)Marshal.PtrToStructure(p, typeof(A));", onlyA),
      row("OfAnOutArgument", "open_p(1, out var p); Marshal.PtrToStructure<A>(p);", onlyA),
      row("ToAnArgument",
          "IntPtr p = Marshal.AllocHGlobal(4); Marshal.StructureToPtr(given, p, false); put_p((void*)p);", onlyA),
      row("ByACast", "IntPtr p; open_p(1, out p); var copy = p; _ = ((A*)copy.ToPointer())->X;", onlyA),
      row("OfAnAddress", "var a = new A(); put_p(&a);", onlyA),
      row("ThroughUnsafe", "Unsafe.Read<A>((void*)get_p(0));", onlyA),
      row("ALocalThatIsUsedTwice",
          "var p = get_p(0); Marshal.PtrToStructure<A>(p); p = get_q(); Marshal.PtrToStructure<B>(p);",
          {"A, p, conversion: match", "B, q, conversion: mismatch"}),
      row("NotAfterBranches", "IntPtr p; if (c) p = get_p(0); else p = get_q(); Marshal.PtrToStructure<A>(p);",
          neither),
      row("NotAtAnOffset", "var p = get_p(0); Marshal.PtrToStructure<A>(p + 8); p += 8; _ = (B*)p;", neither),
      row("NotOnePointerAsTwoTypes", "var p = get_p(0); _ = (A*)p; _ = (B*)p;", neither),
      row("NotOneStructAsTwoTypes", "_ = (A*)get_p(0); _ = (B*)get_p(1);", neither),
      row("NotOneTypeForTwoStructs", "_ = (A*)get_p(0); _ = (A*)get_q();", neither),
      row("NotAMethodOfAnotherClass", "Marshal.PtrToStructure<A>(Cache.get_p(0));", neither),
      {"AfterTheCTypeIsRenamed",
       R"(struct DeviceInfo { int Id, Rate; } static class N { [DllImport("x")] static extern IntPtr get_info(int i);
          static DeviceInfo Get() => Marshal.PtrToStructure<DeviceInfo>(get_info(0)); })",
       "struct device_info2 { char name[64]; int id; double rate; }; const struct device_info2 *get_info(int);",
       {"DeviceInfo, device_info2, conversion: mismatch"}},
      {"ADowncastKeepsItsOwnCType",
       R"(struct KeyEvent { int Kind; bool Down, Up; } struct Tap { int Kind, X; } struct Event { int Kind; }
          unsafe static class N { [DllImport("x")] static extern IntPtr next();
          static void A() { _ = (KeyEvent*)next(); } static void B() { _ = (Tap*)next(); } })",
       "struct event { int kind; }; struct key_event { int kind; _Bool down, up; }; struct event *next(void);",
       {"KeyEvent, key_event, name: match", "Event, event, name: match", "Tap: ?"}},
  };
}

std::vector<EvidenceCase> lengthCases() {
  const auto row = [](std::string name, std::string_view parameter, bool isLength) {
    return EvidenceCase{
        std::move(name),
        "struct addr_in { int a; }" + imports({"void f(ref addr_in a, int n)"}),
        fmt::format("typedef int silence_t; typedef unsigned socklen_t; typedef unsigned long size_t;"
                    "struct addr {{ int a, b; }}; struct addr_in {{ int a; }}; void f(struct addr *a, {});",
                    parameter),
        {isLength ? "addr_in, addr_in, name: match" : "addr_in, addr, parameter: mismatch"}};
  };
  return {row("ATypedefThatHoldsLen", "silence_t n", false),  row("ANameThatHoldsLen", "int lenient", false),
          row("ACountOfStructs", "size_t count", false),      row("Text", "const float *size", false),
          row("AParameterCalledLength", "int addrlen", true), row("ACountOfBytes", "int cbAddress", true),
          row("APointerToALengthType", "socklen_t *", true)};
}

std::vector<EvidenceCase> addressCases() {
  const std::string bus = "struct BusAddress { ushort Family; int Index; uint Rx, Tx; }";
  const std::string bind = imports({"int bind(int fd, ref BusAddress a, uint len)"});
  const std::string socket = "#include <sys/socket.h>\n";
  return {
      {"WithoutACTypeOfItsOwn", bus + bind, socket, {"BusAddress, sockaddr, parameter: match"}},
      {"WithAWrongFamily",
       "struct BusAddress { float Family; int Index; }" + bind,
       socket,
       {"BusAddress, sockaddr, parameter: mismatch"}},
      {"WithACTypeOfItsOwn",
       bus + bind,
       socket + "struct bus_address { unsigned short family; int index; unsigned rx; char tx; };",
       {"BusAddress, bus_address, name: mismatch"}},
      {"AlsoInACallWithoutTheLength",
       bus + imports({"void show(ref BusAddress a)", "int bind(int fd, ref BusAddress a, uint len)"}),
       socket + "void show(struct sockaddr *);",
       {"BusAddress, sockaddr, parameter: match"}},
      {"NotAnyStructWithALength",
       "struct Message { int Id; long Rest; }" + imports({"void post(ref Message m, int len)"}),
       "struct packet { int id; char name[32]; }; void post(struct packet *, int len);",
       {"Message, packet, parameter: mismatch"}},
  };
}

std::vector<EvidenceCase> castCases() {
  const std::string vectors = "struct vec2 { float x, y; }; struct vec2_ex { struct vec2 v; float z; };";
  return {
      {"AnArrayIsNotPassedAsItsFirstMembers",
       "struct Vec2Ex { float X, Y, Z; }" + imports({"void draw(Vec2Ex[] points)"}),
       vectors + "void draw(struct vec2 *);",
       {"Vec2Ex, vec2, parameter: mismatch"}},
      {"AMissingParameterShiftsNoNamedType",
       "struct Color { int Rgb; }" + imports({"void fill(ref Color c)"}),
       vectors + "struct color { int rgb; }; void fill(struct vec2 *, struct color *);",
       {"Color, color, name: match"}},
      {"AMissingParameterPairsNothingByItsPlaceAlone",
       "struct Tint { int Rgb; } struct Spot { float X, Y; }" +
           imports({"void fill(ref Tint t, CLong n)", "void move(ref Spot s)"}),
       vectors + "void fill(struct vec2 *, int, long); void move(struct vec2 *, int);",
       {"Tint: ?", "Spot, vec2, parameter: match"}},
      {"ALongerNameMakesNoCast",
       "struct Vec2d { double X, Y; }" + imports({"void draw(ref Vec2d v)"}),
       vectors + "struct vec2d { double x, y; }; void draw(struct vec2 *);",
       {"Vec2d, vec2, parameter: mismatch"}},
      {"ALongerNameWithTheSameFieldsFirst",
       "struct Vec2Wide { float A, B, C; }" + imports({"void draw(ref Vec2Wide v)"}),
       vectors + "struct vec2_wide { float a, b, c; }; void draw(struct vec2 *);",
       {"Vec2Wide, vec2_wide, name: match"}},
      {"TheNameOfAnAddressMakesNoCast",
       "struct Route { double Cost, Load; }" + imports({"void reach(ref Route r)"}),
       "struct route { double cost, load; }; struct mac_addr { char kind, bytes[6]; }; void reach(struct mac_addr *);",
       {"Route, mac_addr, parameter: mismatch"}},
      {"TheResultOfAFunctionWithoutPreserveSig",
       R"(struct A { int X; } class N { [DllImport("x", PreserveSig = false)] static extern A get(int i); })",
       "typedef int status; struct p { int x; }; status get(int, struct p *);",
       {"A, p, parameter: match"}},
  };
}

std::vector<EvidenceCase> mapCases() {
  const std::string types =
      "namespace Acme { struct CSPacketInfo { int A; } struct CSOther { int A; } class CSBus {} }";
  const std::string records = "struct c_packet_info { int a; }; struct cs_other { int a; }; struct c_bus { int a; };";
  const std::vector<std::string> pairs{"Acme.CSPacketInfo, c_packet_info, map: match",
                                       "Acme.CSOther, cs_other, name: match"};
  return {
      {"AStarCarriesOver", types, records, pairs, {{"CS*", "c_*"}}},
      {"AfterANamespace", types, records, pairs, {{"*.CS*", "struct C_*_t"}}},
      {"TwoStars", types, records, pairs, {{"CS*tIn*", "c_*t_in*"}}},
      {"NotOnAnotherTarget", types, records, pairs, {{"CSPacketInfo", "absent", {Target::WinX86}}, {"CS*", "c_*"}}},
      {"IntoANamespace",
       "struct Mesh { int A; }",
       "namespace audio { struct mesh { char a; }; } namespace gfx { struct mesh { int a; }; }",
       {"Mesh, gfx::mesh, map: match"},
       {{"*", "gfx::*"}}},
  };
}

INSTANTIATE_TEST_SUITE_P(Affixes, EvidenceTest, testing::ValuesIn(affixCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Callbacks, EvidenceTest, testing::ValuesIn(callbackCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Conversions, EvidenceTest, testing::ValuesIn(conversionCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Lengths, EvidenceTest, testing::ValuesIn(lengthCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Addresses, EvidenceTest, testing::ValuesIn(addressCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Casts, EvidenceTest, testing::ValuesIn(castCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Maps, EvidenceTest, testing::ValuesIn(mapCases()), test::CaseName());

using GenericAddressTest = ClangTest;

TEST_F(GenericAddressTest, TheMatchSaysWhatItLeftOut) {
  const CrosscheckResult& result = check("struct BusAddress { ushort Family; int Index; uint Rx, Tx, More; }" +
                                             imports({"int bind(int fd, ref BusAddress a, uint len)"}),
                                         "#include <sys/socket.h>");
  ASSERT_EQ(result.comparisons.size(), 1U);
  EXPECT_THAT(result.comparisons.front().assumptions,
              testing::ElementsAre(testing::Field(&Assumption::rule, Leniency::GenericAddress)));
}

using NamesakeTest = ClangTest;

TEST_F(NamesakeTest, ATypeOfAnotherNamespaceLeavesATakenStructAlone) {
  headerName = "a.hpp";
  EXPECT_THAT(pairsOf(check("namespace Ui { struct Point { float X, Y; } } struct GpPoint { int X, Y; }" +
                                imports({"void draw(ref GpPoint p)"}),
                            R"(namespace gfx { struct Point { int x, y; }; } extern "C" void draw(gfx::Point *);)")),
              testing::UnorderedElementsAre("GpPoint, gfx::Point, parameter: match", "Ui.Point: ?"));
  EXPECT_THAT(pairsOf(check("namespace Ui { struct Size { float W; } } namespace Gfx { struct GpSize { int W; } }",
                            "namespace gfx { struct Size { int w; }; typedef Size GpSize; }")),
              testing::UnorderedElementsAre("Gfx.GpSize, gfx::Size, name: match", "Ui.Size: ?"));
}

TEST_F(NamesakeTest, WithoutTheMarshalerTheHeadersChooseBetweenAAndW) {
  request.targets = {"win-x64"};
  EXPECT_THAT(pairsOf(check("[assembly: DisableRuntimeMarshalling] unsafe struct INFO { fixed char name[8]; }",
                            "typedef struct { char name[8]; } INFOA; typedef struct { short name[8]; } INFOW;"
                            "typedef INFOW INFO;")),
              testing::ElementsAre("INFO, INFOW, name: match"));
}

using GlobMapTest = ClangTest;

TEST_F(GlobMapTest, OneThatLeadsNowhereIsRefused) {
  constexpr std::string_view kSource = "struct CSPacket { int A; }";
  constexpr std::string_view kHeader = "struct c_packet { int a; };";
  EXPECT_THROW(check(kSource, kHeader, {.map = {{"CS*", "d_*"}}}), InputError);
  EXPECT_THROW(check(kSource, kHeader, {.map = {{"CSPacket", "c_*"}}}), InputError);
}

}  // namespace
}  // namespace clrlayout::native
