"""What happens in a battle."""

from typing import Annotated, Literal

from pydantic import Field

from rules.bounds import Moment, Positive
from rules.play import Event
from rules.underhive.battle.field.liquids import River, Soaking
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state.orders import Plan
from rules.underhive.battle.state.records import Brink, Gait, Stance
from rules.underhive.wounds import Result

Ordeal = Literal[
    "fear", "terror", "nerve", "stupidity", "disengage", "resist", "edge", "footing", "screamers"
]
CloudFate = Literal["stays", "fades", "drifts", "clears"]


class BattleBegan(Event, tag="BattleBegan"):
    battle: int
    sides: tuple[int, ...]


class Deployed(Event, tag="Deployed"):
    fighter: int
    initiative: int


class RolledOff(Event, tag="RolledOff"):
    fighters: tuple[int, ...]


class RoundBegan(Event, tag="RoundBegan"):
    round: Positive


class TurnCame(Event, tag="TurnCame"):
    """It is the turn of `fighters`, each paired with the member who plays her."""

    battle: int
    step: int
    fighters: tuple[tuple[int, int | None], ...]
    reminder: bool = False
    # When the clock runs out, and the members whose quiet hours these are.
    by: Moment | None = None
    unpinged: tuple[int, ...] = ()


class Moved(Event, tag="Moved"):
    """A move in freeform, or with no `stance` bracing on a map."""

    fighter: int
    gait: Gait
    stance: Stance | None
    forced: Literal["", "crawl", "bolt", "stagger"] = ""


class TurnEnded(Event, tag="TurnEnded"):
    """A fighter ended her turn. If she is hidden it ends `unseen`, whatever she did."""

    fighter: int
    how: Literal["still", "moved", "unseen"] = "still"


class Withdrew(Event, tag="Withdrew"):
    fighter: int
    how: Literal["fled", "lost"]


class BottleTested(Event, tag="BottleTested"):
    side: int
    passed: bool
    chose: bool = False


class SideBeaten(Event, tag="SideBeaten"):
    """A round ended with nobody of this side on her feet."""

    side: int


class BattleEnded(Event, tag="BattleEnded"):
    battle: int
    winner: int | None


class Struck(Event, tag="Struck"):
    """One victim of an attack. `means` is an item, a power or a mark, and `mode` is a way of firing it."""

    attacker: int | None
    victim: int
    means: str
    result: Result
    mode: str = ""
    xp: int = 0
    was_down: bool = False


class OutOfRange(Event, tag="OutOfRange"):
    attacker: int
    victim: int
    means: str


class Scattered(Event, tag="Scattered"):
    attacker: int
    target: int
    means: str
    hour: int
    metres: float
    at: Square | None = None


class Jammed(Event, tag="Jammed"):
    fighter: int
    item: str
    how: Literal["held", "jammed", "spent", "exploded"]


class Fought(Event, tag="Fought"):
    """A round of combat. `hits` is below zero if the defender won. `scores` are WS plus bonuses, no dice."""

    attacker: int
    defender: int
    charged: bool
    scores: tuple[int, int]
    hits: int
    result: Result
    weapons: tuple[str, ...]
    xp: int
    # Whether the loser was Down before the round.
    was_down: bool = False
    # What each fighter's dice were worth to her, and what her 1s gave her foe. Release 0.1.0 kept neither.
    swings: tuple[int, int] | None = None
    fumbles: tuple[int, int] = (0, 0)

    @property
    def winner(self) -> int:
        return self.attacker if self.hits > 0 else self.defender

    @property
    def loser(self) -> int:
        return self.defender if self.hits > 0 else self.attacker


class Disarmed(Event, tag="Disarmed"):
    fighter: int
    item: str


class Marked(Event, tag="Marked"):
    fighter: int
    mark: str
    on: bool = True


class Tested(Event, tag="Tested"):
    fighter: int
    ordeal: Ordeal
    passed: bool


class Lingers(Event, tag="Lingers"):
    """A recovery roll that changed nothing."""

    fighter: int
    mark: str


class Recovered(Event, tag="Recovered"):
    fighter: int
    result: Result


class Hallucinated(Event, tag="Hallucinated"):
    fighter: int
    vision: str


class OldInjuryTested(Event, tag="Flared"):
    """An old injury, at the start of a battle."""

    fighter: int
    how: Literal["down", "stays away", "fine", "sick"]


class Cast(Event, tag="Cast"):
    psyker: int
    power: str
    target: int
    leadership: int
    success: bool
    perils: bool


class PerilsStruck(Event, tag="PerilsStruck"):
    psyker: int
    row: Annotated[int, Field(ge=1, le=6)]
    metres: int = 0


class Healed(Event, tag="Healed"):
    fighter: int
    got_up: bool


class Went(Event, tag="Went"):
    """A move on a map."""

    fighter: int
    how: Literal["walk", "run", "charge", "follow", "crawl", "bolt", "stagger", "thrown", "placed"]
    start: Square
    end: Square


class Leapt(Event, tag="Leapt"):
    fighter: int
    metres: int


class Bolted(Event, tag="Bolted"):
    fighter: int
    metres: int
    blindly: bool = False


class Hid(Event, tag="Hid"):
    fighter: int


class Revealed(Event, tag="Revealed"):
    """A hidden fighter was noticed `by` a foe or, with none, gave herself away."""

    fighter: int
    by: int | None = None
    at: Square | None = None


class Searched(Event, tag="Searched"):
    fighter: int
    quarry: int


class Watching(Event, tag="Watching"):
    fighter: int
    facing: str
    quarry: int | None
    metres: int | None = None


class OpenedFire(Event, tag="OpenedFire"):
    """A fighter fired from overwatch. `metres` is the range, in freeform only."""

    fighter: int
    target: int
    metres: int | None = None


class BlastLanded(Event, tag="Lobbed"):
    """A blast lands on a square."""

    attacker: int
    means: str
    at: Square


class CloudChanged(Event, tag="CloudChanged"):
    item: str
    at: Square
    how: CloudFate


class Fell(Event, tag="Fell"):
    fighter: int
    brink: Brink
    into: Literal["ground", "bank", "river", "harness", "railings"]
    metres: int = 0
    at: Square | None = None


class DoorMoved(Event, tag="DoorMoved"):
    """A fighter opened or shut the door between the squares `first` and `second`."""

    fighter: int
    first: Square
    second: Square
    shut: bool


class Hurled(Event, tag="Hurled"):
    fighter: int
    victim: int
    metres: int


class Treated(Event, tag="Treated"):
    fighter: int
    patient: int


class RiverFound(Event, tag="RiverFound"):
    river: River


class SewageThicknessRolled(Event, tag="SewageSounded"):
    drag: float


class Swam(Event, tag="Swam"):
    fighter: int
    how: Literal["swims", "climbs out", "is swept"]
    metres: float
    at: Square | None = None


class Soaked(Event, tag="Soaked"):
    fighter: int
    liquid: str
    soaking: Soaking


class Dropped(Event, tag="Dropped"):
    """A fighter dropped a weapon in the current. With no `item`, she kept hold of everything."""

    fighter: int
    item: str


class GasIgnited(Event, tag="GasIgnited"):
    fighter: int


class Staged(Event, tag="Staged"):
    """A scenario is set, or a field is laid out."""

    scenario: str
    field: str
    seed: int | None
    attacker: int | None


class ObjectiveHandled(Event, tag="Handled"):
    """Something was done with an objective."""

    fighter: int
    kind: str
    how: Literal["takes", "drops", "carries off", "dents", "damages", "wrecks", "frees"]
    captive: int | None = None


class AlarmRaised(Event, tag="AlarmRaised"):
    how: Literal["seen", "heard", "screamers", "time", "quiet"]


class Rewarded(Event, tag="Rewarded"):
    gang: int
    scenario: str
    credits: int
    land: str = ""


class Planned(Event, tag="Planned"):
    battle: int
    fighters: tuple[int, ...]
    cleared: bool = False
    # One for each fighter, so that the entry can be played again.
    plans: tuple[Plan | None, ...] = ()


class PlanFailed(Event, tag="PlanFailed"):
    fighter: int
    interrupted: bool = False


class PlanExplained(Event, tag="PlanExplained"):
    """Why a plan failed, with the reason in the recorded `words`."""

    fighter: int


class Automatic(Event, tag="Automatic"):
    """The turn that follows was played by the bot."""

    fighter: int
    by: Literal["plan", "autopilot", "clock", "default"]


class AutopilotSet(Event, tag="Piloted"):
    fighters: tuple[int, ...]
    on: bool


class TimeRanOut(Event, tag="TimeRanOut"):
    fighters: tuple[int, ...]


class Abandoned(Event, tag="Abandoned"):
    rounds: int


class Digest(Event, tag="Digest"):
    """Sums up the events before it that are logged but not posted."""


FlowEvent = (
    BattleBegan
    | Deployed
    | RolledOff
    | RoundBegan
    | TurnCame
    | Moved
    | TurnEnded
    | Withdrew
    | BottleTested
    | SideBeaten
    | BattleEnded
)
AttackEvent = Struck | OutOfRange | Scattered | Jammed | Fought | Disarmed | Cast | PerilsStruck
ConditionEvent = Marked | Tested | Lingers | Recovered | Hallucinated | OldInjuryTested | Healed
MoveEvent = (
    Went | Leapt | Bolted | Hid | Revealed | Searched | Watching | OpenedFire | Fell | Hurled | Treated
)
RiverEvent = RiverFound | SewageThicknessRolled | Swam | Soaked | Dropped | GasIgnited
ScenarioEvent = Staged | ObjectiveHandled | AlarmRaised | Rewarded
PlanEvent = Planned | PlanFailed | PlanExplained | Automatic | AutopilotSet | TimeRanOut | Abandoned
