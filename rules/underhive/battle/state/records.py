"""What a battle stores. A combatant has her fighter's id, and lasts only as long as the battle."""

from dataclasses import field
from typing import Annotated, Any, Literal

import pydantic

from rules.bounds import Count, Few, Metres, Positive, Signed
from rules.play import Play
from rules.references import EntryRef, Id, RecordRef, SafeText, Title
from rules.state import Record, State
from rules.tagged import Tagged
from rules.underhive.battle.field.layout import Cover, Field
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state.orders import Outlook, Plan, Setback
from rules.underhive.keys import LooseItemKey
from rules.underhive.records import Body, Fighter
from rules.value import Value

Gait = Literal["still", "walk", "run", "charge", "brace"]
# The edge that a fighter stands within 1 m of. All but a ledge are over the river, or in it.
Brink = Literal["none", "ledge", "bank", "overhang", "bridge", "railings", "water"]

COVER_SAVES = {"none": 7, "partial": 5, "heavy": 4}
TURN_HOURS = 48
TurnHours = Annotated[int, pydantic.Field(ge=1, le=336)]


class Stance(Value):
    """Where a fighter stands in a freeform battle, as her player last said."""

    cover: Cover = "none"
    ally_near: bool = False
    leader_near: bool = False
    high: bool = False
    brink: Brink = "none"
    from_river: Count | None = None
    # Whether a bystander casts the Shadow in the Warp on her.
    shadowed: bool = False


class Situation(Value):
    """What an attack needs to know of the ground. With no `range`, the target is at short range."""

    range: float | None = None
    cover: Cover = "none"
    ally_near: bool = False
    in_sight: bool = True
    smoke: bool = False
    overwatch: bool = False


class Cloud(Value):
    """What a grenade has left on a map."""

    at: Square
    item: LooseItemKey
    setting: Few
    fading: bool = False


class Objective(Value):
    """Something that a scenario is fought over. `holder` carries it, or is the captive herself."""

    kind: Literal["loot", "still", "gate", "plant", "captive"]
    at: Square | None = None
    holder: Id | None = None
    wounds: Signed = 0
    # The side that has wrecked it, freed her, or carried it off the field.
    taken_by: Id | None = None


class Watch(Value):
    """Overwatch. A map has a `facing` and freeform a `range`; with a `quarry`, she fires at nobody else."""

    facing: SafeText = ""
    quarry: Id | None = None
    gun: LooseItemKey | None = None
    range: int | None = None


class Stake(Tagged, tag="Stake"):
    """What a battle is fought for, such as a hex of the sector."""

    def settle(self, play: Play[Any], battle: "Battle", combatants: list["Combatant"]) -> None:
        raise NotImplementedError


class Battle(Record, tag="Battle"):
    """A battle between gangs. `turn` is the campaign turn that it began in, and None for a story battle."""

    table = "battles"

    name: Title
    sides: tuple[Id, ...]
    turn: Count | None = None
    order: tuple[Id, ...] = ()
    round: Positive = 1
    # Who may act now. `step` changes whenever the turn passes to others, which makes old buttons stale.
    up: tuple[Id, ...] = ()
    step: Id = 0
    # The sides that have taken this round's bottle test.
    tested: tuple[Id, ...] = ()
    # Each side's rating at the start, and its bonus on ammo rolls.
    ratings: dict[Id, Count] = field(default_factory=dict)
    ammo_bonus: dict[Id, Few] = field(default_factory=dict)
    # Set for one attack outside any battle, with no turns and no thread.
    lone_attack: bool = False
    over: bool = False
    winner: Id | None = None
    stake: Stake | None = None
    # The first side attacks, and the second defends. With no battlefield, the battle is freeform.
    scenario: SafeText = "gang_fight"
    battlefield: Id | None = None
    river: River | None = None
    clouds: tuple[Cloud, ...] = ()
    objectives: tuple[Objective, ...] = ()
    turn_hours: TurnHours = TURN_HOURS
    # The last round in which a person gave an order.
    last_order_round: Count = 0

    @property
    def scene(self) -> str | None:
        return None if self.lone_attack else f"battle:{self.id}"

    @property
    def live_scene(self) -> str | None:
        return None if self.over else self.scene


class Combatant(Record, tag="Combatant"):
    table = "combatants"
    parent_field = "battle"

    battle: Id
    side: Id
    body: Body = field(default=Body())
    stance: Stance = field(default=Stance())
    gone: Literal["fled", "lost"] | None = None
    # Her initiative roll, then her Initiative, then any roll-off.
    initiative: tuple[int, ...] = ()
    # The rounds in which her turn last began and ended, how she moved, and the marks that she began with.
    began: Count = 0
    acted: Count = 0
    gait: Gait = "still"
    began_with: tuple[Annotated[str, EntryRef("marks", loose=True)], ...] = ()
    # Those she is fighting hand to hand.
    foes: tuple[Annotated[int, RecordRef("Combatant")], ...] = ()
    jammed: tuple[LooseItemKey, ...] = ()
    # The round in which each weapon that was fired on maximum is still recharging.
    recharging: dict[LooseItemKey, int] = field(default_factory=dict)
    # Things that happen once a battle, and have.
    spent: tuple[SafeText, ...] = ()
    xp: Count = 0
    victor: Id | None = None
    stunned: bool = False
    # A creature that belongs to this battle alone. A daemon names the psyker who let it in.
    wild: bool = False
    summoner: Id | None = None
    at: Square | None = None
    hidden: bool = False
    watch: Watch | None = None
    # In the river, the metres that she has swum: towards the next square, or in freeform towards the bank.
    swum: Metres | None = None
    plan: Plan | None = None
    autopilot: bool = False
    # XP from the scenario.
    glory: Count = 0
    # She has begun a combat, and has yet to fight a round of it.
    squaring_up: bool = False
    # The last round in which she opened or shut a door without going through it.
    worked_door: Count = 0
    # The last plan as her player gave it, which can be given again.
    last_plan: Plan | None = None
    outlook: Outlook | None = None
    setback: Setback | None = None

    @property
    def present(self) -> bool:
        return self.gone is None and self.body.health != "out"

    @property
    def standing(self) -> bool:
        return self.gone is None and self.body.health == "up"


def body_holder(state: State, fighter: Fighter) -> Combatant | Fighter:
    """Return the record that holds her body, which is her combatant while she is in a battle."""
    return state.find(Combatant, fighter.id) or fighter


class Battlefield(Record, tag="Battlefield"):
    """A battle's map. When the battle is over, it keeps everyone as they last stood."""

    parent_field = "battle"
    battle: Id
    field: Field
    last_seen: tuple[Combatant, ...] = ()
    # The picture of the saved field that it is a copy of. That may since have been deleted.
    backdrop: Id | None = None
