"""What happens in a battle."""

from typing import Literal

from rules.play import Event
from rules.underhive.battle.records import Gait, Stance
from rules.underhive.wounds import Result

Ordeal = Literal["fear", "terror", "stupidity", "disengage", "jinx", "resist"]


class BattleBegan(Event):
    battle: int
    sides: tuple[int, ...]


class Deployed(Event):
    fighter: int
    initiative: int


class RolledOff(Event):
    fighters: tuple[int, ...]


class RoundBegan(Event):
    round: int


class TurnCame(Event):
    """Each of `fighters` is paired with the member who plays her."""

    battle: int
    step: int
    fighters: tuple[tuple[int, int | None], ...]
    reminder: bool = False


class Moved(Event):
    fighter: int
    gait: Gait
    stance: Stance


class TurnEnded(Event):
    fighter: int


class Withdrew(Event):
    fighter: int
    how: Literal["fled", "lost"]


class BottleTested(Event):
    side: int
    passed: bool
    chose: bool = False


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
    how: Literal["down", "stays away", "fine"]


class Cast(Event):
    psyker: int
    power: str
    target: int
    leadership: int
    success: bool
    perils: bool


class PerilsStruck(Event):
    psyker: int
    row: int
    metres: int = 0


class Healed(Event):
    fighter: int
    got_up: bool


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
    | BattleEnded
)
AttackEvent = Struck | OutOfRange | Scattered | Jammed | Fought | Disarmed | Cast | PerilsStruck
ConditionEvent = Marked | Tested | Lingers | Recovered | Hallucinated | Flared | Healed
