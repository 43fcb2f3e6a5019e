"""Names that no rule reads are refused when a file is read in, and packs declare what they read."""

import ast
import random
import re
from importlib import import_module
from pathlib import Path
from typing import Literal

import pytest

from questlog import Game, Refused, authoring, check
from questlog.checking import _pack_problems
from questlog.engine.checks import vetting
from questlog.engine.checks.code import misspelt
from questlog.engine.checks.names import declared_by, merged
from questlog.engine.content.traits import ModifierRow, Trait
from questlog.engine.pack import Pack
from questlog.engine.rulebook.book import with_bases
from questlog.engine.rulebook.chapter import PackData, RuleRow
from questlog.engine.table import Table, chance, modifiers
from questlog.rules import find_pack, pack_names
from questlog.scene import Scene

ROOT = Path(__file__).parents[2]
WHQ, SS = "warhammer-quest", "sword-sorcery"


def problems(tmp_path, rules, text):
    (path := tmp_path / "own.toml").write_text(text, encoding="utf-8")
    return "\n".join(check(path, rules).problems)


@pytest.mark.parametrize("rules", pack_names())
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('until = "trun-end"', "line 2, traits x until: .* mean 'turn-end'"),
        ('modifiers = [{ stat = "mvoe", amount = 1 }]', "modifiers #1 stat: .* mean 'move'"),
        ('modifiers = [{ stat = "move", amount = 1, when = "undead" }]', "'undead' for move"),
        ('tags = ["secrte"]', "traits x tags: .* mean 'secret'"),
        ('kind = "itme"', "traits x kind: .* mean 'item'"),
        ('bans = { mvoe = "" }', "traits x bans: .* mean 'move'"),
        ('bans = { move = "core.contnet" }', "mean 'core.content'"),
        ('rule = "core.contnet"', "traits x rule: .* mean 'core.content'"),
        ("numbers = { luck = 1 }", "traits x numbers: no rule reads the number 'luck'"),
        ('kind = "item"\nuntil = "turn-end"', "'turn-end' here, but only on: effect"),
    ],
)
def test_a_trait_that_would_do_nothing_is_reported(tmp_path, rules, row, message):
    assert re.search(message, problems(tmp_path, rules, f"[traits.x]\n{row}"))


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        ("heroquest", '[traits.x]\nkind = "gear"\nnumbers = { armour = 4 }', 'stat = "defend"'),
        ("heroquest", '[traits.x]\nkind = "gear"\nnumbers = { attack = 4 }', "only on: weapon"),
        ("heroquest", '[traits.x]\nkind = "potion"\ntags = ["strong", "secret"]', "tag 'strong'"),
        ("heroquest", "[us.traits.plate]\nnumbers = { prise = 4 }", "mean 'price'"),
        ("heroquest", '[monsters.orc]\ntags = ["undaed"]', "mean 'undead'"),
        ("heroquest", "[monsters.orc]\nspell_sets = 1", "only heroes"),
        ("heroquest", 'title = "x"\nmonsters = [{ tags = ["gaol"] }]', "monsters #1 tags: .*goal"),
        ("heroquest", '[[hero]]\nclass = "elf"\neffects = ["strnog"]', "mean 'strong'"),
        ("heroquest", '[[hero]]\nclass = "elf"\ncounters = { attack = 5 }', "attack is a stat"),
        ("taint", "[mark_modifiers]\nwizzard = 1", "mean 'wizard'"),
        (WHQ, "[monsters.orc.profile]\nregenerate = 2", "orc profile: .* 'regenerate'"),
        (WHQ, '[monsters.orc]\ntags = ["regenerate"]', "orc tags: .* 'regenerate'"),
        (WHQ, "[warriors.elf.profile]\nfear = 2", "warrior stat 'fear'"),
        (WHQ, '[events.x]\nlose = "wepon"', "mean 'weapon'"),
        (WHQ, '[traits.x]\nkind = "item"\nnumbers = { price = 5 }', "tag of the shop"),
        (WHQ, 'title = "x"\nspecial = ["flooded"]', "special 'flooded'"),
        (WHQ, '[[hero]]\nclass = "elf"\nlevel = 3', "line 3, hero #1 level: .* profile = "),
        (WHQ, '[[hero]]\nclass = "elf"\ncounters = { level = 3 }', "level is a stat"),
        ("sewer", '[sewer.sections.x]\ntags = ["resevoir"]', "mean 'reservoir'"),
        ("outdoors", "[creatures.horse.profile]\ntoughnes = 2", "mean 'toughness'"),
        ("outdoors", "[ranges]\nlongbwo = 2", "mean 'longbow'"),
        ("mage", '[troops.x]\ntags = ["flier"]', "mean 'flyer'"),
        ("mage", '[terrain.x]\ntags = ["sheltre"]', "mean 'shelter'"),
        (SS, '[cards.x]\ntags = ["consumd"]', "mean 'consumed'"),
        (SS, '[cards.x]\nkind = "wepon"', "mean 'weapon'"),
        ("northwind", '[expansion.enemies.wotan]\ntags = ["mastr"]', "mean 'master'"),
        ("northwind", '[traits.x]\nuntil = "moonset"', "only on: werebeast"),
    ],
)
def test_each_pack_reports_its_own_names(tmp_path, rules, text, message):
    assert re.search(message, problems(tmp_path, rules, text))


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("heroquest", '[traits.x]\nkind = "gear"\ntags = ["iron"]\n[traits.y]\nbans.iron = ""'),
        ("heroquest", '[traits.x]\nkind = "spell"\ntags = ["ice", "y"]\n[traits.y]'),
        ("heroquest", "[traits.plate]\nnumbers = { armour = 5 }"),
        (WHQ, '[traits.x]\nkind = "item"\ntags = ["glass"]\n[events.y]\nlose = "glass"'),
        (SS, 'cards.x.tags = ["hot"]\ntraits.y.modifiers = [{ stat = "hits", when = "hot" }]'),
    ],
)
def test_a_tag_of_ones_own_is_fine_if_content_reads_it(tmp_path, rules, text):
    assert problems(tmp_path, rules, text) == ""


def test_commands_refuse_unread_names_and_write_nothing(tmp_path):
    (path := tmp_path / "own.toml").write_text('[traits.x]\nuntil = "trun-end"')
    scene = Scene(SS, positions="table")
    last = scene.game.last
    assert "'turn-end'" in scene.refused(f'gm content "{path.as_posix()}"').reason
    assert "'master'" in scene.refused("gm place ogre hp 5 tags mastr").reason
    assert "'consumed'" in scene.refused("gm deal warden tonic item tags consumd").reason
    assert scene.game.last == last


def test_a_veteran_plays_with_the_stated_profile_and_is_exported_with_it():
    party = '[[hero]]\nclass = "elf"\nlevel = 3\nstarting_wounds = 21\nprofile = { attacks = 2 }'
    scene = Scene(WHQ, party=party, dice="engine", seed=1)
    for each in (scene, Scene(WHQ, party=scene.game.party(), dice="engine", seed=1)):
        assert [each["elf"][stat] for stat in ("attacks", "ws", "wounds")] == [2, 4, 21]


def test_names_that_the_gm_made_up_are_exported_and_read_back():
    scene = Scene().play('gm effect elf "stronger"; gm effect elf "lucky"; gm set elf "attack" 9')
    again = Scene(party=scene.game.party())
    assert again["elf"].effects == {"stronger", "lucky"}
    assert again["elf"]["attack"] == 9


@pytest.mark.parametrize("rules", pack_names())
def test_sample_files_pass_as_a_tables_own(rules):
    book = Game.create(None, rules).rulebook
    for kind in ("quest", "party"):
        assert book.samples(kind)
        for name, text in book.samples(kind).items():
            vetting.vet(book, (), kind, vetting.Document(name, text()))


def test_a_game_that_holds_unread_names_plays_on(tmp_path, monkeypatch):
    files = {
        "own": '[monsters.orc.profile]\nregenerate = 2\n[traits.x]\nuntil = "trun-end"',
        "party": '[[hero]]\nclass = "elf"\nlevel = 3\neffects = ["dazd"]',
        "more": "[monsters.orc.profile]\nwounds = 9",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as lax:
        lax.setattr(vetting, "vet", lambda *_: None)
        Game.create("g", WHQ, party="party.toml", content=["own.toml"], dice="table").close()
    with Game.open("g") as game:
        rng = random.Random(1)
        while game.now.question:  # The party is still being set up.
            game.do(rng.choice(game.actions()).line)
        game.do("gm content more.toml")
        assert game.verify().ok
        assert Scene(WHQ, party=game.party(), dice="engine")["elf"].effects >= {"dazd"}


def test_a_strangers_pack_is_checked_against_what_it_and_its_bases_declare(monkeypatch):
    def check_pack(names):
        traits = {"keen": Trait("x.y", until="dawn", modifiers=(ModifierRow("luck", amount=1),))}
        rules = {"x.y": RuleRow("Text.")}
        pack = Pack(PackData("x", "X", "1", "", ("heroquest",), rules, {}, traits, names=names))
        pack.modifier("attack", "x.y", when="mellee", having="kene")(lambda *_: None)
        monkeypatch.setattr(
            "questlog.checking.find_pack", lambda n: pack if n == "x" else find_pack(n)
        )
        return re.findall(r"reads the [a-z ]+ '(\w+)'", "\n".join(_pack_problems(pack)))

    assert check_pack({}) == ["luck", "dawn", "mellee", "kene"]
    declared = {"stats": {"luck": ""}, "durations": {"effect": "dawn"}}
    assert check_pack(declared) == ["mellee", "kene"]
    with pytest.raises(Refused, match="unknown key 'stat'"):
        check_pack({"stat": {}})


# The declarations are honest.


def packs_of(name):
    return [find_pack("core"), *with_bases(find_pack, [name])]


def syntax(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def folder(name):
    return f"rules/{name.replace('-', '_')}"


def words(*texts):
    return {word for text in texts for word in text.split()}


@pytest.mark.parametrize("name", pack_names())
def test_a_pack_has_no_problems(name):
    assert check(name).problems == []


# Built by rules from parts, or only spelt out in a pack's data.
NOT_IN_CODE = words(
    "lowest-body lowest-wounds",
    "lowest-strength",
    "shoots-arrows shoots-quarrels",
    "no-monster-in-sight woken discovered standing hero-turn-end moonset curse side",
    "animal repeating-crossbow sling javelin pistol handgun thrown-knife thrown-spear",
)


@pytest.mark.parametrize("name", pack_names())
def test_every_declared_name_is_one_that_rules_mention(name):
    family = [each for each in pack_names() if packs_of(each)[1] is packs_of(name)[1]]
    nodes = syntax("engine", *map(folder, family))
    texts = (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str))
    mentioned = words(*(text for text in texts if re.fullmatch("[a-z -]+", text)))
    names = declared_by(find_pack(name))
    tables = (names.stats, names.tags, names.numbers, names.durations)
    declared = words(*names.stats, *(text for table in tables for text in table.values()))
    declared |= words(*(sort.valid for sort in names.words.values()))
    plain = {word for word in declared if re.fullmatch("[a-z-]+", word)}
    assert plain - mentioned - NOT_IN_CODE == set()


@pytest.mark.parametrize("name", pack_names())
def test_every_name_that_rules_spell_out_is_declared(name):
    names = merged(packs_of(name))
    declared = {
        "stat": (slice(1, 2), names.stats),
        "reckon": (slice(1, 2), names.stats),
        "number": (slice(2, 3), words(*names.numbers.values())),
        "tagged": (slice(2, 3), words(*names.tags.values())),
        "expire": (slice(1, None), words(*names.durations.values())),
    }
    for call in (node for node in syntax(folder(name)) if isinstance(node, ast.Call)):
        called = getattr(call.func, "attr", getattr(call.func, "id", ""))
        arguments, valid = declared.get(called, (slice(0), ()))
        for argument in call.args[arguments]:
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                assert argument.value in valid, ast.unparse(call)


@pytest.mark.parametrize("name", pack_names())
def test_every_reckoning_in_a_bot_game_is_declared(name, monkeypatch):
    asked, reckon = set(), modifiers.reckon

    def spy(table, figure, stat, *tags, **more):
        asked.update((stat, tag) for tag in ("", *tags))
        return reckon(table, figure, stat, *tags, **more)

    monkeypatch.setattr(Table, "stat", lambda *given, **more: spy(*given, **more).value)
    monkeypatch.setattr(modifiers, "reckon", spy)
    monkeypatch.setattr(Table, "reckon", spy)
    monkeypatch.setattr(chance, "reckon", spy)
    game = Game.create(None, name, seed=1, bots=True)
    game.do("continue")
    vocabulary = vetting.vocabulary_of(game.rulebook, ())
    assert len(asked) > 5
    assert [found.message for pair in asked for found in vocabulary.modifier("", *pair)] == []


IMPORTED = {"ql": authoring, "life": authoring.life}


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ('table.stat(hero, "atack")', "attack"),
        ('table.total(hero, "luck", stat="defnd")', "defend"),
        ('table.gain(hero, "fierce", "trun-end")', "turn-end"),
        ('table.gain(hero, "fierce", until="quest-ned")', "quest-end"),
        ('table.phase(ROUND) in ("heroes", "monstres")', "monsters"),
        ('"undaed" in orc.tags', "undead"),
        ('table.advance(TURN, "skipp", hero)', "skip"),
        ('table.option("positons")', "positions"),
        ('table.reckon(hero, "attack", "mele")', "melee"),
        ('table.has(hero, "aslepe")', "asleep"),
        ('table.counter(hero, "bdoy")', "body"),
        ('hero.profile["atack"]', "attack"),
        ('attempt.verb == "saerch"', "search"),
        ('hero.side != "heros"', "heroes"),
        ('table.figures("monstres")', "monsters"),
        ('table.items(hero, state="stowd")', "stowed"),
        ('table.refuse("No.", rule="hq.turn.ordre")', "hq.turn.order"),
        ('table.count(hero, "luck", die, 2, "skul")', "skull"),
        ('table.lose(hero, "asleep" if early else "heroick")', "heroic"),
        ('ql.life.heal(table, hero, 1, counter="mnid")', "mind"),
        ('life.recover(table, hero, "mnid")', "mind"),
    ],
)
def test_a_name_that_a_packs_code_misspells_is_found_with_its_line(code, meant):
    book = Scene().game.rulebook
    (found,) = misspelt(book, "wind", f"table.stat(hero, 'luck')\n{code}", IMPORTED)
    assert (found.place, found.message.partition("mean ")[2]) == ("wind, line 2", f"{meant!r}?")


@pytest.mark.parametrize(
    ("rules", "right", "wrong", "code"),
    [
        (WHQ, "initiative", "initative", 'api.passes(table, hero, "{}")'),
        (WHQ, "perishable", "perishible", 'api.lose_at_random(table, hero, tag="{}")'),
        ("sword-sorcery", "slow", "slwo", 'api.inflict(table, hero, "{}")'),
        ("sword-sorcery", "fire-2", "fier", 'api.cure(table, hero, "slow", "{}")'),
        ("sword-sorcery", "hit", "hti", 'api.roll_symbols(table, hero, "luck", pool, ["{}"])'),
        ("heroquest", "sleep", "slepe", 'api.spell_targets(table, hero, "{}")'),
    ],
)
def test_so_is_one_that_it_passes_to_a_base_game(rules, right, wrong, code):
    book = Scene(rules).game.rulebook
    imported = {"api": import_module(f"questlog.{folder(rules).replace('/', '.')}.api")}
    assert list(misspelt(book, "wind", code.format(right), imported)) == []
    assert [found.word for found in misspelt(book, "wind", code.format(wrong), imported)] == [wrong]


def test_and_one_that_it_passes_to_a_function_of_its_own():
    def drain(table, figure, stat: "authoring.StatName"): ...

    code = 'drain(table, hero, "defnd")'
    (found,) = misspelt(Scene().game.rulebook, "wind", code, {"drain": drain})
    assert found.message == "there is no stat 'defnd'. Did you mean 'defend'?"


def test_a_packs_other_annotations_are_left_alone():
    def bless(who: "the hero to bless", side: Literal["heroes", "monster"]): ...  # noqa: F722

    code = 'bless("x", "monster")'
    assert list(misspelt(Scene().game.rulebook, "wind", code, {"bless": bless})) == []
