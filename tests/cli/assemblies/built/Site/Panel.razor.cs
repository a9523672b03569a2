namespace Site;

public partial class Panel { private int clicks; }
