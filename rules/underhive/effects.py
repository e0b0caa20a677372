"""What skills, gear, injuries and conditions can do. The data names these; rules read them."""

from collections.abc import Iterable
from dataclasses import fields
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from annotated_types import Interval

from rules.value import Value

Stat = Literal["move", "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership"]

# What house rules may give a field.
UpTo3 = Annotated[int, Interval(ge=0, le=3)]
UpTo5 = Annotated[int, Interval(ge=0, le=5)]
UpTo6 = Annotated[int, Interval(ge=0, le=6)]
Modifier = Annotated[int, Interval(ge=-3, le=3)]
SaveModifier = Annotated[int, Interval(ge=-6, le=0)]


class Stats(NamedTuple):
    move: int = 0
    ws: int = 0
    bs: int = 0
    strength: int = 0
    toughness: int = 0
    wounds: int = 0
    initiative: int = 0
    attacks: int = 0
    leadership: int = 0

    def plus(self, *others: "Stats") -> "Stats":
        return Stats(*map(sum, zip(self, *others, strict=True)))

    def capped(self) -> "Stats":
        """Return these characteristics, each kept between 0 and its highest."""
        return Stats(*(max(0, min(pair)) for pair in zip(self, HIGHEST, strict=True)))

    def floored(self, unhurt: "Stats") -> "Stats":
        """Return these characteristics, raised to 1 except where `unhurt` has 0."""
        return Stats(*(max(value, min(1, was)) for value, was in zip(self, unhurt, strict=True)))

    def of(self, stat: str) -> int:
        return self[self._fields.index(stat)]


HIGHEST = Stats(20, 10, 10, 10, 10, 10, 10, 10, 10)
MOST_EFFECT = 6

STAT_NAMES = {
    "move": "Movement",
    "ws": "Weapon Skill",
    "bs": "Ballistic Skill",
    "strength": "Strength",
    "toughness": "Toughness",
    "wounds": "Wounds",
    "initiative": "Initiative",
    "attacks": "Attacks",
    "leadership": "Leadership",
}


class Effects(Value):
    """What traits do. Numbers add up and flags combine. A save counts passing faces: 1 is 6+, 2 is 5+."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}

    # Staying alive
    dodge: UpTo5 = 0
    ward: UpTo5 = 0
    aura: UpTo5 = 0  # a ward that psychic attacks ignore
    tough_hide: UpTo5 = 0  # improves the armour save
    armour_against_area: UpTo3 = 0
    grit: UpTo3 = 0
    first_injury_grit: UpTo3 = 0
    frail: bool = False
    first_injury_frail: bool = False
    regenerates: UpTo3 = 0
    gas_mask: bool = False
    visor: bool = False
    rerolls_initiative: bool = False
    halves_initiative: bool = False
    lobotomised: bool = False

    # Being shot at
    never_alone: bool = False
    rerolls_pinning: bool = False
    evades: bool = False
    hard_to_hit: Modifier = 0
    in_smoke: bool = False

    # Shooting
    to_hit: Modifier = 0
    to_hit_standing: UpTo3 = 0
    red_dot: bool = False
    telescopic: bool = False
    sees_through_cover: bool = False
    long_shot: bool = False
    fast_shot: bool = False
    rapid_fire: bool = False
    two_pistols: bool = False
    fires_running: bool = False
    fires_heavy_moving: bool = False
    rerolls_injury: bool = False
    special_weapons: bool = False
    throwing_strength: UpTo3 = 0

    # Ammunition
    ammo_bonus: Modifier = 0
    gang_ammo_bonus: UpTo3 = 0
    passes_first_ammo_roll: bool = False
    ignores_first_ammo_failure: bool = False
    clears_jams: bool = False
    repairs_guns: bool = False
    never_jams: bool = False
    reloads: bool = False  # +1 on one gun's ammo rolls

    # Hand to hand
    parries: UpTo3 = 0
    feints: bool = False
    counter_attacks: bool = False
    disarms: bool = False
    steps_aside: bool = False
    thrives_outnumbered: bool = False
    berserk: bool = False
    charge_bonus: UpTo3 = 0
    melee_strength: UpTo3 = 0
    melee_initiative: Modifier = 0
    melee_save_mod: SaveModifier = 0
    softens_blows: UpTo3 = 0
    head_butts: bool = False
    hurls: bool = False
    jumps_back: bool = False
    follow_up: UpTo6 = 0

    # Moving and hiding
    sprints: bool = False
    leaps: bool = False
    falls_lightly: bool = False
    quick_draw: bool = False
    ambushes: bool = False
    dives: bool = False
    infiltrates: bool = False
    sneaks: bool = False
    spotting: UpTo3 = 0  # extra multiples of Initiative
    knows_tunnels: bool = False
    senses_ambush: bool = False
    climbs: bool = False
    floats_down: bool = False
    harnessed: bool = False

    # Raids
    silenced: bool = False
    sets_alarms: bool = False
    muffles: bool = False

    # Rivers
    swims: bool = False
    sealed: bool = False
    resists_heat: bool = False
    resists_filth: bool = False
    resists_chemicals: bool = False
    resists_gas_blasts: bool = False

    # The mind
    causes_fear: bool = False
    causes_terror: bool = False
    fearless: bool = False
    leads: bool = False
    feared_boss: bool = False
    rerolls_bottle: bool = False
    frenzied: bool = False
    stupid: bool = False
    hallucinating: bool = False
    broken: bool = False
    psyker: bool = False
    brood: bool = False
    brood_telepathy: bool = False
    shadow_in_the_warp: bool = False

    # Conditions
    loses_turn: bool = False
    helpless: bool = False
    dazed: bool = False
    blinded: bool = False
    burning: bool = False
    head_wound: bool = False
    old_wound: bool = False
    misses_battles: bool = False
    sick: bool = False
    misses_next_battle: bool = False
    hanging: bool = False
    treats_wounds: bool = False

    # Between battles
    escapes: bool = False
    cuts_free: bool = False
    medic: bool = False
    fixer: bool = False
    invents: bool = False

    @cached_property
    def given(self) -> dict[str, Any]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name))}


def combine(sources: Iterable[Effects]) -> Effects:
    total: dict[str, Any] = {}
    for source in sources:
        for name, value in source.given.items():
            total[name] = value if value is True else min(total.get(name, 0) + value, MOST_EFFECT)
    return Effects(**total)
