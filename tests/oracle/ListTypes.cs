// Prints the token and name of each type that `clrlayout show` reports for an assembly: the non-generic structs and
// non-static classes. It reads metadata only, so it also names the types that fail to load. With `public` after
// the path, it prints only those that other assemblies can name.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

using var image = new PEReader(File.OpenRead(args[0]));
using var output = new StreamWriter(Console.OpenStandardOutput());
MetadataReader reader = image.GetMetadataReader();
foreach (TypeDefinitionHandle handle in reader.TypeDefinitions)
{
    TypeDefinition type = reader.GetTypeDefinition(handle);
    const TypeAttributes Static = TypeAttributes.Abstract | TypeAttributes.Sealed;
    string name = NameOf(handle);
    bool skipped = (type.Attributes & TypeAttributes.Interface) != 0
        || (type.Attributes & Static) == Static
        || type.GetGenericParameters().Count > 0
        || NameOf(type.BaseType) is "System.Enum" or "System.MulticastDelegate"
        || name.Contains('<')
        || (args.Length > 1 && !IsVisible(type))
        || type.GetCustomAttributes().Any(a => AttributeName(a).EndsWith(".CompilerGeneratedAttribute"));
    if (!skipped)
        output.WriteLine($"{MetadataTokens.GetToken(handle)} {name}");
}

bool IsVisible(TypeDefinition type) => (type.Attributes & TypeAttributes.VisibilityMask) switch
{
    TypeAttributes.Public => true,
    TypeAttributes.NestedPublic => IsVisible(reader.GetTypeDefinition(type.GetDeclaringType())),
    _ => false,
};

string AttributeName(CustomAttributeHandle handle)
{
    EntityHandle constructor = reader.GetCustomAttribute(handle).Constructor;
    return constructor.Kind == HandleKind.MemberReference
        ? NameOf(reader.GetMemberReference((MemberReferenceHandle)constructor).Parent)
        : NameOf(reader.GetMethodDefinition((MethodDefinitionHandle)constructor).GetDeclaringType());
}

string NameOf(EntityHandle handle)
{
    if (handle.IsNil || handle.Kind == HandleKind.TypeSpecification)
        return "";
    if (handle.Kind == HandleKind.TypeReference)
    {
        TypeReference reference = reader.GetTypeReference((TypeReferenceHandle)handle);
        return Join(reference.Namespace, reference.Name);
    }
    TypeDefinition type = reader.GetTypeDefinition((TypeDefinitionHandle)handle);
    return type.IsNested
        ? NameOf(type.GetDeclaringType()) + "+" + reader.GetString(type.Name)
        : Join(type.Namespace, type.Name);
}

string Join(StringHandle space, StringHandle name) =>
    (reader.GetString(space) + "." + reader.GetString(name)).TrimStart('.');
