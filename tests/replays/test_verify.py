import copy
import json

import pytest
from attrs import evolve
from staging import brawl, rehash, run, sql

from questlog import Damaged, Game, Refused, import_game, recover, verify
from questlog.engine.content.traits import Change
from questlog.engine.rulebook.hooks import Hook
from questlog.events.errors import unknown
from questlog.events.store.file import FileLog
from questlog.replays.checkpoints import Keeper
from questlog.rules import find_pack


@pytest.fixture
def path(tmp_path):
    with brawl(tmp_path / "game.questlog") as game:
        game.script(["barbarian attack orc-1", "dwarf attack goblin-1", *["end"] * 20])
    return tmp_path / "game.questlog"


def number_of(path, line):
    return sql(path, f"SELECT min(number) FROM history WHERE line = '{line}'")[0][0]


def findings(path, **options):
    return [(finding.kind, finding.entry) for finding in verify(path, **options).findings]


def test_an_untouched_game_verifies(path):
    assert findings(path) == []
    assert run("verify", path).exit_code == 0


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        (["UPDATE entries SET body = replace(body, 'gm', 'elf') WHERE number = 12"], 12),
        (["DELETE FROM entries WHERE number = 12"], 12),
        (
            [
                f"UPDATE entries SET number = {b} WHERE number = {a}"
                for a, b in ((12, 0), (13, 12), (0, 13))
            ],
            12,
        ),
        (["DELETE FROM entries WHERE number > 40"], 41),
    ],
    ids=["edited", "removed", "reordered", "cut short"],
)
def test_tampering_is_found_and_named(path, tampering, named):
    sql(path, *tampering)
    assert findings(path) == [("damage", named)]
    result = run("verify", path)
    assert (result.exit_code, f"Entry {named} " in result.output) == (1, True)
    with pytest.raises(Damaged), Game.open(path) as game:
        game.replay()
    count, damage = recover(path, out := path.with_name("saved.questlog"))
    assert (count, damage.entry, findings(out)) == (named - 1, named, [])


def changed_heroquest(version="2"):
    """HeroQuest in which everyone attacks with one die more."""
    pack = copy.copy(find_pack("heroquest"))
    vars(pack).pop("version", None)
    pack.data = evolve(pack.data, version=version)
    pack.modifiers = [
        *pack.modifiers,
        ("attack", Hook("hq.combat.dice", lambda *_: Change("add", 1), when="main")),
    ]
    return lambda name: pack if name == "heroquest" else find_pack(name)


def test_a_rule_change_is_told_apart_from_damage(path):
    verdict = verify(path, library=changed_heroquest())
    assert (verdict.intact, verdict.ok) == (True, False)
    assert [(f.kind, f.entry) for f in verdict.findings] == [
        ("differs", number_of(path, line))
        for line in ("barbarian attack orc-1", "dwarf attack goblin-1")
    ]
    assert "Today: Barbarian rolls 4 combat dice" in verdict.findings[0].detail


def test_a_new_version_of_a_pack_is_recorded_before_it_decides(path):
    attack = number_of(path, "barbarian attack orc-1")
    with Game.open(path, library=changed_heroquest("3")) as game:
        first, second = game.do("gm add elf gold 1").entries
        assert (first.line, second.line) == ("auto upgrade", "gm add elf gold 1")
        assert "heroquest 2+" in str(game.why(attack))
        assert "heroquest 3+" in str(game.why("elf", "attack"))


def test_entries_of_an_older_version_are_counted_and_are_no_findings(path):
    played = verify(path).decided
    newer = changed_heroquest("3")
    with Game.open(path, library=newer) as game:
        game.do("gm add elf gold 1")
    verdict = verify(path, library=newer)
    assert (verdict.ok, verdict.not_decided, verdict.decided) == (True, played, 1)
    assert "(heroquest 2, now 3) were not decided again" in verdict.skipped[0]
    sql(path, "UPDATE entries SET body = replace(body, 'gm', 'elf') WHERE number = 12")
    assert findings(path, library=newer) == [("damage", 12)]


def test_an_answer_is_refused_if_the_rules_changed_in_mid_action(tmp_path):
    with brawl(path := tmp_path / "game.questlog", dice="table") as game:
        game.do("barbarian attack orc-1 2 skulls")
    with Game.open(path, library=changed_heroquest()) as game:
        with pytest.raises(Refused) as refusal:
            game.do("1 block")
        assert (refusal.value.code, refusal.value.allowed) == ("mismatch", ("undo", "gm cancel"))


def test_what_was_said_at_a_question_outlasts_a_new_version(tmp_path):
    with brawl(path := tmp_path / "game.questlog", dice="table") as game:
        game.script(["barbarian attack orc-1 2 skulls", "gm dice elf engine"])
    newer = changed_heroquest("3")
    with Game.open(path, library=newer) as game:
        game.do("1 block")
        assert game.replay().state == game.now.state
        assert game.now.state.seats["elf"].dice == "engine"
        assert game.verify().ok


def test_a_finished_game_shows_and_replays_without_its_pack(tmp_path):
    def nothing(name):
        raise unknown("rule pack", name, [])

    with Game.create(path := tmp_path / "game.questlog", "taint", seed=1, bots=True) as game:
        game.do("continue")
        digest, story = game.now.digest, str(game.why(game.last // 2))
    with Game.open(path, library=nothing) as game:
        assert (game.now.over, game.now.digest, game.replay().digest) == (True, digest, digest)
        assert str(game.why(game.last // 2)) == story
        assert "Barbarian" in str(game.recap())
        verdict = game.verify()
        assert (verdict.ok, verdict.decided, len(verdict.skipped)) == (True, 0, 1)
        assert verdict.rolls > 20
        game.undo()


def test_a_forged_die_is_caught_even_with_fresh_hashes(path):
    attack = number_of(path, "barbarian attack orc-1")
    body = json.loads(sql(path, f"SELECT body FROM entries WHERE number = {attack}")[0][0])
    roll = next(event for event in body[-1] if event[0] == "rolled")
    roll[8][0] = "skull" if roll[8][0] != "skull" else "black-shield"
    sql(path, f"UPDATE entries SET body = '{json.dumps(body)}' WHERE number = {attack}")
    rehash(path)
    assert ("damage", attack) in findings(path)


class TestReceipts:
    @pytest.fixture
    def receipt(self, path):
        with Game.open(path) as game:
            receipt = game.receipt()
            game.do("end")
        return receipt

    def test_hold_while_the_log_only_grows(self, path, receipt):
        assert findings(path, receipts=[receipt, f" {receipt.upper()}\n"]) == []

    def test_expose_a_log_that_was_cut_short(self, path, receipt):
        sql(path, "DELETE FROM entries WHERE number > 30")
        rehash(path)
        assert findings(path) == []
        assert findings(path, receipts=[receipt]) == [("receipt", int(receipt.split("-")[0]))]
        assert "cut short" in run("verify", path, "--receipt", receipt).output

    def test_expose_a_log_rewritten_with_fresh_hashes(self, path, receipt):
        sql(path, "UPDATE entries SET body = json_set(body, '$[4]', 0) WHERE number = 9")
        rehash(path)
        assert findings(path) == []
        assert [kind for kind, _ in findings(path, receipts=[receipt])] == ["receipt"]

    def test_a_mistyped_one_is_not_taken_for_tampering(self, path, receipt):
        with pytest.raises(Refused, match="is not a receipt"):
            verify(path, [receipt[:-1]])


class TestCheckpoints:
    @pytest.mark.parametrize("part", [{"seen": ("a1", 1)}, {"options": 5}, {"depth": "deep"}])
    def test_one_forged_with_nonsense_is_found(self, path, part):
        ((number,),) = sql(path, "SELECT max(entry) FROM checkpoints")
        with Game.open(path) as game, FileLog.open(path) as log:
            Keeper(log).save(evolve(game.at(number).state, **part), log.entry(number).hash)
        assert findings(path) == [("damage", number)]

    @pytest.mark.parametrize(
        "damage", ["state = x'00'", "checksum = 7", "entry_hash = NULL", "version = 0"]
    )
    def test_a_damaged_one_costs_only_time(self, path, damage):
        with Game.open(path) as game:
            digests = [game.at(n).digest for n in range(1, game.last + 1)]
        sql(path, f"UPDATE checkpoints SET {damage}")
        with Game.open(path) as game:
            assert [game.at(n).digest for n in range(1, game.last + 1)] == digests
        assert {kind for kind, _ in findings(path)} == {"checkpoint"}
        assert verify(path).intact

    def test_the_loss_of_a_base_costs_only_time_and_later_play_starts_another(self, path):
        with Game.open(path) as game:
            digest = game.now.digest
        sql(path, "DELETE FROM checkpoints WHERE substr(state, 1, 4) = zeroblob(4)")
        with Game.open(path) as game:
            assert game.now.digest == digest
            last = game.last
            game.script(["gm add elf gold 1"] * 60)
        assert sql(path, f"SELECT 1 FROM checkpoints WHERE entry > {last}")
        assert {(kind, entry <= last) for kind, entry in findings(path)} == {("checkpoint", True)}

    def test_a_base_that_was_rolled_back_is_not_built_on(self, path):
        sql(path, "DELETE FROM checkpoints")
        with Game.open(path) as game:
            with pytest.raises(Refused):
                game.script([*["gm add elf gold 1"] * 60, "no such command"])
            game.script(["gm add dwarf gold 2"] * 60)
        assert verify(path).ok

    def test_one_moved_to_another_entry_is_not_used(self, path):
        with Game.open(path) as game:
            digest = game.now.digest
        sql(path, "UPDATE checkpoints SET entry = entry + 1")
        with Game.open(path) as game:
            assert game.now.digest == digest


class TestJsonLines:
    @pytest.fixture
    def export(self, path):
        with Game.open(path) as game:
            game.script(['note "Zoë said <no>"', "undo", "gm give elf helmet"])
            game.export(export := path.with_suffix(".jsonl"))
        return export

    @pytest.mark.parametrize(
        "saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n")]
    )
    def test_the_round_trip_is_lossless(self, path, export, saved):
        export.write_bytes(saved(export.read_text(encoding="utf-8")).encode())
        import_game(export, copy := path.with_name("copy.questlog"))
        for table in ("entries", "head", "checkpoints"):
            assert sql(copy, f"SELECT * FROM {table}") == sql(path, f"SELECT * FROM {table}")

    @pytest.mark.parametrize(
        ("edit", "message"),
        [
            (lambda lines: lines[:-1], "its header says"),
            (lambda lines: lines[1:], "no header"),
            (lambda lines: [*lines[:5], *lines[6:]], "line 6: entry 5 is missing"),
            (lambda lines: [*lines[:5], "{", *lines[6:]], "line 6: this is not JSON"),
            (
                lambda lines: [line.replace("helmet", "shield") for line in lines],
                "does not match its hash",
            ),
            (
                lambda lines: [line.replace('"by":20', '"by":"20"') for line in lines],
                "expected a whole number",
            ),
            (lambda lines: [lines[0].replace('"gm"', '"elf"'), *lines[1:]], "what one player saw"),
            (lambda lines: [lines[0].replace(":2,", ":3,"), *lines[1:]], "format 3"),
        ],
    )
    def test_a_bad_one_names_its_line_and_writes_nothing(self, export, edit, message):
        export.write_text("\n".join(edit(export.read_text("utf-8").splitlines())), "utf-8")
        before = set(export.parent.iterdir())
        result = run("import", export, export.with_name("copy.questlog"))
        assert (result.exit_code, set(export.parent.iterdir())) == (1, before)
        assert message in result.output


def test_a_person_can_query_the_file(path):
    query = "SELECT rule, json_extract(details, '$.count') FROM events WHERE event = 'rolled'"
    assert sql(path, query)[0] == ("hq.combat.dice", 3)
