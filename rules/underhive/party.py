"""The one gang that a story's characters share, and the end of a gang that nobody is left in."""

from dataclasses import replace

from rules import choices, names
from rules.audience import Member
from rules.errors import Refusal
from rules.state import State
from rules.underhive import gangs, players
from rules.underhive.catalogue import Game
from rules.underhive.records import Gang, Party, gangs_in_play, roster
from rules.underhive.sector import hexes

NAME = "Rust Jackals"


def shared_gang(state: State) -> Gang | None:
    gang = state.find(Gang, party.gang) if (party := state.first(Party)) else None
    return None if gang is None or gang.disbanded else gang


def enter(game: Game, member: Member) -> Gang:
    """Add a player to the party's gang. If it has no boss, she becomes its boss."""
    if (gang := shared_gang(game)) is None:
        name = names.spare_name(NAME, (each.name for each in gangs_in_play(game)))
        gang = gangs.found(game, name, game.catalogue.usual_house, member)
        game.put(replace(next(iter(game.all(Party))), gang=gang.id))
    players.join(game, member, gang.id)
    return game.put(replace(gang, boss=gang.boss or member.id))


def leave(game: Game, member: Member, heir: Member | None) -> None:
    """Pass a player's fighters to an heir or the GM. Her place as boss goes to the heir, or any who stays."""
    gang = shared_gang(game)
    if gang is None or gang.id not in member.teams:
        raise Refusal("You are not in this story's gang. Use /gang handover, then /gang remove.")
    if heir and gang.id not in heir.teams:
        raise Refusal(f"That player is not in {gang.name}. Choose another, or the GM.")
    players.withdraw(game, gang, member, heir)


def disband(game: Game, gang: Gang) -> None:
    """Disband an empty gang. Its record stays, so that the log can name it."""
    if gang.disbanded:
        raise Refusal(f"{gang.name} has been disbanded already.")
    if left := roster(game, gang.id):
        raise Refusal(f"{gang.name} still has {left[0].name}. Only an empty gang can be disbanded.")
    if gangs.captives_of(game, gang.id):
        raise Refusal(f"{gang.name} holds captives. Let them go first, with /gang release.")
    if hexes.map_state_of(game, gang.id):
        raise Refusal(f"{gang.name} is part of the map campaign. Pass it on with /gang handover instead.")
    choices.withdraw_all(game, gang)
    for member in [each for each in game.all(Member) if gang.id in each.teams]:
        players.leave(game, member, gang.id)
    game.put(replace(gang, boss=None, disbanded=True))
    game.emit(players.Disbanded(gang.id))
