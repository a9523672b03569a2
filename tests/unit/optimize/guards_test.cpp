// The types that `optimize` leaves alone, and why.
#include "layout/optimize/guards/member_uses.h"
#include "layout/support/text.h"
#include "tests/unit/optimize/optimized.h"

namespace clrlayout::optimize {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

struct GuardCase {
  std::string name;
  /// The obstacle of the type S, or its verdict.
  std::string outcome;
  std::string source;

  friend void PrintTo(const GuardCase& each, std::ostream* out) { *out << each.source; }
};

std::string usedBy(const std::string& members) {
  return kLoose + "unsafe class User { " + members + " }\n";
}

std::string structWith(const std::string& members) {
  return "struct S { " + kLooseFields + " " + members + " }\n";
}

std::vector<GuardCase> observedOrders() {
  constexpr std::string_view kMark = "\n// case: ";
  std::string text = test::readRepositoryFile("tests/unit/optimize/observed_orders.cs");
  text.resize(text.find("\n// library:"));
  std::vector<GuardCase> cases;
  for (std::size_t at = text.find(kMark); at != std::string::npos;) {
    const std::size_t end = text.find(kMark, at + 1);
    const std::string program = text.substr(at, end - at);
    const std::vector<std::string_view> words = split(std::string_view(program).substr(kMark.size()), " \r\n");
    cases.push_back({std::string(words[0]), std::string(words[1]), text.substr(0, text.find(kMark)) + program});
    at = end;
  }
  return cases;
}

std::vector<GuardCase> nativeCases() {
  const std::string import = R"([DllImport("x")] static extern )";
  return {
      {"Parameter", "native", usedBy(import + "void F(ref S s);")},
      {"NestedInAParameter", "native",
       usedBy(R"([LibraryImport("x")] static partial void F(Outer o);)") +
           "struct Outer { Middle m; } struct Middle { S s; }"},
      {"InactiveImport", "native", usedBy("\n#if OTHER\n" + import + "void F(ref S s);\n#endif\n")},
      {"InternalCall", "native", usedBy("[MethodImpl(MethodImplOptions.InternalCall)] static extern void F(ref S s);")},
      {"Callback", "native", usedBy("delegate void Cb(ref S s); " + import + "void F(Cb cb);")},
      {"CallbackInAField", "native",
       usedBy("delegate S Cb(); struct Table { Cb cb; } " + import + "void F(ref Table t);")},
      {"UnmanagedDelegate", "native",
       usedBy("[UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Cb(ref S s);")},
      {"UnmanagedCallersOnly", "native", usedBy("[UnmanagedCallersOnly] static int F(S s) => 0;")},
      {"FunctionPointer", "native", usedBy("delegate* unmanaged<S, void> f;")},
      {"ComImport", "native", kLoose + R"([ComImport, Guid("0")] interface I { void Get(out S s); })"},
      {"GeneratedComInterface", "native",
       kLoose + "[GeneratedComInterface] partial interface I { void Get(out S s); }"},
      {"CustomMarshaller", "native",
       kLoose + "[CustomMarshaller(typeof(string), MarshalMode.Default, typeof(M.In))]"
                "static class M { public struct In { public S ToUnmanaged() => default; } }"},
  };
}

std::vector<GuardCase> rawBytesCases() {
  const std::string kind = "raw-bytes";
  return {
      {"Sizeof", kind, usedBy("int F() => sizeof(S);")},
      {"UnsafeSizeOf", kind, usedBy("int F() => Unsafe.SizeOf<S>();")},
      {"InAnInterpolatedString", kind, usedBy(R"(string F() => $"{Marshal.SizeOf(typeof(S))}";)")},
      {"SpanParameter", kind, usedBy("void F(Span<S> all) { Log(); var bytes = MemoryMarshal.AsBytes(all); }")},
      {"CopiedLocal", kind,
       usedBy("void F() { var one = new S { }; var copy = one; Marshal.StructureToPtr(copy, p, false); }")},
      {"FieldOfAParameter", kind,
       usedBy("void F(Mesh m) { MemoryMarshal.AsBytes(m.Items.AsSpan()); }") + "class Mesh { public S[] Items; }"},
      {"FieldDeclaredLater", kind, usedBy("void E(int item) { } int F() => Marshal.SizeOf(item); S item;")},
      {"SecondDeclarator", kind, usedBy("S first, second; int F() => Marshal.SizeOf(second);")},
      {"PointerField", kind, usedBy("S* cursor;")},
      {"PointerLocal", kind, usedBy("void F() { S* cursor = Next(); }")},
      {"Address", kind, usedBy("void F(S s) { Send(&s); }")},
      {"Fixed", kind, usedBy("void F(S[] all) { fixed (void* p = all) { } }")},
      {"FixedBuffer", kind, "unsafe " + structWith("fixed byte d[2];")},
      {"GpuBuffer", kind, usedBy("S[] all; void F(ComputeBuffer buffer) { buffer.SetData(all); }")},
      {"MappedFile", kind, usedBy("void F(MemoryMappedViewAccessor view, S s) { view.Write(0, ref s); }")},
      {"UnmanagedConstraint", kind,
       usedBy("void F(S s) { Put(s); } void Put<T>(T v) where T : unmanaged { Send(v); }")},
      {"InATuple", kind, usedBy("int F() => sizeof(Outer);") + "struct Outer { (int, S) pair; }"},
      {"DelegateForAPointer", kind,
       usedBy("delegate void Fn(ref S s); Fn F(nint p) => Marshal.GetDelegateForFunctionPointer<Fn>(p);")},
      {"SpanOverVoidPointer", kind, usedBy("void F(void* p) { Use(new ReadOnlySpan<S>(p, 1)); }")},
      {"SpanOverIntPtr", kind, usedBy("void F(IntPtr p) { Use(new Span<S>(p.ToPointer(), 1)); }")},
      {"PinnedMemory", kind, usedBy("void F(Memory<S> m) { using var handle = m.Pin(); }")},
      {"AsObject", kind,
       usedBy("void F() { Put(new S()); } void Put(object o) { Marshal.StructureToPtr(o, to, false); }")},
      {"AsType", kind, usedBy("void F() { Get(typeof(S)); } object Get(Type t) => Marshal.PtrToStructure(from, t);")},
      {"InALambda", kind,
       usedBy("void F(List<S[]> all) { all.ForEach(a => { Put(MemoryMarshal.AsBytes(a.AsSpan())); }); }")},
      {"OutVariable", kind, usedBy("void F(Queue<S> all) { all.TryPeek(out var first); Marshal.SizeOf(first); }")},
      {"Alias", kind, "using Alias = S;\n" + usedBy("int F() => sizeof(Alias);")},
      {"OwnThis", kind, structWith("ref byte First() => ref Unsafe.As<Other, byte>(ref this);")},
      {"OwnField", kind, structWith("Span<byte> All() => MemoryMarshal.CreateSpan(ref a, 24);")},
      {"TopLevelStatement", kind, "var s = new S();\nConsole.Write(Marshal.SizeOf(s));\n" + kLoose},
      {"PropertyInitializer", kind, usedBy("int Size { get; } = Marshal.SizeOf<S>(); int other;")},
      {"ConstructorInitializer", kind, usedBy("User(int n) { } User() : this(Marshal.SizeOf<S>()) { }")},
      {"PrivateNestedType", kind, "class Outer { " + kLoose + "int F() => Marshal.SizeOf<S>(); }"},
      {"EscapedName", kind, usedBy(R"(int F() => sizeof(@\u0053);)")},
  };
}

GuardCase serializedIn(const std::string& name, const std::string& code) {
  return {name, "serialized", code + "\n" + kLoose};
}

GuardCase rawBytesIn(const std::string& name, const std::string& code) {
  return {name, "raw-bytes", code + "\n" + kLoose};
}

std::vector<GuardCase> primaryConstructorCases() {
  const std::string base = "class B { public B(object o) { Json.Put(o); } }";
  return {
      serializedIn("Parameter", "class D(S s) { byte[] Save() => MemoryPackSerializer.Serialize(s); }"),
      rawBytesIn("Array", "class D(S[] s) { object Save() => MemoryMarshal.AsBytes(s.AsSpan()); }"),
      rawBytesIn("MappedFile", "class D(MemoryMappedViewAccessor v) { void Save(S s) { v.Write(0, ref s); } }"),
      rawBytesIn("Record", "record D(MemoryMappedViewAccessor v) { void Save(S s) { v.Write(0, ref s); } }"),
      rawBytesIn("SafeBuffer", "class D(int n, SafeBuffer v = null) { void Save(S s) { v.Write(0, s); } }"),
      serializedIn("Serializer", "class D(ISerializer v) { void Save(S s) { v.Write(s); } }"),
      serializedIn("Struct", "struct D(ISerializer v) { void Save(S s) { v.Write(s); } }"),
      serializedIn("OtherPart", "partial class D { void Save(S s) { v.Write(s); } } partial class D(ISerializer v);"),
      serializedIn("RecordProperty", "record R(ISerializer Out); class D { void F(R r, S s) { r.Out.Write(s); } }"),
      serializedIn("InheritedProperty",
                   "record R(ISerializer Out); record D() : R(null) { void F(S s) { Out.Write(s); } }"),
      serializedIn("Initializer", "class D(S s) { string text = Json.Put(s); }"),
      serializedIn("Object",
                   "class W(object o) { void Save() { Json.Put(o); } } class D { W F(S s) { return new W(s); } }"),
      serializedIn("TargetTypedNew",
                   "class W(object o) { void Save() { Json.Put(o); } } class D { W w; void F(S s) { w = new(s); } }"),
      serializedIn("BaseArgument", base + "class D(S s) : B(s);"),
      serializedIn("BaseArgumentPassedOn", base + "class W(object o) : B(o); class D { object F(S s) => new W(s); }"),
      serializedIn("SignInABaseArgument",
                   "class B(string t); class W(object o) : B(Json.Put(o)); class D { object F(S s) => new W(s); }"),
      {"Attribute", "attribute", kLoose + "record R([property: Key(0)] S Value);"},
      {"Malformed", "unreadable", kLoose + "class D(S s, ?) { }"},
      {"Ordinary", "reordered", kLoose + "class D(S s, ILogger log) { void F() { log.Write(s); } } record R(S Value);"},
      {"SignInABase", "raw-bytes", kLoose + "class D() : SafeBuffer(true) { void F(S s) { Write(0, s); } }"},
      {"SignInAConstraint", "serialized",
       kLoose + "class D<T>(T v) where T : ISerializer { void F(S s) { v.Write(s); } }"},
      {"UnusedSerializer", "reordered", kLoose + "class D(ISerializer v) { void F(S s) { } void G() { v.Write(1); } }"},
      {"SameNameElsewhere", "reordered",
       kLoose + "class A(ISerializer v); class D(A a, List<S> v) { void F(S s) { v.Add(s); } }"},
  };
}

std::vector<GuardCase> memberKindCases() {
  const auto call = [](const std::string& members, const std::string& statement) {
    return "class W { " + members + " } class D { W w; void F(S s) { " + statement + " } }";
  };
  const auto extend = [&](const std::string& block, const std::string& statement) {
    return "static class E { extension" + block + " }" + call("", statement);
  };
  const std::string indexer = "public object this[string k] { set { JsonSerializer.Serialize(value); } }";
  const std::string plus = "public static W operator +(W a, object o) => Json.Put(o);";
  const std::string constructor = "public W(object o) { Json.Put(o); }";
  const std::string add = "public void Add(object o) { Json.Put(o); }";
  return {
      serializedIn("Indexer", call(indexer, R"(w["a"] = s;)")),
      serializedIn("IndexInitializer", call(indexer, R"(w = new() { ["a"] = s };)")),
      rawBytesIn("IndexerResult", call("public SafeBuffer this[int i] => null;", "w[0].Write(0, s);")),
      serializedIn("Operator", call(plus, "w += s;")),
      serializedIn("Shift", call("public static W operator <<(W a, object o) => Json.Put(o);", "w = w << s;")),
      serializedIn("CompoundOperator", call("public void operator +=(object o) { Json.Put(o); }", "w += s;")),
      serializedIn("OperatorResult",
                   "class W { public static S operator -(W a) => default; } class D { void F(W w) { Json.Put(-w); } }"),
      serializedIn("ConversionFromAny",
                   call("public static implicit operator W(Array a) => Json.Put(a);", "w = new[] { s };")),
      serializedIn("ConversionResult",
                   call("public static implicit operator Serializer(W a) => null;", "Lib.Put(w, s);")),
      serializedIn("TargetTypedNew", call(constructor, "w = new(s);")),
      serializedIn("BaseCall", "class W { " + constructor + " } class D : W { D(S s) : base(s) { } }"),
      serializedIn("ThisCall", "class W { " + constructor + " W(S s, int n) : this(s) { } }"),
      serializedIn("CollectionInitializer", call(add, "w = new W { s };")),
      serializedIn("CollectionExpression", call(add, "w = [s];")),
      serializedIn("StringHandler", call("public void AppendFormatted<T>(T v) { Json.Put(v); }", R"(w = $"{s}";)")),
      serializedIn("Event", "class D { event Action<S> Saved; D() { Saved += x => Json.Put(x); } }"),
      serializedIn("EventOfObjects",
                   "class D { event Action<object> A, B; D() { B += x => Json.Put(x); } void F(S s) { B(s); } }"),
      serializedIn("EventWithAccessors", call("public event Action<ISerializer> Ready { add { } remove { } }",
                                              "w.Ready += x => x.Write(s);")),
      serializedIn("FieldWithASignInItsAttribute", call("[NonSerialized] public ISerializer v;", "w.v.Write(s);")),
      serializedIn("ExtensionReceiver", "static class E { extension(S s) { public string Save() => Json.Put(s); } }"),
      rawBytesIn("ExtensionOfASign",
                 "static class E { extension(SafeBuffer v) { public void Save(S s) { v.Write(0, s); } } }"),
      serializedIn("GenericExtension", extend("<T>(T v) { public void Save() { Json.Put(v); } }", "s.Save();")),
      serializedIn("ExtensionOperator", extend("(W) { " + plus + " }", "w += s;")),
      serializedIn("ExtensionProperty",
                   "static class E { extension(int n) { public S Cell => default; } } class D { void F() { "
                   "Json.Put(1.Cell); } }"),
      serializedIn("ExplicitMethod",
                   "interface I { void Put(object o); } class W : I { void I.Put(object o) { Json.Put(o); } } class D "
                   "{ void F(I w, S s) { w.Put(s); } }"),
      serializedIn("ExplicitIndexer",
                   "interface I { object this[int k] { set; } } class W : I { object I.this[int k] { set { "
                   "Json.Put(value); } } } class D { void F(I w, S s) { w[0] = s; } }"),
      serializedIn("NestedType", "class D { static ISerializer v; class N { void F(S s) { v.Write(s); } } }"),
      serializedIn("LocalFunction", call("", "Put(s); void Put<T>(T v) { Json.Put(v); }")),
      serializedIn("TopLevelFunction", "Put(new S()); void Put(object o) { Json.Put(o); }"),
      serializedIn("TopLevelUseOfProgram", "Json.Put(cell); partial class Program { static S cell; }"),
      {"NoneIsCalled", "reordered", kLoose + call(indexer + plus + constructor + add, "w.Move(s);")},
      {"NoneHasASign", "reordered",
       kLoose + call("public W(object o) { } public object this[int i] { set { } }", "w = new(s); w[0] = s;")},
      {"ConversionToASpan", "reordered",
       kLoose + call("public static implicit operator Span<byte>(W a) => MemoryMarshal.AsBytes(a.n);", "w.Move(s);")},
  };
}

std::vector<GuardCase> inactiveCodeCases() {
  return {
      {"If", "raw-bytes", usedBy("\n#if OTHER\nint F() => sizeof(S);\n#endif\n")},
      {"NestedElif", "raw-bytes",
       "#define A\n" +
           usedBy("\n#if A\n#elif B\n  # if !C\nint F() => sizeof(S);\n#endif\n#else\n#error no\n#endif\n")},
      {"Attribute", "attribute", "#if OTHER\n[StructLayout(LayoutKind.Sequential)]\n#endif\n" + kLoose},
      {"Interface", "interface", "struct S\n#if OTHER\n: IPacket\n#endif\n{ " + kLooseFields + " }"},
      {"Holder", "raw-bytes", usedBy("int F() => sizeof(Outer);") + "struct Outer {\n#if OTHER\nS s;\n#endif\n}"},
      {"TwoHeadsOfAGenericMethod", "raw-bytes",
       kLoose + "class Disk {\n#if OTHER\npublic int Put<T>(T v)\n#else\npublic int Put<T>(in T v)\n#endif\n"
                "{ return Unsafe.SizeOf<T>(); } }\nclass Game { void F(Disk d) { d.Put(new S()); } }"},
      {"TextThatIsNoCSharp", "unreadable", usedBy("\n#if A\n#elif B\n#elif C\nint F( => Lib.Put(new S(;\n#endif\n")},
      {"AfterTextThatSeemsToOpenAComment", "raw-bytes",
       usedBy("\n#if NEVER\nsee src/*.cs\n#endif\n}\nclass Next { int F() => Marshal.SizeOf<S>(); /* done */")},
  };
}

std::vector<GuardCase> declarationCases() {
  return {
      {"StatedLayout", "stated-layout", "[StructLayout(LayoutKind.Sequential)] " + kLoose},
      {"InAUnion", "stated-layout",
       kLoose + "[StructLayout(LayoutKind.Explicit)] struct U { [FieldOffset(0)] S s; [FieldOffset(0)] int i; }"},
      {"MemoryPackable", "attribute", "[MemoryPackable] " + kLoose},
      {"UnknownAttribute", "attribute", "[Obsolete, Acme.Wire(1)] " + kLoose},
      {"AttributeOnAnotherPart", "attribute", "[Wire] partial struct S { } partial " + kLoose},
      {"AttributeOnAMethod", "attribute", structWith("[OnLoaded] void F() { }")},
      {"AliasOfAHarmlessName", "attribute", "using Obsolete = System.SerializableAttribute;\n[Obsolete] " + kLoose},
      {"OwnInterfaceOfAHarmlessName", "interface", "interface IList { } struct S : IList { " + kLooseFields + " }"},
      {"InAStructWithAnInterface", "interface", kLoose + "struct Body : IComponentData { S s; }"},
      {"BaseClass", "interface",
       "struct B { byte b; } struct L { long l; } class Base { } class S : Base { B a; L b; B c; }"},
      {"Record", "record", "record " + kLoose},
      {"PropertiesWithTheFieldKeyword", "properties",
       "struct S { public byte A { get => field; } public long B { get => field; } byte c; }"},
      {"Generated", "generated", "// <auto-generated/>\n" + kLoose},
      {"PositionalRecord", "positional", "record struct S(byte A, long B, byte C);"},
      {"CapturedParameters", "positional", "struct S(byte a, long b, byte c) { long Sum => a + b + c; }"},
      {"InitializersThatCall", "initializers",
       "struct S { byte a = Next(); long b = Next(); byte c { get; } = Next(); public S() { } }"},
      {"InitializersThatConvert", "initializers",
       "struct W1 { byte b; public static implicit operator W1(int i) => Log(i); }\n"
       "struct W8 { long b; public static implicit operator W8(string s) => Log(s); }\n"
       "struct S { W1 a = 1; W8 b = null; W1 c { get; } = 3; public S() { } }"},
      {"IfBetweenFields", "directive", "struct S { byte a;\n#if DEBUG\nint d;\n#endif\nlong b; byte c; }"},
      {"IfAroundTheLastField", "directive", structWith("\n#if DEBUG\nint d;\n#endif\n")},
      {"Pragma", "directive", "struct S { byte a;\n#pragma warning disable CS0169\nlong b; byte c; }"},
      {"FieldsInTwoParts", "partial", "partial struct S { byte a; long b; } partial struct S { byte c; }"},
      {"CommentAtASplit", "comment", "struct S { byte a, b, /* the third */ c; short d; int e; byte f; }"},
      {"SyntaxErrorInAnotherType", "unreadable", kLoose + "class Broken { void F( { } }"},
  };
}

std::vector<GuardCase> ordinaryCases() {
  const std::string done = "reordered";
  return {
      {"SignInAnotherMethod", done,
       usedBy("Other o; void F(S s) { Use(s); } int G(Other s) { return Marshal.SizeOf(s); }")},
      {"SignInACommentOrString", done,
       usedBy("// MemoryMarshal.AsBytes(S)\nstring text = \"sizeof(S)\"; void F(S s) { }")},
      {"Arithmetic", done,
       usedBy("long F(S s, int m, int n) { m *= n; return m * n + (m & n) * (2 * s.GetHashCode()) + Max(m * n, m & n); "
              "}")},
      {"SizeofANumber", done, usedBy("int F(S s) => sizeof(int) & 1;")},
      {"LinqCast", done, usedBy("object F(IList all) => all.Cast<S>();")},
      {"FieldOfTheSameNameElsewhere", done,
       usedBy("public S item;") + "class Next { Other item; int G() => Marshal.SizeOf(item); }"},
      {"MethodOfTheSameNameElsewhere", done,
       usedBy("void F(List<S> all) { all.Add(default); }") +
           "class Disk { public void Add<T>(T v) { Unsafe.SizeOf<T>(); } }"},
      {"PrivateTypeOfTheSameNameElsewhere", done,
       "class A { " + kLoose + "} class B { struct S { } int F() => Marshal.SizeOf<S>(); }"},
      {"UnrelatedImport", done, usedBy(R"(delegate void Handler(S s); [DllImport("x")] static extern void F(int n);)")},
      {"ObjectParameterWithoutASign", done,
       usedBy("void F(S s) { Log(s); } void Log(object o) { Print(o); } S G(byte[] b) => Read<S>(b);")},
      {"ListInAClassNearASign", done,
       usedBy("int F(World w) { Span<char> c = stackalloc char[9]; return w.Id; }") +
           "class World { public int Id; List<S> all; }"},
      {"NamespaceWithASignInItsName", done, "using System.Text.Json;\nnamespace App.Unsafe { " + kLoose + "}"},
      {"InAPublicClass", done, kLoose + "public class Holder : IHolder { S s; }"},
      {"InAStructOfAutoLayout", done, kLoose + "[StructLayout(LayoutKind.Auto)] struct Holder { S s; }"},
      {"PublicInAnInternalClass", done, "class Hidden { public " + kLoose + " }"},
      {"HarmlessAttributesAndInterfaces", done,
       "[DebuggerDisplay(\"{a}\")] readonly struct S : System.IEquatable<S>, IDisposable { " + kLooseFields +
           " [MethodImpl(MethodImplOptions.AggressiveInlining)] public bool Equals(S other) => a == other.a; }"},
      {"OnlyComputedProperties", done, structWith("public byte A => a; public long B => b;")},
      {"OneInitializerThatCalls", done, "struct S { byte a = 1; long b = Next(); byte c = default; public S() { } }"},
      {"IfAroundAMethod", done, structWith("\n#if DEBUG\nvoid Check() { }\n#endif\n")},
      {"TwoHeadsOfAnUnrelatedMethod", done,
       usedBy("\n#if OTHER\nvoid F(int n)\n#else\nvoid F()\n#endif\n{ } void G(S s) { }")},
  };
}

class GuardTest : public testing::TestWithParam<GuardCase> {};

TEST_P(GuardTest, DecidesWhetherTheTypeIsRewritten) {
  const Optimized run(GetParam().source + "\nstruct Other { }", naming("*"));
  EXPECT_EQ(run.outcomeOf("S"), GetParam().outcome);
  EXPECT_THAT(run.plan.files, SizeIs(GetParam().outcome == "reordered" ? 1 : 0));
}

INSTANTIATE_TEST_SUITE_P(Observed, GuardTest, testing::ValuesIn(observedOrders()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Native, GuardTest, testing::ValuesIn(nativeCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(RawBytes, GuardTest, testing::ValuesIn(rawBytesCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(PrimaryConstructors, GuardTest, testing::ValuesIn(primaryConstructorCases()),
                         test::CaseName());
INSTANTIATE_TEST_SUITE_P(MemberKinds, GuardTest, testing::ValuesIn(memberKindCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(InactiveCode, GuardTest, testing::ValuesIn(inactiveCodeCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(Declarations, GuardTest, testing::ValuesIn(declarationCases()), test::CaseName());
INSTANTIATE_TEST_SUITE_P(OrdinaryCode, GuardTest, testing::ValuesIn(ordinaryCases()), test::CaseName());

TEST(GuardsTest, APublicStructWaitsToBeNamed) {
  for (const std::string& source :
       {"public " + kLoose, kLoose + "public struct Outer { S s; }", kLoose + "public struct G<T> { S s; T t; }"}) {
    EXPECT_EQ(Optimized(source).outcomeOf("S"), "public") << source;
    EXPECT_EQ(Optimized(source, naming("S")).outcomeOf("S"), "reordered") << source;
  }
}

TEST(GuardsTest, NamingOneTypeDoesNotHideItsHolders) {
  const std::string holder = "[StructLayout(LayoutKind.Sequential)] struct Outer { S s; }";
  const Optimized run(kLoose + holder, naming("S"));
  EXPECT_EQ(describe(*run.adviceOn("S").obstacle), "it is part of Outer, which states its StructLayout");
}

TEST(GuardsTest, TheReasonSaysWhatWasFoundAndWhere) {
  const Optimized run(kLoose + "struct Outer { S s; }\nclass User { int F() => Unsafe.SizeOf<Outer>(); }");
  EXPECT_EQ(describe(*run.adviceOn("S").obstacle),
            "it is part of Outer, which may be treated as raw bytes, with Unsafe at a.cs:3:25");
}

TEST(GuardsTest, AMemberWithTooMuchInViewUsesEveryMemberThatItNames) {
  std::string handle = "struct Handle { ";
  for (std::size_t i = 0; i <= MemberUses::kMostInView; ++i) {
    handle += "public static explicit operator H" + std::to_string(i) + "(Handle h) => default; ";
  }
  handle += "}\n";
  const std::string holder = "class Table { public S First; public S Other; }\n";
  const std::string disk = "class Disk { public void Put<T>(T v) { MemoryMarshal.Write(b, in v); } }\n";
  const auto outcomeWith = [&](const std::string& member) {
    return Optimized(kLoose + handle + holder + disk + "class User { " + member + " }").outcomeOf("S");
  };
  EXPECT_EQ(outcomeWith("void F(Handle h, Table t) { Unsafe.Write(p, t.First); }"), "raw-bytes");
  EXPECT_EQ(outcomeWith("void F(Handle h, Disk d, S s) { d.Put(s); }"), "raw-bytes");
  EXPECT_EQ(outcomeWith("void F(Handle h, Unknown u) { Unsafe.Write(p, u.First); }"), "raw-bytes");
  EXPECT_EQ(outcomeWith("void F(Unknown u) { Unsafe.Write(p, u.First); }"), "reordered");
  EXPECT_EQ(outcomeWith("void F(Handle h, Unknown u) { Unsafe.Write(p, u.Last); }"), "reordered");
}

TEST(GuardsTest, AFileLocalTypeIsKnownByItsNameInTheSource) {
  const Optimized run("file " + kLoose + "file class User { int F() => Unsafe.SizeOf<S>(); }");
  EXPECT_EQ(run.outcomeOf("<a>F0__S"), "raw-bytes");
}

TEST(GuardsTest, ForceLiftsTheGuardsButNotWhatTheRewriterRefuses) {
  for (const GuardCase& each : observedOrders()) {
    EXPECT_EQ(Optimized(each.source, naming("S"), forced()).outcomeOf("S"), "reordered") << each.name;
  }
  const Optimized run("struct S { byte a = F(); long b = F(); byte c = F(); public S() { } }", naming("S"), forced());
  EXPECT_EQ(run.outcomeOf("S"), "initializers");
}

TEST(GuardsTest, TheBaselineHoldsATypeAndItsParts) {
  RewriteOptions options;
  options.baselineTypes = {"Outer"};
  EXPECT_EQ(Optimized(kLoose + "struct Outer { S s; }", naming("S"), options).outcomeOf("S"), "baseline");
}

TEST(GuardsTest, JsonDeclarationsGetAdviceOnly) {
  const test::Files files{{"a.json", R"({"types": [{"name": "S", "kind": "struct", "fields": [
      {"name": "a", "type": "byte"}, {"name": "b", "type": "long"}, {"name": "c", "type": "byte"}]}]})"}};
  const Optimized run(files, {.paths = {"a.json"}});
  EXPECT_EQ(run.outcomeOf("S"), "not-source");
  EXPECT_THAT(run.adviceOn("S").order.names, testing::ElementsAre("b", "c", "a"));
  EXPECT_THAT(run.plan.files, IsEmpty());
}

}  // namespace
}  // namespace clrlayout::optimize
