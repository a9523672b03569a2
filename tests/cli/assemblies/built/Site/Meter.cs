using Microsoft.Extensions.Logging;

namespace Site;

// The generated method uses 'logger', so the compiler captures it in a field.
public partial class Meter(ILogger logger)
{
    private long hits;
    [LoggerMessage(Level = LogLevel.Information, Message = "hit {n}")] public partial void Hit(long n);
}
