"""When a gang may hire, buy and sell. Nobody arms against a move that has already been posted."""

from rules.errors import Refusal
from rules.state import State
from rules.underhive.sector import hexes
from rules.underhive.sector.records import current_turn, orders_of

CLOSED = "Trading closed with Assessment, and opens again in Consolidation."


def is_open(state: State, gang: int) -> bool:
    """Return whether a gang may trade. Only the GM's gangs and new arrivals may in Movement and Action."""
    turn = current_turn(state)
    if turn is None or turn.phase in ("assessment", "consolidation") or hexes.is_npc(state, gang):
        return True
    orders = orders_of(state, gang)
    return orders is None or orders.late


def require_open(state: State, gang: int, detail: str = "") -> None:
    if not is_open(state, gang):
        raise Refusal(f"{CLOSED} {detail}".strip())
