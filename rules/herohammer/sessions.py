"""Sessions of play, and what comes of them: Heroic Action Points, Days to Live, experience and Sanity."""

from dataclasses import replace

from rules.errors import Refusal
from rules.herohammer import action_points, characteristics
from rules.herohammer.action_points import ActionPoints
from rules.herohammer.hero_actions import LatestAction
from rules.herohammer.heroes import MOST_DTL, Hero
from rules.party import sheets
from rules.party.sheets import Game
from rules.play import Event
from rules.state import Record, State


class Session(Record, tag="HeroSession"):
    """The open session. The record exists only while there is one."""


class SessionChanged(Event, tag="HeroSessionTurned"):
    session: int
    opened: bool


class PointsRolled(Event, tag="HeroPointsRolled"):
    hero: int
    points: int


class DaysChanged(Event, tag="HeroDaysChanged"):
    """Her Days to Live changed. `level` is her social level if it has changed."""

    hero: int
    change: int
    total: int
    level: str


class RulesSet(Event, tag="HeroRulesSet"):
    old_reload_rules: bool


def current(state: State) -> Session | None:
    return state.first(Session)


def open_session(game: Game) -> None:
    if current(game):
        raise Refusal("A session is open already. Close it first.")
    session = game.put(Session(game.new_id()))
    for hero in sheets.party(game, Hero):
        welcome(game, hero)
    game.emit(SessionChanged(session.id, opened=True))


def welcome(game: Game, hero: Hero, replaces: Hero | None = None) -> None:
    """Roll a character's points, if a session is open. A replacement takes over those that were left."""
    if replaces and (inherited := action_points.points_record(game, replaces.id)):
        game.put(replace(inherited, hero=hero.id))
    elif current(game) and hero.player is not None and not hero.dead:
        points = game.put(ActionPoints(game.new_id(), hero.id, game.dice.total(2, "HAP")))
        game.emit(PointsRolled(hero.id, points.left))


def close_session(game: Game, xp: int = 0) -> None:
    """Close the session, and award `xp`. Every Action Point that is left becomes a Day to Live."""
    if not (session := current(game)):
        raise Refusal("No session is open.")
    game.emit(SessionChanged(session.id, opened=False))
    living = [each for each in sheets.party(game, Hero) if not each.dead]
    for hero in living:
        change_days(game, hero, action_points.points(game, hero.id))
    game.drop(session, *game.all(ActionPoints), *game.all(LatestAction))
    for hero in living if xp else ():
        award(game, hero, xp)


def set_guard(game: Game, hero: Hero, most: int) -> None:
    if not (points := action_points.points_record(game, hero.id)):
        raise Refusal(f"{hero.name} has no Heroic Action Points. They are rolled when a session opens.")
    game.put(replace(points, guard=most))
    order = f"will spend up to {most} HAP to turn each hit" if most else "will spend no HAP unasked"
    game.emit(sheets.SheetAmended(hero.id, order))


def change_days(game: Game, hero: Hero, change: int) -> None:
    if hero.dtl + change < 0:
        raise Refusal(f"That takes {-change} Days to Live, and {hero.name} has {hero.dtl}.")
    new = sheets.change(game, hero, dtl=min(MOST_DTL, hero.dtl + change))
    level = new.social_level if new.social_level != hero.social_level else ""
    with game.among(hero.audience):
        game.emit(DaysChanged(hero.id, new.dtl - hero.dtl, new.dtl, level))


def award(game: Game, hero: Hero, xp: int) -> None:
    if hero.xp + xp < 0:
        raise Refusal(f"{hero.name} has earned only {hero.xp} XP.")
    new = replace(hero, xp=hero.xp + xp, seasoned=True)
    fact = f"{'gains' if xp > 0 else 'loses'} {abs(xp)} XP"
    if hero.player is not None:
        fact += f", and has {max(0, new.points - new.spent)} to spend"
        if new.owed:
            fact += f". Another {new.owed} points are held back until as many are taken in complications"
    sheets.write(game, hero, fact, xp=new.xp, seasoned=True)


def change_sanity(game: Game, hero: Hero, change: int) -> None:
    """Take or restore SAN. Only what was lost can be restored, and a loss gives no points back."""
    room = characteristics.maximum("SAN", npc=hero.player is None) - hero["SAN"]
    if not (change := max(-hero["SAN"], min(change, hero.sanity_lost, max(0, room)))):
        return
    fact = f"{'regains' if change > 0 else 'loses'} {abs(change)} SAN, and has {hero['SAN'] + change}"
    sheets.write(game, hero, fact, sanity_lost=hero.sanity_lost - change)
