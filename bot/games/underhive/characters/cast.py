"""Necromunda's fighters, as the features of every game see them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from bot.core.requests import Action, Ref
from bot.features.cast import Cast
from bot.games.underhive import lookup, words
from bot.games.underhive.characters.actions import CreateCharacter
from bot.games.underhive.context import Context
from bot.ui.matching import match_text
from bot.ui.messages import SelectOption
from rules.audience import Audience, Member
from rules.characteristic_tests import Outcome
from rules.errors import Refusal
from rules.names import fold
from rules.underhive import covers, gangs, party, players
from rules.underhive.battle.consequences import story_tests
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Role
from rules.underhive.effects import STAT_NAMES
from rules.underhive.records import Fighter, Party
from rules.underhive.stock_npcs import stock

_KEYS = {name: key for key, name in STAT_NAMES.items()}
_SHORT = dict(zip(words.HEADINGS, STAT_NAMES.values(), strict=True))
_SHORT_FOLDED = {fold(short): name for short, name in _SHORT.items()}


def _as_tested(ctx: Context, fighter: Fighter) -> Fighter:
    """Return the fighter with her cover's numbers, unless all who will see the roll know who she is."""
    private = ctx.audience is not None and (set(ctx.audience) <= {fighter.player} or ctx.viewer.all_seeing)
    return fighter if private else covers.under_cover(fighter, ctx.catalogue)


def _has_room(ctx: Context, role: Role) -> bool:
    try:
        if gang := party.shared_gang(ctx):
            gangs.require_room(ctx, gang, role)
    except Refusal:
        return False
    return True


class Fighters(Cast[Fighter]):
    kind = Fighter
    join_option_name = "class"

    def is_in_story(self, character: Fighter) -> bool:
        return character.on_roster

    def party_among(self, every: Collection[Fighter]) -> list[Fighter]:
        played = super().party_among(every)
        return [each for each in played if each.character] or played

    def find(self, ctx: Context, ref: Ref) -> Fighter:
        if not (found := lookup.fighter(ctx, ref)).on_roster:
            raise Refusal(f"{found.name} has left the story.")
        return found

    def playable(self, ctx: Context, ref: Ref | None) -> Fighter:
        return lookup.own_fighter(ctx, ref, public=ctx.audience is None)

    def speaker(self, ctx: Context, name: str | None) -> Fighter:
        """Return the fighter named, or else the caller's whose turn it is, or else her character."""
        in_battle = (each for each in lookup.my_fighters(ctx) if each.battle)
        up = (each.id for each in in_battle if each.id in ctx.get(Battle, each.battle).up)
        return lookup.own_fighter(ctx, name or next(up, None), public=True)

    def speaker_names(self, ctx: Context) -> list[str]:
        return [each.name for each in lookup.my_fighters(ctx)]

    def audience(self, character: Fighter) -> Audience:
        return () if covers.is_hidden(character) else None

    def numbers(self, ctx: Context, character: Fighter) -> Mapping[str, int]:
        stats = story_tests.profile_now(ctx, _as_tested(ctx, character)).stats
        return dict(zip(words.HEADINGS, stats, strict=True)) | dict(zip(_KEYS, stats, strict=True))

    def tests(self, ctx: Context, character: Fighter) -> Sequence[str]:
        return list(_KEYS)

    def test_named(self, ctx: Context, character: Fighter, typed: str) -> str:
        return _SHORT_FOLDED.get(fold(typed)) or match_text(typed, _KEYS, "characteristic")

    def roll_test(
        self, ctx: Context, character: Fighter, stat: str, modifier: int, near: Sequence[Fighter]
    ) -> Outcome:
        return story_tests.roll(ctx, _as_tested(ctx, character), _KEYS[stat], modifier, near)

    def incapacity(self, character: Fighter) -> str:
        return "" if character.on_roster else "out of the story"

    def is_fighting(self, character: Fighter) -> bool:
        return character.battle is not None

    def hand_over(self, ctx: Context, character: Fighter, player: Member | None) -> None:
        players.hand_over_fighter(ctx, character, player)

    def stock_npcs(self, ctx: Context) -> Mapping[str, Callable[[str, int], None]]:
        return stock(ctx)

    def enter(self, ctx: Context, draft: Fighter, name: str, team: str) -> Fighter:
        gang = gangs.npc_gang(ctx, team)
        fighter = ctx.put(replace(draft, id=ctx.new_id(), name=name, gang=gang.id, player=None, battle=None))
        ctx.emit(gangs.Joined(fighter.id, gang.id, fighter.role))
        return fighter

    def begin_story(self, ctx: Context) -> None:
        ctx.put(Party(ctx.new_id()))

    def join_options(self, ctx: Context) -> list[SelectOption]:
        """Return the playable classes for which the party's gang has room."""
        roles = (each for each in ctx.catalogue.roles.values() if each.playable and _has_room(ctx, each))
        return [SelectOption(each.key, each.name, each.text) for each in roles]

    def creation(self, ctx: Context, name: str, option: str) -> Action:
        return CreateCharacter(name, option)

    def leave_story(self, ctx: Context, heir: Member | None) -> None:
        party.leave(ctx, ctx.me, heir)
