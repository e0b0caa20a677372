from tests.support.exports import everything


async def test_a_fight_with_gun_and_sword_is_played_to_its_end(stage, gm, mara, rig):
    await mara.run("hero equip", weapon="Wheellock Pistol")
    await mara.run("hero add", kind="gear", name="Sword", effect="1½d6 killing")
    began = await gm.run("hero fight start", foes="Bandit", party="Ulla")
    assert f"**Turn 1, Segment 12:** {mara.mention} with Ulla" in began.public
    stage.here = stage.thread("Ulla against")

    rig(Activation=(4, 4, 3), Attack=(3, 3, 2), Damage=4, STUN_multiplier=3)
    rig(Presence=(1, 1), Blackpowder=(2, 2, 3, 3))
    shot = await mara.run("hero attack", target="Bandit", range=5)
    assert "Bandit takes **11 STUN** and **4 BODY**" in shot.public
    assert "Bandit is **Stunned**" in shot.public
    assert "Presence Attack of **12**" in shot.public

    assert "Bandit spends this Phase recovering" in shot.public
    assert "**Post-Segment 12:** Bandit has 13 STUN" in shot.public
    assert "**Turn 2, Segment 4:**" in shot.public
    assert "not loaded" in (await mara.run("hero attack", target="Bandit", weapon="Wheellock")).private

    rig(Attack=(2, 2, 2), Damage=(2, 2), Half_die=1, STUN_multiplier=3, Toughness=(3, 3, 3))
    await mara.press("Act")
    last = await mara.pick("Attack with Sword", "Bandit")
    assert "Bandit is **Knocked Out**" in last.public
    assert "The fight is over.** Left standing: Ulla" in last.public


async def test_the_panel_reloads_holds_and_recovers(stage, gm, mara, rig):
    await mara.run("hero equip", weapon="Crossbow, Light")
    rig(Attack=(6, 6, 6))
    await mara.run("hero attack", target="Bandit")
    await gm.run("hero gm set", character="Ulla", stun=5)
    await gm.run("hero fight start", foes="Bandit", party="Ulla")
    stage.here = stage.thread("Ulla against")
    await mara.press("Act")
    assert "has reloaded Light Crossbow" in (await mara.press("Reload")).public
    await gm.press("Pass")
    await mara.press("Act")
    assert "Ulla holds an action" in (await mara.press("Hold")).public
    assert "Ulla **" in (await mara.run("hero attack", target="Bandit", modifier=-20)).public
    await gm.run("hero fight pass")
    assert "**Recovery:** Ulla has 13 STUN" in (await mara.run("hero recover")).public


async def test_a_quick_reload_keeps_the_panel_open_and_does_not_swap_its_weapon(stage, gm, mara, rig):
    await mara.run("hero equip", weapon="Light Crossbow")
    await mara.run("hero skill", name="Fast Draw (Crossbows)")
    rig(Attack=(6,) * 6, Fast_Draw=(2, 2, 2))
    await mara.run("hero attack", target="Bandit")
    await gm.run("hero fight start", party="Ulla")
    stage.here = stage.thread("Ulla against")
    panel = await mara.press("Act")
    assert "Attack with Light Crossbow (1d6+1 killing)" in (await mara.press("Reload")).labels
    assert "with Strike" in (await mara.pick("Attack with Strike", "Bandit", on=panel)).public


async def test_a_failed_roll_offers_points_to_its_roller_and_at_double_to_an_ally(mara, theo, rig, session):
    assert "Ulla has **7** Heroic Action Points" in session.public
    rig(Skill=(5, 5, 4, 5, 5, 5))
    failed = await mara.run("hero roll", skill="DEX")
    assert failed.labels == ["Ulla: +2 to Skill (2 HAP)", "Help Ulla: +2 to Skill (4 HAP)"]
    assert "not yours" in (await theo.press("Ulla:")).private
    assert "for an ally's player" in (await mara.press("Help")).private
    made = await mara.press("Ulla:")
    assert "Ulla **makes** the DEX roll exactly" in made.public
    assert "5 left" in made.public
    assert "moved on" in (await mara.press("Ulla:", on=failed)).private

    await mara.run("hero roll", skill="DEX")
    assert "Kurt spends **6 HAP**: +3 to Skill for Ulla" in (await theo.press("Help Ulla")).public


async def test_points_add_body_to_the_same_dice(mara, rig, session):
    rig(Attack=(3, 3, 3), Damage=(1, 5, 6))
    assert "**10 STUN** and **1 BODY**" in (await mara.run("hero attack", target="Bandit")).public
    assert "**10 STUN** and **2 BODY**" in (await mara.press("Ulla: +1 BODY")).public
    more = await mara.run("hero hap spend", on="body", amount=3)
    assert "**10 STUN** and **5 BODY**" in more.public
    assert "STUN 10/20, BODY 5/10" in (await mara.run("hero sheet", character="Bandit")).private


async def test_points_turn_the_hit_that_ended_a_fight(stage, gm, theo, rig, session):
    await gm.run("hero add", character="Bandit", kind="gear", name="Axe", effect="3d6 killing")
    await gm.run("hero fight start", foes="Bandit", party="Kurt", ambush=True)
    stage.here = stage.thread("Bandit against")
    rig(Attack=(3, 3, 3), Damage=(6, 6, 6), STUN_multiplier=3, Toughness=(6, 6, 6))
    hit = await gm.run("hero attack", target="Kurt")
    assert "The fight is over" in hit.public
    assert f"{theo.mention} Heroic Action Points could turn this hit" in hit.public
    await stage.restart()
    turned = await theo.press("Kurt: +3 DCV (3 HAP)")
    assert "Bandit **misses** Kurt" in turned.public
    assert f"{theo.mention} with Kurt" in turned.public
    assert "STUN 20/20, BODY 10/10" in (await theo.run("hero sheet")).private


async def test_a_standing_order_turns_a_hit_for_a_player_who_is_away(gm, theo, rig, session):
    await theo.run("hero hap guard", most=2)
    rig(Attack=(3, 3, 4, 3, 3, 3))
    assert "spends 2 HAP to turn it" in (await gm.run("hero attack", target="Kurt")).public
    assert "**hits** Kurt" in (await gm.run("hero attack", target="Kurt")).public


async def test_points_add_presence_dice_and_active_points(theo, rig, session):
    rig(Presence=(6, 6, 6), HAP=2)
    assert "Bandit is impressed" in (await theo.run("hero presence", targets="Bandit")).public
    assert "Bandit **hesitates**" in (await theo.press("Kurt: +1D6 Presence")).public

    await theo.run("hero add", kind="spell", name="Glow", cost=5, active=20)
    assert "**20** Active Points for 2 END" in (await theo.run("hero cast", name="Glow")).public
    assert "**30** Active Points" in (await theo.press("Kurt: +10 Active Points")).public

    await theo.run("hero add", kind="spell", name="Dart", cost=10, effect="2d6 energy ranged")
    rig(Attack=(3, 3, 3), Damage=(3, 3), Boost=(4, 4))
    assert "**4 STUN**" in (await theo.run("hero attack", target="Bandit")).public
    assert "**12 STUN**" in (await theo.press("Kurt: +10 Active Points")).public


async def test_points_that_are_left_become_days_to_live(gm, mara, session):
    await gm.run("hero gm give", what="DTL", amount=70, characters="Ulla")
    assert "Only a GM" in (await mara.press("Close session")).private
    closed = await gm.press("Close session")
    assert "Ulla gains 7 Days to Live, and has 77. That is **Silver** now" in closed.public
    assert "closed already" in (await gm.press("Close session")).private
    assert "Silver" in (await gm.run("log")).private


async def test_an_undo_gives_spent_points_back(gm, mara, rig, session):
    rig(Skill=(5, 5, 4))
    await mara.run("hero roll", skill="DEX")
    await mara.press("Ulla:")
    await gm.run("gm undo")
    await gm.press("Undo")
    assert "7 HAP" in (await mara.run("hero sheet")).private


async def test_the_dying_are_helped_and_heal_by_the_month(gm, mara, theo, rig):
    rig(Damage=(4, 4, 4), STUN_multiplier=1, Paramedics=(2, 2, 3))
    assert "**dying**" in (await gm.run("hero gm damage", targets="Kurt", damage="3d6 killing")).public
    assert "first aid" in (await theo.run("hero rest")).private
    assert "**stops** Kurt's bleeding" in (await mara.run("hero aid", patient="Kurt")).public
    assert "20 STUN, 6 BODY" in (await theo.run("hero rest", months=2)).public


async def test_a_button_gives_first_aid_to_the_dying(gm, mara, rig):
    rig(Damage=(4, 4, 4), STUN_multiplier=1, Paramedics=(2, 2, 3))
    await gm.run("hero gm damage", targets="Kurt", damage="3d6 killing")
    assert "Ulla **stops** Kurt's bleeding" in (await mara.press("First aid")).public


async def test_the_table_sees_the_modifier_that_a_player_gave_herself(mara):
    assert "the DEX roll, at +5," in (await mara.run("hero roll", skill="DEX", modifier=5)).public


async def test_odds_count_activation_range_and_the_called_shot(mara):
    await mara.run("hero equip", weapon="Hochland")
    seen = (await mara.run("hero odds", target="Bandit", range=30, aim="Head")).private
    assert "OCV 0 (weapon +3, range -4, Head -4) against DCV 3" in seen
    assert "misfire   9.3% 5/54" in seen
    assert "5/8" in (await mara.run("odds hero", ocv=4, dcv=4)).private


async def test_points_save_one_of_two_who_fail_toughness_in_a_blast(gm, theo, rig, session):
    rig(Damage=(6,) * 8, Toughness=(3, 3, 3, 3, 3, 4))
    await gm.run("hero gm damage", targets="Ulla, Kurt", damage="4d6")
    saved = await theo.press("Kurt: +2 to Toughness")
    assert "Ulla is **Knocked Out**" in saved.public
    assert "Kurt is still standing" in saved.public


async def test_a_roll_that_points_could_change_keeps_no_note_of_an_erased_player(
    engine, gm, mara, theo, session
):
    await theo.run("hero party note", text="Lives in Leeds")
    await gm.run("hero party assign", character="Kurt", player=mara)
    await mara.run("hero roll", skill="DEX", character="Kurt")
    await theo.run("privacy erase", confirm=True)
    assert "Lives in Leeds" not in await everything(engine)


async def test_a_blast_that_fells_a_crowd_offers_as_many_buttons_as_fit(gm, mara, rig):
    names = [f"Extra {number}" for number in range(13)]
    for name in names:
        await mara.run("hero create", name=name)
    rig(HAP=(6,) * 30, Damage=(6,) * 52, Toughness=(3,) * 39)
    await gm.run("hero session open")
    blast = await gm.run("hero gm damage", targets=", ".join(names), damage="4d6")
    assert blast.public.count("**Knocked Out**") == 13
    assert sum("Toughness" in label for label in blast.labels) == 25


async def test_a_sword_fight_has_blocks_aborts_and_a_haymaker(stage, gm, mara, rig):
    await mara.run("hero add", kind="gear", name="Sword", effect="1d6+1 killing, STR Min 10")
    assert "Sword 1½d6 killing, 1 END" in (await mara.run("hero sheet")).private
    await gm.run("hero fight start", foes="Bandit", party="Ulla")
    stage.here = stage.thread("Ulla against")
    await gm.run("hero manoeuvre", what="Block when attacked", character="Bandit")
    assert "blocked" in (await mara.run("hero odds", target="Bandit")).private
    rig(Block=(3, 3, 3))
    blow = await mara.run("hero attack", target="Bandit")
    assert "Bandit aborts, giving up the next Phase, to Block" in blow.public
    assert "Bandit **blocks** Ulla's Sword" in blow.public

    rig(Block=(6, 6, 5), Attack=(2, 2, 2), Damage=(1, 1, 1), STUN_multiplier=1)
    await mara.press("Act")
    await mara.pick("Weapon", "Haymaker: Sword")
    landed = await mara.pick("Attack with Haymaker", "Bandit")
    assert "**hits** Bandit with Sword (Haymaker)" in landed.public
    assert "**3 BODY**" in landed.public
    await gm.press("Act")
    assert "Bandit is ready to Dodge" in (await gm.press("Dodge")).public


async def test_aiming_anywhere_is_an_ordinary_attack(mara, rig):
    rig(Attack=(2, 2, 2))
    assert "Location" not in (await mara.run("hero attack", target="Bandit", aim="Anywhere")).public


async def test_a_dead_heros_player_replaces_her_during_the_fight(stage, gm, mara):
    await gm.run("hero fight start", foes="Bandit", party="Ulla, Kurt")
    await gm.run("hero gm set", character="Ulla", body=-10)
    assert "Greta" in (await mara.run("hero create", name="Greta", replaces="Ulla")).public
    assert "Greta" in (await mara.run("hero fight join", ally="Kurt")).public


async def test_an_offer_of_points_shares_its_post_with_first_aid(gm, mara, rig, session):
    await gm.run("hero gm set", character="Ulla", stun=1, body=1)
    rig(Attack=(1, 1, 1), Damage=(6, 6), Toughness=(4, 4, 4))
    hit = await gm.run("hero attack", character="Bandit", target="Ulla")
    assert len(hit.messages) == 1
    assert hit.labels[0] == "First aid"
    assert "still standing" in (await mara.press("Ulla: +")).public
