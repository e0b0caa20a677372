"""The GM's changes to the map, the authorities and the clock. All are public."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.maps import places
from bot.ui.matching import match_all
from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, timing
from rules.underhive.sector.action import authorities
from rules.underhive.sector.hexes import TOWNS, Force, Ground, Town
from rules.underhive.sector.land import exile
from rules.underhive.sector.maps import layouts, map_edits, setup, sizing
from rules.underhive.sector.records import in_the_turn

Kind = Literal["blank", "station", "neutral", "precinct", "guilder", Town]
Penalty = Literal["fine", "sanction", "lift a sanction", "outlaw", "pardon"]


class Arbitrated(Event, tag="Arbitrated"):
    """Announces a GM's ruling. The events that follow say what it changed."""


@contextmanager
def ruling(ctx: Context, reason: str = "") -> Iterator[None]:
    ctx.require_gm()
    with in_the_turn(ctx):
        ctx.emit(Arbitrated(), words=names.tidy(reason))
        yield


class LayMap(SlashOnlyAction, tag="LayMap"):
    """Create a map for the gangs that are here, or for `gangs`. With a seed it is never the default."""

    heavy = True

    gangs: int | None = None
    seed: int | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        present = len(setup.newcomers(ctx))
        if self.gangs is None and self.seed is None and present < layouts.FEWEST_GANGS:
            sizing.lay_provisional(ctx)
            return
        gangs = max(layouts.FEWEST_GANGS, min(self.gangs or present, layouts.MOST_GANGS))
        if gangs < min(present, layouts.MOST_GANGS):
            raise Refusal(f"There are {present} gangs already. Make the sector for at least that many.")
        setup.lay(
            ctx, layouts.for_gangs(gangs, 0) if self.seed is None else layouts.generate(gangs, self.seed)
        )


class RollForStations(Action, tag="RollForStations"):
    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        setup.start(ctx)


class EditHex(SlashOnlyAction, tag="EditHex"):
    hex: str
    kind: Kind | None = None
    land: str | None = None
    owner: str | None = None
    vacate: bool = False
    river: str | None = None

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            spot = places.find(ctx, self.hex).spot
            if not (self.kind or self.land or self.owner or self.vacate or self.river):
                raise Refusal("Say what to change: its kind, territory, owner or river.")
            if self.kind:
                town = next((each for each in TOWNS if each == self.kind), None)
                ground: Ground = next((each for each in places.GROUNDS if each == self.kind), "town")
                map_edits.set_ground(ctx, hexes.hex_at(ctx, spot), ground, town)
            if self.land:
                land = lookup.entry(self.land, ctx.catalogue.lands.values(), "territory")
                map_edits.set_land(ctx, hexes.hex_at(ctx, spot), land)
            if self.owner or self.vacate:
                gang = lookup.gang(ctx, self.owner) if self.owner and not self.vacate else None
                map_edits.set_owner(ctx, hexes.hex_at(ctx, spot), gang)
            if self.river:
                map_edits.set_river(ctx, hexes.hex_at(ctx, spot), "" if self.river == "none" else self.river)


class SetHazard(Action, tag="SetHazard"):
    hex: str
    lift: bool = False
    reason: str = ""

    def run(self, ctx: Context) -> None:
        with ruling(ctx, self.reason):
            change = map_edits.lift_hazard if self.lift else map_edits.declare_hazard
            change(ctx, places.find(ctx, self.hex))


class LayLine(Action, tag="LayLine"):
    name: str
    stops: str = ""

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            stops = [grid.read(stop) for stop in re.findall(r"[^\s,;>–-]+", self.stops)]
            map_edits.lay_line(ctx, self.name, stops)


class SetHexSecret(SlashOnlyAction, tag="KeepSecret"):
    text: str

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            map_edits.keep_secret(ctx, names.tidy(self.text))


class Relocate(Action, tag="Relocate"):
    """Move fighters to a hex. A gang's name stands for all its fighters."""

    who: str
    hex: str

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            known: list[Fighter | Gang] = [*ctx.all(Gang), *lookup.living(ctx)]
            fighters: list[Fighter] = []
            for each in match_all(self.who, known, "fighter or gang"):
                fighters += hexes.at_large(ctx, each.id) if isinstance(each, Gang) else [each]
            if not fighters:
                raise Refusal("Name some fighters, or a gang that has some.")
            map_edits.relocate(ctx, list(dict.fromkeys(fighters)), places.find(ctx, self.hex))


class StageConfrontation(Action, tag="StageConfrontation"):
    hex: str
    attacker: Ref
    defender: Ref

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            attacker, defender = lookup.gang(ctx, self.attacker), lookup.gang(ctx, self.defender)
            map_edits.stage_confrontation(ctx, places.find(ctx, self.hex), attacker, defender)


class SendForce(Action, tag="SendForce"):
    force: Force
    hex: str

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            authorities.send(ctx, self.force, places.find(ctx, self.hex))


class RecallForce(Action, tag="RecallForce"):
    force: Ref

    def run(self, ctx: Context) -> None:
        with ruling(ctx):
            authorities.stand_down(ctx, lookup.gang(ctx, self.force))


class Penalise(SlashOnlyAction, tag="Penalise"):
    gang: Ref
    penalty: Penalty
    credits: int = 0
    reason: str = ""

    def run(self, ctx: Context) -> None:
        with ruling(ctx, self.reason):
            gang = lookup.gang(ctx, self.gang)
            if (self.penalty == "fine") != (self.credits > 0):
                raise Refusal("A fine needs a number of credits, and no other penalty takes one.")
            match self.penalty:
                case "fine":
                    authorities.fine(ctx, gang, self.credits)
                case "sanction" | "lift a sanction":
                    authorities.sanction(ctx, gang, lifted=self.penalty != "sanction")
                case "outlaw":
                    exile.banish(ctx, gang)
                case "pardon":
                    exile.pardon(ctx, gang, free=True)


class SetTurnClock(Action, tag="SetTurnClock"):
    to: Literal["pause", "run", "off"]

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        {"pause": timing.pause, "run": timing.start, "off": timing.turn_off}[self.to](ctx)
