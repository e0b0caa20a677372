"""A HeroHammer sheet. Points, rolls and defences are all derived from what was bought."""

from dataclasses import replace
from enum import IntEnum
from typing import Literal, Self

from rules.herohammer import characteristics
from rules.herohammer.characteristics import CHARACTERISTICS, ROLLED, CharacteristicName, fifths
from rules.herohammer.damage import Damage, Defence, halved
from rules.herohammer.effects import Effect
from rules.herohammer.rolls import FURTHEST, UNTRAINED
from rules.herohammer.skills import Skill
from rules.herohammer.weapons import Weapon
from rules.party.sheets import Sheet
from rules.references import Id, SafeText, Score
from rules.state import Record, State
from rules.value import Value

Kind = Literal["perk", "talent", "power", "spell", "gear", "complication"]
Stance = Literal["dodge", "block"]

DODGE_DCV, HAYMAKER_DCV = 3, -5
POINTS, COMPLICATIONS = 75, 25
MOST_DTL = 365
PERCEPTION = "Perception"


class Awe(IntEnum):
    """How far a Presence Attack beat its target: by 0, 10, 20 or 30."""

    UNMOVED = 0
    IMPRESSED = 1
    HESITANT = 2
    AWED = 3
    COWED = 4


def end_cost(active: int) -> int:
    """One END for every 10 Active Points or STR. A half rounds down, but nothing is free."""
    return max(1, (active + 4) // 10)


class Entry(Value):
    """A named ability or possession. A complication's `cost` is its worth. A `once` entry is used up."""

    kind: Kind
    name: SafeText
    cost: int
    effect: Effect
    active: int = 0
    once: bool = False

    @property
    def end(self) -> int:
        return end_cost(self.active) if self.active else 0


class Carried(Value):
    """A gun or crossbow. `loading` counts the Phases until its next shot is in."""

    weapon: Weapon
    loaded: int
    loading: int = 0
    tuned: int = 0
    burst: bool = False

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def wants_loading(self) -> bool:
        return self.loaded < self.weapon.shots and not self.burst and not self.weapon.charges


class Haymaker(Value):
    """A blow that is wound up, and lands at the end of this Segment of this Turn."""

    target: Id
    weapon: Weapon
    aim: SafeText
    modifier: int
    round: int
    segment: int
    immune: bool = False


class Hero(Sheet, tag="Hero"):
    """A character sheet. `bought` has the characteristics that differ from their base, as paid for."""

    bought: tuple[tuple[CharacteristicName, Score], ...] = ()
    skills: tuple[Skill, ...] = ()
    entries: tuple[Entry, ...] = ()
    arms: tuple[Carried, ...] = ()
    dwarf: bool = False
    xp: int = 0
    xp_used_up: int = 0
    seasoned: bool = False
    complications_due: int = COMPLICATIONS
    dtl: int = 0
    sanity_lost: int = 0
    stun_lost: int = 0
    body_lost: int = 0
    end_lost: int = 0
    out: bool = False
    stable: bool = False
    mounted: bool = False
    # These last only as long as a fight does.
    stunned: bool = False
    awe: Awe = Awe.UNMOVED
    concentrating: bool = False
    holding: bool = False
    half_spent: bool = False
    glared: bool = False
    defending: Stance | None = None
    blocks: int = 0
    # After a Block she acts next as if she had this DEX.
    riposte_dex: int = 0
    aborted: bool = False
    haymaker: Haymaker | None = None
    set_on: Id | None = None
    # A standing order, which outlasts a fight.
    aborts_to: Stance | None = None

    def __getitem__(self, name: str) -> int:
        value = dict(self.bought).get(name, CHARACTERISTICS[name].base)
        return value - self.sanity_lost if name == "SAN" else value

    @property
    def stun(self) -> int:
        return self["STUN"] - self.stun_lost

    @property
    def body(self) -> int:
        return self["BODY"] - self.body_lost

    @property
    def end(self) -> int:
        return self["END"] - self.end_lost

    @property
    def dead(self) -> bool:
        return self.body_lost >= 2 * self["BODY"]

    @property
    def dying(self) -> bool:
        return self.body <= 0 and not self.stable and not self.dead

    @property
    def incapacity(self) -> str:
        return "dead" if self.dead else "Knocked Out" if self.out else ""

    @property
    def has_half_a_phase(self) -> bool:
        return self.half_spent or self.awe is Awe.HESITANT

    @property
    def points(self) -> int:
        return POINTS + self.xp - self.forfeit

    @property
    def owed(self) -> int:
        """Return the points of complications that she has yet to take."""
        return max(0, self.complications_due - self.complications)

    @property
    def forfeit(self) -> int:
        """The points that she loses for complications still owed. She loses none while being built."""
        return self.owed if self.seasoned else 0

    @property
    def spent(self) -> int:
        skills = sum(each.cost for each in self.skills)
        entries = sum(each.cost for each in self.entries if each.kind != "complication")
        arms = sum(each.weapon.warranty + each.tuned for each in self.arms)
        return characteristics.cost(dict(self.bought)) + skills + entries + arms + self.xp_used_up

    @property
    def complications(self) -> int:
        return sum(each.cost for each in self.entries if each.kind == "complication")

    @property
    def social_level(self) -> str:
        return "Gold" if self.dtl >= 200 else "Silver" if self.dtl >= 75 else "Brass"

    @property
    def dcv(self) -> int:
        """Her DCV. Halving comes last, and only once. Half of a DCV below zero is half as bad again."""
        if self.out or self.awe is Awe.COWED:
            return 0
        dcv = self["DCV"] + sum(each.effect.dcv for each in self.entries)
        if self.defending == "dodge":
            dcv += DODGE_DCV
        if self.haymaker:
            dcv += HAYMAKER_DCV
        if self.stunned or self.concentrating or self.awe is Awe.AWED:
            return halved(dcv) if dcv >= 0 else dcv + halved(dcv)
        return dcv

    @property
    def dmcv(self) -> int:
        return 0 if self.out else halved(self["DMCV"]) if self.stunned else self["DMCV"]

    def interrupted(self) -> Self:
        """Return her as she is once Stunned or Knocked Out: with nothing held, aimed or wound up."""
        return replace(self, holding=False, defending=None, aborted=False, haymaker=None, set_on=None)

    @property
    def weapons(self) -> list[Weapon]:
        """Return all that she can attack with, her fists last."""
        entries = (self._wield(each, each.effect.damage) for each in self.entries if each.effect.damage)
        fists = Damage(self["STR"] // 5, half=self["STR"] % 5 >= 3)
        strike = Weapon("Strike", fists, end=end_cost(self["STR"]))
        return [*(each.weapon for each in self.arms), *entries, strike]

    def _wield(self, entry: Entry, damage: Damage) -> Weapon:
        """Return an entry as a weapon. Hand to hand, but for spells and brews, STR adds damage and END."""
        effect, end = entry.effect, entry.end
        if not (effect.ranged or damage.stun_only or entry.kind == "spell" or entry.once):
            damage = damage if effect.strike else damage.with_strength(self["STR"], effect.strength)
            end += end_cost(self["STR"])
        reach = FURTHEST if effect.ranged else 0
        return Weapon(entry.name, damage, strength=effect.strength, reach=reach, ocv=effect.ocv, end=end)

    def carried(self, name: str) -> Carried | None:
        return next((each for each in self.arms if each.name == name), None)

    def entry(self, name: str) -> Entry | None:
        return next((each for each in self.entries if each.name == name), None)

    def with_arm(self, arm: Carried) -> tuple[Carried, ...]:
        return tuple(arm if each.name == arm.name else each for each in self.arms)

    def defence(self, *, energy: bool) -> Defence:
        resistant = sum(each.effect.red if energy else each.effect.rpd for each in self.entries)
        return Defence(self["ED" if energy else "PD"], resistant)

    def skill(self, name: str) -> int | None:
        """Return her roll with a skill, if she has it."""
        found = (9 + fifths(self[each.basis]) + each.increases for each in self.skills if each.name == name)
        return next(found, None)

    def roll_for(self, name: str) -> int:
        """Return her roll with a skill, a characteristic or Perception."""
        if (trained := self.skill(name)) is not None:
            return trained
        basis = "INT" if name == PERCEPTION else name
        return 9 + fifths(self[basis]) if basis in ROLLED else UNTRAINED


class Settings(Record, tag="HeroSettings"):
    old_reload_rules: bool = False


def settings(state: State) -> Settings:
    return state.first(Settings) or Settings(0)
