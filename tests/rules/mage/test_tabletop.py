"""What the mage game has in common with every other: actions, wounds, durations and campaigns."""

from functools import partial

import pytest

from questlog import Refused
from questlog.authoring import ENEMY, Pack, PackData, Scene, TurnEnded, TurnStarted, events
from questlog.authoring.inches import INCH, Pathfinder
from questlog.rules import find_pack
from questlog.rules.mage import api as mage

ARMIES = "a unit 10,20; z unit 50,5", "b unit 10,21.6"


def house_rule(pack, **settings):
    def library(name):
        return pack if name == pack.name else find_pack(name)

    return Scene(pack.name, library=library, **settings).play("gm seat all person")


@pytest.fixture(params=["engine", "table"])
def waving(request):
    pack = Pack(PackData("waving", "Waving", "1", base=("mage",)))

    @pack.verb("wave", "core.house-rules", step="act")
    def wave(table, figure):
        """Do nothing at all."""

    return house_rule(pack, positions=request.param)


def test_an_empty_action_ends_a_units_activation(waving):
    assert waving.play("harpies-1 wave").refused("harpies-1 wave").code == "phase"


def test_an_empty_action_takes_the_place_of_a_mages_spell(waving):
    waving.play("activate wren dice 2; wren start haunt")
    assert waving.refused("wren wave").rule == "mage.turn.sequence"
    waving.play("gm turn wren dice 2; wren wave")
    assert "spell" not in waving["wren"].markers
    assert waving.refused("wren wave").rule == "mage.turn.sequence"
    assert waving.refused("wren start haunt").code == "phase"


def test_every_card_starts_and_ends_a_turn_even_if_nobody_names_it():
    pack, heard = Pack(PackData("noting", "Noting", "1", base=("mage",))), set()
    for kind in (TurnStarted, TurnEnded):
        pack.on(kind, "core.house-rules")(lambda _, f, moment: heard.add((f.id, type(moment))))
    s = house_rule(pack, quest="open-table", positions="table")
    heard.clear()  # A new game is rehearsed.
    s.play("gm enlist a unit foe; gm enlist b unit friend; gm turn a; a fight b dice 1 1")
    assert heard == {("a", TurnStarted), ("a", TurnEnded)}
    for _ in range(2):
        s.play("gm effect ilsabet dazed; gm effect corvin dazed; gm effect wren dazed; end-turn")
    assert {id for id, kind in heard if kind is TurnEnded} == {"a", "b"}


def harm(s):
    kinds = (events.Wounded, events.Healed, events.Killed)
    return [(e.tag, e.figure, e.by, e.cause) for e in s.events if isinstance(e, kinds)]


def test_the_record_says_who_did_the_harm(battle):
    s = battle("element", *ARMIES)
    assert harm(s.play("a fight b dice 1 6 6")) == [("wounded", "a", "b", "")]
    s.play("gm set a strength 1").cast("explosion", "a dice 1")
    assert harm(s) == [("wounded", "a", "mira", "explosion"), ("killed", "a", "mira", "explosion")]


def test_a_lasting_spell_is_still_its_casters_work(battle):
    s = battle("dark", *ARMIES).cast("weakness", "a").next_turn("5")
    assert harm(s) == [("wounded", "a", "mira", "weakness")]


def test_the_record_says_who_healed(battle):
    s = battle("light", *ARMIES).play("gm wound b 3").cast("heal", "b dice 2")
    assert (harm(s), s["b"]["strength"]) == ([("healed", "b", "mira", "heal")], 7)


def test_an_effect_lasts_through_an_attack_or_through_the_turn(battle):
    content = """[traits]
        keen = { until = "turn-end", modifiers = [{ stat = "combat", amount = 1 }] }
        wet = { until = "round-end" }"""
    s = battle("dark", *ARMIES, content=content).play("gm effect b keen; gm effect b wet")
    s.play("b fight a dice 3 3 6")
    assert (s["a"]["strength"], s["b"].effects) == (7, {"wet"})
    assert not s.next_turn()["b"].effects


@pytest.mark.parametrize(
    ("old", "new"), [("activation", "turn-end"), ("missed-card", "missed-turn")]
)
def test_a_duration_of_another_name_is_suggested(battle, old, new):
    with pytest.raises(Refused, match=f"Write '{new}'"):
        battle("dark", content=f'[traits]\nwet = {{ until = "{old}" }}')


def test_an_order_out_of_turn_passes_over_nobody_when_questlog_draws():
    s = Scene("mage", dice="engine", positions="table").play("gm turn harpies-1")
    for id in ("knights-1", "reavers-1", "skeletons-1"):
        assert s.refused(f"{id} move").code == "phase"


def test_a_placed_unit_has_its_whole_base_and_the_effects_of_its_kind(battle):
    s = battle("dark", *ARMIES)
    assert s.refused("gm place reavers 12.5,20").code == "occupied"
    assert s.play("gm place reavers 13.2,20")["reavers-1"].effects == {"hatred"}


def test_the_party_keeps_its_things_and_loses_its_defectors():
    content = '[traits]\nstaff = { kind = "item", numbers = { price = 5 } }'
    s = Scene("mage", positions="table", content=content)
    s.play("gm set wren charisma 0; gm set corvin gold 7; gm wound ilsabet 2")
    s.play('gm flip morwen spell despair; gm set morwen "energy" 9; gm turn morwen dice 1')
    s.play("morwen finish wren")
    s.play("; ".join(f"gm effect {id} dazed" for id in ("ilsabet", "corvin", "wren", "hesk")))
    s.play("end-turn dice 5; gm won; gm sit-out ilsabet; gm quest open-table")
    s.play("corvin buy staff; gm join ilsabet; corvin give staff ilsabet; depart")
    assert list(s.game.now.state.figures) == ["ilsabet", "corvin"]
    assert (s["ilsabet"].items(), s["corvin"]["gold"]) == (["staff"], 2)
    assert (s["ilsabet"]["strength"], s["ilsabet"].effects, s["corvin"].effects) == (
        3,
        set(),
        set(),
    )


def test_a_house_rule_moves_rolls_and_frightens_with_the_games_api():
    pack = Pack(PackData("swoop", "Swoop", "1", base=("mage",)))

    @pack.verb("swoop", "core.house-rules", ENEMY, step="act")
    def swoop(table, figure, foe):
        x, y = mage.field_of(table).at(figure)
        way = mage.plan(table, figure, partial(Pathfinder.toward, goals=[(x + 3 * INCH, y)]))
        mage.go(table, figure, way)
        mage.hit(table, foe, figure, "swoop", mage.d3(table, figure, "swoop"))
        mage.check_morale(table, foe)

    quest = """title = "Test"
        friends = { muster = "30,30", troops = [{ name = "a", kind = "unit", at = "10,20" }] }
        foes = { troops = [{ name = "b", kind = "unit", at = "10,5" }] }"""
    s = house_rule(pack, quest=quest).play("gm turn a")
    strength = s["b"]["strength"]
    s.play("a swoop b dice 3, dice 3")  # A 3 is 2 on a D3, and a morale check needs 4.
    assert s["a"].place == "13.0,20.0"
    assert (s["b"]["strength"], s["b"].effects) == (strength - 2, {"shaken"})
