"""The quick start: a ready gang, hired and armed by the usual rules, and a first fight for it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import cycle, islice

from rules import choices
from rules.audience import Member
from rules.errors import Refusal
from rules.play import Event
from rules.references import Id
from rules.state import Record
from rules.underhive import gangs, naming, trading
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.state import events
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector.maps import layouts, setup
from rules.underhive.sector.records import current_turn

LINE_UP = (
    ("leader", ("boltgun", "chainsword")),
    ("heavy", ("heavy_stubber", "stub_gun")),
    ("ganger", ("lasgun",)),
    ("ganger", ("lasgun",)),
    ("ganger", ("autogun", "sword")),
    ("ganger", ("shotgun", "club")),
    ("ganger", ("autogun",)),
    ("juve", ("autopistol",)),
    ("juve", ("stub_gun", "club")),
)
FIRST_FIGHTERS = 3
FOES = "Sump Scum"

_GANGS = (
    "Rust Ash Sump Neon Wire Slag Soot Chrome Acid Smog",
    "Jackals Saints Vipers Kings Moths Hounds Widows",
)


class FirstFights(Record, tag="Sparring"):
    """Lets each new gang start one fight with Scum, and lists the gangs that have."""

    fought: tuple[Id, ...] = ()


class QuickStartReady(Event, tag="TableLaid"):
    pass


class GangMustered(Event, tag="GangMustered"):
    gang: int
    house: str
    fighters: tuple[tuple[int, str], ...]


@contextmanager
def summed_up(game: Game) -> Iterator[None]:
    """Leave a block's events to the log, all but its questions."""
    first = len(game.events)
    yield
    game.post_only(lambda each: isinstance(each.event, choices.Asked), since=first)


def set_up_campaign(game: Game) -> None:
    with summed_up(game):
        setup.lay(game, layouts.dust_falls())
    game.put(FirstFights(game.new_id()))
    game.emit(QuickStartReady())


def _gang_names() -> list[str]:
    """Return every pair of words once. That works because the lists' lengths share no factor."""
    firsts, seconds = (each.split() for each in _GANGS)
    pairs = islice(zip(cycle(firsts), cycle(seconds)), len(firsts) * len(seconds))
    return [" ".join(pair) for pair in pairs]


def rarest_house(game: Game) -> str:
    """Return the first house that the fewest players' gangs have."""
    return min(game.catalogue.houses, key=[each.house for each in game.all(Gang) if each.boss].count)


def hire_ready_gang(game: Game, boss: Member, house: str, name: str | None) -> None:
    """Found a gang with the usual line-up. It keeps the credits for anything that house rules prevent."""
    with summed_up(game):
        name = name or next(naming.unused(_gang_names(), [each.name for each in game.all(Gang)]))
        id = gangs.found(game, name, house, boss, hired=True).id
        for role, weapons in LINE_UP:
            with suppress(Refusal):
                hired = gangs.hire(game, game.get(Gang, id), game.catalogue.roles[role], boss.id, None)
                for weapon in weapons:
                    trading.buy(game, game.get(Fighter, hired.id), game.catalogue.items[weapon])
    game.emit(GangMustered(id, house, tuple((each.id, each.role) for each in roster(game, id))))
    setup.welcome(game)


def may_have_first_fight(game: Game, gang: Gang) -> bool:
    return not current_turn(game) and any(gang.id not in each.fought for each in game.all(FirstFights))


def first_fight(game: Game, gang: Gang) -> None:
    """Up to three of the gang take on one Scum on autopilot. It counts like any other story battle."""
    if not may_have_first_fight(game, gang):
        raise Refusal(
            "A gang gets one first fight, before campaign turns begin. Use /battle start for another."
        )
    (first_fights,) = game.all(FirstFights)
    game.put(replace(first_fights, fought=(*first_fights.fought, gang.id)))
    ours = [each for each in roster(game, gang.id) if not starting.why_not(game, each)][:FIRST_FIGHTERS]
    if not ours:
        raise Refusal(f"{gang.name} has nobody who is fit and free to fight.")
    with summed_up(game):
        foes = gangs.npc_gang(game, FOES)
        scum = gangs.recruit(game, foes, game.catalogue.roles["scum"], None, stem="Scum")
    battle = starting.start(game, [*ours, scum], f"{gang.name[:45]}: first fight")
    if scum.id in battle.up:
        # The GM needn't be called for a turn that autopilot is about to play.
        game.retract(events.TurnCame)
    flow.set_autopilot(game, battle, [scum.id], on=True)
    # No player turned it on.
    game.retract(events.AutopilotSet)
