"""The tables that the engine rolls on, as pages of the rulebook."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from bot.features.guides import Topic
from bot.features.rulebook.tables import banded, chart, grid
from bot.games.underhive import words
from bot.games.underhive.sector.maps.places import TOWN_EFFECTS
from bot.games.underhive.sector.orders.views import ABSENCES
from bot.ui.messages import lines
from bot.ui.text import count, escape, small
from rules.dice import D66
from rules.underhive import advancement, injuries
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.field import liquids
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.turn import compulsory_moves
from rules.underhive.catalogue import WEAPONS, AdvanceRow, Catalogue, InjuryRow, R, standard
from rules.underhive.effects import STAT_NAMES
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.cards import wording
from rules.underhive.sector.consolidation import errands, income

UNCHECKED = "Unchecked against a rulebook."
OURS = "Our design."
VISIONS = {
    "flees": "Breaks",
    "freezes": "Freezes",
    "shoots": "Shoots at anyone",
    "attacks": "Attacks a friend",
    "clear": "Acts as usual",
}


def topics(catalogue: Catalogue) -> Iterator[Topic]:
    stock = _changeable_tables(standard())
    for name, text in _changeable_tables(catalogue).items():
        yield Topic(name, "Table", text, house_rule=text != stock[name])
    yield from _price_lists(catalogue)
    yield from _battle_tables()
    yield from _river_tables()
    yield from _campaign_tables(catalogue)


def _changeable_tables(catalogue: Catalogue) -> dict[str, str]:
    """Write out the tables that house rules can change."""

    def table(dice: str, rows: Sequence[R], describe: Callable[[R], str], note: str = "") -> str:
        bands = banded(((each.to, describe(each)) for each in rows), rows[0].rolls)
        return lines(f"Roll {dice}.", bands, note and small(note))

    def injury(row: InjuryRow) -> str:
        wound = catalogue.injuries.get(row.result)
        return f"{escape(wound.name)}. {escape(wound.text)}" if wound else injuries.FATES[row.result]

    def advance(row: AdvanceRow) -> str:
        skill = "A skill from any category" if row.any_skill else "A skill"
        return " or ".join(STAT_NAMES[each] for each in row.stats) or skill

    lands = sorted((each for each in catalogue.lands.values() if each.to), key=lambda each: each.to)
    territories = banded(((each.to, f"{escape(each.name)}: {escape(each.income)}") for each in lands), D66)
    thresholds = f"An advance comes at {', '.join(map(str, advancement.THRESHOLDS))} XP."
    return {
        "Serious injury table": table("D66", catalogue.serious_injuries, injury),
        "Territory table": lines("Roll D66. Each is given with its income.", territories),
        "Rare trade table": table(
            "D66",
            catalogue.rare_trade,
            lambda row: words.tally(catalogue.items, row.items),
            f"A D6 picks among six items. {UNCHECKED}",
        ),
        "Advance table": table("2D6", catalogue.advances, advance, thresholds),
        "Daemon table": table(
            "D6",
            catalogue.daemons,
            lambda row: f"{escape(row.count)} × {words.called(catalogue.roles, row.role)}",
        ),
        "Absence table": table("D12", catalogue.absence, lambda row: ABSENCES[row.habit]),
    }


def _price_lists(catalogue: Catalogue) -> Iterator[Topic]:
    for kind in dict.fromkeys(each.kind for each in catalogue.items.values()):
        items = (each for each in catalogue.items.values() if each.kind == kind and not each.natural)
        rows = (
            f"**{escape(each.name)}** {words.list_price(each)}"
            + (f" · {words.mode_figures(each.modes[0])}" if each.modes else "")
            for each in items
        )
        weapons = " weapon" if kind in WEAPONS and kind not in ("pistol", "grenade") else ""
        yield Topic(f"{kind.title()}{weapons} prices", "Table", lines(rows))


def _battle_tables() -> Iterator[Topic]:
    yield chart("Hallucination table", compulsory_moves.VISIONS, VISIONS.__getitem__, OURS)
    gaps = [(f"{below + 1}+", xp, xp - 1) for (below, _), (_, xp) in pairwise(aftermath.UNDERDOG.rows)]
    text = lines("Extra XP for each fighter of the lower-rated gang.", grid([("Gap", "Won", "Lost"), *gaps]))
    yield Topic("Underdog table", "Table", lines(text, small(UNCHECKED)))
    yield chart("Concealed blade table", injuries.CONCEALED_BLADE, str.capitalize)
    yield chart("Cloud table", clouds.FATES, lambda fate: f"It {fate}")
    for scenario in SCENARIOS.values():
        rounds = f"It lasts {scenario.rounds} rounds." if scenario.rounds else ""
        prize = f"**Prize** {scenario.prize}" if scenario.prize else ""
        yield Topic(scenario.name, "Scenario", lines(scenario.text, rounds, prize))


def _river_tables() -> Iterator[Topic]:
    def plain(outcome: str) -> str:
        return outcome.replace("_", " ").capitalize()

    failed = "For a fighter in the liquid who fails a Toughness test."
    yield chart("River liquid table", liquids.KINDS, lambda key: plain(liquids.LIQUIDS[key].name))
    yield chart("River current table", liquids.CURRENTS, plain)
    yield chart("Boiling river table", liquids.BOILING, plain, failed)
    yield chart("Chemical river table", liquids.CHEMICAL, plain, failed)


def _campaign_tables(catalogue: Catalogue) -> Iterator[Topic]:
    sizes = [f"{3 * at + 1}+" for at in range(len(income.PROFIT[0]))]
    profits: dict[int, Sequence[int]] = dict(income.PROFIT)
    # In two halves, to fit a phone.
    halves = (
        grid([("", *sizes[half]), *((f"{least}+", *row[half]) for least, row in profits.items())])
        for half in (slice(4), slice(4, None))
    )
    yield Topic("Income table", "Table", lines("Profit, by income (down) and fighters (across).", halves))
    gaps = [(f"{below + 1}+", credits) for (below, _), (_, credits) in pairwise(income.GIANT_KILLER.rows)]
    text = lines("Extra income for beating a higher-rated gang.", grid([("Gap", "Credits"), *gaps]))
    yield Topic("Giant killer table", "Table", lines(text, small(UNCHECKED)))
    found = ((to, words.called(catalogue.roles, role) or "Nobody") for to, role in errands.RECRUITS.rows)
    text = lines("Roll D6, +1 for a Ganger.", banded(found, range(1, 8)), small(OURS))
    yield Topic("Recruiting table", "Table", text)
    yield chart("Errand trouble table", errands.COMPLICATIONS, str.capitalize, OURS)
    for condition in conditions.KINDS.values():
        text = lines(condition.text, small("The GM sets it for one campaign turn."))
        yield Topic(condition.name, "Condition", text)
    for card in catalogue.events.values():
        text = lines(escape(wording.sentence(card)), escape(wording.effects(card, catalogue)))
        yield Topic(card.name, "Event", lines(text, small(f"Lasts {count(card.turns, 'turn')}.")))
    for town, effect in TOWN_EFFECTS.items():
        yield Topic(town, "Territory", f"A town: {effect}.")
