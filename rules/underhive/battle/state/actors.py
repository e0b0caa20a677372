"""A fighter as she is at this moment of a battle."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import dist, inf
from typing import Any

from rules.play import Play
from rules.underhive.battle.field.layout import Cover
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain, terrain_of
from rules.underhive.battle.state.records import COVER_SAVES, Battle, Battlefield, Combatant
from rules.underhive.catalogue import TWO_HANDED, Catalogue, Game, Item
from rules.underhive.effects import Effects, Stats, combine
from rules.underhive.profiles import Profile, can_use, profile
from rules.underhive.records import Body, Fighter, without
from rules.underhive.wounds import NO_SAVE, Guard
from rules.value import changed


@lru_cache(maxsize=4096)
def in_battle(fighter: Fighter, body: Body, catalogue: Catalogue, jammed: tuple[str, ...] = ()) -> Profile:
    """Return her profile with conditions, Flesh Wounds and shields. None takes a characteristic below 1."""
    base = profile(fighter, catalogue)
    marks = [catalogue.marks[key] for key in body.marks]
    shields = [item for item in held(fighter, base, catalogue, jammed) if item.effects.given]
    effects = combine([base.effects, *(each.effects for each in (*marks, *shields))])
    stats = base.stats.plus(*(mark.bonus for mark in marks)).floored(base.stats).capped()
    ws, bs = (1 if effects.blinded else max(1, skill - body.flesh_wounds) for skill in (stats.ws, stats.bs))
    return replace(base, stats=stats._replace(ws=min(stats.ws, ws), bs=min(stats.bs, bs)), effects=effects)


def held(fighter: Fighter, base: Profile, catalogue: Catalogue, jammed: tuple[str, ...] = ()) -> list[Item]:
    """Return what she fights with hand to hand, in the order listed.

    The knife is a last resort. After it comes a pistol that can't wound, which is only ever a second weapon.
    """
    kit = (catalogue.items[key] for key in without(fighter.kit, *jammed))
    weapons = [it for it in kit if it.kind in ("melee", "pistol") and can_use(fighter, it, catalogue)]
    weapons = [item for item in weapons if not item.modes[0].template and item.hands <= len(base.hands)]
    weapons.sort(key=lambda item: (not item.modes[0].can_wound, item.key == "knife" or item.natural))
    if not weapons or not weapons[0].modes[0].can_wound:
        return [catalogue.items["knife"]]
    first, spare = weapons[0], [item for item in weapons[1:] if item.hands == 1]
    laden = any(catalogue.items[key].kind in TWO_HANDED for key in fighter.kit)
    # A weapon that is better in both hands is not given up for the sake of the knife.
    gripped = first.kind == "melee" and len(first.modes) > 1 and [it.key for it in spare] == ["knife"]
    return [first] if len(base.hands) < 2 or first.hands == 2 or laden or gripped else [first, *spare[:1]]


class Actor:
    """A handle on a combatant. It always reads the latest state, so it can be held across changes."""

    # Her profile as it was last worked out, and what from.
    _profile: Profile
    _facts: tuple[object, ...] = ()

    def __init__(self, game: Game, id: int) -> None:
        self.game = game
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actor) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    @property
    def fighter(self) -> Fighter:
        return self.game.get(Fighter, self.id)

    @property
    def state(self) -> Combatant:
        return self.game.get(Combatant, self.id)

    @property
    def battle(self) -> Battle:
        return self.game.get(Battle, self.state.battle)

    @property
    def mapped(self) -> bool:
        return self.state.at is not None

    @property
    def at(self) -> Square:
        """Her square. Only a fighter on a map has one."""
        at = self.state.at
        assert at is not None
        return at

    @property
    def terrain(self) -> Terrain:
        return terrain(self.game, self.battle)

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def body(self) -> Body:
        return self.state.body

    @property
    def profile(self) -> Profile:
        fighter, state = self.fighter, self.state
        if (facts := (fighter, state.body, state.jammed)) != self._facts:
            self._facts, self._profile = (
                facts,
                in_battle(fighter, state.body, self.game.catalogue, state.jammed),
            )
        return self._profile

    @property
    def stats(self) -> Stats:
        return self.profile.stats

    @property
    def has(self) -> Effects:
        return self.profile.effects

    @property
    def held(self) -> list[Item]:
        return held(self.fighter, self.profile, self.game.catalogue, self.state.jammed)

    @property
    def wounds_left(self) -> int:
        return max(0, self.stats.wounds - self.body.wounds_lost)

    @property
    def foes(self) -> list["Actor"]:
        return [Actor(self.game, id) for id in self.state.foes]

    @property
    def can_act(self) -> bool:
        return self.state.standing and not self.has.loses_turn

    @property
    def locked_in(self) -> bool:
        """Whether she is in a combat that she has no skill to leave."""
        return bool(self.state.foes) and not (self.has.leaps or self.has.jumps_back)

    @property
    def stationary(self) -> bool:
        return self.state.gait in ("still", "brace")

    @property
    def reach(self) -> int:
        """How far she can run or charge."""
        return self.stats.move * (3 if self.has.sprints else 2)

    @property
    def in_her_turn(self) -> bool:
        state = self.state
        return state.began == self.battle.round != state.acted

    def is_enemy(self, other: "Actor") -> bool:
        return self.state.side != other.state.side or (self.battle.lone_attack and self != other)

    def change(self, **changes: Any) -> None:
        self.game.put(changed(self.state, **changes))

    def change_body(self, **changes: Any) -> None:
        self.change(body=replace(self.body, **changes))

    def mark(self, key: str) -> None:
        """Add a condition with no event. `harm.mark` also tells the table."""
        if key not in self.body.marks:
            self.change_body(marks=(*self.body.marks, key))

    def unmark(self, *marks: str) -> None:
        self.change_body(marks=without(self.body.marks, *marks))

    def once(self, what: str) -> bool:
        """Use up something that happens once a battle, and return whether it was still there."""
        if what in self.state.spent:
            return False
        self.change(spent=(*self.state.spent, what))
        return True

    def make_noise(self) -> None:
        """Note that she made a noise, if the battle has an objective and so may have sentries."""
        if self.battle.objectives:
            self.once("noise")

    def guard(self, *, cover: Cover = "none", area: bool = False, psychic: bool = False) -> Guard:
        items = self.game.catalogue.items
        has, armour = self.has, min((items[key].save for key in self.fighter.kit), default=NO_SAVE)
        uninjured = "injury" not in self.state.spent
        return Guard(
            self.stats.toughness,
            self.wounds_left,
            cover=NO_SAVE if area else COVER_SAVES[cover],
            dodge=NO_SAVE - (has.dodge if self.body.health == "up" and not has.helpless else 0),
            ward=max(2, NO_SAVE - max(has.ward, 0 if psychic else has.aura)),
            armour=max(2, armour - has.tough_hide - (has.armour_against_area if area else 0)),
            grit=has.grit,
            frailty=has.frail,
            first_grit=has.first_injury_grit if uninjured else 0,
            first_frailty=has.first_injury_frail and uninjured,
        )


def terrain(game: Game, battle: Battle) -> Terrain:
    return terrain_of(game.get(Battlefield, battle.battlefield).field)


def hypothetical(actor: Actor, **changes: Any) -> Actor:
    """Return her as she would be after some changes, in a copy of the game that is then thrown away."""
    game = actor.game
    double = Actor(Play(game, game.catalogue, game.now, game.dice), actor.id)
    double.change(**changes)
    return double


def update(game: Game, battle: int, **changes: Any) -> Battle:
    return game.put(changed(game.get(Battle, battle), **changes))


def everyone(game: Game, battle: int) -> list[Actor]:
    """Return those who are still on the field."""
    return [Actor(game, each.id) for each in game.under(Combatant, battle) if each.present]


def on_side(game: Game, battle: int, side: int) -> list[Combatant]:
    """Return all who have fought on a side, those who are Out or gone too."""
    return [each for each in game.under(Combatant, battle) if each.side == side]


def friends(actor: Actor) -> list[Actor]:
    """Return the others on her side who are still on their feet."""
    me = actor.state
    own = on_side(actor.game, me.battle, me.side)
    return [Actor(actor.game, each.id) for each in own if each.standing and each.id != me.id]


def enemies(actor: Actor, most: int | None = None, *, within: float = inf) -> list[Actor]:
    """Return the foes whose whereabouts her side knows: those still standing first, and then the nearest."""
    me = actor.state
    ranked = actor.game.derived_under(Combatant, me.battle, _ranked_foes, me.side, me.at or (0, 0))
    return [Actor(actor.game, id) for id in islice((id for _, far, id in ranked if far <= within), most)]


def _ranked_foes(everyone: list[Combatant], side: int, here: Square) -> list[tuple[bool, float, int]]:
    foes = [each for each in everyone if each.side != side and not each.hidden and each.present]
    return sorted([(each.body.health != "up", dist(here, each.at or here), each.id) for each in foes])
