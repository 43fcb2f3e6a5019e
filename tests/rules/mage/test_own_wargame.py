import pytest

from questlog.scene import Scene


@pytest.fixture
def own(battle):
    return lambda school, *armies, **options: battle(
        school, *armies, options={"wargame": "own", **options}
    )


def test_only_the_mages_of_a_tables_own_wargame():
    s = Scene("mage", quest="open-table", options={"wargame": "own"})
    s.play("gm enlist morwen dark-mage foe; activate corvin dice 6; corvin start explosion")
    assert s.refused("corvin hold").code == "phase"
    s.play("activate morwen dice 6; morwen start doom; end-turn")
    s.play("activate corvin dice 1; corvin finish unit-1 dice 3")
    assert "Reminder: Unit 1 takes 2 hits." in s.story
    assert s["unit-1"]["strength"] == 8
    s.play("activate morwen dice 1; morwen finish our-unit-1 dice 1")
    assert "Reminder: Our unit 1 takes a morale check." in s.story


def test_a_spell_waits_for_a_target_that_has_no_name_yet(own):
    s = own("light").ready("destroy-undead")
    assert s.refused("mira finish").allowed == ("undead-1", "our-undead-1", "nothing")
    assert "mira finish undead-1" in s.actions
    assert s.play("mira finish undead-1 dice 3").reminders == [
        "Reminder: Undead 1 takes 3 hits.",
        "Reminder: Remove Undead 1 if it is below half strength.",
    ]


def test_boost_morale_asks_whom_it_rallies(own):
    s = own("light").cast("boost-morale", "dice 3")
    assert s.question.options == ("nobody", "our-unit-1")
    for answer in ("unit-1", "our-unit-1 our-unit-2 our-unit-3"):
        assert s.refused(answer).rule == "mage.base.formation"
    assert s.play("our-unit-4, our-unit-7").reminders == [
        f"Reminder: Our unit {n} rallies one step: routed to shaken, or shaken to steady."
        for n in (4, 7)
    ]


def test_a_formation_is_whichever_units_are_named(own):
    s = own("spirit", "bo dark-mage 1,1").cast("haunt", "our-unit-1 our-unit-2 dice 5")
    assert s.question.text == "Which other units does haunt take? (up to 1)"
    assert s.play("our-unit-3").reminders == [
        f"Reminder: While it lasts, Our unit {n} tests morale at -1." for n in (1, 2, 3)
    ]
    assert s.cast("doom", "our-unit-3 our-unit-4 dice 2", by="bo").reminders == [
        "Reminder: Our unit 3 takes a morale check at -1.",
        "Reminder: Our unit 4 takes a morale check.",
    ]
    assert s.ready("haunt").refused("mira finish unit-1 our-unit-1").rule == "mage.base.formation"


def test_an_enlisted_formation_needs_no_naming(own):
    s = own("dark", "a unit 1,1 formation=van; b unit 1,1 formation=van")
    assert s.cast("doom", "van dice 6").reminders == [
        f"Reminder: {id} takes a morale check." for id in "ab"
    ]


def test_an_explosion_spreads_to_units_as_they_are_named(own):
    s = own("element").cast("explosion", "unit-1 dice 6")
    assert s.reminders == ["Reminder: Unit 1 takes 3 hits."]
    assert s.refused("unit-1").rule == "mage.element.explosion-chain"
    assert s.play("our-unit-2; dice 3").reminders == ["Reminder: Our unit 2 takes 2 hits."]
    assert not s.question


def test_an_earthquake_asks_who_is_caught(own):
    s = own("element").ready("earthquake", 7)
    assert s.actions[:3] == ["mira finish", "mira finish size 2", "mira finish nothing"]
    s.play("mira finish size 2; unit-1 unit-2; choose unit-2; dice 4 3")
    assert s.reminders == [
        "Reminder: Unit 2 takes 1 hit.",
        "Reminder: Each fortification under the 2 bases drops one step.",
    ]


@pytest.mark.parametrize(("die", "hits"), [(3, "1 hit"), (6, "its own D3 hits")])
def test_a_mishap_reports_its_blast(own, die, hits):
    s = own("dark").play(f'gm set mira "energy" 14; dice {die}')
    assert s.reminders == [f'Reminder: Each unit within 4" of Mira takes {hits}.']


def test_mindrot_and_summonings_are_reported(own):
    s = own("dark").cast("mindrot", "individual-1").next_turn("5")
    assert s.reminders == ["Reminder: Individual 1 makes his PIP rolls at -1."]
    assert s.cast("create-undead").reminders[-1] == (
        'Reminder: Undead 1 has strength 4, close combat 2 and move 4", and takes no morale checks.'
    )


def test_a_lost_activation_is_paid_even_if_nobody_names_the_mage(own):
    s = own("dark").play("activate mira dice 4; mira start doom; end-turn; gm effect mira dazed")
    s.play("end-turn; activate mira dice 1")
    assert (s["mira"]["energy"], "spell" in s["mira"].markers) == (5, False)
