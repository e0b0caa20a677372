"""/test"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.interactions import respond
from bot.features.cast_options import Anyone, Playable
from bot.features.checks import actions
from bot.features.registry import cast_of
from bot.features.speech.commands import WHO
from bot.store.context import CampaignContext
from bot.ui.options import Autocomplete, Interaction
from rules.errors import Refusal
from rules.references import name_of, player_of

USUAL_HOURS = 48


def _tests(ctx: CampaignContext, filled: Any) -> list[str]:
    """Suggest the tests of the character who is named, or else of the party, with the caller's own first."""
    cast, me = cast_of(ctx), ctx.member.id if ctx.member else None
    named = [cast.playable(ctx, filled.fighter)] if filled.fighter else []
    likely = named or sorted(cast.party(ctx), key=lambda each: player_of(each) != me)
    readable = (each for each in likely if ctx.sees(cast.audience(each)))
    return list(dict.fromkeys(name for each in readable for name in cast.tests(ctx, each)))


def _their_tests(ctx: CampaignContext, filled: Any) -> list[str]:
    """Suggest the opponent's tests or, if her sheet is hidden, the same ones as `_tests`."""
    other = cast_of(ctx).find(ctx, filled.against or "")
    readable = ctx.sees(cast_of(ctx).audience(other))
    return list(cast_of(ctx).tests(ctx, other)) if readable else _tests(ctx, filled)


def _party_names(ctx: CampaignContext, filled: Any) -> list[str]:
    return ["all", *map(name_of, cast_of(ctx).party(ctx))]


Stat = Transform[str, Autocomplete(_tests)]
TheirStat = Transform[str, Autocomplete(_their_tests)]
Called = Transform[str, Autocomplete(_party_names, several=True)]


@app_commands.command(name="test", description="Test a characteristic from the sheet. A GM can call for one")
@app_commands.guild_only
@app_commands.describe(
    stat="What to test",
    fighter=WHO,
    modifier="Above 0 makes it easier",
    reason="What it is for",
    secret="Only you and the GM see it",
    against="Who opposes it",
    against_stat="What they test (the same, if left out)",
    leader="Whether your Leader is near enough to help (yes, if you share a scene)",
    call="GM: who must take it, with commas, or all",
    hours="For a call: how long they have (48)",
    default="For a call: what happens to whoever says nothing (roll)",
)
async def take_test(
    interaction: Interaction,
    stat: Stat,
    fighter: Playable | None = None,
    modifier: Range[int, -20, 20] = 0,
    reason: str = "",
    secret: bool = False,
    against: Anyone | None = None,
    against_stat: TheirStat | None = None,
    leader: bool | None = None,
    call: Called | None = None,
    hours: Range[int, 1, 720] | None = None,
    default: Literal["roll", "fail"] | None = None,
) -> None:
    if call and (fighter or against or leader is not None):
        raise Refusal(
            "A call names all who take it, and is not opposed. Leave out fighter, against and leader."
        )
    if not call and (hours or default):
        raise Refusal("Hours and a default are for a called test. Say who must take it, with call.")
    if against_stat and not against:
        raise Refusal("Say who opposes the test, with against.")
    if call:
        wait = hours or USUAL_HOURS
        await respond(
            interaction, actions.CallTest(call, stat, reason, wait, modifier, default or "roll", secret)
        )
    else:
        test = actions.TakeTest(stat, fighter, modifier, reason, secret, against, against_stat, leader)
        await respond(interaction, test)
