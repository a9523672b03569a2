public partial struct Unit { public byte Kind; }

public struct Squad { public Unit Leader; public int Count; }

public struct Dated { public Stamp Made; }
