using System.Text.Json.Serialization;

namespace Site;

public record Order(int Id, string Name);

[JsonSerializable(typeof(Order))] public partial class SiteJson : JsonSerializerContext;
