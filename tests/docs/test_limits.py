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
from rules.freeform import numbers
from rules.party.sheets import MOST_LINES
from rules.underhive import gangs, trading
from rules.underhive.battle.field import generation
from rules.underhive.battle.setup.starting import MOST_IN_BATTLE
from rules.underhive.sector.maps import layouts, map_edits
from tests.support.manual import DOCS

KB, MB = 2**10, 2**20


def stated(section):
    """Return the numbers in each row of one section's table."""
    text = (DOCS / "limits.md").read_text("utf-8").partition(f"## {section}\n")[2].partition("\n## ")[0]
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


def test_the_general_limits_have_the_codes_figures():
    field = generation.generate(1, MOST_IN_BATTLE)
    assert longest("ask", "question") == longest("roll", "reason")
    assert longest("orders", "note") == LONGEST_NOTE
    assert stated("General") == {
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
        "Running in one server": [MOST_CAMPAIGNS],
        "Gangs in a campaign": [gangs.MOST_GANGS],
        "Fighters in a gang": [gangs.MOST_FIGHTERS],
        "Items on a fighter, and in a stash": [trading.MOST_KIT, trading.MOST_STASH],
        "Fighters in a battle": [MOST_IN_BATTLE],
        "Skills, items or other lines of one kind on a small game's sheet": [MOST_LINES],
        "A Freeform number: the characters in its name, and its size": [
            numbers.LONGEST_NAME,
            numbers.LARGEST,
        ],
        "Gangs that a sector is laid out for": [layouts.MOST_GANGS],
        "Maglev lines": [map_edits.MOST_LINES],
        "A generated battlefield": [field.width, field.depth],
        "From one user in a minute": [Settings.model_fields["hivepost_commands_per_minute"].default],
    }


def test_the_limits_of_rosters_and_house_rules_have_the_codes_figures():
    rosters = stated("Rosters")
    assert rosters["CSV, JSON"] == [sheets.LARGEST_CSV / MB, sheets.MOST_ROWS, columns.MOST_COLUMNS]
    assert rosters["Excel"][:2] == [sheets.LARGEST / MB, sheets.MOST_SHEETS]
    assert stated("House rules")["The file"][0] == house_rules.LARGEST / MB


def test_the_limits_of_dice_have_the_codes_figures():
    assert stated("Dice") == {
        "Dice, with repeats, rerolls and explosions": [dice.DICE],
        "Sides on a die": [dice.SIDES],
        "Explosions in a row": [dice.EXPLOSIONS],
        "Repeats, and rolls typed together": [dice.REPEATS],
        "Brackets and signs inside each other": [dice.NESTING],
        "Characters, with the reason": [dice.LENGTH],
        "Characters in a label": [dice.LABEL_LENGTH],
        "Any number": [dice.NUMBER],
    }


def test_the_limits_of_scenes_have_the_codes_figures():
    assert [most for [most] in stated("Scenes, tests and whispers").values()] == [
        *(scenes.MOST_OPEN, scenes.LARGEST_CAST, scenes.LONGEST_INTERVAL),
        *(checks.MOST_CALLS, checks.LONGEST_REASON, whispers.LONGEST, whispers.MOST_UNREAD, MOST_UNSEEN),
    ]
