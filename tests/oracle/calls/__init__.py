"""Judges `crosscheck` by real calls: random C functions are called through right and wrong C# declarations."""
