"""A fighter's sheet. Rivals see what shows on the model, and not her purse or what is in her pack."""

from collections import Counter
from collections.abc import Iterator

from bot.core.requests import Ref
from bot.features.things.notes import sheet_lines
from bot.features.unseen import actions as unseen
from bot.features.unseen.views import button as unseen_button
from bot.games.underhive import knowledge, lookup, words
from bot.games.underhive.characters import panels
from bot.games.underhive.characters.actions import RevealFighter
from bot.games.underhive.context import Context
from bot.ui.cards import sheet_card
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import mention_of
from bot.ui.text import count, escape, small
from rules.underhive import advancement, covers
from rules.underhive.availability import unfit
from rules.underhive.battle.consequences.story_tests import profile_now
from rules.underhive.battle.state.records import body_holder
from rules.underhive.catalogue import Catalogue
from rules.underhive.profiles import Profile, visible_gear, weapons, worth_as_seen
from rules.underhive.records import Fighter, Gang


def sheet(ctx: Context, fighter: Fighter, *, secrets: bool) -> str:
    catalogue = ctx.catalogue
    withheld, fighter = knowledge.is_withheld(ctx, fighter), knowledge.as_known(ctx, fighter)
    body = body_holder(ctx, fighter).body
    player = "the GM" if fighter.player is None else mention_of(ctx, fighter.player)
    about = [advancement.title(fighter), words.called(catalogue.roles, fighter.role)]
    now = [each for each in (*words.condition(catalogue, body), unfit(ctx, fighter)) if each]
    gear = visible_gear(fighter, catalogue, secrets=secrets)
    return lines(
        f"## {escape(fighter.name)}",
        small(" · ".join(filter(None, [*about, escape(ctx.get(Gang, fighter.gang).name), player]))),
        _table(ctx, fighter),
        words.cover_note(catalogue, fighter),
        small(escape(text)) if (text := catalogue.roles[fighter.origin].text) else None,
        f"**Now** {', '.join(each.removeprefix('is ') for each in now)}" if now else None,
        _weapons(catalogue, fighter),
        f"**Gear** {words.tally(catalogue.items, gear)}" if gear else None,
        _made_for(catalogue, fighter, gear),
        _traits(ctx, profile_now(ctx, fighter)),
        None if withheld else _progress(catalogue, fighter, secrets=secrets),
        f"**Credits** {fighter.credits}" if secrets and fighter.character else None,
        f"**Notes** {escape(fighter.notes)}" if secrets and fighter.notes else None,
    )


def _table(ctx: Context, fighter: Fighter) -> str:
    if knowledge.is_withheld(ctx, fighter):
        return small("The GM keeps these statistics hidden.")
    return words.profile_table(profile_now(ctx, knowledge.as_known(ctx, fighter)).stats)


def _weapons(catalogue: Catalogue, fighter: Fighter) -> Iterator[str]:
    knife_last = sorted(weapons(fighter, catalogue), key=lambda key: key == "knife")
    for key, copies in Counter(knife_last).items():
        yield f"**{words.times(words.called(catalogue.items, key), copies)}**"
        for mode in catalogue.items[key].modes:
            if figures := words.mode_figures(mode):
                yield small(escape((f"{mode.name}: " if mode.name else "") + figures))


def _made_for(catalogue: Catalogue, fighter: Fighter, gear: list[str]) -> Iterator[str]:
    for key, gun in fighter.made_for.items():
        if key in gear:
            yield small(f"{words.called(catalogue.items, key)}: for the {words.called(catalogue.items, gun)}")


def _traits(ctx: Context, profile: Profile) -> Iterator[str]:
    catalogue = ctx.catalogue
    for key in profile.skills:
        yield f"**{words.called(catalogue.skills, key)}** {escape(catalogue.skills[key].text)}"
    for injury in profile.injuries:
        foe = f" The foe is {escape(ctx.named(injury.foe) or 'gone')}." if injury.foe else ""
        effect = escape(catalogue.injuries[injury.kind].text)
        yield f"**{words.injury_name(catalogue, injury)}** {effect}{foe}"


def _progress(catalogue: Catalogue, fighter: Fighter, *, secrets: bool) -> str:
    if due := advancement.advances_due(fighter, catalogue):
        ahead = f"{count(due, 'advance')} to take"
    elif goal := advancement.next_threshold(fighter):
        ahead = f"next advance at {goal}"
    else:
        ahead = "no more advances"
    return f"**XP** {fighter.xp}, {ahead} · **Worth** {worth_as_seen(fighter, catalogue, secrets=secrets)}"


def _reveal_button(ctx: Context, fighter: Fighter) -> list[Button]:
    if covers.readers(fighter) is None or not knowledge.knows(ctx, fighter):
        return []
    label = "Blow the cover" if fighter.cover else "Reveal statistics"
    return [Button(label, RevealFighter(fighter.id), Style.DANGER)]


class ShowFighter(Page, tag="ShowFighter"):
    fighter: Ref | None = None
    picked: tuple[int, ...] = ()

    def show(self, ctx: Context) -> Message:
        ref = self.picked[0] if self.picked else self.fighter
        if npc := unseen.named(ctx, ref):
            fighter = ctx.get(Fighter, unseen.enter(ctx, npc).id)
            return Message(sheet(ctx, fighter, secrets=True), unseen_button(ctx))
        fighter = lookup.usual_fighter(ctx) if ref is None else lookup.fighter(ctx, ref)
        secrets = lookup.is_insider(ctx, fighter.gang)
        text = lines(sheet(ctx, fighter, secrets=secrets), sheet_lines(ctx, fighter))
        mine = lookup.plays(ctx, fighter) and fighter.on_roster
        # An embed with a portrait is too narrow for the table on a phone.
        card = sheet_card(ctx, fighter, above=_table(ctx, fighter))
        buttons = panels.next_steps(ctx, fighter) if mine else []
        return Message(text, buttons + _reveal_button(ctx, fighter), card=card)
