from rules.arkbound import characters


def test_starting_stats_average_two_and_a_half():
    assert sum(characters.share_points({}).values()) / 4 == 2.5
    assert list(characters.share_points({"guile": 4}).values()) == [2, 2, 4, 2]
