"""What happens in a battle."""

from typing import Annotated, Literal

from pydantic import Field

from rules.bounds import Moment, Positive
from rules.play import Event
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.pace.orders import Plan
from rules.underhive.battle.records import Brink, Gait, Stance
from rules.underhive.battle.rivers.liquids import River, Soaking
from rules.underhive.wounds import Result

Ordeal = Literal[
    "fear", "terror", "nerve", "stupidity", "disengage", "resist", "edge", "footing", "screamers"
]
CloudFate = Literal["stays", "fades", "drifts", "clears"]


class BattleBegan(Event):
    battle: int
    sides: tuple[int, ...]


class Deployed(Event):
    fighter: int
    initiative: int


class RolledOff(Event):
    fighters: tuple[int, ...]


class RoundBegan(Event):
    round: Positive


class TurnCame(Event):
    """Each of `fighters` is paired with the member who plays her."""

    battle: int
    step: int
    fighters: tuple[tuple[int, int | None], ...]
    reminder: bool = False
    # When the clock runs out, and the members whose quiet hours these are.
    by: Moment | None = None
    hushed: tuple[int, ...] = ()


class Moved(Event):
    """A move in freeform, or with no `stance` bracing on a map."""

    fighter: int
    gait: Gait
    stance: Stance | None
    forced: Literal["", "crawl", "bolt", "stagger"] = ""


class TurnEnded(Event):
    """Whatever a hidden fighter did with her turn, it ends `unseen`."""

    fighter: int
    how: Literal["still", "moved", "unseen"] = "still"


class Withdrew(Event):
    fighter: int
    how: Literal["fled", "lost"]


class BottleTested(Event):
    side: int
    passed: bool
    chose: bool = False


class SideBeaten(Event):
    """A round ended with nobody of this side on her feet."""

    side: int


class BattleEnded(Event):
    battle: int
    winner: int | None


class Struck(Event):
    """One victim of an attack. `means` is an item, a power or a mark, and `mode` is a way of firing it."""

    attacker: int | None
    victim: int
    means: str
    result: Result
    mode: str = ""
    xp: int = 0
    was_down: bool = False


class OutOfRange(Event):
    attacker: int
    victim: int
    means: str


class Scattered(Event):
    attacker: int
    target: int
    means: str
    hour: int
    metres: float
    at: Square | None = None


class Jammed(Event):
    fighter: int
    item: str
    how: Literal["held", "jammed", "spent", "exploded"]


class Fought(Event):
    """`hits` is below zero when the defender won. Each score is WS plus bonuses, before the dice."""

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

    @property
    def winner(self) -> int:
        return self.attacker if self.hits > 0 else self.defender

    @property
    def loser(self) -> int:
        return self.defender if self.hits > 0 else self.attacker


class Disarmed(Event):
    fighter: int
    item: str


class Marked(Event):
    fighter: int
    mark: str
    on: bool = True


class Tested(Event):
    fighter: int
    ordeal: Ordeal
    passed: bool


class Lingers(Event):
    """A recovery roll that changed nothing."""

    fighter: int
    mark: str


class Recovered(Event):
    fighter: int
    result: Result


class Hallucinated(Event):
    fighter: int
    vision: str


class Flared(Event):
    """An old injury, at the start of a battle."""

    fighter: int
    how: Literal["down", "stays away", "fine", "sick"]


class Cast(Event):
    psyker: int
    power: str
    target: int
    leadership: int
    success: bool
    perils: bool


class PerilsStruck(Event):
    psyker: int
    row: Annotated[int, Field(ge=1, le=6)]
    metres: int = 0


class Healed(Event):
    fighter: int
    got_up: bool


class Went(Event):
    """A move on a map."""

    fighter: int
    how: Literal["walk", "run", "charge", "follow", "crawl", "bolt", "stagger", "thrown", "placed"]
    start: Square
    end: Square


class Leapt(Event):
    fighter: int
    metres: int


class Bolted(Event):
    fighter: int
    metres: int
    blindly: bool = False


class Hid(Event):
    fighter: int


class Revealed(Event):
    """With nobody who noticed her, she gave herself away."""

    fighter: int
    by: int | None = None
    at: Square | None = None


class Searched(Event):
    fighter: int
    quarry: int


class Watching(Event):
    fighter: int
    facing: str
    quarry: int | None
    metres: int | None = None


class OpenedFire(Event):
    """Only freeform needs to say the range."""

    fighter: int
    target: int
    metres: int | None = None


class Lobbed(Event):
    """A blast lands on a square."""

    attacker: int
    means: str
    at: Square


class CloudChanged(Event):
    item: str
    at: Square
    how: CloudFate


class Fell(Event):
    fighter: int
    brink: Brink
    into: Literal["ground", "bank", "river", "harness", "railings"]
    metres: int = 0
    at: Square | None = None


class Hurled(Event):
    fighter: int
    victim: int
    metres: int


class Treated(Event):
    fighter: int
    patient: int


class RiverFound(Event):
    river: River


class SewageSounded(Event):
    drag: float


class Swam(Event):
    fighter: int
    how: Literal["swims", "climbs out", "is swept"]
    metres: float
    at: Square | None = None


class Soaked(Event):
    fighter: int
    liquid: str
    soaking: Soaking


class Dropped(Event):
    """With no item, she kept hold of everything."""

    fighter: int
    item: str


class GasIgnited(Event):
    fighter: int


class Staged(Event):
    """A scenario is set, or a field is laid out."""

    scenario: str
    field: str
    seed: int | None
    attacker: int | None


class Handled(Event):
    """Something was done with an objective."""

    fighter: int
    kind: str
    how: Literal["takes", "drops", "carries off", "dents", "damages", "wrecks", "frees"]
    captive: int | None = None


class AlarmRaised(Event):
    how: Literal["seen", "heard", "screamers", "time", "quiet"]


class Rewarded(Event):
    gang: int
    scenario: str
    credits: int
    land: str = ""


class Planned(Event):
    battle: int
    fighters: tuple[int, ...]
    cleared: bool = False
    # One for each fighter, so that the entry can be played again.
    plans: tuple[Plan | None, ...] = ()


class PlanFailed(Event):
    fighter: int


class PlanExplained(Event):
    """Why a plan failed, which is in the told words."""

    fighter: int


class Automatic(Event):
    """The turn that follows was played by the bot."""

    fighter: int
    by: Literal["plan", "autopilot", "clock", "default"]


class Piloted(Event):
    fighters: tuple[int, ...]
    on: bool


class TimeRanOut(Event):
    fighters: tuple[int, ...]


class Abandoned(Event):
    rounds: int


class Digest(Event):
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
ConditionEvent = Marked | Tested | Lingers | Recovered | Hallucinated | Flared | Healed
MoveEvent = (
    Went | Leapt | Bolted | Hid | Revealed | Searched | Watching | OpenedFire | Fell | Hurled | Treated
)
RiverEvent = RiverFound | SewageSounded | Swam | Soaked | Dropped | GasIgnited
ScenarioEvent = Staged | Handled | AlarmRaised | Rewarded
PlanEvent = Planned | PlanFailed | PlanExplained | Automatic | Piloted | TimeRanOut | Abandoned
