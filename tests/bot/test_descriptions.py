"""What Discord's list of commands says."""

from bot.app import load_features
from bot.features.help.reference import all_commands

COMMANDS = all_commands(load_features())


def test_no_option_is_described_by_one_word():
    terse = [
        f"/{command.qualified_name} {option.name}"
        for command in COMMANDS
        for option in command.parameters
        if " " not in option.description
    ]
    assert terse == []


def test_a_gms_command_is_marked_in_one_way():
    assert [each.qualified_name for each in COMMANDS if each.description.startswith("For a GM")] == []
