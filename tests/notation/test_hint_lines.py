from theorems.notation import read_block


def test_the_hints_of_a_link_go_on_after_a_comma():
    block = read_block("claim x <= x + 1 by first with a := x,\n b := 2, second\n <= x + 2")
    first, second = block.steps[0].hints
    assert [name for name, _ in first.values] == ["a", "b"] and second.name == "second"
    assert not block.steps[1].hints
