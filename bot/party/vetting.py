"""What an imported sheet or fight may hold, in any of the small games."""

from bot.store.visit import Visit
from bot.table.exports.vetting import exist, is_name, vets
from rules.audience import Member
from rules.party.frays import Fray
from rules.party.sheets import Sheet


@vets(Sheet)
def _sheet(sheet: Sheet, visit: Visit) -> dict[str, bool]:
    fray = visit.find(Fray, sheet.fray)
    return {
        "kind": type(sheet) is not Sheet,
        "name": is_name(sheet.name),
        "player": exist(visit, Member, sheet.player),
        "fray": sheet.fray is None or (fray is not None and any(sheet.id in side for side in fray.sides)),
    }


@vets(Fray)
def _fray(fray: Fray, visit: Visit) -> dict[str, bool]:
    everyone = {id for side in fray.sides for id in side}
    sheets = {each.id for kind in Sheet.__subclasses__() for each in visit.all(kind)}
    return {
        "sides": len(fray.sides) == 2 and everyone <= sheets,
        "turn": everyone.issuperset((*fray.up, *fray.begun, *fray.done, *fray.gone)),
    }
