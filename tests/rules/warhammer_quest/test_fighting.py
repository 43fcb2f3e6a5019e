import pytest
from delving import delve

# From the rules: rows are the attacker's Weapon Skill, and columns the defender's.
CHART = """
4 4 5 6 6 6 6 6 6 6
3 4 4 4 5 5 6 6 6 6
2 3 4 4 4 4 5 5 5 6
2 3 3 4 4 4 4 4 5 5
2 2 3 3 4 4 4 4 4 4
2 2 3 3 3 4 4 4 4 4
2 2 2 3 3 3 4 4 4 4
2 2 2 3 3 3 3 4 4 4
2 2 2 2 3 3 3 3 4 4
2 2 2 2 3 3 3 3 3 4
"""
AUTO = {"monsters": "automatic"}
OGRE = "[monsters.ogre]\nprofile = {{ wounds = 13, ws = 3, toughness = 4, attacks = 1, {} }}"


def facing(kind, *heroes, **settings):
    """Al, by default a dwarf of WS 4, Strength 3 and Toughness 4, with a monster beside him."""
    return delve(*heroes, **settings).play(f"gm place {kind} n40")


@pytest.mark.parametrize(("ws", "row"), list(enumerate(CHART.strip().splitlines(), 1)))
def test_the_whole_chart(ws, row):
    dummies = (f"[monsters.ws{n}x]\nprofile = {{ wounds = 9, ws = {n} }}" for n in range(1, 11))
    s = delve(content="\n".join([f"[warriors.dwarf.profile]\nws = {ws}", *dummies]))
    start = s.game.now.entry
    for defence, needed in enumerate(map(int, row.split()), 1):
        s.play(f"gm place ws{defence}x n40")
        hits = [s.hit(f"al attack ws{defence}x-1 dice {die}") for die in range(1, 7)]
        assert hits == [die >= needed for die in range(1, 7)]
        s.game.undo(to=start)


def test_a_one_misses_and_a_six_hits_whatever_the_modifiers():
    s = facing("snotling", 'al dwarf | gear = ["keen-sword"]')
    assert not s.hit("al attack snotling-1 dice 1")
    s = facing("ogre", 'al wizard | effects = ["dazed"]', content=OGRE.format("move = 6"))
    assert not s.hit("al attack ogre-1 dice 4")
    s = delve("al wizard", content="[monsters.orc.profile]\nws = 9")
    assert s.play("gm effect al dazed; gm place orc n40").hit("al attack orc-1 dice 6")


@pytest.mark.parametrize(("die", "left"), [(1, 15), (2, 14), (6, 10)])
def test_damage_is_a_die_and_strength_less_toughness(die, left):
    assert (
        facing("minotaur").play(f"al attack minotaur-1 dice 6 4 {die}")["minotaur-1"]["wounds"]
        == left
    )


def test_armour_comes_off_too():
    s = facing("orc", 'al dwarf | gear = ["light-armour", "shield"]').play("al end")
    assert s.play("orc-1 attack al dice 4 6")["al"]["wounds"] == 12 - (6 + 3 - 4 - 3)


def test_melee_reaches_diagonally_and_no_further():
    s = delve().play("gm place orc n41; gm place orc o40")
    assert s.refused("al attack orc-2").rule == "whq.melee"
    s.play("al attack orc-1 dice 3 4")
    assert (s["orc-1"].in_play, s["al"]["gold"]) == (False, 55)


def test_a_spear_reaches_over_a_friend_and_not_over_an_enemy():
    s = delve('al dwarf | gear = ["spear"]', "bo dwarf").put(bo="n40")
    s.play("gm place orc o40; gm place orc m41; gm place orc m42")
    assert s.hit("al attack orc-1 dice 3")
    assert s.refused("al attack orc-3").rule == "whq.ranks"


def test_a_death_blow_sweeps_on_until_one_survives():
    s = facing("orc").play("gm place orc n41; gm place orc m41; gm place orc l41")
    s.play("al attack orc-1 dice 3 4 3 4 3 3")
    assert s.each("wounds", "orc-1", "orc-2", "orc-3", "orc-4") == [0, 0, 1, 3]
    assert s["al"]["gold"] == 110


def test_no_death_blow_from_a_wounded_monster_or_across_a_gap():
    s = facing("orc").play("gm place orc n41; gm set orc-1 wounds 2; al attack orc-1 dice 3 6")
    assert (s.question, s["orc-2"]["wounds"]) == (None, 3)
    s = facing("orc").play("gm place orc l40; al attack orc-1 dice 3 6")
    assert (s.question, s["orc-2"]["wounds"]) == (None, 3)


@pytest.mark.parametrize(("kind", "needed"), [("barbarian", 6), ("dwarf", 5), ("wizard", 4)])
def test_pinning(kind, needed):
    s = facing("orc", f"al {kind}").play(f"al move k40 dice {needed - 1}")
    assert (s["al"].place, s.refused("al move k40").rule) == ("m40", "whq.pinning")
    assert s.play(f"gm turn al; al move k40 dice {needed}")["al"].place == "k40"


def test_the_elf_is_never_held_and_a_monster_always_is():
    assert facing("orc", "al elf").play("al move k40")["al"].place == "k40"
    assert facing("orc").play("al end").refused("orc-1 move p40").rule == "whq.pinning"
    assert facing("giant-bat").play("al end; giant-bat-1 move j40")["giant-bat-1"].place == "j40"


def test_diagonal_pinning():
    s = delve().play("gm place orc n41; al move k40 dice 4")
    assert (s["al"].place, s.rolls()[0].rule) == ("m40", "whq.pinning.diagonal")
    assert s.play("gm option diagonal-pinning no; gm turn al; al move k40")["al"].place == "k40"


def test_shooting():
    s = delve('al elf | gear = ["elf-bow"]').play("gm place orc q40; gm place orc q41")
    assert [s.hit(f"al shoot orc-1 dice {die}") for die in (3, 4)] == [False, True]
    assert s.play("gm place orc o40").refused("al shoot orc-1").rule == "whq.missile"
    assert "pinned" in s.put(orc_3="m39").refused("al shoot orc-1").reason
    s.put(orc_3="j37").play("al shoot orc-1 dice 4 4")
    assert (s["orc-1"].in_play, s["orc-2"]["wounds"], s.question) == (False, 3, None)


@pytest.mark.parametrize(
    ("bow", "ammunition", "strength"),
    [("short-bow", "arrows", 1), ("longbow", "arrows", 4), ("crossbow", "quarrels", 5)],
)
def test_the_fletchers_bows(bow, ammunition, strength):
    s = delve(f'al elf | gear = ["{bow}"]').play("gm place minotaur q40")
    assert s.refused("al shoot minotaur-1").rule == "whq.shop.fletcher"
    s.play(f"gm give al {ammunition}; al shoot minotaur-1 dice 6 4 6")
    assert s["minotaur-1"]["wounds"] == 15 - (6 + strength - 4)


def test_a_pistol_crossbow_shoots_thrice_on_alternate_turns_at_five_squares():
    s = delve('al elf | gear = ["pistol-crossbow", "quarrels"]').put(al="k40")
    assert (
        "5 squares"
        in s.play("gm place gigantic-spider q40").refused("shoot gigantic-spider-1").reason
    )
    s.put(al="l40").play("al shoot gigantic-spider-1 dice 4 2;" * 3)
    assert (s["gigantic-spider-1"]["wounds"], s.game.now.phase) == (17, "monsters")
    assert "reloading" in s.next_round().refused("al shoot gigantic-spider-1").reason
    assert s.next_round().hit("al shoot gigantic-spider-1 dice 4")


@pytest.mark.parametrize(
    ("weapon", "strength"), [("axe", 3), ("dagger", 1), ("battle-axe", 5), ("halberd", 4)]
)
def test_the_weaponsmiths_arms(weapon, strength):
    s = facing("gigantic-spider", f'al dwarf | gear = ["{weapon}"]')
    s.play("al attack gigantic-spider-1 dice 3 6")
    assert s["gigantic-spider-1"]["wounds"] == 20 - (6 + strength - 4)


def test_a_halberd_takes_both_hands_and_slows():
    s = delve('al elf | gear = ["sword", "shield"] | stowed = ["halberd"]').play("al ready halberd")
    assert (s["al"].items("stowed"), s["al"]["initiative"]) == (["sword", "shield"], 4)


@pytest.mark.parametrize(
    ("hero", "armour", "move"),
    [
        ('elf | gear = ["chain-mail"]', 2, 3),
        ('elf | gear = ["light-armour", "open-helmet", "shield"]', 4, 4),
        ('elf | gear = ["heavy-armour"]', 3, 3),
        ('dwarf | gear = ["heavy-armour"]', 3, 4),
    ],
)
def test_the_armourers_wares(hero, armour, move):
    al = delve(f"al {hero}")["al"]
    assert (al["armour"], al["move"]) == (armour, move)


@pytest.mark.parametrize(("wounds", "die", "kept"), [(12, 5, True), (12, 6, False), (3, 5, False)])
def test_leather_is_ruined_by_a_six_or_a_fall(wounds, die, kept):
    s = facing("orc", 'al dwarf | gear = ["leather-armour"]', "bo dwarf")
    s.play(f"gm set al wounds {wounds}; next; orc-1 attack al dice 4 {die}")
    assert (s["al"]["wounds"], "leather-armour" in s["al"].items()) == (wounds - die + 2, kept)


def test_a_fallen_warrior_dies_unless_healed_that_turn():
    s = facing("orc", "al dwarf", 'bo dwarf | gear = ["bandages"]').put(bo="l40")
    s.play("gm set al wounds 1; next; orc-1 attack al dice 4 6")
    assert (s["al"].effects, s.refused("al give sword bo").rule) == ({"down"}, "whq.zero-wounds")
    fallen = s.game.now.entry
    s.play("bo use bandages al").next_round()
    assert (s["al"]["wounds"], s["al"].effects, s["bo"].items()) == (3, set(), [])
    s.game.undo(to=fallen)
    assert not s.next_round()["al"].in_play
    assert "lantern" in s["bo"].items()


@pytest.mark.parametrize(("dice", "lost"), [("2 5", 4), ("3 3", 5), ("6 6", 11)])
def test_the_great_axe(dice, lost):
    s = facing("gigantic-spider", 'al dwarf | gear = ["great-axe"]')
    assert (
        s.play(f"al attack gigantic-spider-1 dice 3 {dice}")["gigantic-spider-1"]["wounds"]
        == 20 - lost
    )


def test_a_double_one_trips_the_dwarf():
    s = facing("orc", 'al dwarf | gear = ["great-axe"]').play("al attack orc-1 dice 3 1 1")
    assert s["al"].effects == {"tripped"}
    assert s.hit("orc-1 attack al dice 2")
    assert not s.next_round()["al"].effects


def test_going_berserk_counts_kills():
    s = facing("goblin", "al barbarian").play("gm place gigantic-spider l40")
    s.play("al attack goblin-1 dice 5 3 1").next_round()
    assert not s["al"].effects
    s.play("al attack gigantic-spider-1 dice 5 4 1; al attack gigantic-spider-1 dice 4 2")
    assert (s["al"]["attacks"], s["gigantic-spider-1"]["wounds"]) == (2, 17)
    assert s.slay("gigantic")["al"]["attacks"] == 1


def test_a_berserkers_one_wounds_his_neighbours():
    s = facing("orc", "al barbarian", "bo dwarf", "cy dwarf").put(bo="l41", cy="k40")
    assert s.play("al attack orc-1 dice 1 1").each("wounds", "al", "bo", "cy") == [12, 11, 12]


def test_the_elf_dodges_on_a_six():
    s = facing("orc", "al elf").play("gm place orc l40; al end; orc-1 attack al dice 4 6")
    assert s["al"]["wounds"] == 12
    assert s.play("orc-2 attack al dice 4 5 2")["al"]["wounds"] == 10


@pytest.mark.parametrize(("die", "afraid"), [(4, True), (5, False)])
def test_fear_is_tested_once_for_each_kind(die, afraid):
    s = facing("minotaur").play(f"gm place minotaur l40; al attack minotaur-1 dice {die} 1")
    assert s.next_round().hit("al attack minotaur-2 dice 4") != afraid
    assert s.hit("al attack minotaur-2 dice 5")


def test_terror_is_tested_on_placement_and_costs_two():
    s = delve('al wizard | spells = ["confuse"]', content=OGRE.format("terror = 6"))
    s.play("gm place ogre n40 dice 5")
    assert [s.hit(f"al attack ogre-1 dice {die}") for die in (5, 6)] == [False, True]
    assert s.play("al cast confuse ogre-1")["al"]["power"] == 7 - 5


def test_magic_resistance():
    s = facing(
        "ogre", 'al wizard | spells = ["confuse"]', content=OGRE.format("magic-resistance = 5")
    )
    assert not s.play("al cast confuse ogre-1 dice 5")["ogre-1"].effects
    assert s.play("al cast confuse ogre-1 dice 4")["ogre-1"]["attacks"] == 0


def test_a_web_holds_until_a_strength_test():
    s = facing("giant-spider", "al dwarf", "bo dwarf").put(bo="j37")
    s.play("gm place giant-spider l40; gm place gigantic-spider m41; gm place orc m39; next")
    assert s.play("giant-spider-1 attack al dice 4")["al"].effects == {"webbed"}
    assert s.play("giant-spider-2 attack al dice 5")["al"]["wounds"] == 12 - 3
    assert s.play("gigantic-spider-1 attack al dice 5")["al"]["wounds"] == 9 - 5
    assert s.hit("orc-1 attack al dice 2")
    assert "Al misses a turn." in s.to_power().play("dice 6 3").story
    assert "al end" in s.to_power().play("dice 6 4").actions


@pytest.mark.parametrize(("die", "gold"), [(2, 0), (3, 25)])
def test_a_deathleap(die, gold):
    s = facing("giant-rat", "al barbarian").play(f"al end; giant-rat-1 attack al dice 4 3 4 {die}")
    assert (s["al"]["wounds"], s["al"]["gold"], s["giant-rat-1"].in_play) == (6, gold, not gold)


def test_snotlings_ambush_as_one_gang():
    s = delve('al wizard | spells = ["iron-skin"]').play("gm event snotlings dice 1 2")
    assert s.question.purpose == "to-hit"
    s.play("dice 2 4")
    assert (len(s.figures("snotling")), s["al"]["wounds"], s.question) == (
        3,
        12 - (4 + 3 - 3),
        None,
    )


def test_a_wizard_may_cast_before_an_ordinary_ambush():
    s = delve('al wizard | spells = ["iron-skin"]').play("gm event giant-bats dice 1 1")
    s.play("choose iron-skin-on-al; dice 4 6; dice 4 3")
    assert s["al"]["wounds"] == 12 - (6 + 2 - 5)


@pytest.mark.parametrize(("die", "attacks"), [(4, False), (5, True)])
def test_an_ambush_rating_is_rolled(die, attacks):
    s = delve(content=OGRE.format("ambush = 5")).play(f"gm place ogre dice {die}")
    assert bool(s.question) == attacks


def test_monsters_are_shared_out_and_archers_stand_off():
    s = (
        delve("al dwarf", "bo dwarf")
        .put(al="k38", bo="k43")
        .play("gm event orc-band dice 5 card bo dice 1")
    )
    rows = sorted(int(orc.place[1:]) > 40 for orc in s.figures("orc")[:5])
    assert rows == [False, False, True, True, True]
    assert {orc.place[0] for orc in s.figures("orc")[:5]} <= set("jkl")
    assert s["orc-archer-1"].place[0] == "q"


def test_monsters_that_do_not_fit_are_dropped():
    s = delve(first="left-corner").play("gm event skaven dice 6 6")
    assert len(s.figures("skaven")) == 2 * 4 - 1


def test_an_engaged_monster_stays_and_a_free_one_finds_the_least_engaged():
    s = facing("orc", "al dwarf", "bo dwarf", options=AUTO).put(bo="k44").play("gm place orc n42")
    s.play("next")
    assert "Orc-1 attacks Al." in s.story
    assert "Orc-2 attacks Bo." in s.play("dice 1").story
    assert s["orc-1"].place == "n40"


def test_a_bat_picks_anew_each_turn_and_flies_over_others():
    s = facing("giant-bat", "al dwarf", "bo dwarf", options=AUTO).put(bo="j40").play("next")
    assert s.question.options == ("al", "bo")
    assert "Giant-bat-1 attacks Bo." in s.play("card bo").story


@pytest.mark.parametrize(("kind", "needed", "strength"), [("orc", 4, 3), ("goblin", 5, 1)])
def test_archers_shoot(kind, needed, strength):
    s = delve().play(f"gm place {kind}-archer q40; al end")
    assert not s.hit(f"{kind}-archer-1 act dice {needed - 1}")
    assert s.play(f"{kind}-archer-1 act dice {needed} 6")["al"]["wounds"] == 12 - (6 + strength - 4)


def test_a_minotaur_strikes_twice_with_two_dice():
    s = facing("minotaur", options=AUTO).play("al end; dice 4 1 2; dice 4 2 2")
    assert s["al"]["wounds"] == 12 - 3 - 4


def test_amending_the_first_of_two_like_rolls_leaves_the_second_in_its_place():
    s = facing("minotaur", options=AUTO).play("al end; dice 4")
    first = s.play("dice 1 2").game.now.entry
    s.play("dice 4; dice 2 2")
    s.game.accept(s.game.amend(first, replace="dice 4 4"))
    assert s["al"]["wounds"] == 0
    rolls = (e for x in s.game.log(tail=8) for e in x.entry.events if hasattr(e, "natural"))
    assert [roll.natural for roll in rolls if roll.purpose == "damage"][-2:] == [8, 4]


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("orc", "3 4 3 4 3 4 2 1 55"),
        ("goblin", "2 4 2 5 3 3 2 1 20"),
        ("snotling", "1 4 1 0 1 1 1 1 10"),
        ("skaven", "3 5 3 4 3 3 4 1 40"),
        ("giant-rat", "1 6 2 0 3 3 4 1 25"),
        ("giant-bat", "1 8 2 0 2 2 0 1 15"),
        ("giant-spider", "1 6 2 0 0 2 0 1 15"),
        ("gigantic-spider", "20 5 3 0 0 4 1 2 450"),
        ("minotaur", "15 6 4 4 4 4 3 2 440"),
    ],
)
def test_the_monsters_profiles(kind, line):
    monster = facing(kind)[f"{kind}-1"]
    stats = "wounds move ws bs strength toughness initiative attacks bounty"
    assert " ".join(str(monster[stat]) for stat in stats.split()) == line
