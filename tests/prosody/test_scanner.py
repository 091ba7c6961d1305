import pytest
from hypothesis import given, strategies

from poetry_engine.prosody.metre import Foot, Metre
from poetry_engine.prosody.reading import LINE_END, Reading
from poetry_engine.prosody.scanner import Fault, scan, scan_sound

FAULUN = [Foot("faulun", "-=="), Foot("faulu", "-=-", cost=1.0)]
METRE = Metre("two feet", [FAULUN, FAULUN[:1]])


def words(*weights):
    return [[Reading(choice) for choice in word.split("|")] for word in weights]


def test_the_cheapest_readings_give_the_feet():
    path = scan(words("-=", "-|=", "-=="), METRE)
    assert ([foot.name for foot in path.feet], path.cost, path.faults) == (["faulun", "faulun"], 0, [])
    assert [foot.name for foot in scan(words("-=-", "-=="), METRE).feet] == ["faulu", "faulun"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (("-==", "==="), Fault("wrong", 1, 0)),
        (("-==", "-==", "-"), Fault("extra", 2, 0)),
        (("-==", "-="), Fault("missing", 1, None)),
    ],
)
def test_the_cheapest_repair_shows_the_fault(line, fault):
    assert scan_sound(words(*line), METRE) is None
    (found,) = scan(words(*line), METRE).faults
    assert found[:2] == fault[:2] and fault.syllable in (None, found.syllable)


def test_a_reading_that_depends_on_its_neighbour_needs_that_neighbour():
    grafting = [Reading("-==="), Reading("-==", leaves="graft")]
    assert scan_sound([grafting, [Reading("-==", joins="graft")]], METRE)
    assert not scan_sound([grafting, [Reading("-==")]], METRE)
    assert not scan_sound([[Reading("-==", leaves=LINE_END)], [Reading("-==")]], METRE)
    assert not scan_sound([[Reading("-==")], [Reading("-==", leaves="graft")]], METRE)


@pytest.mark.parametrize("feet", [1, 2, 7])
def test_a_repeated_place_takes_any_number_of_feet(feet):
    free = Metre("free", [FAULUN, FAULUN, [Foot("", ""), Foot("tail", "=")]], repeat=1)
    assert len(scan_sound(words(*["-=="] * feet, "="), free).feet) == feet + 1


@given(strategies.lists(strategies.text("-=", min_size=1, max_size=3), min_size=1, max_size=4))
def test_a_mended_line_always_spells_the_metre(weights):
    if path := scan(words(*weights), METRE):
        slots = [slot for word in path.words for slot in word.slots]
        assert "".join(slot.weight for slot in slots if slot.fault != "extra") in ("-==-==", "-=--==")
        assert sum(slot.fault != "missing" for slot in slots) == len("".join(weights))
        assert bool(path.faults) == ("".join(weights) not in ("-==-==", "-=--=="))


@given(strategies.lists(strategies.text("-=", min_size=1, max_size=3), min_size=1, max_size=4))
def test_a_bound_that_the_cheapest_path_meets_does_not_hide_it(weights):
    if path := scan(words(*weights), METRE):
        assert scan(words(*weights), METRE, bound=path.cost).cost == path.cost
        assert scan_sound(words(*weights), METRE, bound=path.cost - 0.5) is None
