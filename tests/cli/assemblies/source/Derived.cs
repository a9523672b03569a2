// Where `b` goes depends on whether this file is precompiled, and whether together with Parts.dll.
public class Derived : Parts.Root { byte b; }
