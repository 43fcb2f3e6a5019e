import pytest
from delving import deal

AUTO = {"monsters": "automatic"}


def shape(scene, id="al"):
    return scene[id].place, scene[id]["fatigue"], scene[id]["wounds"]


def test_the_fatigue_pool():
    s = deal("sewer", "al wizard", "bo dwarf").on().play("card hall; card standard")
    assert s.play("dice 1 2 6; dice 1 2 3 5").each("fatigue", "al", "bo") == [9, 6]
    s = deal("sewer", "al wizard", "bo dwarf", options={"fatigue-pool": "three-per-toughness"})
    assert s.on().play("card hall").on().each("fatigue", "al", "bo") == [9, 6]


def test_recovering_fatigue(sewer):
    s = sewer().play("gm set al fatigue 2; al move l40; al end")
    assert s["al"]["fatigue"] == 3
    assert s.on().play("al end; dice 5")["al"]["fatigue"] == 8
    assert s.on().play("al end; dice 6")["al"]["fatigue"] == 12


@pytest.mark.parametrize(("gear", "to", "left"), [("[]", "k41", 10), ('["chain-mail"]', "j41", 10)])
def test_swimming(sewer, gear, to, left):
    s = sewer("st1", f"al wizard | gear = {gear}", at="j40")
    assert s.refused("al move m42").rule == "whq.move"
    s.play(f"al move j41; al move {to}" if to != "j41" else "al move j41")
    assert shape(s) == (to, left, 12)
    assert s.next_round().next_round()["al"]["fatigue"] == left - 1
    assert "lantern" in s["al"].items()


def test_glop_foot_and_swimming(sewer):
    s = sewer("st1", at="j40").play("gm event glop-foot; gm event glop-foot; gm set al fatigue 1")
    assert (s["al"]["move"], s.refused("al move j42").rule) == (3, "whq.move")
    assert shape(s.play("al move j41")) == ("j41", 0, 12)
    assert shape(s.next_round().play("al end; dice 3")) == ("j41", 0, 10)


def test_fighting_in_water(sewer):
    s = sewer("st1", 'al elf | gear = ["elf-bow"] | effects = ["berserk"]', at="j41")
    assert s.play("gm place orc o39").refused("al shoot orc-1").rule == "sewer.swim.combat"
    s.play("gm place orc k41; gm place giant-frog k42")
    assert [s.hit(f"al attack orc-2 dice {die}") for die in (3, 4)] == [False, True]
    assert s.play("al attack orc-2 dice 1").game.now.phase == "monsters"
    assert [s.hit(f"{foe} attack al dice 4") for foe in ("orc-2", "giant-frog-1")] == [False, True]


@pytest.mark.parametrize(
    ("kind", "reaches"), [("orc", "m42"), ("crocodile", "k42"), ("giant-bat", "j42")]
)
def test_monsters_in_water(sewer, kind, reaches):
    s = sewer(
        "pool",
        at="j37",
        content=f'[sewer.sections.pool]\nrows = {["~" * 8] * 8}\nkind = "corridor"',
    )
    s.play(f"gm place {kind} o42; al end; {kind}-1 move toward j42")
    assert s[f"{kind}-1"].place[0] == reaches[0]


def gushing(sewer, at, *heroes, **settings):
    """St4 runs to column o, and its one pipe flows east."""
    return sewer("st4", *heroes, at=at, **settings).to_power().play("dice 6; dice 1")


def test_a_pipe_gushes_on_its_own_number(sewer):
    assert "al end" in sewer("st4").to_power().play("dice 6 2").actions
    for die, way in enumerate(("east", "south", "west", "north"), 1):
        assert (
            f"Pipe {die} gushes {way}ward." in sewer("st20").to_power().play(f"dice 6 {die}").story
        )


def test_a_strength_check_keeps_his_feet_unless_he_rides(sewer):
    assert shape(gushing(sewer, "j39").play("no; dice 4")) == ("j39", 12, 12)
    assert shape(gushing(sewer, "j39").play("yes; dice 4")) == ("n39", 8, 12)


@pytest.mark.parametrize(("battering", "wounds"), [("no", 8), ("as-wave-event", 6)])
def test_pipe_fatigue_and_a_wall(sewer, battering, wounds):
    s = sewer("st4", at="l39", options={"pipe-battering": battering})
    s.play("gm set al fatigue 0").to_power()
    assert s["al"]["fatigue"] == 1
    s.play("dice 6; dice 1; no; dice 3; dice 5; dice 6; dice 1")
    assert shape(s) == ("o39", 0, wounds)


def test_undo_across_a_gush_puts_everyone_back(sewer):
    s = sewer("st4", "al wizard", "bo wizard", at="j40").put(bo="k40").play("gm place orc m39")
    s.play("gm set bo fatigue 0").to_power()
    before = s.game.now
    s.play("dice 6; dice 1; dice 1; dice 1; yes; dice 3; dice 6; dice 6; yes; dice 2")
    assert (shape(s), shape(s, "bo"), s["orc-1"].place) == (("l40", 10, 12), ("n40", 0, 6), "n39")
    result = s.game.undo(to=before.entry)
    assert s.game.now.digest == before.digest
    assert "Bo: wounds 12 (was 6); fatigue 1 (was 0)." in result.put_back
    assert "Put Orc-1 on m39 (was on n39)." in result.put_back


def test_crossing_a_bridge(sewer):
    s = sewer("st6", at="k40").play("al move n40 dice 4 4")
    assert (shape(s), len(s.rolls())) == (("n40", 12, 12), 2)
    s.put(al="j39").play("gm place orc o40; al end; orc-1 move l40")
    assert (s["orc-1"].place, s.question) == ("l40", None)


def test_fever_bridge_and_armour(sewer):
    hero = 'al wizard | gear = ["chain-mail"]'
    s = sewer("st6", hero, at="k40", content="[warriors.wizard.profile]\ninitiative = 4")
    s.play(
        "gm event sewer-fever; initiative; willpower; gm set al fatigue 10; al move m40 dice 3 5"
    )
    assert shape(s) == ("l41", 8, 12)
    assert s.refused("al move k41").rule == "whq.move"


@pytest.mark.parametrize(
    ("ruling", "dice", "place"), [("always-fails", "1 2", "l39"), ("ordinary", "1", "l40")]
)
def test_a_natural_one_on_a_bridge(sewer, ruling, dice, place):
    s = sewer("st6", "al elf", at="k40", options={"check-natural-one": ruling})
    assert s.play(f"al move l40 dice {dice}")["al"].place == place


def test_a_gate(sewer):
    s = sewer("st22", 'al elf | gear = ["elf-bow"]', at="m40")
    assert s.play("gm place orc o40").hit("al shoot orc-1 dice 4")
    assert s.slay("orc").refused("al move n40").rule == "whq.move.block"
    assert s.play("al force dice 3").game.now.phase == "power"
    assert s.on().play("al force dice 4").on().play("al move o41")["al"].place == "o41"


def test_forcing_a_gate_takes_the_whole_turn(sewer):
    assert sewer("st22", at="l40").play("al move m40").refused("al force").code == "phase"


def test_a_fall_from_a_ladder_and_a_sealed_manhole(sewer):
    s = sewer("st9", "al wizard", "bo wizard", at="l39").put(bo="l40").play("al climb dice 3 5")
    assert shape(s) == ("l39", 12, 7)
    s.play("bo climb dice 4 3").on()
    assert s.refused("al climb").rule == "sewer.ladder.manhole"


def test_each_may_try_the_manhole_if_the_table_prefers(sewer):
    s = sewer("st9", "al wizard", "bo wizard", at="l39", options={"manhole-tries": "per-warrior"})
    s.put(bo="l40").play("al climb dice 4 3; bo climb dice 4 4 choose yes").on()
    assert (s["bo"].in_play, s.play("return bo")["bo"].in_play) == (False, True)


def test_those_outside_are_safe_and_the_last_to_leave_ends_the_quest(sewer):
    s = sewer("st9", "al wizard", "bo wizard", at="l39").put(bo="l40")
    s.play("al climb dice 4 4 choose yes; gm event carnivorous-flies dice 6")
    assert (s.each("wounds", "al", "bo"), "lantern" in s["bo"].items()) == ([12, 9], True)
    assert s.play("bo climb dice 4; nobody").game.now.state.outcome == "lost"


@pytest.mark.parametrize(("drowning", "dice", "wounds"), [("one-wound", "", 7), ("d3", "6 6", 3)])
def test_wave_fatigue_and_a_wall(sewer, drowning, dice, wounds):
    s = sewer(at="o39", options={"wave-drowning": drowning})
    s.play(f"gm set al fatigue 3; gm event wave-of-sewage dice 4 4 {dice}")
    assert shape(s) == ("j39", 0, wounds)


def test_a_wave_batters_monsters_for_no_gold_and_figures_block_it(sewer):
    s = sewer("hall", "al wizard", "bo wizard", at="m39").put(bo="l39").play("gm place orc k42")
    s.play("gm event wave-of-sewage dice 2 2")
    assert (shape(s), shape(s, "bo")) == (("k39", 10, 10), ("j39", 10, 10))
    assert (s["orc-1"].in_play, s["al"]["gold"]) == (False, 0)


def test_a_wave_may_be_rolled_for_each_figure(sewer):
    s = sewer("hall", "al wizard", "bo wizard", at="q39", options={"wave-distance": "per-figure"})
    s.put(bo="p42").play("gm event wave-of-sewage dice 1 1; dice 2 3")
    assert (s["al"].place, s["bo"].place) == ("l39", "n42")


@pytest.mark.parametrize(
    ("loss", "drowning", "wounds"), [("one-die", "2 5", 6), ("total", "1 " * 6, 4)]
)
def test_reservoir_and_drowning(sewer, loss, drowning, wounds):
    s = sewer("well-of-doom", at="j39", options={"reservoir-loss": loss})
    s.play("gm set al fatigue 1; gm set al wounds 10; gm place orc m42; al move k39").to_power()
    s.play(f"dice 6; dice 4 4; dice {drowning}; card m42; card m41")
    assert (shape(s), s["orc-1"].place) == (("m42", 0, wounds), "m41")


def test_the_order_of_the_power_phase(sewer):
    content = '[sewer.sections.st4]\ntags = ["pipe-ahead", "reservoir", "crumbling"]'
    s, asked = sewer("st4", content=content).play("gm effect al unconscious").to_power(), []
    for answer in ("dice 1", "dice 6", "dice 6", "dice 1 2", "dice 6 6"):
        asked.append(s.play(answer).question.purpose)
    assert asked == ["toughness-test", "pipe", "reservoir", "block", "event"]


def afloat(sewer):
    """Al navigates the skiff, which covers j41 to k42, with Bo aboard."""
    s = sewer("st4", 'al wizard | gear = ["skiff", "rope"]', "bo wizard", at="j40").put(bo="k40")
    return s.play("al launch j41; al move j41; al navigate; al end; bo move k41").next_round()


def test_the_skiff(sewer):
    s = afloat(sewer)
    assert s.each("fatigue", "al", "bo") == [12, 12]
    assert (
        s.play("gm place orc j40").refused("al attack orc-1").rule == "sewer.item.skiff-navigator"
    )
    assert s.refused("al pole o41").rule == "sewer.item.skiff"
    s.play("al pole n41")
    assert (shape(s), shape(s, "bo")) == (("n41", 12, 12), ("o41", 12, 12))
    assert s.refused("bo pole l41").rule == "sewer.item.skiff-navigator"
    assert s.play("bo move o40")["bo"]["movement"] == 3


def test_a_gush_moves_the_skiff_as_one_on_the_navigators_rolls(sewer):
    s = afloat(sewer).to_power().play("dice 6; dice 1; no; dice 2; dice 3")
    assert (shape(s), shape(s, "bo")) == (("m41", 9, 12), ("n41", 9, 12))


@pytest.mark.parametrize(
    ("tie", "die", "kept"), [("", "dice 2", False), ("", "dice 3", True), ("al tie", "", True)]
)
def test_an_untied_skiff_may_be_gone(sewer, tie, die, kept):
    s = sewer("st1", 'al wizard | gear = ["skiff", "rope"]', at="o40").play(f"al launch; {tie}")
    s.play("next; al explore card collapsed-passage").on().play(f"al move p40; al move o40 {die}")
    assert (bool(s.features("skiff")), "rope" in s["al"].items("ready")) == (kept, not tie)
    assert ("skiff" in s.play("gm won")["al"].items()) == kept


def test_a_spell_before_his_turn_keeps_a_wizard_from_resting(sewer):
    s = sewer("hall", "al dwarf", 'bo wizard | spells = ["iron-skin"]')
    s.play("gm set bo fatigue 5; bo cast iron-skin al; next")
    assert (s.question.purpose, s["bo"]["fatigue"]) == ("power", 6)


def test_one_who_climbs_out_and_comes_back_has_had_his_turn(sewer):
    s = sewer("st9", "al wizard", "bo wizard", at="l39").put(bo="l40")
    s.play("al climb dice 4 4 choose yes; return al; bo end")
    assert s.game.now.phase != "warriors"
