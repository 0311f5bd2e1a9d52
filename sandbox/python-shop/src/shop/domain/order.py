from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    product: str
    quantity: int
    unit_cents: int


@dataclass(frozen=True)
class Order:
    number: str
    lines: tuple[Line, ...]

    def total_cents(self) -> int:
        return sum(line.quantity * line.unit_cents for line in self.lines)
