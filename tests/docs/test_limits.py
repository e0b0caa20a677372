"""The figures on the limits page are the ones that the code enforces."""

import re

from bot.app import load_features
from bot.features.campaigns.commands import MOST_CAMPAIGNS
from bot.features.checks import actions as checks
from bot.features.exports import files, reading
from bot.features.help.reference import all_commands
from bot.features.speech import pictures as speech
from bot.features.speech import prose
from bot.features.story.actions import LONGEST_EPITAPH
from bot.features.unseen.actions import MOST_UNSEEN
from bot.features.whispers import actions as whispers
from bot.games.underhive.houserules import files as house_rules
from bot.games.underhive.rosters import columns, sheets
from bot.host.settings import Settings
from bot.party.actions import LONGEST_NOTE
from rules import names, scenes
from rules.dice.notation import limits as dice
from rules.party.sheets import MOST_LINES
from rules.underhive import gangs, trading
from rules.underhive.battle.field import generation
from rules.underhive.battle.setup.starting import MOST_IN_BATTLE
from rules.underhive.sector.maps import layouts, map_edits
from tests.support.manual import DOCS

KB, MB = 2**10, 2**20


def stated(page, heading):
    """Return the numbers in each row of a page's two-column tables of limits."""
    text = (DOCS / page).read_text("utf-8").partition(heading)[2]
    rows = re.findall(r"^\| ([^*|][^|]*) \| (\d[^|]*) \|$", text, re.MULTILINE)
    return {
        re.sub(r"\[(.*?)\]\(.*?\)", r"\1", what): [
            float(each.replace(",", "")) for each in re.findall(r"\d[\d,.]*", most)
        ]
        for what, most in rows
    }


def longest(command, option):
    [found] = (each for each in all_commands(load_features()) if each.qualified_name == command)
    return found.get_parameter(option).max_value


def test_the_limits_page_has_the_codes_figures():
    field = generation.generate(1, MOST_IN_BATTLE)
    assert longest("ask", "question") == longest("roll", "reason")
    assert longest("orders", "note") == LONGEST_NOTE
    assert stated("limits.md", "# Limits") == {
        "Dice in one `/roll`, with rerolls and explosions": [dice.DICE],
        "Sides on a die": [dice.SIDES],
        "A name": [names.LONGEST],
        "A roll's reason, or a question for the GM": [longest("roll", "reason")],
        "A note on a sheet or on orders": [LONGEST_NOTE],
        "A briefing": [longest("sector brief", "text")],
        "A post in character": [prose.LONGEST, prose.MOST_ROLLS],
        "An epitaph": [LONGEST_EPITAPH],
        "A picture": [speech.MOST_BYTES / MB, speech.MOST_PIXELS / 10**6],
        "A campaign to import": [
            *(files.MOST_SENT / MB, files.MOST_UNPACKED / MB),
            *(reading.MOST_RECORDS, files.MOST_VALUES, reading.LARGEST_PART / KB),
        ],
        "A roster": [
            *(sheets.LARGEST / MB, sheets.LARGEST_CSV / MB),
            *(sheets.MOST_SHEETS, sheets.MOST_ROWS, columns.MOST_COLUMNS),
        ],
        "House rules": [house_rules.LARGEST / MB],
        "Running in one server": [MOST_CAMPAIGNS],
        "Gangs in a campaign": [gangs.MOST_GANGS],
        "Fighters in a gang": [gangs.MOST_FIGHTERS],
        "Items on a fighter, and in a stash": [trading.MOST_KIT, trading.MOST_STASH],
        "Fighters in a battle": [MOST_IN_BATTLE],
        "Skills, items or other lines of one kind on a small game's sheet": [MOST_LINES],
        "Gangs that a sector is laid out for": [layouts.MOST_GANGS],
        "Maglev lines": [map_edits.MOST_LINES],
        "A generated battlefield": [field.width, field.depth],
        "From one user in a minute": [Settings.model_fields["hivepost_commands_per_minute"].default],
    }


def test_the_dice_page_has_the_codes_figures():
    assert stated("dice.md", "## Limits") == {
        "Dice, with repeats, rerolls and explosions": [dice.DICE],
        "Sides on a die": [dice.SIDES],
        "Explosions in a row": [dice.EXPLOSIONS],
        "Repeats, and rolls typed together": [dice.REPEATS],
        "Brackets and signs inside each other": [dice.NESTING],
        "Characters, with the reason": [dice.LENGTH],
        "Characters in a label": [dice.LABEL_LENGTH],
        "Any number": [dice.NUMBER],
    }


def test_the_scenes_page_has_the_codes_figures():
    assert [most for [most] in stated("scenes.md", "## Limits").values()] == [
        *(scenes.MOST_OPEN, scenes.LARGEST_CAST, scenes.LONGEST_INTERVAL),
        *(checks.MOST_CALLS, checks.LONGEST_REASON, whispers.LONGEST, whispers.MOST_UNREAD, MOST_UNSEEN),
    ]
