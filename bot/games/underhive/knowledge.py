"""What the caller may know of a fighter who is under cover, or whose statistics are hidden."""

from collections.abc import Iterable

from bot.games.underhive.context import Context
from rules.underhive import covers
from rules.underhive.records import Fighter, Gang


def knows(ctx: Context, fighter: Fighter) -> bool:
    """Return whether the caller may read a fighter's true sheet. Any GM may read an NPC's."""
    readers = covers.readers(fighter)
    return readers is None or ctx.sees(readers) or (fighter.player is None and ctx.is_gm)


def as_known(ctx: Context, fighter: Fighter) -> Fighter:
    """Return a fighter as the caller knows her, to be shown and never saved."""
    return fighter if knows(ctx, fighter) else covers.public_face(fighter, ctx.catalogue)


def campaign_as_known(ctx: Context, fighters: Iterable[Fighter]) -> Context:
    """Return the campaign with these fighters as the caller knows them. If that differs, it is a copy."""
    faces = [covers.public_face(each, ctx.catalogue) for each in fighters if not knows(ctx, each)]
    copy = ctx.fork() if faces else ctx
    for face in faces:
        copy.put(face)
    return copy


def could_be_under_cover(ctx: Context, subject: Fighter | Gang) -> bool:
    """Return whether, for all that the caller can tell, this is a character under cover.

    Treating all such characters alike keeps a refusal from picking out the one who is.
    """
    return isinstance(subject, Fighter) and not ctx.sees(covers.confidants(subject))


def is_withheld(ctx: Context, fighter: Fighter) -> bool:
    """Return whether she is an NPC whose statistics the caller may not read."""
    return covers.is_hidden(fighter) and not knows(ctx, fighter)
