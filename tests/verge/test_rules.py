from hypothesis import given
from hypothesis import strategies as st

from megagame.systems.verge import rules

marks, faces = st.text("!?", max_size=12), st.lists(st.integers(1, 6), min_size=1, max_size=20)


def test_the_rulebooks_sums():
    assert [rules.power(each) for each in ("!!!?!", "!!!?!!!", "!!!?!??", "!??")] == [3, 5, 1, 0]
    assert (rules.strengthen_cost("!!!?!", 2), rules.weaken_cost("!!!?!", 2)) == (5, 7)
    assert rules.destroy_cost("!!!?!", ["!!", "!?!"]) == 8


def test_the_rulebooks_signals():
    assert rules.signal([1, 1, 2, 2, 2, 3, 4, 6]) == (3, 2)
    assert rules.noise([1, 1, 2, 2, 2, 3, 4, 6], 2) == [1, 1, 3, 4, 6]
    assert rules.signal([6, 5, 4, 4, 4, 3, 3, 2, 2, 1]) == (3, 4)
    assert rules.signal([1, 1, 5, 5]) == (2, 5)


@given(marks, st.integers(1, 5))
def test_each_weakening_costs_more_than_the_last(marks, by):
    assert rules.weaken_cost(marks + "?" * by, by) == rules.weaken_cost(marks, by) + by


@given(faces, st.randoms())
def test_amplifying_never_weakens_a_signal_or_loses_a_die(faces, rng):
    strength, frequency = rng.choice(rules.signals(faces))
    rerolled = [rng.randint(1, 6) for _ in rules.noise(faces, frequency)]
    after = rules.amplified(faces, frequency, rerolled)
    assert (len(after), after.count(frequency) >= strength) == (len(faces), True)
