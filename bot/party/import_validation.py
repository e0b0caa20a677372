"""What an imported sheet or fight may hold, in any of the small games."""

from bot.features.exports.import_validation import validates
from bot.store.context import CampaignContext
from rules.party.encounters import Encounter
from rules.party.sheets import Sheet


@validates(Sheet)
def _sheet(sheet: Sheet, ctx: CampaignContext) -> dict[str, bool]:
    encounter = ctx.find(Encounter, sheet.encounter)
    takes_part = encounter is not None and any(sheet.id in side for side in encounter.sides)
    return {"kind": type(sheet) is not Sheet, "encounter": sheet.encounter is None or takes_part}


@validates(Encounter)
def _encounter(encounter: Encounter, ctx: CampaignContext) -> dict[str, bool]:
    everyone = {id for side in encounter.sides for id in side}
    sheets = {each.id for kind in ctx.kinds(Sheet) for each in ctx.all(kind)}
    return {
        "sides": len(encounter.sides) == 2 and everyone <= sheets,
        "turn": everyone.issuperset((*encounter.up, *encounter.begun, *encounter.done, *encounter.gone)),
    }
