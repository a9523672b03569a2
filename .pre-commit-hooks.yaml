- id: clrlayout
  name: clrlayout check
  description: Checks the layouts of .NET structs on every platform. clrlayout must be on the PATH.
  entry: clrlayout check
  language: system
  # A filter on file names would skip a commit that only deletes files, or that changes a header with another extension.
  always_run: true
  # A type's layout depends on other files than those that changed.
  pass_filenames: false
