from bot.ui.matching import best


def test_names_that_start_with_the_text_come_first_and_the_shortest_of_them_before_the_rest():
    assert best("ve", ["Oliver", "Vex the Bold", "Grub", "Vex", "Eve"], 25) == [
        "Vex",
        "Vex the Bold",
        "Eve",
        "Oliver",
    ]


def test_names_that_match_equally_well_keep_their_order_up_to_the_limit():
    assert best("juve", ["Juve 3", "Juve 1", "Juve 2"], 2) == ["Juve 3", "Juve 1"]


def test_a_slip_of_the_thumb_finds_the_names_that_look_like_it():
    assert best("grob", ["Vex", "Grub"], 25) == ["Grub"]


def test_a_list_that_has_changed_is_read_afresh():
    names = ["Zoë", "Grub"]
    assert best("zoe", names, 25) == ["Zoë"]
    names[0] = "Zoë the Red"
    assert best("zoe", names, 25) == ["Zoë the Red"]
