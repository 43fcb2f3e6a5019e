from collections import Counter

import pytest

TWO = ("al wizard", "bo wizard")


def test_the_deck_is_reshuffled_when_it_is_empty(sewer):
    s = sewer()
    cards = Counter(s.pool("event"))
    assert (len(cards), [card for card, n in cards.items() if n > 1]) == (
        23,
        ["crocodiles", "giant-frogs"],
    )
    s.play(";".join(f"gm card event out {card}" for card in cards.elements()))
    assert len(s.play("gm event card slashed-throat").pile("event")) == 24


@pytest.mark.parametrize(
    ("card", "dice", "kind", "count"),
    [
        ("giant-frogs", "4", "giant-frog", 4),
        ("crocodiles", "4", "crocodile", 2),
        ("giant-bats", "1 2; dice 1; dice 1; dice 1", "giant-bat", 3),
        ("giant-spiders", "2 3", "giant-spider", 5),
        ("giant-rats", "3 3", "giant-rat", 6),
    ],
)
def test_the_monster_cards(sewer, card, dice, kind, count):
    assert len(sewer().play(f"gm event {card} dice {dice}").figures(kind)) == count


@pytest.mark.parametrize(
    ("kind", "line", "damage", "lost"),
    [("giant-frog", "4 6 2 3 3 0 3 50", "4", 4), ("crocodile", "12 4 3 4 4 1 1 300", "2 3", 6)],
)
def test_frogs_and_crocodiles(sewer, kind, line, damage, lost):
    s = sewer().play(f"gm place {kind} n40; al end; {kind}-1 attack al dice 4 {damage}")
    stats = "wounds move ws strength toughness armour initiative bounty"
    assert " ".join(str(s[f"{kind}-1"][stat]) for stat in stats.split()) == line
    assert s["al"]["wounds"] == 12 - lost


def test_a_giant_rat(sewer):
    s = sewer("hall", "al barbarian").play("gm place giant-rat n40; al end")
    s.play("giant-rat-1 attack al dice 4 3 4 3")
    assert (s["al"]["wounds"], s["al"]["gold"], s["giant-rat-1"].in_play) == (6, 25, False)


def apart(scene, id):
    a, b = scene["al"].place, scene[id].place
    return max(abs(ord(a[0]) - ord(b[0])), abs(int(a[1:]) - int(b[1:])))


def test_the_pig_follows_at_two_squares_and_monsters_ignore_it(sewer):
    s = sewer(options={"monsters": "automatic"}).play("gm event sewer-pig; gm event sewer-pig")
    assert (len(s.figures("pig")), apart(s, "pig")) == (1, 2)
    s.put(pig="j37").play("gm place orc j38; al move p43; al end")
    assert (apart(s, "pig"), s["pig"].place != "j37", s["pig"].in_play) == (2, True, True)


@pytest.mark.parametrize(("power", "asked"), [(2, True), (3, False)])
def test_the_pig_brings_events_on_a_two(sewer, power, asked):
    s = sewer("hall", 'al wizard | spells = ["confuse"]').play("gm event sewer-pig").to_power()
    assert (bool(s.play(f"dice {power}").question), s["al"]["power"]) == (asked, power + 1)


@pytest.mark.parametrize(("first", "favours"), [("hall", 2), ("dungeon-cell", 0)])
def test_pig_and_shanty_town(sewer, first, favours):
    s = sewer(first, at="k40").play("gm event sewer-pig").put(pig="l40")
    s.play("al attack pig dice 3 4").to_power().play("dice 2" + "; card slashed-throat" * favours)
    assert (s["quest"]["underworld-rerolls"], s.question) == (favours, None)


def test_a_miss_is_no_squeal_and_one_hit_kills_it(sewer):
    s = sewer().play("gm event sewer-pig").put(pig="n40").play("al attack pig dice 2")
    assert not s.to_power().play("dice 2; card slashed-throat").question
    s.put(pig="n40").play("al attack pig dice 3 3 1")
    assert (s["pig"].in_play, s["al"]["gold"]) == (False, 0)


def test_the_pig_resists_spells_and_its_squeal_outlives_it(sewer):
    s = sewer("hall", 'al wizard | spells = ["confuse", "lightning-bolt"]').play(
        "gm event sewer-pig"
    )
    s.play("al cast confuse pig dice 4; al cast lightning-bolt pig dice 3; dice 1 1")
    assert not s["pig"].in_play
    assert s.to_power().play("dice 2; card slashed-throat").question.purpose == "event"


def test_a_live_pig_is_sold(sewer):
    s = sewer("hall", *TWO, "cy wizard").play("gm event sewer-pig; gm won dice 3 4")
    assert s.each("gold", "al", "bo", "cy") == [118, 116, 116]


@pytest.mark.parametrize(("ruling", "wounds"), [("one", 8), ("per-one-rolled", 7)])
def test_dysentery_and_razor_fish(sewer, ruling, wounds):
    s = sewer("st1", "al wizard | wounds = 3", options={"razor-fish-wounds": ruling})
    assert s.play("gm event dysentery").game.now.state.stats["al"]["wounds"].value == 11
    assert s.play("gm event razor-fish dice 1 1")["al"]["wounds"] == wounds


def test_razor_fish_keep_to_the_tunnels_and_the_wounded(sewer):
    assert not sewer("hall", "al wizard | wounds = 3").play("gm event razor-fish").question
    assert not sewer("st1").play("gm event razor-fish").question


def test_dysentery_shield_and_gas(sewer):
    s = sewer("hall", "al wizard", 'bo dwarf | gear = ["metal-shield"]').put(bo="n40")
    s.play("gm event dysentery card bo; gm place orc l41; gm event sewer-gasses dice 2 6 6 4 3")
    assert s.each("wounds", "al", "bo", "orc-1") == [10, 11 - 3, 1]
    assert ("metal-shield" in s["bo"].items(), "unconscious" in s["bo"].effects) == (True, True)
    assert "unconscious" not in s.to_power().play("dice 6 4")["bo"].effects


def test_the_unconscious_are_hit_without_a_roll_and_act_when_they_wake(sewer):
    s = sewer().play("gm place orc o40; gm event sewer-gasses dice 1 3; orc-1 move n40")
    assert s.play("orc-1 attack al dice 2")["al"]["wounds"] == 12 - 1 - 2
    assert "Al misses a turn." in s.play("dice 6 3").story
    assert "al end" in s.to_power().play("dice 6 4").actions


@pytest.mark.parametrize(("reach", "dice"), [("all-warriors", "1 3 3"), ("same-section", "1 3")])
def test_how_far_gas_reaches(sewer, reach, dice):
    s = sewer("hall", *TWO, at="q40", options={"gas-reach": reach})
    s.play("next; al explore card st10").on().put(bo="t40").play(
        f"gm event sewer-gasses dice {dice}"
    )
    assert ("unconscious" in s["bo"].effects) == (reach == "all-warriors")


def test_dysentery_takes_two_turns_and_a_wound_for_good(sewer):
    s = sewer("hall", *TWO).put(bo="n40").play("gm event dysentery card bo; al end")
    s.play(f"choose {s.question.options[0]}")
    assert apart(s, "bo") == 4
    assert "Bo misses a turn." in s.on().play("al end").story
    assert "bo end" in s.on().play("al end").actions
    assert (s["bo"]["toughness"], s["bo"]["wounds"]) == (2, 11)
    assert (s.play("gm won")["bo"]["toughness"], s["bo"]["wounds"]) == (3, 11)
    assert "starting_wounds = 11" in s.game.party()


def test_fever(sewer):
    s = sewer("hall", "al elf").play("gm event sewer-fever")
    assert "attacks" not in s.question.options
    assert "bs" not in s.play("bs").question.options
    s.play("willpower; gm event sewer-fever")
    assert "willpower" not in s.question.options
    s.play("bs; move")
    assert [s["al"][stat] for stat in ("bs", "willpower", "move")] == [6, 1, 3]
    s.play("gm won")
    assert [s["al"][stat] for stat in ("bs", "willpower", "move")] == [4, 2, 4]


def test_putrid_waters(sewer):
    al = 'al wizard | gear = ["provisions", "bandages", "rat-kabob", "healing-potion"]'
    s = sewer("hall", al, 'bo wizard | gear = ["provisions", "bandages"]')
    s.play("gm event putrid-waters dice 2; rat-kabob; provisions; dice 3")
    assert (s["al"].items(), s["bo"].items()) == (["bandages", "healing-potion", "lantern"], [])


def test_water_seepage(sewer):
    s = sewer("hall", 'al wizard | gear = ["hand-of-death", "old-map"] | spells = ["confuse"]')
    assert s.play("gm event water-seepage dice 3 4")["al"].items() == [
        "old-map",
        "confuse",
        "lantern",
    ]


def test_a_slashed_throat_is_good_for_one_reroll_in_the_next_settlement(sewer):
    s = sewer().play("gm event slashed-throat; gm event slashed-throat")
    assert s.refused("gm underworld al 2").code == "phase"
    s.play("gm won; gm quest under-tanners-row; travel village; dice 2 2; dice 2 2")
    s.play("gm underworld al 2 dice 1 1; yes; dice 5 6")
    assert ([roll.result for roll in s.rolls()], s["quest"]["underworld-rerolls"]) == ([2, 11], 1)
    assert s.play("depart")["quest"]["underworld-rerolls"] == 0


@pytest.mark.parametrize(
    ("line", "wounds", "gold"),
    [
        ("carnivorous-flies dice 2 5", [11, 9], [0, 0]),
        ("old-bones dice 2 card bo dice 4", [12, 8], [0, 0]),
        ("old-bones dice 4", [12, 12], [0, 0]),
        ("old-bones dice 5 2 3", [12, 12], [20, 30]),
        ("dead-body dice 1 card bo dice 4", [12, 8], [0, 0]),
        ("dead-body dice 3 card carnivorous-flies dice 1 1", [11, 11], [0, 0]),
        ("dead-body dice 6 card bo dice 4", [12, 12], [0, 400]),
        ("acid-slime card al dice 3 6", [6, 12], [0, 0]),
        ("acid-slime card al dice 4", [12, 12], [0, 0]),
        ("falling-block card al dice 3 2 choose n40", [10, 12], [0, 0]),
    ],
)
def test_the_stand_ins(sewer, line, wounds, gold):
    s = sewer("hall", *TWO).play(f"gm event {line}")
    assert (s.each("wounds", "al", "bo"), s.each("gold", "al", "bo"), s.question) == (
        wounds,
        gold,
        None,
    )


def test_spores_last_until_the_end_of_next_turn(sewer):
    s = sewer().play("gm event spore-fungus dice 3; gm place orc n40")
    assert not s.next_round().hit("al attack orc-1 dice 4")
    assert s.next_round().hit("al attack orc-1 dice 4")


def test_a_spiders_lair(sewer):
    s = sewer("hall", *TWO).play("gm event spiders-lair card bo dice 2")
    assert (s["bo"].effects, len(s.figures("giant-spider"))) == ({"webbed"}, 2)


def test_an_owner_may_play_the_printed_cards(sewer):
    s = sewer(options={"existing-event-cards": "gm-enters-result"}).play("gm event acid-slime")
    assert (s.question, s.story[-1]) == (
        None,
        "Reminder: Play acid-slime from its card, with `gm` commands.",
    )


def met(s, dice):
    """Al ends his turn next to the urchin. Ties for where the boy goes are settled."""
    s.put(urchin="n40").play(f"al end dice {dice}")
    while s.question and s.question.purpose == "square":
        s.play(f"choose {s.question.options[0]}")
    return s.on()


@pytest.fixture
def urchin(sewer):
    return lambda **settings: sewer("hall", "al wizard | gold = 100", **settings).play(
        "gm event sewer-urchin"
    )


def test_the_urchin_keeps_his_distance_and_cannot_be_harmed(urchin):
    s = urchin()
    assert apart(s, "urchin") == 4
    assert s.put(urchin="n40").refused("al attack urchin").rule == "sewer.event.urchin"


@pytest.mark.parametrize(("die", "gold"), [(3, 40), (6, 0)])
def test_he_steals(urchin, die, gold):
    s = met(urchin(), f"1 {die}")
    assert (s["al"]["gold"], apart(s, "urchin")) == (gold, 4)


def test_he_screams(urchin):
    assert met(urchin(), "2 card glop-foot")["al"].effects == {"glop-foot"}


def test_urchin_bonuses(urchin):
    s = met(met(urchin(), 3), 3)
    assert (s["urchin"].place, "holding-urchin" in s["al"].effects) == ("n40", True)
    assert s.play("al calm dice 5").rolls("urchin")[0].result == 7
    s.on().play("gm won; 2; dice 4 5")
    assert (s["al"]["gold"], s["al"]["luck-tokens"]) == (280, 1)


@pytest.mark.parametrize(("ruling", "score"), [("cumulative", 5), ("once", 4)])
def test_eye_contact_adds_up(urchin, ruling, score):
    s = met(met(urchin(options={"urchin-bonus": ruling}), 3), 2)
    assert s.put(urchin="n40").play("al end dice 3").rolls("urchin")[0].result == score


def test_doing_anything_else_lets_him_go(urchin):
    s = met(urchin(), 4).play("al move k40; al end")
    assert "holding-urchin" not in s["al"].effects


@pytest.mark.parametrize(
    ("ruling", "answers", "gold"),
    [("push-your-luck", "3; dice 6 1 6", 100), ("one-d6", "dice 1", 120)],
)
def test_the_gold_roll(urchin, ruling, answers, gold):
    s = met(urchin(options={"gold-roll": ruling}), 6)
    assert s.play(f"gm won; {answers}")["al"]["gold"] == gold


def test_a_luck_token_is_one_reroll(urchin):
    s = met(urchin(options={"urchin-luck": "immediate"}), 5).play("gm place orc l40; al luck")
    assert s.hit("al attack orc-1 dice 1 6")
    assert (s["al"]["luck-tokens"], s.refused("al luck").rule) == (0, "sewer.urchin.calmed")
    assert not s.play("al end").rolls("urchin")
