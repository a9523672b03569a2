public static class Limits { public const int Length = 5; }
