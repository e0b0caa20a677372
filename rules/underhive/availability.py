"""Whether a fighter is free to do something, and if not, why."""

from collections.abc import Iterable

from rules import choices
from rules.errors import Refusal
from rules.references import Id
from rules.underhive.catalogue import Game
from rules.underhive.profiles import profile
from rules.underhive.records import Fighter

_ELSEWHERE = {
    "captive": "is a captive",
    "lost": "is lost in the warp",
    "dead": "is dead",
    "dismissed": "has left the gang",
}


class FateQuestion(choices.Question, tag="Grave"):
    """A question that decides a fighter's fate. She does nothing else until it is answered."""

    fighter: Id


class CasualtyList:
    """A question that names fighters who went Out. They do nothing else until it is answered."""

    def lists(self, fighter: int) -> bool:
        raise NotImplementedError


def is_listed(fighter: Fighter, waiting: Iterable[choices.Choice]) -> bool:
    return any(isinstance(it.question, CasualtyList) and it.question.lists(fighter.id) for it in waiting)


def awaits_fate(game: Game, fighter: Fighter) -> bool:
    return bool(choices.pending(game, fighter, FateQuestion))


def busy(game: Game, fighter: Fighter) -> str | None:
    if fighter.status != "active":
        return _ELSEWHERE[fighter.status]
    if fighter.battle is not None:
        return "is in a battle"
    if awaits_fate(game, fighter):
        return "is waiting on a serious injury"
    if is_listed(fighter, game.all(choices.Choice)):
        return "is Out in a tabletop report that has yet to be settled"
    return None


def unfit(game: Game, fighter: Fighter) -> str | None:
    """Return why a fighter can't go into battle, if she can't."""
    if fighter.bail:
        return "is in the cells"
    if profile(fighter, game.catalogue).blind:
        return "is blind"
    return busy(game, fighter)


def require_free(game: Game, fighter: Fighter) -> None:
    if why := busy(game, fighter):
        raise Refusal(f"{fighter.name} {why}, so that will have to wait.")


def require_finished(fighter: Fighter) -> None:
    if fighter.unfinished:
        raise Refusal(
            f"{fighter.name}'s starting options are still open. "
            "Their player closes them with Finish, in /character setup."
        )
