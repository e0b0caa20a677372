"""Serious injuries: what becomes of a fighter who went Out."""

from collections.abc import Sequence
from dataclasses import replace

from rules import choices
from rules.dice import D66, Chart
from rules.play import DAY, Event
from rules.references import Id, SafeText
from rules.underhive import advancement, gangs, succession, territory, trading
from rules.underhive.availability import FateQuestion
from rules.underhive.catalogue import Game, chart
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter, Gang, Injury, Side, settings, without
from rules.value import Value

DEAD, MULTIPLE, RECOVERY, CAPTURED, SURVIVES = "dead", "multiple", "recovery", "captured", "survives"
STRIPPED, ESCAPED = "stripped", "escaped"
CONCEALED_BLADE = Chart({1: DEAD, 2: CAPTURED, 3: STRIPPED, 6: ESCAPED})
HARSHEST_FIRST = (
    DEAD, MULTIPLE, CAPTURED, "chest_wound", "blinded_eye", "hand_injury", "leg_wound", "arm_wound",
    "head_wound", "shell_shock", "old_wound", "deafened", RECOVERY, "bitter_enemy", "impressive_scars",
    "horrible_scars", SURVIVES,
)  # fmt: skip
FATES = {
    DEAD: "Dead",
    MULTIPLE: "Multiple Injuries",
    RECOVERY: "Full Recovery",
    CAPTURED: "Captured",
    SURVIVES: "Survives Against All Odds",
}


class Injured(Event, tag="Injured"):
    fighter: int
    injury: Injury


class FateDecided(Event, tag="Fated"):
    """A casualty's fate, which is one of FATES or ESCAPED. A captive names the gang that holds her."""

    fighter: int
    fate: str
    captor: int | None = None


class BodySold(Event, tag="BodySold"):
    gang: int
    credits: int


InjuryEvent = Injured | FateDecided | BodySold


class Casualty(Value):
    """A fighter put Out by `victor`. In a `story`, a player's character dies only if the GM agrees."""

    fighter: Id
    victor: Id | None
    story: bool


def row_at(game: Game, result: int) -> str:
    return chart(game.catalogue.serious_injuries)[result].result


def row_name(game: Game, row: str) -> str:
    return FATES.get(row) or game.catalogue.injuries[row].name


def roll(game: Game, casualty: Casualty, *, medic: bool = False, prefer: Sequence[str] | None = None) -> bool:
    """Roll on the table, and let the victor shift the result. Say whether the medic was needed.

    A victor with a standing order isn't asked: she takes the first row within reach that she would `prefer`.
    """
    result = game.dice.d66("Serious injury")
    if treated := medic and row_at(game, result) == DEAD:
        result = game.dice.d66("Medic's re-roll")
    row = row_at(game, result)
    victor = game.find(Fighter, casualty.victor)
    rows = [row]
    if victor and settings(game).injuries == "esher":
        rows = within_reach(game, result, game.dice.die("Shift"))
    if victor and len(rows) > 1 and prefer is None:
        options = [choices.Option(each, row_name(game, each)) for each in rows]
        fighter, question = game.get(Fighter, casualty.fighter), Shift(casualty.fighter, casualty, row)
        choices.ask(game, fighter, question, options, owner=victor.player, default=row)
    else:
        suffer(game, casualty, next((each for each in prefer or () if each in rows), row))
    return treated


def within_reach(game: Game, result: int, shift: int) -> list[str]:
    """Return the different results up to `shift` rows away along the 36, stopping at the ends."""
    at = D66.index(result)
    return list(dict.fromkeys(row_at(game, each) for each in D66[max(0, at - shift) : at + shift + 1]))


class Shift(FateQuestion, tag="Shift"):
    in_batches = True

    casualty: Casualty
    rolled: SafeText

    def settle(self, play: Game, answer: str) -> None:
        suffer(play, self.casualty, answer)
        succession.replace_if_dead(play, self.fighter)


class ConfirmDeath(FateQuestion, tag="ConfirmDeath"):
    def settle(self, play: Game, answer: str) -> None:
        if answer == DEAD:
            die(play, play.get(Fighter, self.fighter))
            succession.replace_if_dead(play, self.fighter)
        else:
            play.emit(FateDecided(self.fighter, RECOVERY))


def suffer(game: Game, casualty: Casualty, row: str) -> None:
    fighter, victor = game.get(Fighter, casualty.fighter), game.find(Fighter, casualty.victor)
    if row == DEAD and casualty.story and fighter.character:
        options = [choices.Option(RECOVERY, "Survives"), choices.Option(DEAD, "Dies")]
        choices.ask(game, fighter, ConfirmDeath(fighter.id), options, owner=None, wait=7 * DAY)
    elif row == DEAD:
        die(game, fighter)
    elif row == MULTIPLE:
        _multiple(game, casualty)
    elif row == SURVIVES:
        game.emit(FateDecided(fighter.id, SURVIVES))
        advancement.gain_xp(game, fighter, game.dice.die("XP"))
    elif row == CAPTURED and victor:
        _capture(game, casualty, victor.gang)
    elif row in (RECOVERY, CAPTURED) or (row == "bitter_enemy" and not victor):
        game.emit(FateDecided(fighter.id, RECOVERY))
    else:
        wound(game, fighter, row, foe=casualty.victor if row == "bitter_enemy" else None)


def _multiple(game: Game, casualty: Casualty) -> None:
    """Dead, Full Recovery and Multiple Injuries are rolled again, and a 66 cancels all the rest."""
    count = game.dice.die("Injuries")
    rows: list[str] = []
    while len(rows) < count:
        if (row := row_at(game, game.dice.d66("Serious injury"))) not in (DEAD, RECOVERY, MULTIPLE):
            rows.append(row)
    game.emit(FateDecided(casualty.fighter, MULTIPLE))
    # She is captured once at most, and last, since a concealed blade may kill her.
    rows = [row for row in rows if row != CAPTURED] + ([CAPTURED] if CAPTURED in rows else [])
    for row in [SURVIVES] if SURVIVES in rows else rows:
        suffer(game, casualty, row)


def wound(game: Game, fighter: Fighter, kind: str, *, foe: int | None = None) -> None:
    entry = game.catalogue.injuries[kind]
    side: Side | None = None
    if entry.sided:
        side = "left" if game.dice.die("Side", why="1-3 left") <= 3 else "right"
    fingers = game.dice.die("Fingers", sides=3) if kind == "hand_injury" else 0
    classic = entry.classic if settings(game).injuries == "classic" else ""
    injury = Injury(classic or kind, side, fingers, foe)
    game.put(replace(fighter, injuries=(*fighter.injuries, injury)))
    game.emit(Injured(fighter.id, injury))


def _capture(game: Game, casualty: Casualty, captor: int) -> None:
    fighter = game.get(Fighter, casualty.fighter)
    fate = ESCAPED if profile(fighter, game.catalogue).effects.escapes else _try_blade(game, fighter)
    if fate == DEAD:
        suffer(game, casualty, DEAD)
    elif fate == CAPTURED:
        game.put(replace(game.get(Fighter, fighter.id), status="captive", captor=captor))
        game.emit(FateDecided(fighter.id, CAPTURED, captor))
    else:
        game.emit(FateDecided(fighter.id, ESCAPED))


def _try_blade(game: Game, fighter: Fighter) -> str:
    """Return a captive's fate. A concealed blade is used up, and may cost her all her loose kit too."""
    items = game.catalogue.items
    blade = next((key for key in fighter.kit if items[key].effects.cuts_free), None)
    if blade is None:
        return CAPTURED
    fate, kit = game.dice.chart(CONCEALED_BLADE, "Concealed blade"), without(fighter.kit, blade)
    if fate == STRIPPED:
        kit = tuple(key for key in kit if key == "knife" or items[key].fitted)
    game.put(replace(fighter, kit=kit))
    return fate


def die(game: Game, fighter: Fighter) -> None:
    """Kill a fighter. Her kit and credits are lost with her."""
    gangs.leave_roster(game, fighter, "dead")
    game.emit(FateDecided(fighter.id, DEAD))
    if any(land.buys_bodies for land in territory.lands_of(game, fighter.gang)):
        credits = 5 * game.dice.die("Friendly Doc")
        trading.pay(game, game.get(Gang, fighter.gang), credits)
        game.emit(BodySold(fighter.gang, credits))
