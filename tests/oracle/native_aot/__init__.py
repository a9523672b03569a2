"""The oracle for NativeAOT: its programs run on linux-x64, and for other targets its compiler's output is read."""
