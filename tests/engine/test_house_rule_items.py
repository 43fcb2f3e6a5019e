"""A stranger's house rule adds an item that does something new, as the reference says."""

import pytest

from questlog import authoring as ql
from questlog.authoring import Scene, life
from questlog.events import vocabulary as ev
from questlog.rules import find_pack
from questlog.rules.sword_sorcery.api import Expansion

CARD = '[expansion.cards]\nbrew = { rule = "brew.drink", use = "self", tags = ["consumed"] }'
GAMES = {
    "heroquest": ("drink", {"brew": ql.Trait("brew.drink", "potion")}),
    "warhammer-quest": ("use", {"brew": ql.Trait("brew.drink", "item", ("usable",))}),
    "sword-sorcery": ("use", {}),
    "mage": ("use", {"brew": ql.Trait("brew.drink", "item")}),
}


def brewery(base):
    rules = {"brew.drink": ql.RuleRow("The brew burns its drinker for 1.")}
    data = ql.PackData("brew", "Brew", "1", "", (base,), rules, {}, GAMES[base][1])
    boxes = [ql.Box(Expansion, ql.Source("cards.toml", CARD))] if base == "sword-sorcery" else []
    pack = ql.Pack(data, boxes=boxes)

    @pack.on(ql.Used, "brew.drink")
    def burn(table, figure, used):
        if used.card == "brew":
            life.wound(table, used.target, 1, cause="brew")

    return lambda name: pack if name == "brew" else find_pack(name)


@pytest.mark.parametrize("base", GAMES)
def test_a_trigger_plays_the_item(base):
    scene = Scene("brew", library=brewery(base), positions="table", dice="engine")
    hero = next(f.id for f in scene.game.now.state.figures.values() if "hero" in f.tags)
    scene.play(f"gm give {hero} brew; gm turn {hero}").play(f"{hero} {GAMES[base][0]} brew")
    assert [(e.figure, e.item) for e in scene.events if isinstance(e, ev.ItemUsed)] == [
        (hero, "brew")
    ]
    assert [(e.figure, e.amount) for e in scene.events if isinstance(e, ev.Wounded)] == [(hero, 1)]
    assert ("brew" in scene[hero].items()) == (base == "mage")
    assert not any("GM states" in line for line in scene.story)
    assert scene.game.verify().ok
