import hashlib
import hmac
import json
import subprocess
import sys

import pytest

from bot.demo.simulator import text_of
from bot.features.exports import files
from bot.features.exports.verifying import verify
from tests.support.exports import exported, forged

pytestmark = pytest.mark.real_causes


@pytest.fixture
async def played(gm, mara, theo):
    """Entries 2, 3 and 4 are public rolls, and three hidden dice are Theo's and two Mara's."""
    await gm.run("campaign create", name="Dust Falls")
    await mara.run("roll", dice="2d1000+d999")
    await theo.run("roll", dice="3d1000", reason="poison the well", secret=True)
    await theo.run("roll", dice="d1000")
    await mara.run("roll", dice="2d1000", secret=True)
    await mara.run("roll", dice="d1000")


def entry(document, number):
    return next(each for each in document["journal"] if each["number"] == number)


def change_a_face(document):
    told = entry(document, 3)["told"][0]
    told["event"]["total"] = told["rolls"][0]["faces"][0] = told["rolls"][0]["faces"][0] % 1000 + 1


def change_a_total(document):
    entry(document, 3)["told"][0]["event"]["total"] += 1


def drop_a_roll(document):
    entry(document, 3)["told"] = [{"audience": None}]


def drop_the_last_roll(document):
    entry(document, 4)["told"] = [{"audience": None}]


def drop_an_entry_and_renumber(document):
    document["journal"].remove(entry(document, 3))
    for number, each in enumerate((each for each in document["journal"] if each["number"]), 1):
        document["campaign"]["public_entries"] = each["number"] = number


def cut_the_end_off(document):
    document["journal"].pop()


def swap_two_entries_and_renumber(document):
    third, fourth = entry(document, 3), entry(document, 4)
    saved = dict(third)
    third.update(fourth, number=3)
    fourth.update(saved, number=4)


def swap_two_rolls(document):
    entry(document, 2)["told"][0]["rolls"].reverse()


def call_a_roll_kept(document):
    entry(document, 3)["told"][0]["rolls"][0]["kept"] = True


def open_another_secret(document):
    told = next(each for each in entry(document, 5)["told"] if "secret" in each.get("event", ()))
    told["event"]["secret"] = "00" * 32


TAMPERING = {
    change_a_face: "Entry 3: 'roll' shows",
    change_a_total: "Entry 3: its total",
    drop_a_roll: "Entry 4: 4 dice had been drawn before it, but the log accounts for 3",
    drop_the_last_roll: "At the end: 5 dice had been drawn",
    drop_an_entry_and_renumber: "Entry 3: 4 dice had been drawn",
    cut_the_end_off: "At the end: the log stops at entry 4",
    swap_two_entries_and_renumber: "Entry 3: 4 dice had been drawn",
    swap_two_rolls: "Entry 2: 'roll' shows",
    call_a_roll_kept: "Entry 4: 4 dice had been drawn",
    open_another_secret: "Entry 1: the secret that was opened",
}


async def test_tampering_is_caught_in_an_export_and_in_a_players_log(gm, mara, played):
    for data in (await exported(gm), await exported(mara)):
        honest = verify(files.unpack(data))
        assert (honest.faults, honest.dice(opened=True)) == ([], 5)
        for tamper, fault in TAMPERING.items():
            tamper(document := json.loads(data))
            assert verify(files.unpack(forged(document))).faults[0].startswith(fault), tamper.__name__
        edited = data.replace(b"Dust Falls", b"Rust Falls")
        assert "checksum" in verify(files.unpack(edited)).faults[0]


async def test_a_die_is_what_the_manual_says_and_its_seal_was_posted_first(stage, gm, played):
    before = "\n".join(map(text_of, stage.messages()))
    await gm.run("gm dice")
    log = (await gm.run("log")).private
    secret = bytes.fromhex(log.partition("Its secret was ")[2][:64])
    both = hashlib.sha256(secret).hexdigest() + log.partition("Hidden dice seal 3: ")[2][:64]
    assert f"Dice seals 2 and 3: {hashlib.sha256(both.encode()).hexdigest()[:32]}" in before
    third = entry(json.loads(await exported(gm)), 3)
    digest = hmac.digest(secret, f"{third['cause']}:3".encode(), "sha256")
    assert third["told"][0]["rolls"][0]["faces"] == [int.from_bytes(digest) % 1000 + 1]


async def test_hidden_dice_can_be_checked_once_the_campaign_ends(gm, mara, played):
    running = verify(files.unpack(await exported(mara)))
    assert (running.faults, running.dice(opened=True), running.dice(opened=False)) == ([], 0, 7)
    await gm.run("campaign end")
    await gm.press("End the campaign")
    for seat, dice in ((mara, 7), (gm, 10)):
        document = files.unpack(await exported(seat))
        verdict = verify(document)
        assert (verdict.faults, verdict.dice(opened=True), verdict.dice(opened=False)) == ([], dice, 0)
        entry(document, None)["told"][0]["rolls"][0]["faces"].append(1)
        assert "A secret entry after" in verify(files.unpack(forged(document))).faults[0]


async def test_the_command_needs_no_database_or_discord(stage, gm, played, tmp_path):
    data = await exported(gm)
    (tmp_path / "good.json").write_bytes(data)
    change_a_face(document := json.loads(data))
    (tmp_path / "bad.json").write_bytes(forged(document))
    good, bad = (verify_by_command(tmp_path / name) for name in ("good.json", "bad.json"))
    assert (good.returncode, bad.returncode) == (0, 1), good.stderr
    assert "Dice that match their secrets: 5." in good.stdout
    assert "since their seal is not opened: 5." in good.stdout
    assert "Entry 3: 'roll' shows" in bad.stdout
    posted = good.stdout.partition("Dice seals 2 and 3, as posted: ")[2][:32]
    assert f"Dice seals 2 and 3: {posted} " in "\n".join(map(text_of, stage.messages()))


def verify_by_command(path):
    barred = "import sys; sys.modules.update(dict.fromkeys(['discord', 'sqlalchemy', 'asyncpg']))"
    command = [sys.executable, "-c", f"{barred}; from bot.cli import app; app()", "verify", path]
    return subprocess.run(command, capture_output=True, text=True, check=False)
