"""Seeded fuzzing of the readers: whatever comes in, only a clear error comes out."""

import random
import re
from contextlib import suppress

import pytest
import tomli_w
from playing import new_game
from staging import brawl

from questlog import Game, QuestlogError, Refused, check, import_game
from questlog.engine.content.reader import without_defaults
from questlog.rules import find_pack, pack_names

ODD = """ " , 0 -1 999999999999 1000000 3.9 é ² \x00 a.b z99 gm dice skulls total card found choose
"x" "" via with hidden 1,1 = all"""
VALUES = '0 -1 3.9 "false" true [] {} "" "x" [[1]] 1000000 ["x"] 1979-05-27'


def mangled(text, rng):
    """Swap one value or key for another, or cut a piece out."""
    pieces = list(re.finditer(r'"[^"\n]*"|\b\d+\b|\btrue\b|\[[^\[\]\n]*\]|\b[a-z_]+(?= =)', text))
    for _ in range(rng.choice([1, 1, 2])):
        piece = rng.choice(pieces)
        other = rng.choice([*VALUES.split(), rng.choice(pieces)[0], rng.choice(pieces)[0], ""])
        text = text[: piece.start()] + other + text[piece.end() :]
    return text


def samples(game, params):
    table = game._referee.table(game.now.state)
    return [word for param in params for word in param.samples(table, None)]


@pytest.mark.parametrize("mode", ["fight", "no-positions"])
@pytest.mark.parametrize("pack", pack_names())
def test_the_notation(pack, mode):
    game, rng = new_game(None, pack, "fuzz", mode)
    verbs = [verb for by in game.rulebook.verbs.values() for verb in by.values()]
    accepted = 0
    for _ in range(500):
        state, verb = game.now.state, rng.choice(verbs)
        words = [
            *state.figures,
            *list(state.places.values())[:3],
            *rng.sample(ODD.split(), 6),
            "1",
            "2",
        ]
        line = [rng.choice([*state.figures]) if verb.by == "figure" else verb.by, verb.name]
        for n in range(rng.choice([len(verb.params), rng.randrange(5)])):
            likely = samples(game, verb.params[n : n + 1]) if verb.by == "gm" else []
            line.append(rng.choice(likely if likely and rng.random() < 0.8 else words))
        line = ["gm", "allow", *line] if verb.by != "gm" and rng.random() < 0.5 else line
        with suppress(Refused):
            if line[1] != "seat":
                game.do(" ".join(line))
                accepted += 1
                assert game.now.over or game.actions()
                if game.now.over or game.now.question or rng.random() < 0.5:
                    game.undo()
    assert accepted > 10


def sample_files(name):
    pack = find_pack(name)
    for samples in pack.samples.values():
        yield from (read() for read in samples.values())
    for box in pack.boxes:
        yield tomli_w.dumps(box.data)
    traits = {key: without_defaults(trait) for key, trait in list(pack.data.traits.items())[:6]}
    yield tomli_w.dumps({"traits": traits})


@pytest.mark.parametrize("pack", pack_names())
def test_quests_parties_and_content(pack, tmp_path):
    rng, path, found = random.Random(pack), tmp_path / "file.toml", 0
    texts = [text for text in sample_files(pack) if "=" in text]
    for _ in range(60):
        path.write_text(mangled(rng.choice(texts), rng), "utf-8")
        found += bool(check(path, pack).problems)
    assert found > 15


def test_json_lines(tmp_path):
    game, rng = brawl(), random.Random(5)
    game.script(["attack orc-1", "undo", 'note "x"'])
    game.export(export := tmp_path / "game.jsonl")
    lines = export.read_text("utf-8").splitlines()
    for n in range(150):
        at = rng.randrange(len(lines))
        changed = [*lines[:at], mangled(lines[at], rng), *lines[at + 1 :]]
        export.write_text("\n".join(changed), "utf-8")
        try:
            import_game(export, copy := tmp_path / f"copy-{n}")
        except QuestlogError:
            assert not copy.exists()
        else:
            with Game.open(copy) as imported:
                assert imported.receipt() == game.receipt()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = " + "[" * 5000 + "]" * 5000, "nested"),
        ("# " + "x" * 1_100_000, "too large"),
        ("[traits.sword]\nnumbers = { attack = 1_000_000_000 }", "at most 1,000,000"),
        (
            "[traits.sword]\nnumbers = { attack = 3.9 }",
            "line 2, traits sword numbers attack: expected a whole number",
        ),
        ('[[hero]]\nclass = "elf"\naway = "false"', "line 3, hero #1 away: expected true or false"),
        ('[trait.sword]\nkind = "gear"', "line 1: unknown key 'trait'. Did you mean 'traits'?"),
    ],
    ids=lambda value: value[:12],
)
def test_nothing_is_coerced_and_oversized_input_is_refused(text, message, tmp_path):
    (path := tmp_path / "file.toml").write_text(text, "utf-8")
    assert message in "\n".join(check(path).problems)


def test_a_pool_of_a_million_dice_is_refused(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        "[traits.staff]\nnumbers = { attack = 1000000 }", "utf-8"
    )
    game = brawl(content=[path])
    game.do("gm give barbarian staff")
    with pytest.raises(Refused, match="at most 100 dice"):
        game.do("attack orc-1")
