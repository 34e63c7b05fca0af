from engine.core.replay import changed


def test_a_table_with_nothing_new_in_it_is_left_out_of_the_changes():
    before = {"red": {"light": 1, "card": "mine"}, "blue": {"light": 1}}
    after = {"red": {"light": 1}, "blue": {"light": 2}}
    assert changed(before, after, ()) == {"blue": {"light": 2}}
