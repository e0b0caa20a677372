"""The four small games. A campaign's other sheets are the GM's."""

from benchmarks.scenarios import scenario
from rules.party import sheets


def foe(table):
    return sheets.everyone(table.opening)[-1].name


async def keep_sheets(table, game):
    gm, mara = table.gm, table.mara
    await mara.run(f"{game} sheet", character="Ulla")
    await mara.run(f"{game} party list")
    await mara.press("More")
    await mara.run(f"{game} party note", text="Owes Kurt a drink")
    await mara.run(f"{game} party rename", name="Ulla the Grey")
    await gm.run(f"{game} party reveal", character=sheets.everyone(table.opening)[1].name)
    await gm.run(f"{game} party assign", character=foe(table), player=table.theo)
    await mara.run(f"{game} party retire", character="Ulla the Grey")


async def fight(table, game):
    """Either side may be first, so both try each step, and the one whose turn it isn't is refused."""
    gm, mara, theo = table.gm, table.mara, table.theo
    await gm.run(f"{game} fight start", foes=foe(table), party="Ulla")
    table.enter_thread()
    await mara.run(f"{game} fight status")
    await mara.press("Status")
    await theo.run(f"{game} fight join", ally="Ulla")
    await theo.run(f"{game} fight leave")
    await mara.run(f"{game} fight pass") or await gm.run(f"{game} fight pass")
    await mara.press("Pass") or await gm.press("Pass")
    await mara.press("Act") or await gm.press("Act")
    await mara.press("Sheet")
    await mara.pick("Attack with") or await gm.pick("Attack with")
    await gm.run(f"{game} fight end")
    table.here = table.home


async def hold_a_phase(table):
    with table.untimed():
        await table.gm.run("hero fight start", foes=foe(table), party="Kurt")
    table.enter_thread()
    await table.theo.run("hero hold") or await table.gm.run("hero hold")
    await table.theo.press("Hold") or await table.gm.press("Hold")
    with table.untimed():
        await table.gm.run("hero fight end")
    table.here = table.home


@scenario("herohammer", weight=0.6)
async def herohammer(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    await mara.run("hero create", name="Ulla", stats="STR 15, DEX 14")
    await theo.run("hero create", name="Kurt", stats="PRE 15")
    await gm.run("hero session open")
    await mara.run("hero buy", stats="OCV 4")
    await mara.run("hero skill", name="Gunsmithing", increases=3)
    await mara.run("hero skill", name="Engineering")
    await mara.run("hero add", kind="spell", name="Glow", cost=5, active=20)
    await mara.run("hero equip", weapon="Blunderbuss")
    await gm.run("hero odds", target=foe(table), character="Ulla", range=5)
    await mara.run("hero attack", target=foe(table), range=5)
    await mara.run("hero reload")
    await mara.run("hero roll", skill="DEX", modifier=-4)
    await mara.run("hero hap spend", on="roll") or await mara.press("Ulla:")
    await mara.run("hero cast", name="Glow")
    await mara.press("Ulla:")
    await mara.run("hero hap guard", most=2)
    await theo.run("hero presence", targets=foe(table))
    await mara.run("hero mount")
    await mara.run("hero manoeuvre", what="Dodge when attacked")
    await mara.run("hero manoeuvre", what="Never abort")
    await gm.run("hero gm set", character="Ulla", stun=5)
    await mara.run("hero recover")
    await hold_a_phase(table)
    await fight(table, "hero")
    await gm.run("hero gm damage", targets="Kurt", damage="3d6 killing")
    await gm.run("hero gm set", character="Kurt", body=-1)
    await mara.press("First aid")
    await gm.run("hero gm set", character="Kurt", body=-2)
    await mara.run("hero aid", patient="Kurt")
    await gm.run("hero gm give", what="DTL", amount=70, characters="Ulla")
    await gm.run("hero gm give", what="XP", amount=20, characters="Ulla")
    await gm.run("hero gm settings", old_reload_rules=True)
    await mara.run("hero craft tune", gun="Blunderbuss", bonus=2)
    await mara.run("hero craft gun", name="Snap", form="pistol", quote=True)
    await mara.run("hero craft alchemy", name="Grenade", effect="2d6", quote=True)
    await mara.run("hero craft item", name="Ward", kind="scroll")
    await gm.run("hero drop", name="Blunderbuss", character="Ulla")
    await gm.run("hero gm set", character="Kurt", body=5)
    await theo.run("hero rest", months=2)
    await gm.press("Close session")
    await gm.run("hero session open")
    await gm.run("hero session close")
    await keep_sheets(table, "hero")


@scenario("warphammer", weight=0.6)
async def warphammer(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    await mara.run("warphammer create", name="Ulla", god="Nurg")
    await theo.run("warphammer create", name="Kurt", god="Khor")
    await gm.run("warphammer gm monster", kind="Blight-Mother")
    await gm.run("warphammer gm npc", name="Titan", hp=20)
    await gm.run("warphammer special", character="Hive")
    await mara.run("warphammer equip", item="Axe d10 melee")
    await gm.run("warphammer odds", target="Titan", character="Ulla")
    await mara.run("warphammer attack", target="Titan")
    await mara.run("warphammer save", ability="DARK")
    await fight(table, "warphammer")
    await mara.run("warphammer drop", item="Axe")
    await gm.run("warphammer gm damage", targets="Titan", damage="d6")
    await gm.run("warphammer gm drain", character="Ulla", ability="GRIM", amount=1)
    await gm.run("warphammer gm set", character="Kurt", state="critical")
    await mara.run("warphammer tend", patient="Kurt")
    await mara.run("warphammer rest", length="long")
    await gm.run("warphammer gm set", character="Kurt", state="critical")
    await gm.run("warphammer gm hour")
    await keep_sheets(table, "warphammer")


@scenario("hellspace", weight=0.6)
async def hellspace(table):
    gm, mara = table.gm, table.mara
    await mara.run("hellspace create", name="Ulla", ideology="Server", tags="Pilot")
    await gm.run("hellspace npc", name="Clarity")
    await gm.run("hellspace add", to="tags", text="Judge", character="Ulla")
    await mara.run("hellspace challenge", tag="Pilot", risk="the hull splits")
    await mara.run("hellspace hurt", what="cracked rib")
    await mara.run("hellspace fix")
    await mara.press("Note a hurt")
    await mara.fill(what="burnt hand")
    await gm.run("hellspace call", characters="Ulla", risk="the air runs out")
    await mara.press("Pilot")
    await mara.run("hellspace drop", name="Judge")
    await keep_sheets(table, "hellspace")


@scenario("arkbound", weight=0.6)
async def arkbound(table):
    gm, mara = table.gm, table.mara
    await mara.run("arkbound create", name="Ulla", precision=3, toughness=3, guile=2, weapon="shotgun")
    await table.theo.run("arkbound create", name="Kurt")
    await gm.run("arkbound equip", item="Incinerator", character="Ulla")
    await mara.run("arkbound drop", item="Incinerator")
    await mara.run("arkbound roll", stat="guile")
    await gm.run("arkbound odds", target=foe(table), character="Ulla")
    await mara.run("arkbound cover")
    await mara.run("arkbound attack", target=sheets.everyone(table.opening)[0].name)
    await fight(table, "arkbound")
    await gm.run("arkbound set", character="Ulla", health="incapacitated")
    await table.theo.run("arkbound treat", patient="Ulla")
    await table.theo.press("First aid")
    await gm.run("arkbound set", character="Ulla", health="wounded")
    await mara.run("arkbound rest")
    await keep_sheets(table, "arkbound")


@scenario("freeform", weight=0.6)
async def freeform_party(table):
    with table.untimed():
        await table.mara.run("freeform create", name="Ulla", numbers="STR 3, Initiative 14")
        await table.theo.run("freeform create", name="Kurt", numbers="STR 2, Initiative 9")
    await fight(table, "freeform")
    await keep_sheets(table, "freeform")
