"""Rolls against d20, and exact odds against icepool."""

from benchmarks.peers import dice, games, odds
from benchmarks.report import Findings, Target, table


async def measure(options):
    rolls, first_rolls, pools = dice.time_rolls(cold=False), dice.time_rolls(cold=True), dice.time_pools()
    fights, small_games = odds.measure(), games.measure()
    cases = [*rolls, *first_rolls, *pools, *fights, *small_games]
    rows = (
        (name, f"{ours * 1e6:,.1f}", f"{peer * 1e6:,.1f}", f"{peer / ours:.1f}") for name, ours, peer in cases
    )
    return Findings(
        [
            _at_least("`rules.dice.roll` with its text", 4, "d20", rolls + first_rolls),
            _at_least("Exact odds for melee, caches cold", 4, "icepool", fights),
            _at_least("Exact odds for pools, caches cold", 4, "icepool", pools),
            _at_least("Exact odds in the small games, caches cold", 4, "icepool", small_games),
        ],
        {"Rolls and odds": table(("Case", "Ours, µs", "Peer, µs", "Times as fast"), rows)},
    )


def _at_least(what, times, peer, cases):
    ratios = {name: theirs / ours for name, ours, theirs in cases}
    worst = min(ratios, key=ratios.get)
    figure = f"{ratios[worst]:.1f}x ({worst}) to {max(ratios.values()):.1f}x"
    return Target(what, f"at least {times}x `{peer}`", figure, ratios[worst] >= times)
