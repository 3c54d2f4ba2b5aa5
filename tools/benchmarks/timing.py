"""Times rivals in turn, so that a busy machine slows them all alike."""

import time
from collections.abc import Callable, Iterable, Mapping


def best_times(rivals: Mapping[str, Callable[[], object]], rounds: int = 9, calls: int = 1) -> dict[str, float]:
    """The seconds for one call of each, in its best round."""
    best = dict.fromkeys(rivals, float("inf"))
    for _ in range(rounds):
        for name, rival in rivals.items():
            start = time.perf_counter()
            for _ in range(calls):
                result = rival()
            best[name] = min(best[name], (time.perf_counter() - start) / calls)
            del result
    return best


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:.1f}"


def us(seconds: float) -> str:
    return f"{seconds * 1e6:.1f}"


def ratio(numerator: float, denominator: float) -> str:
    return f"{numerator / denominator:.2f}x" if numerator < 3 * denominator else f"{numerator / denominator:.1f}x"


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
