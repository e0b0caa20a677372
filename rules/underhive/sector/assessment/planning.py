"""Orders for a gang on a map, in order of need: keep claims, fight, win prizes, work, expand, and guard."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b

from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.assessment import judgement, orders
from rules.underhive.sector.assessment.styles import Style
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.cards.records import prize_spots
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import Order, orders_of_the_rest, require_turn

# The share of a gang that is expected to be at home to defend it.
AT_HOME = 0.7
# A gang that has not fought for this many turns takes a fight at these odds.
RESTLESS_TURNS, RESTLESS_ODDS = 2, 0.5
# Odds better than these add nothing to a target.
SURE_ODDS = 2.5
# What a won battle is worth, and what is taken off a hex that is a Maglev ride from help, in credits.
VICTORY, REMOTE = 30, 15
# What is taken off a hex for each step between it and the nearest rival.
FAR_FROM_RIVALS = 4
PRIZE_GANGERS = 2


class Planner:
    """Plans for some or all of a gang's fighters, around the orders that the rest have."""

    def __init__(self, game: Game, travel: TravelOptions, fighters: Sequence[Fighter], style: Style) -> None:
        self.game, self.travel, self.gang, self.style = game, travel, travel.gang, style
        self.fighters = fighters
        self.others = list(orders_of_the_rest(game, self.gang, fighters).values())
        self.tasks: dict[int, Order] = {}
        self._values: dict[str, float] = {}
        self._home_guards: dict[int, float] = {}

    def plan(self) -> dict[int, Order]:
        """Return orders for those who have something to do."""
        lawful = not hexes.is_outlaw(self.game, self.gang)
        self._keep_claims()
        if lawful and self.turn >= self.style.first_raid and (self.style.reckless or not self.invaded):
            self._raid()
        if self.style.expansion:
            self._seek_prize()
        self._work_and_expand(self.style.expansion if lawful else 0)
        self._guard()
        return self.tasks

    def _free(self, *, gangers: bool) -> list[Fighter]:
        """Return the Gangers who have no order yet, or else the Leader, Heavies, Juves and the like."""
        waiting = (each for each in self.fighters if each.id not in self.tasks)
        return [each for each in waiting if is_ganger(each, self.game.catalogue) == gangers]

    def _send(self, fighters: Iterable[Fighter], order: Order) -> None:
        self.tasks |= {each.id: order for each in fighters}

    def _value(self, there: Hex) -> float:
        """Return a hex's worth, with an error that is fixed for the turn and favours no direction."""
        if there.spot not in self._values:
            key = f"{self.gang} {self.turn} {there.spot}".encode()
            luck = int.from_bytes(blake2b(key, digest_size=4).digest()) / 2**32
            worth = judgement.hex_worth(self.game, self.gang, there)
            self._values[there.spot] = worth + luck * self.style.error
        return self._values[there.spot]

    @cached_property
    def turn(self) -> int:
        return require_turn(self.game).number

    @cached_property
    def invaded(self) -> list[Hex]:
        held = hexes.territories(self.game, self.gang)
        return [it for it in held if hexes.intruders(self.game, it, self.travel.crowd.get(it.spot, ()))]

    def _keep_claims(self) -> None:
        """Keep one Ganger on each claim to a free hex, and the whole party on a contested one."""
        for spot, holder in self.travel.claim_holders(self._free(gangers=True)).items():
            contested = self.travel.is_hostile(hexes.hex_at(self.game, spot))
            party = [each for each in self.fighters if self.travel.start(each) == spot]
            self._send(party if contested else [holder], Order("claim", spot))

    def _raid(self) -> None:
        wanted = self.style.odds_wanted
        if wanted is None or any(map(self.travel.starts_a_fight, self.others)):
            return
        if self.turn > RESTLESS_TURNS and not judgement.recent_battles(self.game, self.gang, RESTLESS_TURNS):
            wanted = min(wanted, RESTLESS_ODDS)
        grudges, options = judgement.grudges(self.game, self.gang), []
        reach = {each.id: self.travel.reach(self.travel.start(each), "assault") for each in self.fighters}
        strengths = {each.id: judgement.strength(self.game, [each]) for each in self.fighters}
        gangers, escort = self._free(gangers=True), self._free(gangers=False)
        for spot in sorted({spot for each in (*gangers, *escort) for spot in reach[each.id]}):
            there = hexes.hex_at(self.game, spot)
            if not (rivals := self._rivals(there)):
                continue
            claimers = [each for each in gangers if spot in reach[each.id]][: self.style.raiders]
            party = claimers + [each for each in escort if spot in reach[each.id]]
            odds = sum(strengths[each.id] for each in party) / max(1, self._defence(there))
            spite = self.style.spite * max(grudges[each] for each in rivals)
            if party and odds >= wanted / (1 + spite / 100):
                gain = VICTORY + spite + (self._value(there) if claimers else 0)
                options.append((gain * min(odds, SURE_ODDS), self._value(there), spot, party))
        if options:
            *_, spot, party = max(options, key=lambda option: option[:2])
            self._send(party, Order("assault", spot))

    def _rivals(self, there: Hex) -> list[int]:
        """Return whom an assault would be on. Nobody picks a fight beside the authorities."""
        present = self.travel.crowd.get(there.spot, {})
        if not self.travel.is_hostile(there) or any(hexes.force_of(self.game, each) for each in present):
            return []
        return [there.owner] if there.owner else [each for each in present if each != self.gang]

    def _defence(self, there: Hex) -> float:
        """Return the strength of those who stand in a hex, and of those whom its owner could bring."""
        present = self.travel.crowd.get(there.spot, {})
        visitors = (party for gang, party in present.items() if gang not in (self.gang, there.owner))
        standing = sum(judgement.strength(self.game, party) for party in visitors)
        if there.owner is None:
            return standing
        if there.owner not in self._home_guards:
            everyone = hexes.at_large(self.game, there.owner)
            self._home_guards[there.owner] = AT_HOME * judgement.strength(self.game, everyone)
        return standing + self._home_guards[there.owner]

    def _seek_prize(self) -> None:
        """Send two Gangers for the best prize that no rival holds, with whoever isn't needed at home."""
        planned = {order.to for order in (*self.others, *self.tasks.values()) if order.task == "assault"}
        places = [hexes.hex_at(self.game, spot) for spot in prize_spots(self.game) if spot not in planned]
        escort = [] if self.invaded else self._free(gangers=False)
        for there in sorted(places, key=self._value, reverse=True):
            gangers = [each for each in self._free(gangers=True) if self._can_reach(each, there)]
            party = gangers[:PRIZE_GANGERS] + [each for each in escort if self._can_reach(each, there)]
            if not party or self.travel.is_hostile(there):
                continue
            if gangers and there.claimable and there.owner is None:
                self._send(party, Order("scout" if self.travel.is_unknown(there) else "claim", there.spot))
            else:
                self._send(party, Order("stay"))
                for fighter in party:
                    self._move(fighter, [there.spot])
            return

    def _can_reach(self, fighter: Fighter, there: Hex) -> bool:
        return there.spot in self.travel.reach(self.travel.start(fighter), "claim")

    def _work_and_expand(self, expansion: float) -> None:
        """Send Gangers for more land, those too far out to work first, and set the rest to work."""
        free = sorted(self._free(gangers=True), key=lambda each: self.travel.way_home(each) is not None)
        room = max(0, orders.workplaces(self.game, self.gang) - self.others.count(Order("work")))
        if expansion:
            share = round(len(free) * (expansion / 2 if self.invaded else expansion))
            for fighter in free[: min(self.style.most_claims, max(share, len(free) - room))]:
                self._expand(fighter)
        able = [each for each in self._free(gangers=True) if self.travel.way_home(each)]
        self._send(able[:room], Order("work"))
        if expansion:
            self._send(able[room:], Order("rarities"))

    def _expand(self, ganger: Fighter) -> None:
        start = self.travel.start(ganger)
        taken = {*self.travel.crowd, *(order.to for order in (*self.others, *self.tasks.values()))}
        places = (hexes.hex_at(self.game, spot) for spot in sorted(self.travel.reach(start, "claim") - taken))
        walk = self.travel.walk(start)
        there = max(
            (each for each in places if each.claimable and each.owner is None),
            key=lambda each: self._value(each) - self._detour(each) - (0 if each.spot in walk else REMOTE),
            default=None,
        )
        if there:
            self._send([ganger], Order("scout" if self.travel.is_unknown(there) else "claim", there.spot))

    def _detour(self, there: Hex) -> int:
        """Return what a hex loses by leading away from a fight, for a gang that wants one."""
        if self.style.odds_wanted is None or self._nearest_rival is None:
            return 0
        return FAR_FROM_RIVALS * grid.distance(there.spot, self._nearest_rival)

    @cached_property
    def _nearest_rival(self) -> str | None:
        bases = {it.gang: it.base for it in self.game.all(hexes.GangMapState) if it.on_map and not it.force}
        own = bases.pop(self.gang)
        return min(bases.values(), key=lambda base: grid.distance(own, base), default=None)

    def _guard(self) -> None:
        """Send those who can't claim to meet invaders or guard the best claim, and anyone left over home."""
        claims = {it.to for it in (*self.others, *self.tasks.values()) if it.task in orders.GANGER_LED}
        claimed = [hexes.hex_at(self.game, spot) for spot in sorted(claims)] if self.style.expansion else []
        peaceful = [each for each in claimed if not self.travel.starts_a_fight(Order("move", each.spot))]
        posts = [each.spot for each in sorted(self.invaded or peaceful, key=self._value, reverse=True)]
        for fighter in self._free(gangers=False):
            self._move(fighter, posts)
        for fighter in self._free(gangers=True):
            self._move(fighter, [])

    def _move(self, fighter: Fighter, posts: list[str]) -> None:
        start = self.travel.start(fighter)
        walk, ride = self.travel.walk(start), self.travel.ride(start)
        spot = next((each for each in posts if each in walk or each in ride), None)
        spot = spot or self.travel.way_home(fighter) or self._step_home(start)
        if spot and spot != start:
            self._send([fighter], Order("move" if spot in walk else "maglev", spot))

    def _step_home(self, start: str) -> str | None:
        home = grid.nearest(start, self.travel.held)
        steps = (hexes.hex_at(self.game, spot) for spot in self.travel.walk(start))
        safe = (each.spot for each in steps if not self.travel.is_hostile(each))
        return home and grid.nearest(home, safe)
