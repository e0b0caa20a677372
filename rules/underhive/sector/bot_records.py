"""What is stored about a bot. It is a member with no account, and the boss of its gang like any other."""

from typing import Literal, get_args

from rules.references import Id
from rules.state import Record, State
from rules.underhive.records import Gang

Level = Literal["easy", "normal", "hard"]
Temperament = Literal["settler", "raider", "warden", "avenger", "trader"]
Stance = Literal["grow", "hold", "raid"]

TEMPERAMENTS: tuple[Temperament, ...] = get_args(Temperament)


class Bot(Record, tag="Bot"):
    """How the member `subject` plays."""

    parent_field = "subject"
    subject: Id
    level: Level
    temperament: Temperament


def bot_of(state: State, gang: int) -> Bot | None:
    return state.first_under(Bot, state.get(Gang, gang).boss)


def is_bot(state: State, gang: int) -> bool:
    return bot_of(state, gang) is not None


def bot_gangs(state: State) -> list[tuple[Gang, Bot]]:
    return [(gang, bot) for gang in state.all(Gang) if (bot := bot_of(state, gang.id))]
