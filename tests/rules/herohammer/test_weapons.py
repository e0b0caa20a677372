from rules.herohammer.weapons import ARMOURY


def test_the_guns_and_crossbows():
    found = [
        (
            each.rmod,
            str(each.damage),
            each.strength,
            each.reach,
            each.activation,
            each.powder,
            each.shots,
            each.warranty,
        )
        for each in ARMOURY.values()
    ]
    assert found == [
        (-3, "1½d6 killing AP", 12, 250, 12, 1, 1, 0),
        (-4, "1d6 killing AP", 11, 150, 11, 1, 1, 0),
        (-4, "1½d6 killing AP", 13, 250, 9, 2, 1, 0),
        (0, "3d6 killing AP", 13, 400, 14, 2, 1, 15),
        (0, "1½d6 killing AP", 12, 250, 13, 1, 2, 5),
        (-3, "4d6 NND", 13, 250, None, 1, 1, 5),
        (-4, "1d6 killing AP", 12, 100, 9, 2, 4, 7),
        (1, "1d6+1 killing", 12, 200, None, 0, 1, 0),
        (1, "1½d6 killing", 14, 250, None, 0, 1, 0),
        (2, "2d6 killing", 16, 300, None, 0, 1, 0),
    ]
