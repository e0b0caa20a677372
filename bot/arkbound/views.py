"""How Arkbound reads."""

from bot.arkbound.actions import ArkAttack, ArkCover, ArkTreat
from bot.party import access
from bot.party.panel import panel_again
from bot.party.sheet_views import ending, section
from bot.party.tables import Table
from bot.store.visit import Visit
from bot.ui import odds
from bot.ui.messages import Button, Message, Page, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import escape, small
from rules.arkbound import gunfight, shots
from rules.arkbound.characters import STATS, ArkSheet
from rules.arkbound.equipment import Kit
from rules.arkbound.gunfight import ArkAttacked, ArkRolled, ArkTreated
from rules.arkbound.shots import Result
from rules.party import sheets

_VERBS = {Result.WOUNDED: "wounds", Result.INCAPACITATED: "incapacitates", Result.KILLED: "kills"}


def _die(bonus: int) -> str:
    return f"D6{bonus:+}" if bonus else "D6"


def _item(kit: Kit) -> str:
    return kit.name if kit.bonus is None else f"{kit.name} ({_die(kit.bonus)})"


class ArkTable(Table[ArkSheet]):
    system = command = "arkbound"
    extras = "Complications"
    pace = gunfight.UnderFire()

    def card(self, visit: Visit, sheet: ArkSheet) -> list[str]:
        return [
            " · ".join(f"{stat.title()} **{getattr(sheet, stat)}**" for stat in STATS),
            section("Kit", map(_item, sheet.carried)),
            section("Now", [self.brief(sheet)]),
        ]

    def brief(self, sheet: ArkSheet) -> str:
        covered = sheet.cover != "none" and not sheet.trouble
        return sheet.health + f", in {sheet.cover} cover" * covered

    def weapons(self, visit: Visit, sheet: ArkSheet) -> list[str]:
        return list(map(_item, sheet.weapons))

    def attack(self, sheet: ArkSheet, weapon: int, step: int) -> ArkAttack:
        return ArkAttack(sheet.id, weapon, step)

    def other_moves(self, visit: Visit, sheet: ArkSheet, step: int) -> list[Button]:
        return [Button("Take cover", ArkCover(sheet.id, "flammable", step))] * (sheet.cover == "none")


@reply.register
def _(action: ArkCover, visit: Visit) -> Message | None:
    return panel_again(visit, action.sheet, action.step)


class ArkOdds(Page):
    attack: ArkAttack

    def show(self, visit: Visit) -> Message:
        attacker, target, weapon = self.attack.parties(visit)
        access.require_readable(visit, target)
        shot = gunfight.aim(attacker, target, weapon, self.attack.complications, self.attack.cover)
        title = f"**{escape(attacker.name)}** at **{escape(target.name)}** with {_item(weapon)}"
        return Message(lines(title, odds.table(shots.odds_of(shot))))


@tell.register
def _(event: ArkRolled, voice: Voice) -> str:
    result = "succeeds" if event.passed else "fails"
    return f"{voice.name(event.sheet)} **{result}** with {event.stat.title()}{ending(voice.words)}"


@tell.register
def _(event: ArkAttacked, voice: Voice) -> str | Message:
    attacker, target, shot = voice.name(event.attacker), voice.name(event.target), event.shot
    if event.outcome.covered:
        return f"{attacker}'s {event.weapon} is on target, but **cover** saves {target}."
    if event.outcome.result is Result.MISS:
        return f"{attacker} **misses** {target} with the {event.weapon}."
    dice = _die(shot.damage_bonus) + f", armour -{shot.armour}" * bool(shot.armour)
    secret = sheets.is_secret(voice.visit, event.target)
    against = f" against Toughness {shot.toughness:g}" * (not secret)
    text = lines(
        f"{attacker} **{_VERBS[event.outcome.result]}** {target} with the {event.weapon}.",
        small(f"{event.outcome.damage} damage ({dice}){against}"),
    )
    if event.outcome.result is not Result.INCAPACITATED:
        return text
    return Message(lines(text, f"{target} is dying."), [Button("First aid", ArkTreat(None, event.target))])


@tell.register
def _(event: ArkTreated, voice: Voice) -> str:
    medic, patient = voice.name(event.medic), voice.name(event.patient)
    if event.passed:
        return f"{medic} **patches up** {patient}, who is now only wounded."
    return f"{medic} **fails** to help {patient}, who is still dying."
