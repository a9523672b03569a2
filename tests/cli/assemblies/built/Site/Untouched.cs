namespace Site;

public partial struct Untouched { public int A; }
