"""Bringing fighters into a battle, and finding their places in its order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.audience import Member
from rules.underhive import covers, creation, gangs
from rules.underhive.battle.state import events, places
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.effects import Effects
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector.records import orders_of

DAEMONS = "The Warp"
# A longer list of initiative rolls is left to the log, since the status post shows the order.
MOST_ROLLS_POSTED = 10


def turns_up(game: Game, fighter: Fighter) -> bool:
    """Roll for any injury that may keep her from a battle, and return whether she comes."""
    effects = profile(fighter, game.catalogue).effects
    if effects.misses_next_battle:
        _recover(game, fighter, lambda it: it.misses_next_battle)
        game.emit(events.OldInjuryTested(fighter.id, "sick"))
        return False
    if not (effects.sick or effects.misses_battles):
        return True
    recovered = not effects.sick or game.dice.at_least(4, "Spore Sickness")
    if recovered:
        _recover(game, fighter, lambda it: it.sick)
    comes = recovered and (not effects.misses_battles or game.dice.at_least(2, "Old Battle Wound"))
    game.emit(events.OldInjuryTested(fighter.id, "fine" if comes else "stays away"))
    return comes


def _recover(game: Game, fighter: Fighter, is_over: Callable[[Effects], bool]) -> None:
    kept = (each for each in fighter.injuries if not is_over(game.catalogue.injuries[each.kind].effects))
    game.put(replace(fighter, injuries=tuple(kept)))


def enter(game: Game, battle: Battle, fighter: Fighter, side: int) -> Actor:
    """Add a fighter to a battle, which closes her starting options. Autopilot plays bots, and mapped NPCs."""
    game.put(replace(fighter if battle.lone_attack else creation.closed(fighter), battle=battle.id))
    player = game.find(Member, fighter.player)
    pilot = player.bot if player else battle.battlefield is not None
    game.put(Combatant(fighter.id, battle.id, side, fighter.body, autopilot=pilot))
    return Actor(game, fighter.id)


def deploy(game: Game, battle: Battle, arrivals: Iterable[tuple[int, int]]) -> None:
    """Add fighters, each on a side, and roll their initiative."""
    first = len(game.events)
    for id, side in arrivals:
        actor = enter(game, battle, game.get(Fighter, id), side)
        rating = _initiative(actor, battle)
        score = game.dice.die("Initiative", why=f"+{rating}") + rating
        actor.change(initiative=(score, rating))
        game.emit(events.Deployed(id, score))
        _old_injuries(actor)
    _roll_off(game, battle)
    if len(game.events) - first > MOST_ROLLS_POSTED:
        game.post_only(lambda it: not isinstance(it.event, events.Deployed | events.RolledOff), since=first)
    combatants = sorted(game.under(Combatant, battle.id), key=lambda each: each.initiative, reverse=True)
    sides = tuple(dict.fromkeys((*battle.sides, *(each.side for each in combatants))))
    game.put(replace(game.get(Battle, battle.id), order=tuple(each.id for each in combatants), sides=sides))


def _initiative(actor: Actor, battle: Battle) -> int:
    """Return what she adds to her roll. Under cover it is her cover's, since everyone sees the sum."""
    stats, has = actor.stats, actor.has
    if actor.fighter.cover:
        seen = profile(covers.public_face(actor.fighter, actor.game.catalogue), actor.game.catalogue)
        stats, has = seen.stats, seen.effects
    return stats.initiative * (2 if has.quick_draw and battle.scenario == "shoot_out" else 1)


def _roll_off(game: Game, battle: Battle) -> None:
    """Break ties in initiative, rolling until none is left. Those already in the order keep their places."""
    while True:
        waiting = [each for each in game.under(Combatant, battle.id) if each.id not in battle.order]
        level = Counter(each.initiative for each in waiting)
        tied = sorted((it for it in waiting if level[it.initiative] > 1), key=lambda it: it.initiative)
        if not tied:
            return
        faces = [game.dice.die("Roll-off") for _ in tied]
        for each, face in zip(tied, faces, strict=True):
            game.put(replace(each, initiative=(*each.initiative, face)))
        game.emit(events.RolledOff(tuple(each.id for each in tied)))


def _old_injuries(actor: Actor) -> None:
    game = actor.game
    if actor.has.head_wound:
        key = "stupid" if game.dice.die("Head Wound", why="1-3 Stupid") <= 3 else "frenzied"
        actor.mark(key)
        game.emit(events.Marked(actor.id, key))
    if actor.has.old_wound:
        fine = game.dice.at_least(2, "Old Battle Wound")
        if not fine:
            actor.change_body(health="down", wounds_lost=actor.stats.wounds)
        game.emit(events.OldInjuryTested(actor.id, "fine" if fine else "down"))


def summon(game: Game, battle: Battle, role: str, summoner: int, *, beside: Actor | None = None) -> None:
    """Bring in a daemon on a side of its own or, on the same side, what splits from the creature `beside`."""
    gang = game.get(Gang, beside.fighter.gang) if beside else gangs.npc_gang(game, DAEMONS)
    if battle.lone_attack:
        gangs.recruit(game, gang, game.catalogue.roles[role], gang.boss)
        return
    [daemon] = add_creatures(game, battle, gang, [role], beside.state.side if beside else gang.id)
    daemon.change(summoner=summoner)
    if (rift := beside or Actor(game, summoner)).mapped:
        daemon.change(at=places.room_near(rift.terrain, rift.at, places.others(daemon)) or rift.at)


def add_creatures(game: Game, battle: Battle, gang: Gang, roles: Iterable[str], side: int) -> list[Actor]:
    """Bring in creatures that autopilot plays, and that are gone when the battle ends."""
    made = [gangs.recruit(game, gang, game.catalogue.roles[role], gang.boss).id for role in roles]
    deploy(game, game.get(Battle, battle.id), [(id, side) for id in made])
    for id in made:
        Actor(game, id).change(wild=True, autopilot=True)
    return [Actor(game, id) for id in made]


def spend_warning(game: Game, gang: int) -> bool:
    """Use up a gang's rumours of an attack, and return whether it had any."""
    orders = orders_of(game, gang)
    if orders and orders.forewarned:
        game.put(replace(orders, forewarned=False))
    return bool(orders and orders.forewarned)


def miss_battle(game: Game, gang: int, called: Sequence[Fighter]) -> None:
    """Count this as the battle that a gang's jailed and sick fighters miss, called or not."""
    for fighter in roster(game, gang):
        if fighter.bail:
            game.put(replace(fighter, bail=0))
        if fighter not in called and profile(fighter, game.catalogue).effects.misses_next_battle:
            turns_up(game, game.get(Fighter, fighter.id))
