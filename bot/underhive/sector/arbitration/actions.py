"""The GM's hand on the map, the authorities and the clock. All of it is done in public."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Literal

from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit
from bot.ui.matching import match_all
from bot.underhive import lookup
from bot.underhive.sector.maps import places
from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, timing
from rules.underhive.sector.action import authorities
from rules.underhive.sector.hexes import TOWNS, Force, Ground, Town
from rules.underhive.sector.land import exile
from rules.underhive.sector.maps import layouts, reshaping, setup
from rules.underhive.sector.records import in_the_turn

Kind = Literal["blank", "station", "neutral", "precinct", "guilder", Town]
Penalty = Literal["fine", "sanction", "lift a sanction", "outlaw", "pardon"]


class Arbitrated(Event):
    """Says whose ruling the events after it are."""


@contextmanager
def ruling(visit: Visit, reason: str = "") -> Iterator[None]:
    visit.require_gm()
    with in_the_turn(visit):
        visit.tell(Arbitrated(), words=names.tidy(reason))
        yield


class LayMap(Typed):
    """With neither option, it is the default sector, if the gangs that there are will fit."""

    heavy: ClassVar[bool] = True

    gangs: int | None = None
    seed: int | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        present = len(setup.newcomers(visit))
        if self.gangs is None and self.seed is None and present < layouts.DEFAULT_SUITS.stop:
            setup.lay(visit, layouts.dust_falls())
            return
        gangs = max(layouts.FEWEST_GANGS, min(self.gangs or present, layouts.MOST_GANGS))
        if gangs < min(present, layouts.MOST_GANGS):
            raise Refusal(f"There are {present} gangs already. Make the sector for at least that many.")
        setup.lay(visit, layouts.generate(gangs, self.seed or 0))


class RollForStations(Action):
    def run(self, visit: Visit) -> None:
        visit.require_gm()
        setup.start(visit)


class EditHex(Typed):
    hex: str
    kind: Kind | None = None
    land: str | None = None
    owner: str | None = None
    vacate: bool = False
    river: str | None = None

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            spot = places.find(visit, self.hex).spot
            if not (self.kind or self.land or self.owner or self.vacate or self.river):
                raise Refusal("Say what to change: its kind, territory, owner or river.")
            if self.kind:
                town = next((each for each in TOWNS if each == self.kind), None)
                ground: Ground = next((each for each in places.GROUNDS if each == self.kind), "town")
                reshaping.set_ground(visit, hexes.hex_at(visit, spot), ground, town)
            if self.land:
                land = lookup.entry(self.land, visit.catalogue.lands.values(), "territory")
                reshaping.set_land(visit, hexes.hex_at(visit, spot), land)
            if self.owner or self.vacate:
                gang = lookup.gang(visit, self.owner) if self.owner and not self.vacate else None
                reshaping.set_owner(visit, hexes.hex_at(visit, spot), gang)
            if self.river:
                reshaping.set_river(
                    visit, hexes.hex_at(visit, spot), "" if self.river == "none" else self.river
                )


class SetHazard(Action):
    hex: str
    lift: bool = False
    reason: str = ""

    def run(self, visit: Visit) -> None:
        with ruling(visit, self.reason):
            change = reshaping.lift_hazard if self.lift else reshaping.declare_hazard
            change(visit, places.find(visit, self.hex))


class LayLine(Action):
    name: str
    stops: str = ""

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            reshaping.lay_line(
                visit, self.name, [grid.read(stop) for stop in re.findall(r"[^\s,;>–-]+", self.stops)]
            )


class KeepSecret(Typed):
    text: str

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            reshaping.keep_secret(visit, names.tidy(self.text))


class Relocate(Action):
    """A gang's name stands for all its fighters."""

    who: str
    hex: str

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            known: list[Fighter | Gang] = [*visit.all(Gang), *lookup.living(visit)]
            named = match_all(self.who, known, "fighter or gang")
            fighters = [
                fighter
                for each in named
                for fighter in (hexes.at_large(visit, each.id) if isinstance(each, Gang) else [each])
            ]
            if not fighters:
                raise Refusal("Name some fighters, or a gang that has some.")
            reshaping.relocate(visit, list(dict.fromkeys(fighters)), places.find(visit, self.hex))


class StageConfrontation(Action):
    hex: str
    attacker: Ref
    defender: Ref

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            attacker, defender = lookup.gang(visit, self.attacker), lookup.gang(visit, self.defender)
            reshaping.stage_confrontation(visit, places.find(visit, self.hex), attacker, defender)


class SendForce(Action):
    force: Force
    hex: str

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            authorities.send(visit, self.force, places.find(visit, self.hex))


class RecallForce(Action):
    force: Ref

    def run(self, visit: Visit) -> None:
        with ruling(visit):
            authorities.stand_down(visit, lookup.gang(visit, self.force))


class Penalise(Typed):
    gang: Ref
    penalty: Penalty
    credits: int = 0
    reason: str = ""

    def run(self, visit: Visit) -> None:
        with ruling(visit, self.reason):
            gang = lookup.gang(visit, self.gang)
            if (self.penalty == "fine") != (self.credits > 0):
                raise Refusal("A fine needs a number of credits, and no other penalty takes one.")
            match self.penalty:
                case "fine":
                    authorities.fine(visit, gang, self.credits)
                case "sanction" | "lift a sanction":
                    authorities.sanction(visit, gang, lifted=self.penalty != "sanction")
                case "outlaw":
                    exile.banish(visit, gang)
                case "pardon":
                    exile.pardon(visit, gang, free=True)


class SetTurnClock(Action):
    to: Literal["pause", "run", "off"]

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        {"pause": timing.pause, "run": timing.start, "off": timing.turn_off}[self.to](visit)
