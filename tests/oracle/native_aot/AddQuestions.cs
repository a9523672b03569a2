// Writes a copy of AotProbe that asks about the types of an assembly.
//
//     AddQuestions PROBE ASSEMBLY FRAMEWORK QUESTIONS OUTPUT [UNMARSHALABLE]
//
// QUESTIONS is as for Probe.cs. The methods are written as IL, because C# cannot name private fields. NativeAOT's
// compiler does not check access.
//
// Without UNMARSHALABLE this only writes a P/Invoke that takes each type. UNMARSHALABLE then has the indexes of the
// questions whose P/Invokes throw, and those are spared Marshal.SizeOf, on which the compiler may crash.
//
// It prints the index of each question together with each key of the answer that does not apply to it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using static Mono.Cecil.Cil.OpCodes;

var resolver = new DefaultAssemblyResolver();
resolver.AddSearchDirectory(args[2]);
var reading = new ReaderParameters { AssemblyResolver = resolver };
ModuleDefinition module = ModuleDefinition.ReadModule(args[0], reading);
ModuleDefinition subject = ModuleDefinition.ReadModule(args[1], reading);
ModuleDefinition core = ModuleDefinition.ReadModule(Path.Combine(args[2], "System.Private.CoreLib.dll"), reading);
TypeDefinition probe = module.GetType("AotProbe");
Dictionary<string, MethodDefinition> helpers = probe.Methods.ToDictionary(method => method.Name);

MethodReference typeFromHandle = CoreMethod("System.Type", "GetTypeFromHandle", "RuntimeTypeHandle");
MethodReference sizeOf = CoreMethod("System.Runtime.InteropServices.Marshal", "SizeOf", "Type");
MethodReference offsetOf = CoreMethod("System.Runtime.InteropServices.Marshal", "OffsetOf", "Type");
MethodReference fieldHelper = CoreMethod("System.ValueType", "__GetFieldHelper", "Int32");

ILProcessor all = helpers["AskAll"].Body.GetILProcessor();
all.Clear();
TypeDefinition holder = null;
HashSet<string> unmarshalable = args.Length > 5 ? [.. args[5].Split(',')] : null;
var library = new ModuleReference("none");
module.ModuleReferences.Add(library);
foreach ((int index, string[] words) in File.ReadLines(args[3]).Select(line => line.Split(' ')).Index())
{
    // Some of the compiler's work grows with the square of a class's methods.
    if (index % 50 == 0)
        module.Types.Add(holder = new TypeDefinition("", $"Questions{index}", 0, module.TypeSystem.Object));
    var type = words[0] == "string" ? null : (TypeDefinition)subject.LookupToken(int.Parse(words[0]));
    if (unmarshalable == null)
    {
        if (words.Length > 1)
            continue;
        AddStep($"Call{index}", il => CallImport(il, index, type));
        all.Emit(Call, helpers["Answers"]);
        all.Emit(Pop);
        continue;
    }
    if (words.Length == 1)
    {
        AddStep($"Managed{index}", il => AskManaged(il, type, index));
        AddStep($"Marshaled{index}", unmarshalable.Contains($"{index}") ? Throw : il => AskMarshaled(il, type));
        if (IsRefStruct(type))
            Console.WriteLine($"{index} heapSize blittable equalsComparesBits{(HoldsRefs(type) ? " marshaled" : "")}");
        AddStep($"Equals{index}", il => AskEquals(il, type));
    }
    else
        AddStep($"Allocate{index}", il => Allocate(il, type, int.Parse(words[1])));
    all.Emit(Call, helpers[words.Length == 1 ? "AskAboutType" : "AskAboutLength"]);
}
all.Emit(Ret);
module.Write(args[4]);

MethodReference CoreMethod(string type, string name, string firstParameter) => module.ImportReference(
    core.GetType(type).Methods.Single(m => m.Name == name && m.Parameters.FirstOrDefault()?.ParameterType.Name == firstParameter));

void AddStep(string name, Action<ILProcessor> write)
{
    var method = new MethodDefinition(name, MethodAttributes.Static, module.TypeSystem.Void);
    holder.Methods.Add(method);
    ILProcessor il = method.Body.GetILProcessor();
    write(il);
    il.Emit(Ret);
    all.Emit(Ldftn, method);
}

// An array takes every struct with a layout, where a parameter refuses some for reasons of its own. A ref struct cannot
// be in an array, and an Auto struct is refused only as a parameter. The name says which of the three it is.
void CallImport(ILProcessor il, int index, TypeDefinition type)
{
    string name = $"{(type.IsAutoLayout ? "Auto" : IsRefStruct(type) ? "Ref" : "")}Import{index}";
    TypeReference passed = module.ImportReference(type);
    if (type.IsValueType)
        passed = IsRefStruct(type) || type.IsAutoLayout ? new ByReferenceType(passed) : new ArrayType(passed);
    var method = new MethodDefinition(name, MethodAttributes.Static, module.TypeSystem.Void) { IsPreserveSig = true };
    method.PInvokeInfo = new PInvokeInfo(PInvokeAttributes.CallConvCdecl, name, library);
    method.Parameters.Add(new ParameterDefinition(passed));
    holder.Methods.Add(method);
    var argument = new VariableDefinition(passed);
    il.Body.Variables.Add(argument);
    // If the type does not load, this keeps the compiler from the P/Invoke, on which it would crash.
    LoadType(il, type);
    il.Emit(Call, helpers["Keep"]);
    il.Emit(Ldloc, argument);
    il.Emit(Call, method);
}

void Throw(ILProcessor il) => il.Emit(Call, helpers["Refuse"]);

bool IsRefStruct(TypeDefinition type) => type.CustomAttributes.Any(IsRefStructAttribute);

bool IsRefStructAttribute(CustomAttribute attribute) => attribute.AttributeType.Name == "IsByRefLikeAttribute";

// Marshal.SizeOf of these crashes the compiler, though their P/Invokes may work.
bool HoldsRefs(TypeDefinition type) => IsRefStruct(type) && type.Fields.Any(field => !field.IsStatic
    && (field.FieldType.IsByReference || field.FieldType.IsValueType && IsRefStruct(field.FieldType.Resolve())));

void LoadType(ILProcessor il, TypeReference type)
{
    il.Emit(Ldtoken, module.ImportReference(type));
    il.Emit(Call, typeFromHandle);
}

// The debug information rounds the size of a struct up. It shows in the offset of a struct that follows it.
TypeDefinition AddRuler(TypeDefinition type, int index)
{
    var ruler = new TypeDefinition("", $"Ruler{index}", TypeAttributes.Sealed, module.ImportReference(type.BaseType));
    ruler.Fields.Add(new FieldDefinition("measured", 0, module.ImportReference(type)));
    ruler.Fields.Add(new FieldDefinition("end", 0, module.GetType("Mark")));
    if (IsRefStruct(type))
        ruler.CustomAttributes.Add(module.GetType("RefStruct").CustomAttributes.First(IsRefStructAttribute));
    module.Types.Add(ruler);
    return ruler;
}

void AskManaged(ILProcessor il, TypeDefinition type, int index)
{
    if (type.IsValueType)
    {
        il.Emit(Sizeof, module.ImportReference(type));
        il.Emit(Call, helpers["Size"]);
        LoadType(il, AddRuler(type, index));
        il.Emit(Call, helpers["Keep"]);
    }
    LoadType(il, type);
    il.Emit(Call, helpers["HeapSize"]);
    // `ldflda` needs no instance. It gets the address of a local, which it may read to check for null.
    var anywhere = new VariableDefinition(module.TypeSystem.IntPtr);
    il.Body.Variables.Add(anywhere);
    foreach (FieldReference field in FieldsOf(type))
    {
        il.Emit(Ldloca, anywhere);
        il.Emit(Conv_U);
        il.Emit(Ldflda, field);
        il.Emit(Conv_U);
        il.Emit(Ldloca, anywhere);
        il.Emit(Conv_U);
        il.Emit(Sub);
        if (!type.IsValueType)
        {
            il.Emit(Sizeof, module.TypeSystem.IntPtr);
            il.Emit(Sub);
        }
        il.Emit(Ldstr, field.Name);
        il.Emit(Call, helpers["Offset"]);
    }
}

// The compiler makes marshaling data for each type that it sees passed to these methods. That data knows nothing of
// inherited fields, so only the type's own are asked about.
void AskMarshaled(ILProcessor il, TypeDefinition type)
{
    if (HoldsRefs(type))
        return;
    LoadType(il, type);
    il.Emit(Call, sizeOf);
    il.Emit(Call, helpers["MarshaledSize"]);
    // The data of an inline array has a field for each element.
    bool isInlineArray = type.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "InlineArrayAttribute");
    foreach (FieldDefinition field in type.Fields.Where(field => !field.IsStatic))
    {
        LoadType(il, type);
        il.Emit(Ldstr, isInlineArray ? $"{field.Name}[0]" : field.Name);
        il.Emit(Call, offsetOf);
        il.Emit(Ldstr, field.Name);
        il.Emit(Call, helpers["Offset"]);
    }
}

void AskEquals(ILProcessor il, TypeDefinition type)
{
    if (!type.IsValueType || IsRefStruct(type))
        return;
    var unused = new VariableDefinition(module.TypeSystem.IntPtr);
    il.Body.Variables.Add(unused);
    LoadType(il, type);
    il.Emit(Call, CoreMethod("System.Runtime.CompilerServices.RuntimeHelpers", "GetUninitializedObject", "Type"));
    il.Emit(Ldc_I4_M1);
    il.Emit(Ldloca, unused);
    il.Emit(Callvirt, fieldHelper);
    il.Emit(Call, helpers["FieldsCompared"]);
}

void Allocate(ILProcessor il, TypeDefinition element, int length)
{
    il.Emit(Ldc_I4, length);
    if (element != null)
        il.Emit(Newarr, module.ImportReference(element));
    il.Emit(Call, helpers[element != null ? "Keep" : "KeepString"]);
}

// Gives the instance fields with the inherited ones first. NativeAOT declares the type pointer as a field of `object`.
IEnumerable<FieldReference> FieldsOf(TypeReference type)
{
    TypeDefinition definition = type.Resolve();
    if (definition.BaseType == null)
        return [];
    TypeReference owner = module.ImportReference(type);
    IEnumerable<FieldReference> own = definition.Fields.Where(field => !field.IsStatic)
        .Select(field => new FieldReference(field.Name, module.ImportReference(field).FieldType, owner));
    return FieldsOf(Substitute(definition.BaseType, type)).Concat(own);
}

// Puts the type arguments of `context` into `type`.
TypeReference Substitute(TypeReference type, TypeReference context)
{
    if (type is GenericParameter parameter)
        return ((GenericInstanceType)context).GenericArguments[parameter.Position];
    if (type is ArrayType array)
        return new ArrayType(Substitute(array.ElementType, context), array.Rank);
    if (type is not GenericInstanceType generic)
        return type;
    var result = new GenericInstanceType(generic.ElementType);
    foreach (TypeReference argument in generic.GenericArguments)
        result.GenericArguments.Add(Substitute(argument, context));
    return result;
}
