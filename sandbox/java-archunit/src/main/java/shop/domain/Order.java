package shop.domain;

public record Order(String id, int quantity, int unitPrice) {
  public int total() {
    return quantity * unitPrice;
  }
}
