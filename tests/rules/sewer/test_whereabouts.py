"""With no positions, a rule that depends on where a warrior is asks."""

import pytest

HURT = ("al wizard | wounds = 2", "bo wizard | wounds = 2")


@pytest.fixture
def beyond(sewer):
    """The party starts on one section, and the lantern is carried on into the next."""

    def stage(first, second, *heroes):
        s = sewer(first, *heroes or HURT, positions="table")
        s.routine = s.routine | {"room": "choose all"}
        s.play("next; al explore").on().play(f"card {second}").on()
        while s.question and s.question.purpose != "power":
            s.play(f"{s.question.verb} {s.question.options[0]}").on()
        s.on().play("enter")
        del s.routine["room"]
        return s

    return stage


def test_razor_fish_bite_only_those_in_a_tunnel(beyond):
    s = beyond("st1", "dungeon-cell").play("gm event razor-fish")
    assert s.question.text == "Who is in a sewer tunnel?"
    assert s.play("choose bo; dice 1 4").each("wounds", "al", "bo") == [10, 9]


def test_razor_fish_ask_nothing_before_there_is_a_tunnel(sewer):
    s = sewer("dungeon-cell", *HURT, positions="table").play("gm event razor-fish")
    assert (s.question, s.each("wounds", "al", "bo")) == (None, [10, 10])


def test_shanty_town_rests_only_those_in_it(beyond):
    s = beyond("st1", "dungeon-cell").play("gm set al fatigue 1; gm set bo fatigue 1; next")
    while not s.question:
        s.play("next")
    assert s.question.text == "Is Bo in the room with Al this round?"
    assert s.play("no; dice 2").each("fatigue", "al", "bo") == [12, 3]


@pytest.mark.parametrize(("answer", "wounds", "items"), [("yes", 10, 1), ("no", 12, 0)])
def test_shanty_town_bans_healing_only_in_it(beyond, answer, wounds, items):
    s = beyond("st1", "dungeon-cell", HURT[0], f'{HURT[1]} | gear = ["provisions"]')
    s.play(f"bo use provisions; {answer}")
    assert (s.question, s["bo"]["wounds"], len(s["bo"].items())) == (None, wounds, items)


@pytest.mark.parametrize(
    ("first", "roll"),
    [("st4", "pipe"), ("well-of-doom", "reservoir"), ("torture-chamber", "block")],
)
def test_a_straggler_meets_the_hazards_of_his_own_section(beyond, first, roll):
    s = beyond(first, "dungeon-cell").to_power().play("dice 6; no")
    assert s.question.text.startswith(f"Is Bo in the {first.replace('-', ' ')}")
    assert s.play("yes").question.purpose == roll
