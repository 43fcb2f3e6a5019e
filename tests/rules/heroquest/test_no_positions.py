def test_an_attack_is_one_line_and_names_its_monster(unmapped):
    unmapped.play("barbarian attack orc-1 2 skulls 1 block")
    assert (unmapped["orc-1"].in_play, unmapped.question) == (False, None)
    assert [roll.faces for roll in unmapped.rolls()] == [(), ()]


def test_only_those_who_do_something_are_named(unmapped):
    unmapped.play("elf attack orc-1 0 skulls; orc-2 attack elf 2 skulls 1 block")
    unmapped.play("barbarian attack orc-1 0 skulls")
    assert (unmapped["elf"]["body"], unmapped["quest"]["round"]) == (5, 2)


def test_heroes_act_in_any_order_and_the_monsters_keep_their_phase(unmapped):
    unmapped.play("gm place orc; elf attack orc-1 0 skulls; dwarf attack orc-1 0 skulls")
    assert (unmapped["quest"]["round"], unmapped.game.now.phase) == (1, "heroes")
    unmapped.play("orc-1 attack elf 1 skull 0 blocks")
    assert (unmapped["quest"]["round"], unmapped["elf"]["body"]) == (1, 5)


def test_an_option_holds_heroes_to_the_seating_order(unmapped):
    unmapped.play("gm option turn-order book; elf attack orc-1 0 skulls")
    assert unmapped.refused("dwarf attack orc-1 0 skulls").code == "phase"


def test_gm_turn_changes_sides_within_the_round(unmapped):
    unmapped.play("gm place orc; gm turn orc-1; gm turn elf")
    assert (unmapped["quest"]["round"], unmapped.game.now.phase) == (1, "heroes")


def test_spells_and_searches_are_trusted(unmapped):
    unmapped.play("dwarf search treasure found 30 gold; wizard cast ball-of-flame mummy-1 1 shield")
    assert (unmapped["dwarf"]["gold"], unmapped["mummy-1"].in_play) == (30, False)


def test_courage_asks_once_a_turn(unmapped):
    unmapped.play("wizard cast courage barbarian; next; end")
    assert unmapped.question.text == "Is any enemy in sight of Barbarian?"
    assert unmapped.play("no")["barbarian"]["attack"] == 3


def test_a_roll_to_move_climbs_out_of_a_pit(unmapped):
    assert unmapped.play("gm spring pit dwarf")["dwarf"]["defend"] == 1
    assert unmapped.play("dwarf roll 7")["dwarf"]["defend"] == 2


def test_a_move_with_no_roll_uses_up_swift_wind(unmapped):
    assert unmapped.play("wizard cast swift-wind; wizard move")["wizard"].effects == set()


def test_a_falling_block_is_a_roll_and_a_reminder(unmapped):
    unmapped.play("gm spring block elf; 2 skulls")
    assert unmapped["elf"]["body"] == 4
    assert any("steps aside" in line for line in unmapped.story)


def test_what_needs_a_map_is_refused_at_once(unmapped):
    assert unmapped.refused("gm place pit d2").rule == "core.positions"
    assert unmapped.play("gm won").refused("gm quest tallow-cellars").rule == "core.positions"


def test_the_genie_opens_a_door(unmapped):
    assert unmapped.play("wizard cast genie door")["wizard"].items("spent") == ["genie"]
