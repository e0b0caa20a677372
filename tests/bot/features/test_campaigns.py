import discord


async def test_creating_a_campaign_needs_manage_threads(stage, mara):
    seen = await mara.run("campaign create", name="Mine")
    assert "Manage Threads" in seen.private
    assert not seen.public
    assert "No campaign" in (await mara.run("campaign show")).private


async def test_a_campaign_begins_with_its_dice_sealed(campaign, gm):
    assert "Dust Falls" in campaign.public
    assert gm.mention in campaign.public
    assert campaign.public.count("Dice seals 2 and 3: ") == 1


async def test_a_channel_holds_one_campaign(campaign, gm):
    assert "played there already" in (await gm.run("campaign create", name="Another")).private
    assert "Dust Falls" in (await gm.run("campaign show")).private


async def test_a_forum_campaign_gets_a_post_of_its_own(stage, gm):
    seen = await gm.run("campaign create", name="Dust Falls", channel=stage.forum)
    stage.here = stage.thread("Dust Falls")
    assert stage.here.mention in seen.private
    assert "entry 2" in (await gm.run("roll", dice="d6")).public


async def test_each_thread_can_hold_its_own_campaign(stage, gm):
    threads = {name: stage.new_thread(name, gm) for name in ("First", "Second")}
    for name, stage.here in threads.items():
        await gm.run("campaign create", name=name)
    for name, stage.here in threads.items():
        assert name in (await gm.run("campaign show")).private
    stage.here = stage.channel
    assert "No campaign" in (await gm.run("campaign show")).private


async def test_a_linked_thread_plays_the_same_campaign(stage, gm):
    stage.here = stage.new_thread("Story", gm)
    await gm.run("campaign create", name="Dust Falls")
    stage.here = stage.new_thread("Side scene", gm)
    assert await gm.suggestions("campaign link", "name") == ["Dust Falls"]
    await gm.run("campaign link", name="dust")
    seen = await gm.run("roll", dice="d6")
    assert "entry 3" in seen.public
    assert seen.messages[0].channel_id == stage.here.id


async def test_only_a_gm_appoints_another_and_the_last_one_stays(campaign, gm, mara):
    assert "Only a GM" in (await mara.run("campaign gm", player=mara)).private
    assert "needs a GM" in (await gm.run("campaign gm", player=gm, remove=True)).private
    await gm.run("campaign gm", player=mara)
    assert "Ash" in (await mara.run("campaign rename", name="Ash")).public


async def test_a_server_manager_replaces_a_vanished_gm_in_public(campaign, stage, mara):
    role = stage.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    admin = type(mara)(stage, stage.guild.add_member(stage.env.create_user("Ada"), roles=[role]))
    assert "as a manager of this server" in (await admin.run("campaign gm", player=mara)).public


async def test_an_ended_campaign_opens_its_secrets_and_frees_its_channel(campaign, gm):
    await gm.run("campaign end")
    assert (await gm.press("End the campaign")).public.count("is opened") == 2
    assert (await gm.run("log")).private.count("Its secret was") == 2
    assert "ends" in (await gm.run("log")).private
    assert "entry" not in (await gm.run("roll", dice="d6")).public
    assert "entry 1" in (await gm.run("campaign create", name="Sequel")).public


async def test_a_campaign_cannot_be_renamed_to_anothers_name(campaign, stage, gm):
    stage.here = stage.new_thread("Side story", gm)
    await gm.run("campaign create", name="The sump")
    assert "is taken" in (await gm.run("campaign rename", name="dust falls")).private
    assert "**The Sump**" in (await gm.run("campaign rename", name="The Sump")).public
