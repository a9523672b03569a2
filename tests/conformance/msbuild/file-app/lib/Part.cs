public struct Part {
  public int A;
#if NET10_0
  public int B;
#endif
}
