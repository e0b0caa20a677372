import random
import tomllib

import pytest

from bot.games.underhive.houserules import fields, files
from rules.errors import Refusal
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records, shapes
from rules.underhive.houserules.amending import amended
from tests.support.manual import examples, sent_file

*ADDITIONS, TAKING_BACK = examples("house-rules.md", "toml")
WEAPONS = ADDITIONS[0]


async def upload(seat, text):
    return await seat.run("houserules upload", file=("rules.toml", text.encode()))


async def apply(seat, text):
    await upload(seat, text)
    return await seat.press("Apply")


@pytest.fixture
async def vex(campaign, mara):
    await mara.run("gang create", name="Iron Roses")
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})
    await mara.press("Finish")


async def test_the_manuals_examples_apply_in_turn_and_can_be_played(campaign, gm, mara):
    for example in ADDITIONS:
        assert "changes the house rules" in (await apply(gm, example)).public
    await mara.run("gang create", name="Iron Roses")
    await mara.run("character create", **{"name": "Scrit", "class": "Ratskin Scout"})
    seen = await mara.pick("Buy a weapon", "Nail gun")
    assert "Knife, Rat-hide coat, Nail gun" in seen.private
    assert "**Credits** 40" in seen.private
    seen = await apply(gm, TAKING_BACK)
    assert "**Changed** Lasgun\n**Removed** fungus farm" in seen.public


async def test_the_manuals_fault_is_the_one_given(campaign, gm):
    [fault] = examples("house-rules.md", "text")
    seen = await upload(gm, WEAPONS.replace("strength = 4", "strength = 11"))
    assert fault.strip() in seen.private.replace("\\", "")


async def test_the_gm_sees_the_changes_before_they_apply(vex, gm, mara, stage):
    seen = await upload(gm, WEAPONS)
    assert not seen.public
    assert "Changed: **Lasgun** `items.lasgun`\n-# cost: 25 → 30" in seen.private
    assert "New: **Nail gun**" in seen.private
    assert "no item" in (await mara.run("character buy", item="Nail gun")).private
    await stage.restart()
    await gm.press("Apply", on=seen)
    assert "for 20" in (await mara.run("character buy", item="Nail gun")).private
    assert "cost: 25 → 30" in (await mara.press("House rules")).private
    assert "out of date" in (await gm.press("Apply", on=seen)).private


async def test_the_preview_gives_only_what_differs(campaign, gm):
    seen = await upload(
        gm, "\n".join(ADDITIONS[:3]) + "[items.autogun]\nmodes = [{ long = 30, strength = 3 }]"
    )
    assert "**Juve** `roles.juve`\n-# profile.initiative: 3 → 4\n" in seen.private
    assert "skills: loses kindle and gains rust" in seen.private
    assert "modes.1.long: 24 → 30" in seen.private
    assert "Roll 12-13: old\\_ruins → fungus\\_farm" in (await upload(gm, ADDITIONS[3])).private


async def test_house_rules_stay_in_their_campaign(campaign, gm, stage):
    await apply(gm, WEAPONS)
    stage.here = stage.guild.create_text_channel("other")
    await gm.run("campaign create", name="Other")
    assert "has no house rules" in (await gm.run("houserules show")).private


async def test_house_rules_are_looked_up_and_move_with_an_exported_campaign(campaign, gm, stage):
    await apply(gm, "\n".join(ADDITIONS))
    file = sent_file(stage, await gm.run("campaign export"))
    stage.here = stage.guild.create_text_channel("other")
    await gm.run("campaign import", file=file, name="Sequel")
    assert "house rule" in (await gm.run("rules", topic="nail gun")).private


async def test_a_changed_absence_table_is_rolled(vex, gm, rig):
    await apply(gm, '[[absence]]\nroll = 1\nhabit = "motivated"')
    await gm.run("gm advance")
    rig(Absence=1)
    assert "D12 1: **Motivated**" in (await gm.run("gm advance", now=True)).public


async def test_only_a_gm_can_change_the_rules(campaign, mara):
    assert "Only a GM" in (await upload(mara, WEAPONS)).private
    assert "Only a GM" in (await mara.run("houserules reset")).private


async def test_the_download_uploads_again_unchanged_or_edited(campaign, gm, mara, stage):
    await apply(gm, "\n".join(ADDITIONS))
    name, data = sent_file(stage, await mara.run("houserules download"))
    assert (name, tomllib.loads(data.decode())["items"]["nail_gun"]["cost"]) == ("campaign-data.toml", 20)
    assert "nothing to change" in (await upload(gm, data.decode())).private
    seen = await upload(gm, data.decode().replace('name = "Nail gun"', 'name = "Rivet gun"'))
    assert "1 change to the rules" in seen.private
    assert "name: Nail gun → Rivet gun" in seen.private


async def test_the_house_rules_alone_carry_over_to_another_campaign(campaign, gm, stage):
    await apply(gm, "\n".join(ADDITIONS))
    here = await gm.run("houserules show")
    _, data = sent_file(stage, await gm.press("As a file"))
    stage.here = stage.guild.create_text_channel("other")
    await gm.run("campaign create", name="Other")
    await apply(gm, data.decode())
    assert (await gm.run("houserules show")).private == here.private


async def test_what_a_fighter_bought_after_the_preview_still_cannot_vanish(vex, gm, mara):
    await apply(gm, WEAPONS)
    preview = await gm.run("houserules reset")
    await mara.run("character buy", item="Nail gun")
    assert "is in play" in (await gm.press("Apply", on=preview)).private
    seen = await gm.run("houserules reset")
    assert "is in play" in seen.private
    assert "Apply" not in seen.labels


async def test_undo_takes_back_a_purchase_before_the_rule_that_allowed_it(vex, gm, mara):
    number = int((await apply(gm, WEAPONS)).public.rpartition("entry ")[2])
    await mara.run("character buy", item="Nail gun")
    assert "has to be undone first" in (await gm.run("gm undo", entry=number)).private
    await gm.press("Undo it")
    await gm.run("gm undo", entry=number)
    await gm.press("Undo it")
    assert "has no house rules" in (await gm.run("houserules show")).private
    assert "nail gun" in (await mara.run("log")).private


async def test_undo_cannot_bring_back_an_item_that_has_been_removed(vex, gm, mara):
    await apply(gm, WEAPONS)
    await mara.run("character buy", item="Nail gun")
    taken = await gm.run("gm edit", who="Vex", fact="Remove item", value="Nail gun")
    await gm.run("houserules reset")
    await gm.press("Apply")
    seen = await gm.run("gm undo", entry=int(taken.public.rpartition("entry ")[2]))
    assert "has to be undone first" in seen.private
    assert "changes the house rules" in seen.private


async def test_a_gm_who_plays_cannot_quietly_learn_who_holds_what(campaign, gm):
    await apply(gm, WEAPONS)
    assert not (await gm.run("houserules reset")).public
    await gm.run("gang create", name="Her Own")
    assert "checks whether anyone holds" in (await gm.run("houserules reset")).public


async def test_a_long_preview_is_paged_and_its_text_stays_text(campaign, gm):
    seen = await upload(
        gm, "".join(f'[items.i{n}]\nname = "@everyone **{n}**"\ncost = 1\n' for n in range(150))
    )
    assert len(seen.messages) == 1
    assert r"**\@everyone \*\*0\*\***" in seen.private
    assert "Page 2 of" in (await gm.press("More")).private
    assert "and 140 more" in (await gm.press("Apply")).public


async def test_a_large_file_is_refused_unread(campaign, gm):
    assert "the most is 0.5 MB" in (await upload(gm, "#" * 2**20)).private


async def test_every_part_of_the_file_has_its_fields_listed(campaign, mara):
    assert "`cost` 0 to 10000" in (await mara.run("houserules fields")).private
    assert "`strength` 0 to 10" in (await mara.pick("Another part", "modes")).private
    assert all(0 < len("\n".join(fields.reference(topic))) < 1950 for topic in fields.topics())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "has no entries"),
        ("[items.lasgun]\ncost = 1".encode("utf-16"), "isn't UTF-8"),
        (b"[items.lasgun]\ncost = ", "at the end of the file"),
        ("[items.lasgun]\nname = “Laser”\n".encode(), "in line 2:\nname = “Laser”\nUse straight quotes"),
        (b"a = " + b"[" * 100_000, "too deeply nested"),
        (b"a = " + b"9" * 100_000, "far too long"),
        (b"a." * 100_000 + b"a = 1", "Line 1 has more than 40 full stops"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Refusal) as refusal:
        files.read(data)
    assert cause in str(refusal.value)


def test_a_file_from_windows_or_a_web_page_reads_the_same():
    saved = WEAPONS.replace("\n", "\r\n").replace(" = ", "\xa0= ")
    assert files.read(saved.encode("utf-8-sig")) == files.read(WEAPONS.encode())


JUNK = [
    "0",
    "-1",
    "1e400",
    "nan",
    "0x" + "f" * 5000,
    '""',
    '"\\u0000"',
    '"²"',
    "true",
    "[]",
    "{}",
    "[[]]",
    "[{}]",
]
JUNK += [
    "1979-05-27",
    '["", 1]',
    "{ a = { b = 1 } }",
    '"9D99x99"',
    '"knife"',
    '["knife", "knife"]',
    "3",
    "0.5",
]


def test_a_mangled_file_is_refused_or_else_stored_faithfully():
    pick, lines = random.Random(1), "\n".join(ADDITIONS).splitlines()
    names = [name for kind in fields.topics().values() for name in shapes.fields_of(kind)] + ["reset", "roll"]
    taken = 0
    for _ in range(150):
        changed, at = list(lines), pick.randrange(len(lines))
        name = pick.choice([lines[at].partition(" =")[0], pick.choice(names)])
        changed[at] = f"{name} = {pick.choice(JUNK)}"
        try:
            catalogue = amended(standard(), files.read("\n".join(changed).encode()))
        except Refusal:
            continue
        taken += 1
        assert shapes.differing(catalogue, records.catalogue_from(records.write_down(catalogue))) == []
    assert 0 < taken < 150


@pytest.mark.parametrize("line", ["name = Nail gun", "save = 5+", "playable = True", "[items.nail gun]"])
async def test_a_slip_in_the_toml_is_shown_beside_the_right_way_to_write_it(campaign, gm, line):
    seen = await gm.run("houserules upload", file=("rules.toml", f"[items.x]\n{line}\n".encode()))
    assert "in line 2" in seen.private
    assert 'name = "Nail gun", save = 5, playable = true' in seen.private
