- id: clrlayout
  name: clrlayout check
  description: Checks the layouts of .NET structs on every platform. clrlayout must be on the PATH.
  entry: clrlayout check
  language: system
  files: (?i)\.(cs|csproj|props|targets|slnx?|json|h|hpp)$
  # A type's layout depends on other files than those that changed.
  pass_filenames: false
