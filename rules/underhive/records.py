"""What an underhive campaign stores between battles. Characteristics and ratings are derived, never kept."""

from dataclasses import field, replace
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import Field

from rules.bounds import Count, Few, Signed
from rules.choices import Question
from rules.references import EntryRef, Id, Name, OnImport, Player, RecordRef, SafeText, one_of
from rules.state import Life, Record, State
from rules.underhive.effects import Stat
from rules.underhive.keys import HouseKey, InjuryKey, ItemKey, LandKey, MarkKey, RoleKey, SkillKey
from rules.value import Value

T = TypeVar("T")
Health = Literal["up", "down", "out"]
Side = Literal["left", "right"]
Status = Literal["active", "captive", "lost", "dead", "dismissed"]

LONGEST_NOTES = 400
SheetNotes = Annotated[SafeText, OnImport(lambda text: len(text) <= LONGEST_NOTES)]


class Settings(Record, tag="Settings"):
    injuries: Literal["esher", "classic"] = "esher"
    initiative: Literal["blocks", "strict"] = "blocks"
    orders: Literal["sealed", "open"] = "sealed"
    turn_days: Annotated[int, Field(ge=1, le=90)] = 14
    # With the clock off, only the GM or the gangs themselves close a phase.
    clock: bool = True
    # These two defaults are for campaigns from before they existed. A season of 0 turns has no end.
    pace: Literal["brisk", "stepped"] = "stepped"
    turns: Annotated[int, Field(ge=0, le=100)] = 0


def settings(state: State) -> Settings:
    return state.first(Settings) or _DEFAULTS


def save_settings(state: State, new: Settings) -> None:
    state.put(replace(new, id=new.id or state.new_id()))


_DEFAULTS = Settings(0)


class Gang(Record, tag="Gang"):
    """A gang. With no boss it is the GM's. A `hired` one starts with credits instead of characters."""

    table = "gangs"

    name: Name
    house: HouseKey
    boss: Player | None
    hired: bool = False
    credits: Signed = 0
    stash: tuple[ItemKey, ...] = ()
    # What an imported sheet held that the rules don't know. It has no effect in play.
    notes: SheetNotes = field(default="", repr=False)
    disbanded: bool = field(default=False, repr=False)


def gangs_in_play(state: State) -> list[Gang]:
    return [gang for gang in state.all(Gang) if not gang.disbanded]


class Party(Record, tag="Party"):
    """The gang that new characters join. The first of them founds it."""

    gang: Id | None = None


class ForTheBoss(Question, tag="ForTheBoss"):
    """A question for whoever runs a gang, even if that changes before it is answered."""

    gang: Id


class Territory(Record, tag="Territory"):
    """Territory that is on no map. `dice` is how many its owner risks on it, where there is a choice."""

    parent_field = "gang"
    gang: Id
    kind: LandKey
    dice: Few = 0


class Offer(Record, tag="Offer"):
    """A rare item that a trader will sell to a gang, once. With `of_gun`, `price` is a percentage."""

    parent_field = "gang"
    gang: Id
    item: ItemKey
    price: Count
    of_gun: bool = False


class Injury(Value):
    kind: InjuryKey
    side: Side | None = None
    fingers: Few = 0
    foe: Id | None = None


class Body(Value):
    """How a fighter is doing right now. The end of a battle clears it."""

    health: Health = "up"
    wounds_lost: Count = 0
    flesh_wounds: Few = 0
    marks: tuple[MarkKey, ...] = ()


class Fighter(Record, tag="Fighter"):
    """A gang's fighter. `origin` gives her characteristics and `role` her rank, which a promotion changes."""

    table = "fighters"
    parent_field = "gang"

    name: Name
    gang: Id
    player: Player | None
    origin: RoleKey
    role: RoleKey
    # A player's own character keeps her own purse. Her allies name her as their patron.
    character: bool = False
    patron: Id | None = None
    credits: Signed = 0
    kit: tuple[ItemKey, ...] = ()
    skills: tuple[SkillKey, ...] = ()
    injuries: tuple[Injury, ...] = ()
    xp: Signed = 0
    starting_xp: Count = 0
    # One for each advance taken: a characteristic, or "skill".
    advances: tuple[Annotated[SafeText, one_of((*get_args(Stat), "skill"))], ...] = ()
    # The GM's changes to characteristics, on top of everything else.
    rulings: dict[Annotated[SafeText, one_of(get_args(Stat))], Signed] = field(
        default_factory=dict, hash=False
    )
    status: Status = "active"
    captor: Id | None = None
    battle: Annotated[int, RecordRef("Battle")] | None = None
    body: Body = field(default=Body())
    # While she is being made: what she has bought, which can still go back for its full price.
    unfinished: bool = False
    bought: tuple[ItemKey, ...] = ()
    # A hireling who has yet to fight may carry only weapons.
    untried: bool = False
    # The last campaign turn in which she went Out.
    out_in_turn: int | None = None
    # What the Enforcers want before she can fight in the gang's next battle.
    bail: Count = 0
    # The hex that she has gone to. Until then she is at her gang's base.
    at: Annotated[str, RecordRef("Hex", may_be_blank=True)] = ""
    # While she is lost in the warp: the XP that waits for her, and whether the roll for surviving does.
    xp_waiting: Count = field(default=0, repr=False)
    survival_waiting: bool = field(default=False, repr=False)
    # The gun that each item which serves only one, such as a weapon reload, was bought for.
    made_for: dict[SafeText, SafeText] = field(default_factory=dict, hash=False, repr=False)
    # What an imported sheet held that the rules don't know. It has no effect in play.
    notes: SheetNotes = field(default="", repr=False)
    # The class that others take her for, and whether the GM keeps her statistics to herself.
    cover: Annotated[str, EntryRef("roles", may_be_blank=True)] = field(default="", repr=False)
    hidden: bool = field(default=False, repr=False)

    @property
    def on_roster(self) -> bool:
        return self.status not in ("dead", "dismissed")

    @property
    def life(self) -> Life:
        if not self.character or self.status == "dismissed":
            return ""
        return "dead" if self.status == "dead" else "alive"


def roster(state: State, gang: int) -> list[Fighter]:
    return [fighter for fighter in state.under(Fighter, gang) if fighter.on_roster]


def without(items: tuple[T, ...], *unwanted: T) -> tuple[T, ...]:
    """Take away one copy of each item."""
    left = list(items)
    for item in unwanted:
        if item in left:
            left.remove(item)
    return tuple(left)
