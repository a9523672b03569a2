using Microsoft.CodeAnalysis;

[Generator]
public class Stamper : IIncrementalGenerator
{
    public void Initialize(IncrementalGeneratorInitializationContext context) =>
        context.RegisterPostInitializationOutput(output => output.AddSource("Stamp.g.cs",
            "public struct Stamp { public long Ticks; }\npublic partial struct Unit { public Stamp Born; }"));
}
