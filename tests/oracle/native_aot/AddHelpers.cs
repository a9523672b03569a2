// Writes a copy of NativeAOT's 64-bit core library that a 32-bit target can be compiled against.
//
//     AddHelpers LIBRARY OUTPUT
//
// The compiler needs a few methods for the arithmetic that such processors lack. They never run, so they only throw.
using System.IO;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

var resolver = new DefaultAssemblyResolver();
resolver.AddSearchDirectory(Path.GetDirectoryName(args[0]));
ModuleDefinition core = ModuleDefinition.ReadModule(args[0], new ReaderParameters { AssemblyResolver = resolver });
TypeSystem types = core.TypeSystem;

const string Math = "System.Math", MathOfNet9 = "Internal.Runtime.CompilerHelpers.MathHelpers";
foreach (TypeReference number in new[] { types.Int32, types.UInt32, types.Int64, types.UInt64 })
{
    Add(Math, "Div" + number.Name, number);
    Add(Math, "Mod" + number.Name, number);
    Add(Math, "MultiplyChecked", number);
}
foreach ((string prefix, TypeReference number) in new[] { ("I", types.Int32), ("U", types.UInt32), ("L", types.Int64), ("UL", types.UInt64) })
{
    Add(MathOfNet9, prefix + "Div", number);
    Add(MathOfNet9, prefix + "Mod", number);
    Add(MathOfNet9, prefix + "MulOvf", number);
}
core.Write(args[1]);

void Add(string typeName, string name, TypeReference number)
{
    TypeDefinition type = core.GetType(typeName);
    if (type == null || type.Methods.Any(each => each.Name == name && each.ReturnType.Name == number.Name))
        return;
    var method = new MethodDefinition(name, MethodAttributes.Static, number);
    method.Parameters.Add(new ParameterDefinition(number));
    method.Parameters.Add(new ParameterDefinition(number));
    method.Body.GetILProcessor().Emit(OpCodes.Ldnull);
    method.Body.GetILProcessor().Emit(OpCodes.Throw);
    type.Methods.Add(method);
}
