"""Judges `export --to cs` by Clang and the real runtimes."""
