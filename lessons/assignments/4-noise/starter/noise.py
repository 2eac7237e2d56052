"""Noise injection and D_LG. README.md explains each question. Replace each `raise` with code."""

Row = dict[str, float]  # the probability of each next state; one that is left out has 0
Visits = dict[str, dict[str, int]]  # visits[state][action]; one that is left out has 0


def noisy_row(row: Row, draws: dict[str, float]) -> Row:
    """Question 1. The row with noise added. `draws` has an ε for every state of the game."""
    raise NotImplementedError


def total_variation(one: Row, other: Row) -> float:
    """Question 2. How much probability has to move to turn one row into the other."""
    raise NotImplementedError


def d_lg(visits_l: Visits, visits_g: Visits) -> float:
    """Question 3. Of the pairs that either agent explored, the share that only one did."""
    raise NotImplementedError


def chance_of_reaching(chain: dict[str, Row], start: str, goal: str, steps: int) -> float:
    """Question 4. The probability of standing on `goal` at least once within this many steps."""
    raise NotImplementedError
