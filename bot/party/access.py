"""Which sheet a request means, and who may play it."""

from collections.abc import Iterable, Sequence

from bot.core.requests import Ref
from bot.core.systems import SYSTEMS
from bot.store.context import CampaignContext
from bot.ui.matching import MOST_LISTED, N, match, match_all
from bot.ui.text import listing
from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.encounters import Encounter
from rules.party.sheets import S, Sheet


def _in_story(ctx: CampaignContext, kind: type[S]) -> list[S]:
    """Return the sheets in the story. Pass `Sheet` for those of any game."""
    return [each for each in sheets.everyone(ctx) if isinstance(each, kind)]


def find(ctx: CampaignContext, kind: type[S], ref: Ref) -> S:
    if isinstance(ref, str):
        return match(ref, _in_story(ctx, kind), "character")
    found = sheets.sheet(ctx, ref)
    if not isinstance(found, kind) or found.retired:
        raise Refusal(f"{found.name} has left the story.")
    return found


def find_all(ctx: CampaignContext, kind: type[S], typed: str, picked: Sequence[int] = ()) -> list[S]:
    found = [find(ctx, kind, id) for id in dict.fromkeys(picked)]
    found = found or match_all(typed, _in_story(ctx, kind), "character")
    if not found:
        raise Refusal("Name at least one character.")
    return found


def is_own(ctx: CampaignContext, sheet: Sheet) -> bool:
    """Return whether the sheet is the caller's own. NPCs belong to the GM."""
    member = ctx.member
    return member is not None and (member.gm if sheet.player is None else sheet.player == member.id)


def _players_sheets(every: Iterable[Sheet]) -> list[Sheet]:
    return [each for each in sheets.in_story(every) if each.player is not None or each.is_shared]


def _names(every: Iterable[Sheet]) -> list[str]:
    return [each.name for each in sheets.in_story(every)]


def own_sheets(ctx: CampaignContext) -> list[Sheet]:
    candidates = sheets.derived(ctx, sheets.in_story if ctx.is_gm else _players_sheets)
    return [each for each in candidates if is_own(ctx, each)]


def may_play(ctx: CampaignContext, sheet: Sheet) -> bool:
    return ctx.is_gm or is_own(ctx, sheet) or (sheet.is_shared and bool(own_sheets(ctx)))


def playable_names(ctx: CampaignContext) -> list[str]:
    if ctx.is_gm:
        return sheets.derived(ctx, _names)
    return [each.name for each in sheets.derived(ctx, _players_sheets) if may_play(ctx, each)]


def playable_sheet(ctx: CampaignContext, kind: type[S], ref: Ref | None, *, acting: bool = False) -> S:
    """Return a sheet that the caller may play. With no name it is her own: when `acting`, whoever is up."""
    if ref is not None:
        if not may_play(ctx, found := find(ctx, kind, ref)):
            raise Refusal(f"{found.name} is not yours to play.")
        return found
    own = [each for each in own_sheets(ctx) if isinstance(each, kind)]
    up = {id for encounter in encounters_here(ctx) for id in encounter.up} if acting else set()

    def rank(sheet: Sheet) -> tuple[bool, ...]:
        """Return a sort key that prefers whoever is up, then characters, her own, and those able to act."""
        if sheet.id in up:
            return (False,)
        return True, not sheet.is_character, not sheet.player, bool(sheet.incapacity)

    best = min(map(rank, own), default=None)
    likely = [each for each in own if rank(each) == best]
    if not likely:
        hint = SYSTEMS[ctx.campaign.system].command_hint
        raise Refusal(f"You have no character here yet. Make one with {hint} create.")
    if len(likely) > 1:
        raise Refusal(
            f"Say which character you mean: {listing((each.name for each in likely[:MOST_LISTED]), 'or')}."
        )
    return likely[0]


def targets(ctx: CampaignContext, attacker: S, typed: str, picked: Sequence[int] = ()) -> list[S]:
    """Return the targets. Another player's character is allowed only in a fight that the GM began."""
    found = find_all(ctx, type(attacker), typed, picked)
    for each in found:
        if each.id == attacker.id:
            raise Refusal(f"{attacker.name} needs somebody else for a target.")
        if each.player is not None and not each.encounter and not may_play(ctx, each):
            raise Refusal(f"{each.name} is another player's character. Ask the GM to start a fight.")
    return found


def target(ctx: CampaignContext, attacker: S, typed: str, picked: Sequence[int] = ()) -> S:
    first, *more = targets(ctx, attacker, typed, picked)
    if more:
        raise Refusal("That attack has one target. Choose which.")
    return first


def require_readable(ctx: CampaignContext, target: Sheet) -> None:
    """Refuse a secret sheet, since odds would reveal its numbers."""
    if not ctx.sees(target.audience):
        raise Refusal(
            f"Only the GM can see {target.name}'s sheet. Ask her to reveal it, or give /odds your best guess."
        )


def owner(ctx: CampaignContext, *, npc: bool) -> int | None:
    """Return the player of a sheet that the caller is making."""
    if npc:
        ctx.require_gm()
    return None if npc else ctx.me.id


def one_of(ref: Ref | None, things: Sequence[N], what: str) -> N:
    """Return the item with this name, or at a button's index, or else the first."""
    if isinstance(ref, str):
        return match(ref, things, what)
    if not 0 <= (ref or 0) < len(things):
        raise Refusal(f"There is no {what} to use.")
    return things[ref or 0]


def encounter_by_id(ctx: CampaignContext, id: int) -> Encounter:
    if found := ctx.find(Encounter, id):
        return found
    raise Refusal("The GM has undone that fight.")


def encounters_here(ctx: CampaignContext) -> list[Encounter]:
    """Return the fight whose thread this is, or else all that are going on."""
    running = encounters.running(ctx)
    return [each for each in running if each.scene == ctx.lane] or running


def encounter_meant(ctx: CampaignContext, member: Ref | None) -> Encounter:
    """Return the fight that `member` is in, or with no name the only one here."""
    if member is not None:
        return turns.require_encounter(ctx, find(ctx, Sheet, member))
    found = encounters_here(ctx)
    if not found:
        raise Refusal("No fight is going on.")
    if len(found) > 1:
        raise Refusal(
            "Several fights are going on. Do that in the fight's thread, or name someone who is in it."
        )
    return found[0]
