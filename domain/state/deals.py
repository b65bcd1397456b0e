"""The side deals that the bank keeps. Each has a `holder`, who is owed something by it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Loan:
    """The holder is its lender, who may be the bank. `laps` are the salaries still to come."""

    id: int
    holder: str
    borrower: str
    repay: int
    laps: int | None


@dataclass(frozen=True, slots=True)
class Immunity:
    id: int
    holder: str
    squares: tuple[int, ...]
    landings: int | None
    used: int = 0


@dataclass(frozen=True, slots=True)
class RentShare:
    id: int
    holder: str
    squares: tuple[int, ...]
    percent: int


SideDeal = Loan | Immunity | RentShare
