package shop.infrastructure;

public final class Pool {
  public static final int SIZE = 8;

  private Pool() {}

  public static int available() {
    return SIZE;
  }
}
