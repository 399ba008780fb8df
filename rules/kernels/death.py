"""Death saves below zero hit points (S14)."""

from rules.kernels._jit import lean_kernel

_DC = 10
_FAILURE = (_DC - 1) / 20  # an open-ended roll never crosses the DC by chaining


@lean_kernel
def _cost_of_failure(max_hp: int) -> int:
    return (max_hp + 4) // 5


@lean_kernel
def save(hp: int, max_hp: int, total: int) -> tuple[int, bool, bool]:
    if hp <= -max_hp:
        return hp, False, True
    if hp >= 0 or total >= _DC:
        return hp, True, False
    hp -= _cost_of_failure(max_hp)
    return hp, False, hp <= -max_hp


@lean_kernel
def chance_of_death(hp: int, max_hp: int) -> float:
    if hp >= 0:
        return 0.0
    failures = max(0, -((-max_hp - hp) // _cost_of_failure(max_hp)))
    return _FAILURE**failures


def warm_up() -> None:
    save(0, 1, 0)
    chance_of_death(0, 1)
