"""Whatever the README and the manual tell a reader to type has to work."""

import re
import shlex
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Kind
from typer.main import get_command
from typer.testing import CliRunner

from bot.app import load_features
from bot.cli import app
from bot.features.help import reference
from tests.support.examples import examples, faults_in, slash

ROOT = Path(__file__).parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
}
SHELL = sorted(
    {
        found[1]
        for page in PAGES.values()
        for each in examples(page)
        if (found := re.search(r"(?:^|uv run |^[A-Z_]+=\S+ |(?:run|exec) .*?\S+ )hivepost( [^|<>]*|$)", each))
    }
)
OFFLINE = ("roll", "odds", "simulate")
WALK_THROUGHS = {
    f"{name} {at}": block
    for name, page in PAGES.items()
    for at, block in enumerate(re.findall(r"```play\n(.*?)```", page, re.DOTALL), 1)
}


def is_placeholder(word):
    return word == "..." or word.startswith("[") or (word.isalpha() and word.isupper())


@pytest.mark.parametrize("name", PAGES)
def test_every_slash_command_in_a_page_exists_with_its_options(name):
    """The benchmark's own tables name its steps, and are no examples."""
    assert faults_in(re.sub(r"<!-- targets -->.*?<!-- end -->", "", PAGES[name], flags=re.DOTALL)) == []


def test_a_wrong_example_would_be_caught():
    page = "`/shot`, `/gang make`, `/roll die:d6`\n```\nGM: /campaign create name:A system:Chess\n```"
    assert len(faults_in(page)) == 4


@pytest.mark.parametrize("name", PAGES)
def test_every_link_between_pages_leads_somewhere(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name])
    assert [each for each in targets if not (ROOT / name).parent.joinpath(each).exists()] == []


@pytest.mark.parametrize("name", PAGES)
def test_every_link_to_a_heading_finds_it(name):
    for page, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", PAGES[name]):
        text = (ROOT / name).parent.joinpath(page).read_text("utf-8") if page else PAGES[name]
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("line", SHELL)
def test_every_command_line_exists_and_runs_if_it_needs_no_server(line):
    # A long simulation is cut short, to keep the suite quick.
    words, command = shlex.split(re.sub(r"--turns \d+", "--turns 2", line)), get_command(app)
    rest = list(words)
    while (
        rest and hasattr(command, "commands") and not rest[0].startswith("-") and not is_placeholder(rest[0])
    ):
        command = command.commands[rest.pop(0)]
    known = {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
    assert {each.strip("[]").partition("=")[0] for each in rest if re.match(r"\[?--", each)} <= known
    if rest and words[0] in OFFLINE and not any(map(is_placeholder, rest)):
        result = CliRunner().invoke(app, words)
        assert result.exit_code == 0, result.output
        assert result.output.strip()


def typed(option, value, seats):
    readers = {Kind.integer: int, Kind.number: float, Kind.boolean: {"True": True, "False": False}.get}
    named = {each.name: each.value for each in option.choices}
    if option.type is Kind.user:
        return seats[value.removeprefix("@")]
    return named.get(value) or readers.get(option.type, str)(value)


@pytest.mark.parametrize("name", WALK_THROUGHS)
async def test_a_walk_through_plays_with_nothing_refused(name, with_seasons, stage, gm, mara, theo, rig):
    """A line is `Who: /command`, `Who: [Button]`, `Who: [List > Choice]`, or `In the thread "Title"`."""
    seats = {"GM": gm, "Mara": mara, "Theo": theo}
    rig(Initiative=(6, 1))
    for line in WALK_THROUGHS[name].splitlines():
        if thread := re.fullmatch(r'In the thread "(.*)"', line):
            stage.here = stage.thread(thread[1])
            continue
        who, step = re.fullmatch(r"(\w+): +(.*)", line).groups()
        if step.startswith("/"):
            command, _, given = slash(step)
            options = {each.display_name: each for each in command.parameters}
            values = {key: typed(options[key], value, seats) for key, value in given.items()}
            seen = await seats[who].run(command.qualified_name, **values)
        else:
            label, *picks = step.strip("[]").split(" > ")
            seen = await (seats[who].pick(label, *picks) if picks else seats[who].press(label))
        assert set(stage.bot.handler.outcomes) == {"served"}, f"{line}\n{seen.private}"


def test_the_command_reference_is_current():
    """If not, run scripts/write_commands.py."""
    assert PAGES["docs/commands.md"] == reference.page(load_features())
