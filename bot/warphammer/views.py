"""How Warphammer 99,000 reads."""

from bot.party import access
from bot.party.sheet_views import ending, section
from bot.party.tables import Table
from bot.store.visit import Visit
from bot.ui import odds
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import escape
from bot.warphammer.actions import WarpAttack, WarpTend, WarpTrick
from rules.party import sheets
from rules.warphammer import characters, damage, fighting
from rules.warphammer.characters import ABILITIES, WarpGodChoice, WarpSheet
from rules.warphammer.damage import Result
from rules.warphammer.fighting import WarpSaved, WarpSpecial, WarpStruck
from rules.warphammer.gear import SCALES
from rules.warphammer.recovery import WarpDrained, WarpHourPassed, WarpRested, WarpTended


def _of(now: int, full: int) -> str:
    return str(now) if now == full else f"{now}/{full}"


class WarpTable(Table[WarpSheet]):
    system = command = "warphammer"
    extras = "an Enhanced or Impaired attack"

    def card(self, visit: Visit, sheet: WarpSheet) -> list[str]:
        numbers = [*zip(ABILITIES, sheet.scores, sheet.full, strict=False), ("HP", sheet.hp, sheet.full_hp)]
        kind = [f"Serves {sheet.god}" if sheet.god else "", SCALES[sheet.scale], "Demon" * sheet.demon]
        return [
            " · ".join(
                [*(f"{name} **{_of(now, full)}**" for name, now, full in numbers), *filter(None, kind)]
            ),
            section("Gear", map(str, sheet.gear)),
            section("Rides", filter(None, [visit.named(sheet.rides or 0)])),
            section("Specials", (each.name for each in sheet.tricks)),
            section("Now", filter(None, [sheet.trouble, "flayed" * sheet.flayed])),
        ]

    def brief(self, sheet: WarpSheet) -> str:
        war = f", WAR {_of(sheet.scores[0], sheet.full[0])}" if sheet.scores else ""
        return sheet.trouble or f"HP {_of(sheet.hp, sheet.full_hp)}{war}"

    def glance(self, sheet: WarpSheet) -> str:
        harm = "wounded" if sheet.scores != sheet.full else "hurt" if sheet.hp < sheet.full_hp else "unhurt"
        return sheet.trouble or ", ".join(filter(None, [harm, SCALES[sheet.scale]]))

    def weapons(self, visit: Visit, sheet: WarpSheet) -> list[str]:
        return list(map(str, characters.weapons(visit, sheet)))

    def attack(self, sheet: WarpSheet, weapon: int, step: int) -> WarpAttack:
        return WarpAttack(sheet.id, weapon, step)

    def hits_many(self, visit: Visit, sheet: WarpSheet, weapon: int) -> bool:
        return characters.weapons(visit, sheet)[weapon].hits_many

    def other_moves(self, visit: Visit, sheet: WarpSheet, step: int) -> list[Button]:
        return [Button(each.name, WarpTrick(sheet.id, at, step)) for at, each in enumerate(sheet.tricks)]


class WarpOdds(Page):
    attack: WarpAttack

    def show(self, visit: Visit) -> Message:
        attacker, (target, *_), weapon = self.attack.parties(visit)
        access.require_readable(visit, target)
        fighting.require_harmable(weapon, [target])
        title = f"**{escape(attacker.name)}** at **{escape(target.name)}** with {escape(str(weapon))}"
        return Message(
            lines(title, odds.table(damage.odds_of(fighting.blow(weapon, target, self.attack.edge))))
        )


@tell.register
def _(event: WarpStruck, voice: Voice) -> str | Message:
    target, outcome = voice.name(event.target), event.outcome
    weapon = f" with {voice.words}" if voice.words else ""
    blow = f"{voice.name(event.attacker)} hits {target}{weapon}" if event.attacker else f"{target} is hit"
    secret = sheets.is_secret(voice.visit, event.target)
    war = f", with {outcome.war} WAR left" * (not secret)
    result = {
        Result.UNHARMED: "Armour stops all of it.",
        Result.HURT: "" if secret else f"{target} has {outcome.hp} HP left.",
        Result.WOUNDED: f"{target} is wounded{war}, but takes no Critical Damage.",
        Result.CRITICAL: f"**Critical Damage.** {target} is out of action{war}.",
        Result.DEAD: f"**{target} is {'wrecked' if event.vehicle else 'dead'}.**",
    }[outcome.result]
    text = lines(f"{blow} for **{outcome.damage}** damage.", result)
    sheet = voice.visit.find(WarpSheet, event.target)
    if outcome.result is Result.CRITICAL and sheet and sheet.fate == "critical":
        return Message(f"{text} Untended, that kills in an hour.", [Button("Tend", WarpTend(event.target))])
    return text


@tell.register
def _(event: WarpSpecial, voice: Voice) -> str:
    target = voice.name(event.target)
    return {
        "too big": f"{target} is too big to be damaged by that.",
        "screamed": f"The scream goes on until {target}'s head bursts. **{target} is dead.**",
        "flayed": f"The ray takes {target}'s skin. It grows back in a Long Rest.",
        "banished": f"**{target} is banished.**",
        "not banished": f"{target} refuses to be banished.",
    }[event.what]


@tell.register
def _(event: WarpSaved, voice: Voice) -> str:
    said = f"{voice.name(event.sheet)} **{'passes' if event.passed else 'fails'}** a {event.ability} Save"
    return said + ending(voice.words)


@tell.register
def _(event: WarpDrained, voice: Voice) -> str:
    name = voice.name(event.sheet)
    ends = {"dead": "is dead", "spawn": "twists into a spawn", "demon": "bursts into a demon"}
    end = "" if event.left else f"**{name} {ends.get(event.fate, 'is paralysed')}.**"
    left = f", and has {event.left}" * (not sheets.is_secret(voice.visit, event.sheet))
    return lines(f"{name} loses {event.lost} {event.ability}{left}.", end)


@tell.register
def _(event: WarpTended, voice: Voice) -> str:
    helper = voice.name(event.helper) if event.helper else "Somebody"
    return f"{helper} tends {voice.name(event.patient)}, who will live, and be up again after a rest."


@tell.register
def _(event: WarpHourPassed, voice: Voice) -> str:
    return f"An hour passes. **Dead of Critical Damage:** {voice.names(event.died)}."


@tell.register
def _(event: WarpRested, voice: Voice) -> str:
    if event.long:
        return f"A week's **Long Rest** restores HP and Ability Scores to {voice.names(event.sheets)}."
    return f"A **Short Rest** restores HP to {voice.names(event.sheets)}."


@pose.register
def _(question: WarpGodChoice, voice: Voice) -> str:
    return f"Which God does {voice.name(question.sheet)} serve?"
