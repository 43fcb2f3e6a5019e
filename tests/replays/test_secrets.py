"""Nothing hidden reaches a player's seat, by any way out."""

import re
import sqlite3
from contextlib import closing

import pytest
from staging import run

from questlog import Game
from questlog.replays.export.tables import COLUMNS

QUEST = """
title = "A test of secrets"
stairway = "b2"
doors = ["c4 c5"]
wandering = "{monster}"
secret_doors = [{door}]
monsters = [{monsters}]
traps = [{{ kind = "{trap}", at = "{place}" }}]
treasure = [{{ at = "e9", gold = {gold}, text = "{name}'s hoard", goal = true }}]
"""
PARTY = """
[[hero]]
class = "barbarian"
spirit = ["pure", "pure", "pure", "pure", "pure", "pure", "pure", "pure"]
[[hero]]
class = "elf"
spirit = ["{mutation}", "pure", "pure", "pure", "pure", "pure", "pure", "pure", "pure"]
"""
ONE = {
    "monster": "gargoyle", "door": '"e2 f2"', "trap": "pit", "place": "e4", "gold": 7391,
    "name": "Xyzzy", "mutation": "dulled-vision", "dice": "5 5", "rolled": "warpsense",
    "monsters": '{ kind = "mummy", at = "y18", name = "Xyzzy" }, { kind = "orc", at = "b9" }',
}  # fmt: skip
OTHER = {
    "monster": "zombie", "door": "", "trap": "spear", "place": "x19", "gold": 5,
    "name": "Plugh", "mutation": "burning-gaze", "dice": "2 3", "rolled": "voices",
    "monsters": '{ kind = "fimir", at = "g3" }',
}  # fmt: skip


def played(folder, secrets):
    folder.mkdir()
    for name, text in (("quest", QUEST), ("party", PARTY)):
        (folder / f"{name}-{secrets['name']}.toml").write_text(text.format(**secrets), "utf-8")
    files = {name: next(folder.glob(f"{name}*")) for name in ("quest", "party")}
    with Game.create(
        path := folder / "game.questlog", "taint", seed="open sesame", **files
    ) as game:
        taint = game.do(f'gm taint elf "robbed the shrine" dice {secrets["dice"]}').now.entry
        game.do(f'gm place {secrets["monster"]} s3 hidden "for {secrets["name"]}"')
        game.do(f'note private "{secrets["name"]} is behind it"')
        game.do("gm place orc d3")
        game.script(["barbarian roll", "barbarian move d2", "undo"], "barbarian")
        game.ruling(game.dispute(taint, "unfair", "barbarian"), "uphold", "it was a shrine")
    return path


def seen_by(seat, path):
    """The output of every command that a seat can run."""
    with Game.open(path) as game:
        last, dispute = game.last, game.disputes()[0].number
    reading = [
        ["show"],
        ["actions"],
        ["recap"],
        ["log", "--abandoned"],
        ["replay"],
        ["ruling"],
        ["verify"],
    ]
    reading += [["summary"], ["summary", "--figure", "elf"], ["summary", "--figure", "mummy-1"]]
    reading += [["log", "--search", word] for word in ("xyzzy", "warpsense", "gargoyle", "e")]
    reading += [["dice"], ["why", "elf"], ["why", "elf", "move"], ["why", "elf", "spirit"]]
    reading += [["why", n] for n in range(1, last + 1)] + [
        ["show", "--at", n] for n in range(1, last + 1)
    ]
    reading += [
        ["log", "--rule", "taint.subtle"],
        ["log", "--event", "feature"],
        ["odds", "barbarian move e4"],
    ]
    reading += [
        ["why", "not", line] for line in ("barbarian move e4", "barbarian move f2", "attack xyzzy")
    ]
    reading += [
        ["odds", "barbarian attack orc-1"],
        ["do", "barbarian attack mummy-1"],
        ["do", "gm show"],
    ]
    outputs = [
        run(c[0], path, *c[1:], "--as", seat, *form).output
        for c in reading
        for form in ([], ["--json"])
    ]
    for name, *more in (
        ["x.jsonl"],
        ["x.md", "--abandoned"],
        ["x.toml"],
        ["y.md", "--dispute", dispute],
    ):
        run("export", path, out := path.with_name(f"{seat}-{name}"), "--as", seat, *more)
        outputs.append(out.read_text("utf-8"))
    run("export", path, out := path.with_name(f"{seat}.db"), "--as", seat)
    with closing(sqlite3.connect(out)) as db:
        outputs += (str(db.execute(f"SELECT * FROM {table}").fetchall()) for table in COLUMNS)
    outputs.append(
        run("play", path, "--as", seat, input="help\nactions\nredo\nundo\nundo\n").output
    )
    return outputs


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    return [played(folder / secrets["name"], secrets) for secrets in (ONE, OTHER)]


@pytest.fixture(scope="module")
def outputs(games):
    return [seen_by("barbarian", path) for path in games]


def without_rule_book(text):
    """The first entry holds the wording of every rule, which is no secret."""
    return re.sub(r'"rules":\[\{"id".*?\}\],"dice"|"option":.*?\}|"options":\{.*?\}', "", text)


def test_planted_secrets_appear_nowhere(games, outputs):
    with Game.open(games[0]) as game:
        game.export(export := games[0].with_name("gm.jsonl"))
        whole, digest = export.read_text("utf-8"), game.now.digest
    kept = re.findall(r'"(?:secret|salt|nonce)":"(\w+)"', whole)
    planted = [
        "Xyzzy",
        "mummy",
        "gargoyle",
        "pit-trap",
        "secret-door",
        "7391",
        "dulled",
        "warpsense",
    ]
    assert len(kept) == 3
    assert all(secret in whole for secret in planted)
    text = without_rule_book("\n".join(outputs[0])).replace("mummy-1", "")
    text = re.sub(r"[0-9a-f]{16,}", lambda hex: hex[0] if hex[0] in (*kept, digest) else "", text)
    assert [secret for secret in (*planted, *kept, digest, "open sesame") if secret in text] == []


def test_two_games_that_differ_only_in_secrets_look_the_same(outputs):
    def neutral(text):
        text = re.sub(r"\w+day \d+ \w+ \d{4}|( to )?\d\d:\d\d(:\d\d)?", "", text)
        return re.sub(r'[0-9a-f]{16,}|"(time|began|ended)":\d+|\d{4}-\d\d-\d\d', "", text)

    for one, other in zip(*outputs, strict=True):
        assert neutral(one) == neutral(other)


def test_the_owner_and_the_gm_do_see_a_subtle_mutation(games):
    for seat in ("elf", "gm"):
        assert "warpsense (secret)" in run("recap", games[0], "--as", seat).output
        assert "Warpsense (secret)" in run("summary", games[0], "--as", seat, "--json").output


def test_a_public_total_stays_public_when_its_modifier_is_secret():
    game = Game.create(None, "taint", seed=1)
    game.do("gm effect barbarian powerful-limbs")
    entry = game.do("barbarian roll dice 3 4").now.entry
    assert "3 4 = 7, making 10" in str(game.why(entry, seat="elf"))
    assert "powerful" not in str(game.why(entry, seat="elf"))
    assert "powerful" in str(game.why(entry, seat="barbarian"))
