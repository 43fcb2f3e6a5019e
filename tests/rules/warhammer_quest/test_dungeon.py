from collections import Counter

import pytest
from delving import deal, delve

WHQ, AUTO = "warhammer-quest", {"monsters": "automatic"}
NEW = "starting_wounds = | gear = | spells ="


def explored(card, *heroes, **settings):
    """The next turn, with Al at the hall's exit and a section laid beyond it from r40."""
    s = delve(*heroes, **settings).put(al="q40")
    return s.play(f"next; al explore card {card}").on()


@pytest.mark.parametrize(
    ("kind", "line", "kit"),
    [
        ("barbarian", "13 4 3 5 4 3 1 3 1 3 6", "lantern sword furs"),
        ("dwarf", "12 4 4 5 3 4 1 2 1 4 5", "rope great-axe dwarf-mail lantern"),
        ("elf", "11 4 4 4 3 3 0 6 1 2 1", "sword elf-bow healing-potion lantern"),
    ],
)
def test_new_warriors(kind, line, kit):
    al = deal(WHQ, f"al {kind} | {NEW}").play("dice 4; card hall")["al"]
    stats = "wounds move ws bs strength toughness armour initiative attacks willpower pinning"
    assert (" ".join(str(al[stat]) for stat in stats.split()), al.items()) == (line, kit.split())


def test_a_new_wizard_rerolls_ones_once_and_draws_a_spell_of_each_school():
    s = deal(WHQ, f"al wizard | {NEW}").play("dice 1; dice 1")
    assert sorted(s.question.options) == ["fireball", "freeze", "lightning-bolt", "ogre-strength"]
    al = s.play("card freeze; card rebound; card lifebringer; card hall; dice 1; dice 5")["al"]
    stats = "wounds move ws bs strength toughness initiative attacks willpower pinning inner-power"
    assert [al[stat] for stat in stats.split()] == [7, 4, 2, 6, 3, 3, 3, 1, 3, 4, 5]
    assert al.items() == ["hand-of-death", "freeze", "rebound", "lifebringer", "lantern"]


def test_the_decks():
    s = delve(first="passageway")
    assert s.pile("door-1") == ("upper",) * 5 + ("lower",) * 7
    assert (len(s.pool("objective")), len(s.pile("event"))) == (5, 19)


@pytest.mark.parametrize(
    ("card", "count"), [("passageway", 12), ("guard-room", 16), ("beast-pit", 32)]
)
def test_the_sizes_of_sections(card, count):
    s = explored(card)
    assert sum(len(row.replace(" ", "")) for row in s.game.now.state.board) == 64 + count
    assert s.features("door")[0].places == ("q40", "r40", "q41", "r41")


def test_the_four_phases_in_order():
    s = delve().play("gm place orc q44; al end")
    told = [text for text in s.story + s.play("end; dice 6").story if text.startswith("Phase")]
    assert told == [f"Phase: {p}." for p in ("monsters", "exploration", "power", "warriors")]


def test_an_action_out_of_its_phase_names_the_phase_and_what_it_allows():
    refusal = delve().put(al="q40").refused("al explore")
    assert (refusal.code, refusal.rule) == ("phase", "whq.turn")
    assert "in the warriors phase" in refusal.reason
    assert {"move", "attack", "cast"} <= set(refusal.allowed)
    assert "explore" not in refusal.allowed


def test_the_lantern_goes_first_and_then_initiative():
    s, order = delve("al dwarf", "bo wizard", "cy elf", "di dwarf"), []
    for _ in range(4):
        order.append(s.actions[0].split()[0])
        s.play("end")
    assert order == ["al", "cy", "bo", "di"]


def test_nobody_moves_after_attacking():
    s = delve("al dwarf", "bo dwarf").play("gm place orc n40; al attack orc-1 dice 1")
    assert s.refused("al move l40").code == "phase"


def test_moving():
    s = delve("al dwarf", "bo dwarf").put(bo="k37", al="j37")
    assert s.refused("al move o37").rule == "whq.move"
    assert s.refused("al move k37").rule == "whq.move.block"
    assert s.play("al move l39; al move n41")["al"].place == "n41"


def test_warriors_block_a_corridor():
    s = delve("al dwarf", "bo dwarf", "cy dwarf", first="passageway").put(al="o40")
    assert s.put(bo="n40", cy="n41").refused("al move m40").rule == "whq.move.block"


def test_no_step_round_the_corner_of_a_wall():
    s = explored("passageway").put(al="q39").play("al move r40")
    assert s["al"]["movement"] == 2


def test_only_the_lantern_explores_and_only_with_no_monster_about():
    s = delve("al dwarf", "bo dwarf").put(bo="q40").play("next")
    assert s.question.purpose == "power"
    s.on().put(al="q41").play("gm place orc j37; next; end")
    assert s.question.purpose == "power"
    assert "al explore" in s.on().slay("orc").play("next").actions


def test_a_junction_divides_the_deck_from_the_bottom():
    s = explored("t-junction")
    assert [door.details["side"] for door in s.features("door")[1:]] == ["left", "right"]
    assert Counter(s.pile("door-2")) == {"upper": 2, "lower": 4}
    assert Counter(s.pile("door-3")) == {"upper": 2, "lower": 3}


def test_an_empty_pile_is_a_dead_end():
    s = delve(first="t-junction", positions="table")
    s.play("next; al explore door-2 card t-junction").on()
    s.play("next; al explore door-4 card t-junction")
    assert [len(s.pile(d.id)) for d in s.features("door") if d.state == "closed"] == [6, 3, 1]
    assert any(text.endswith("it is a dead end.") for text in s.story)


def test_a_rooms_monsters_come_after_the_warriors_and_wait_a_turn():
    s = explored("guard-room", "al dwarf", "bo dwarf", options=AUTO).play("al move r40; al end")
    assert not s.question
    s.play("bo end; card orcs")
    assert (len(s.figures("orc")), s.question.purpose) == (6, "power")


def test_a_corridor_and_a_second_visit_draw_no_event():
    assert explored("passageway").play("al move r40; al end").question.purpose == "power"
    s = explored("guard-room").play("al move r40; al end; card old-camp").on()
    assert s.play("al move q40; al move r40; al end").question.purpose == "power"


def test_a_power_roll_of_one_brings_monsters_who_fight_that_turn():
    s = delve(options=AUTO).play("al end; dice 1; card orc-band; dice 1; dice 1")
    assert "Orc-1 attacks Al." in s.play("al end").story


@pytest.mark.parametrize(
    ("card", "dice", "found", "another"),
    [
        ("giant-rats", "dice 2 3", {"giant-rat": 5}, False),
        ("giant-spiders", "dice 2 2", {"giant-spider": 4}, False),
        ("skaven", "dice 1 2", {"skaven": 3}, False),
        ("goblin-archers", "", {"goblin-archer": 6}, True),
        ("goblin-spearmen", "", {"goblin": 6}, False),
        ("goblins", "dice 2 3", {"goblin": 2, "goblin-archer": 3}, False),
        ("minotaur", "", {"minotaur": 1}, True),
        ("minotaurs", "dice 5", {"minotaur": 3}, False),
    ],
)
def test_the_monster_cards(card, dice, found, another):
    s = delve().play(f"gm event card {card} {dice}")
    assert Counter(f.id.rpartition("-")[0] for f in s.figures("")[1:]) == found
    assert (bool(s.question), len(s.pile("event"))) == (another, 18)


@pytest.mark.parametrize(
    ("hero", "die", "wounds"), [("dwarf", "5", 12), ("dwarf", "4 3", 9), ("elf", "1 3", 9)]
)
def test_a_test_needs_seven_and_fails_on_a_one(hero, die, wounds):
    assert delve(f"al {hero}").play(f"gm event dart-trap dice {die}")["al"]["wounds"] == wounds


def test_clearing_an_event_gives_one_treasure_card():
    s = delve().play("gm event minotaurs dice 3").slay("minotaur").play("card ring-of-warding")
    assert (s["al"]["toughness"], s.question) == (5, None)


def far_behind(wounds=12):
    """Bo is two sections from the lantern as the turn ends."""
    s = explored("passageway", "al dwarf", "bo dwarf | gold = 120").put(al="w40")
    s.play(f"gm set bo wounds {wounds}; next; al explore card stairway")
    assert s.question.purpose == "power"
    return s.on().put(al="x40").play("next")


@pytest.mark.parametrize(
    ("before", "dice", "wounds", "gold"),
    [(12, "1 5 2", 7, 20), (3, "1 6 3", 1, 0), (12, "3 3", 10, 120), (12, "4", 12, 120)],
)
def test_lost_in_the_dark(before, dice, wounds, gold):
    s = far_behind(before).play(f"dice {dice}; choose y41").on()
    assert (s["bo"]["wounds"], s["bo"]["gold"], s["bo"].place) == (wounds, gold, "y41")
    assert "Bo misses a turn." in s.play("al end").story


def test_the_nearest_warrior_takes_a_fallen_lantern():
    s = delve("al dwarf", "bo dwarf", "cy dwarf").put(bo="j37", cy="o40")
    assert "lantern" in s.play("gm set al wounds 0").to_power()["cy"].items()


def test_potions_provisions_and_rope():
    s = delve('al dwarf | wounds = 9 | gear = ["healing-potion", "provisions", "rope"]')
    assert s.play("al use provisions")["al"]["wounds"] == 5
    assert s.play("al use healing-potion; al use rope dice 3")["al"]["wounds"] == 12
    assert s["al"].items() == ["rope", "lantern"]
    assert s.play("al use rope dice 2")["al"].items() == ["lantern"]


def test_the_quest_is_won_when_the_objective_is_cleared():
    s = explored(
        "beast-pit", 'al dwarf | wounds = 5 | gear = ["provisions"]', quest='reward = "100"'
    )
    s.play("al move r40; al end; dice 1").on().slay("goblin").slay("minotaur")
    s.play("card shield; al end")
    assert (s.game.now.state.outcome, s["al"]["wounds"], s["al"]["gold"]) == ("won", 12, 100)
    assert s["al"].items() == ["lantern", "shield"]


def test_the_quest_is_lost_with_the_last_warrior_or_given_up():
    assert delve().play("gm remove al").game.now.state.outcome == "lost"
    assert delve().play("gm place orc q40").refused("withdraw").rule == "whq.quest"
    assert delve().play("withdraw").game.now.state.outcome == "lost"


def test_undo_across_an_exploration_puts_the_deck_back():
    s = delve().put(al="q40").play("gm cards all engine; next")
    before = s.game.now
    laid = s.play("al explore").features("section")[-1].label
    s.game.undo()
    assert (s.game.now.digest, len(s.pile("door-1"))) == (before.digest, 12)
    assert s.play("al explore").features("section")[-1].label == laid


def test_the_gm_cannot_pull_the_floor_from_under_the_party():
    assert "part of the board" in delve().refused("gm remove hall").reason


@pytest.mark.parametrize("name", ["bo", "occupants"])
def test_a_warrior_takes_up_his_square_whatever_he_is_called(name):
    table = delve("al barbarian", f"{name} dwarf").game.table()
    warrior = table.state.figures[name]
    table.stat(warrior, "strength")
    assert not table.space.free(table.place_of(warrior))
