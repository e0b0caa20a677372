from rules.arkbound import characters


def test_starting_stats_average_two_and_a_half():
    assert sum(characters.share_points({}).values()) / 4 == 2.5
    assert list(characters.share_points({"guile": 4}).values()) == [2, 2, 4, 2]


def test_a_stat_that_is_left_out_gets_from_one_to_four():
    for given, brawn in ((3, 1), (1, 4)):
        assert (
            characters.share_points(dict.fromkeys(("precision", "toughness", "guile"), given))["brawn"]
            == brawn
        )
