"""Whatever the GM does to a figure, what Questlog plays by itself can still be played."""

from contextlib import suppress

import pytest
from delving import Delve, delve, party_of
from playing import new_game, random_line, settle
from souls import stage

from questlog import Refused
from questlog.authoring import Pack, PackData, Scene
from questlog.rules import find_pack, pack_names
from questlog.rules.heroquest.moments import Planning, Stepped
from questlog.rules.mage.moments import Moved
from questlog.rules.outdoors.movement import Moved as MovedOutdoors
from questlog.rules.sword_sorcery.moments import Attacking
from questlog.rules.warhammer_quest.moments import Closing

AUTOMATIC = {"monsters": "automatic"}


@pytest.mark.parametrize(
    ("overrides", "shoots"),
    [
        (["give {} crossbow"], False),
        (["give {} longbow"], False),
        (["effect {} reloading"], False),
        (["give {} pistol-crossbow", "give {} quarrels"], False),
        (["give {} crossbow", "give {} quarrels"], True),
    ],
)
def test_a_monster_with_no_shot_closes_in(overrides, shoots):
    s = delve(options=AUTOMATIC).put(al="j40").play("gm place goblin-archer q40")
    for line in overrides:
        s.play("gm " + line.format("goblin-archer-1"))
    s.play("next")
    assert ("The shot has Strength 5." in s.story) == shoots
    assert (s["goblin-archer-1"].place == "q40") == shoots


def with_a_truce(base, moment):
    """Settings for a game in which a house rule refuses at a moment of automatic play."""
    pack = Pack(PackData("truce", "Truce", "1", base=(base,)))

    @pack.on(moment, "core.house-rules")
    def keep_the_truce(table, figure, _):
        table.refuse("There is a truce.")

    return {"rules": "truce", "library": lambda name: pack if name == "truce" else find_pack(name)}


def test_a_refused_monster_stops_and_the_round_goes_on():
    s = delve(options=AUTOMATIC, **with_a_truce("warhammer-quest", Closing))
    s.play("gm place orc q40; next")
    assert any(line.endswith("stops: There is a truce.") for line in s.story)
    assert (s.on()["quest"]["round"], s["al"]["wounds"]) == (2, 12)


def test_a_refused_enemy_stops_and_the_round_goes_on():
    s = stage(options={"enemy-turns": "scripted"}, **with_a_truce("sword-sorcery", Attacking))
    s.play("gm place raider a1 hp 3").next_round()
    assert (s["quest"]["round"], s.wounds("warden")) == (2, [0])


def test_a_refused_rout_ends_the_activation():
    s = Scene(dice="engine", **with_a_truce("mage", Moved)).play("gm seat all person")
    s.play("gm effect spearmen-1 routed; gm turn spearmen-1")
    assert any(line.endswith("stops: There is a truce.") for line in s.story)
    assert "spearmen-1 end" not in s.actions


@pytest.mark.parametrize("gift", ["rage", "crave-pain"])
def test_a_refused_compulsion_stops_a_hero_and_the_turn_goes_on(gift):
    s = Scene(quest="printed", dice="engine", **with_a_truce("taint", Stepped))
    s.play(f"found b2; gm seat monsters person; gm effect dwarf {gift}; gm place orc e4")
    s.play("barbarian end")
    assert "Dwarf stops: There is a truce." in s.story
    assert "dwarf end" in s.actions


def test_a_refused_allure_leaves_a_monster_its_turn():
    s = Scene(quest="printed", dice="engine", **with_a_truce("taint", Planning))
    s.play("found b2; gm seat monsters person; gm effect barbarian allure; gm place orc e4")
    s.play("next")
    assert "Orc-1 stops: There is a truce." in s.story
    assert s.play("orc-1 end")["quest"]["round"] == 2


@pytest.mark.parametrize("orders", ["al end", "al lead; gm move al 13,18; al end"])
def test_a_refused_prisoner_stops_and_the_round_goes_on(orders):
    quest = 'title = "Test"\nsetting = "outdoors"\nspecial = ["prisoner"]'
    s = Delve(
        quest=quest,
        party=party_of("al dwarf"),
        options={"monsters": "by-hand"},
        **with_a_truce("outdoors", MovedOutdoors),
    )
    s.play("choose yes; choose nobody; dice 1").on()
    s.play("gm move mercenary-1 30,30; gm move al 16.9,18; gm move prisoner 17.9,18")
    s.play(f"gm clear prisoner bound; {orders}")
    assert "Prisoner stops: There is a truce." in s.story
    assert "mercenary-1 end" in s.actions


def an_override(game, rng):
    state, traits = game.now.state, game.rulebook.traits
    id = rng.choice([id for id, figure in state.figures.items() if not figure.status])
    name = rng.choice(list(traits))
    lines = [
        f"set {id} {rng.choice(list(state.counters.get(id) or ['gold']))} {rng.choice([0, 1, 50])}",
        f"move {id} {rng.choice([*state.places.values(), *sorted(state.seen), '5,5'])}",
        f"turn {id}",
        *(f"take {id} {item.name}" for item in state.items.get(id, ())[:1]),
        *(f"clear {id} {effect.name}" for effect in state.effects.get(id, ())[:1]),
    ]
    bestow = f"{'effect' if traits[name].kind == 'effect' else 'give'} {id} {name}"
    return "gm " + rng.choice([bestow, rng.choice(lines)])


@pytest.mark.parametrize("mode", ["start", "no-positions"])
@pytest.mark.parametrize("pack", pack_names())
def test_after_any_override_every_listed_action_is_accepted(pack, mode):
    game, rng = new_game(None, pack, "overrides", mode)
    settle(game, rng)
    if pack in ("warhammer-quest", "sewer"):
        game.script(["gm dice all engine", "gm place goblin-archer"])
    accepted = 0
    for _ in range(30):
        if game.now.over:
            break
        with suppress(Refused):
            game.do(an_override(game, rng))
            accepted += 1
        settle(game, rng)
        if not game.now.over:
            endings = [a.line for a in game.actions() if a.verb in ("end", "next")]
            game.do(rng.choice([*endings, random_line(game, rng)]))
            settle(game, rng)
    assert accepted >= 5
