"""Which players are in a gang, who is its boss, and who plays each fighter."""

from dataclasses import replace

from rules import choices
from rules.audience import Member
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.references import Id
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, ForTheBoss, Gang, roster


class PlayerMoved(Event, tag="PlayerMoved"):
    gang: int
    member: int
    joined: bool


class HandedOver(Event, tag="HandedOver"):
    """The gang or fighter `what` passed to a member or, with none, to the GM."""

    what: int
    member: int | None


class Declined(Event, tag="Declined"):
    pass


class Disbanded(Event, tag="Disbanded"):
    gang: int


PlayerEvent = PlayerMoved | HandedOver | Declined


class Invitation(choices.Question, tag="Invitation"):
    gang: Id
    member: Id

    def settle(self, play: Game, answer: str) -> None:
        member = play.get(Member, self.member)
        if answer == "no":
            play.emit(Declined())
            return
        join(play, member, self.gang)
        play.emit(PlayerMoved(self.gang, member.id, joined=True))


def invite(game: Game, gang: Gang, member: Member) -> None:
    if gang.id in member.teams:
        raise Refusal(f"That player is in {gang.name} already.")
    if gang.boss is None:
        raise Refusal(f"{gang.name} is the GM's. Hand it over to make it a player's.")
    question = Invitation(gang.id, member.id)
    if any(choice.question == question for choice in choices.pending(game, gang)):
        raise Refusal("That player has an invitation already, and has yet to answer it.")
    options = [choices.Option("yes", "Join"), choices.Option("no", "No thanks")]
    choices.ask(game, gang, question, options, owner=member.id, default="no", wait=7 * DAY)


def remove_player(game: Game, gang: Gang, member: Member) -> None:
    """Remove a player. Her fighters stay in the gang, and pass to its boss."""
    if gang.id not in member.teams:
        raise Refusal(f"That player is not in {gang.name}.")
    if gang.boss == member.id:
        raise Refusal("A gang needs its boss. Hand it over first, with /gang handover.")
    leave(game, member, gang.id)
    _pass_fighters(game, gang, member.id, gang.boss, characters=True)
    game.emit(PlayerMoved(gang.id, member.id, joined=False))


def hand_over_gang(game: Game, gang: Gang, member: Member) -> None:
    """Change a gang's boss. The old one keeps her characters, and stays only if she has any."""
    if gang.boss == member.id:
        raise Refusal(f"That player is the boss of {gang.name} already.")
    game.put(replace(gang, boss=member.id))
    join(game, member, gang.id)
    _pass_fighters(game, gang, gang.boss, member.id, characters=False)
    _pass_questions(game, gang, member.id)
    old = game.find(Member, gang.boss)
    if old and all(fighter.player != old.id for fighter in roster(game, gang.id)):
        leave(game, old, gang.id)
    game.emit(HandedOver(gang.id, member.id))


def withdraw(game: Game, gang: Gang, member: Member, heir: Member | None) -> None:
    """Take a player out, even the boss. Her fighters go to the heir, or with none to the GM."""
    leave(game, member, gang.id)
    _pass_fighters(game, gang, member.id, heir.id if heir else None, characters=True)
    if gang.boss == member.id:
        staying = (each.id for each in game.all(Member) if gang.id in each.teams and not each.erased)
        boss = heir.id if heir else next(staying, None)
        game.put(replace(gang, boss=boss))
        _pass_questions(game, gang, boss)


def _pass_questions(game: Game, gang: Gang, boss: int | None) -> None:
    for choice in list(game.all(choices.Choice)):
        if isinstance(choice.question, ForTheBoss) and choice.question.gang == gang.id:
            game.put(replace(choice, owner=boss))


def hand_over_fighter(game: Game, fighter: Fighter, member: Member | None) -> None:
    """Hand a fighter to someone else in the gang, or with nobody to the GM."""
    if member and fighter.gang not in member.teams:
        raise Refusal("That player is not in the gang. Send an invitation first, with /gang invite.")
    player = member.id if member else None
    _give_control(game, fighter, player)
    game.emit(HandedOver(fighter.id, player))


def join(game: Game, member: Member, gang: int) -> None:
    game.put(replace(member, teams=tuple(dict.fromkeys((*member.teams, gang)))))


def leave(game: Game, member: Member, gang: int) -> None:
    game.put(replace(member, teams=tuple(team for team in member.teams if team != gang)))


def _pass_fighters(game: Game, gang: Gang, old: int | None, new: int | None, *, characters: bool) -> None:
    for fighter in roster(game, gang.id):
        if fighter.player == old and (characters or not (fighter.character or fighter.patron)):
            _give_control(game, fighter, new)


def _give_control(game: Game, fighter: Fighter, player: int | None) -> None:
    game.put(replace(fighter, player=player))
    for choice in choices.pending(game, fighter):
        if choice.owner is not None and choice.owner == fighter.player:
            game.put(replace(choice, owner=player))
