"""The summary's totals, its story and its spans, with expected values worked out from scripts."""

import gzip
import json
import re
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import date, datetime
from functools import cache
from pathlib import Path

import pytest
from staging import brawl, run

from questlog import FileProblem, Game, Refused
from questlog.authoring import Scene
from questlog.events import (
    Event,
    FigurePlaced,
    ItemUsed,
    Killed,
    LifeChanged,
    Noted,
    QuestStarted,
    Wounded,
)
from questlog.events.store.log import Log
from questlog.projections.chronicle import prose, story, totals
from questlog.rules import pack_names

ROOT = Path(__file__).parents[2]
# A kind of monster, the counter of life, and that of money.
WORDS = {
    "heroquest": ("fimir", "body", "gold"),
    "warhammer-quest": ("orc", "wounds", "gold"),
    "sword-sorcery": ("road-reaver", "wounds", "crowns"),
    "mage": ("reavers", "strength", "gold"),
}


def numbers(game, id, **span):
    each = game.summary(**span).figures[id]
    return each.kills, each.dealt, each.taken, each.healed, each.gold


def told(summary):
    return " ".join(text for chapter in summary.chapters for text in chapter.paragraphs())


def place(game, kind):
    events = (e for entry in game.do(f"gm place {kind}").entries for e in entry.events)
    return next(e.figure.id for e in events if isinstance(e, FigurePlaced))


@pytest.mark.parametrize("rules", WORDS)
def test_a_scripted_fight_before_and_after_an_undo_and_an_amend(rules):
    kind, life, purse = WORDS[rules]
    game = Game.create(rules=rules, positions="table", seed="fight")
    while game.now.question:
        game.do(game.actions()[0])
    hero, friend = [f.id for f in game.now.state.figures.values() if "hero" in f.tags][:2]
    foe, other, _ = (place(game, kind) for _ in range(3))
    for id in foe, other:
        game.script([f"gm set {id} max {life} 9", f"gm heal {id} 9"])
    first_blow = game.do(f"gm wound {foe} 4 by {hero}").entries[0].number
    game.do(f"gm wound {hero} 2 by {foe}")
    game.do(f"gm heal {hero} 1 by {friend}")
    game.do(f"gm add {hero} {purse} 30")
    game.do(f"gm wound {other} 3 by {friend}")
    game.do(f"gm wound {foe} 5 by {hero}")
    bounty = game.now.state.figures[other].profile.get("bounty", 0)
    assert numbers(game, hero) == (1, 9, 2, 1, 30 + bounty)
    assert numbers(game, friend) == (0, 3, 0, 0, 0)
    assert numbers(game, foe)[:3] == (0, 2, 9)
    summary = game.summary()
    assert (summary.figures[hero].kills_by_kind, summary.figures[friend].mended) == ({kind: 1}, 1)

    game.undo()
    assert numbers(game, hero) == (0, 4, 2, 1, 30)
    game.accept(game.amend(first_blow, replace=f"gm wound {foe} 1 by {friend}"))
    assert numbers(game, hero) == (0, 0, 2, 1, 30)
    assert numbers(game, friend) == (0, 4, 0, 0, 0)


def test_a_fight_with_real_dice_is_told_and_its_luck_is_reckoned():
    game = Game.create(positions="table", dice="table")
    game.do("barbarian attack orc-1 3 skulls 0 blocks")
    game.note("What a swing")
    game.do('gm wound elf 5 "a falling beam"')
    summary = game.summary()
    assert told(summary).endswith(
        'Barbarian killed an orc. The GM noted: "What a swing". '
        'The GM stepped in: "a falling beam". Elf took 5 damage. It was a close thing for Elf.'
    )
    luck = summary.figures["barbarian"].luck
    # Three dice show 1.5 skulls, give or take 0.866, so 3 is 1.73 deviations up.
    assert (luck.percentile, luck.scores[0].scored, luck.scores[0].expected) == (96, 3, 1.5)
    assert [point.value for point in summary.figures["elf"].life.series] == [6, 1]
    assert summary.uncredited.damage == 5


@pytest.mark.parametrize("rules", ["heroquest", "warhammer-quest", "mage"])
def test_an_attack_entered_as_its_result_is_credited(rules):
    game = Game.create(rules=rules, positions="table", seed="result")
    while game.now.question:
        game.do(game.actions()[0])
    hero = next(f.id for f in game.now.state.figures.values() if "hero" in f.tags)
    kind, life, _ = WORDS[rules]
    foe = place(game, f"{kind} {life}=5")
    game.script([f"gm turn {hero}", f"{hero} kills {foe}"])
    assert numbers(game, hero)[:2] == (1, 5)


def test_a_spell_is_credited_to_its_caster():
    game = brawl(dice="table")
    game.script(["gm move wizard e3", "gm turn wizard", "wizard cast ball-of-flame orc-1 dice s s"])
    wizard = game.summary().figures["wizard"]
    assert (wizard.dealt, wizard.spells_by_name) == (2, {"ball-of-flame": 1})


@cache
def played_by_bots(pack):
    """The game, and where it stood once it was set up."""
    game = Game.create(rules=pack, seed=3, bots=True)
    start = game.now
    game.do("continue")
    return game, start


def on_the_sheet(now, id, summary):
    counters = now.state.counters.get(id, {})
    life = counters.get(summary.life_name, 0)
    if "hp" in now.state.figures[id].profile:
        stat = now.state.stats.get(id, {}).get("hp")
        life = (stat.value if stat else now.state.figures[id].profile["hp"]) - life
    return life, counters.get(summary.money_name, 0)


@pytest.mark.parametrize("pack", pack_names())
def test_the_books_balance_in_bot_games(pack):
    game, start = played_by_bots(pack)
    summary = game.summary(campaign=True)
    arrivals = Counter(placed.figure.id for placed in game.events(FigurePlaced))
    assert sum(each.taken for each in summary.figures.values()) > 0
    for id, each in summary.figures.items():
        if not each.hero and arrivals[id] > 1:
            continue  # Several figures have borne this ID.
        life = each.life.start - each.taken + each.healed + each.overridden + each.grown
        money = each.purse.start + each.gold - each.spent
        assert (life, money) == (each.life.end, each.purse.end), id
        if id in game.now.state.figures:
            assert (life, money) == on_the_sheet(game.now, id, summary), id
        if id in start.state.figures:
            assert (each.life.start, each.purse.start) == on_the_sheet(start, id, summary), id


@pytest.mark.parametrize("pack", pack_names())
def test_the_guides_projection_agrees_with_the_summary(pack):
    guide = (ROOT / "docs" / "projections.md").read_text("utf-8")
    code = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    assert len(code.splitlines()) <= 20
    exec(code, names := {})
    game, _ = played_by_bots(pack)
    scores = names["scoreboard"](game)
    figures = game.summary(campaign=True).figures
    assert sum(scores[id]["kills"] for id in figures if not figures[id].foe) > 0
    for id, each in figures.items():
        assert scores[id] == Counter(kills=each.kills, dealt=each.dealt, taken=each.taken)


def test_overrides_of_life_are_neither_damage_nor_healing():
    game = brawl()
    game.script(
        ["gm set elf body 2", "gm add elf body 1", "gm set elf gold 9", "gm add elf gold -4"]
    )
    elf = game.summary().figures["elf"]
    assert (elf.taken, elf.healed, elf.overridden, elf.life.end) == (0, 0, -3, 3)
    assert (elf.gold, elf.spent, elf.purse.end) == (9, 4, 5)


def test_a_summary_needs_no_pack(tmp_path):
    with brawl(path := tmp_path / "game", "taint") as game:
        game.do("gm taint elf")
        expected = str(game.summary())
    with Game.open(path, library=lambda name: pytest.fail(name)) as game:
        assert str(game.summary()) == expected
    assert "One of Elf's spirit points turned tainted." in " ".join(expected.split())
    assert re.search(r"Spirit points: .*Elf\s\d+\spure\s/\s1\stainted", expected, re.DOTALL)


@pytest.fixture
def two_fridays(tmp_path, monkeypatch):
    """Each has a quest. The second runs past midnight. Gives the game, and a clock to set."""

    def at(moment):
        seconds = datetime.fromisoformat(moment).timestamp()
        monkeypatch.setattr("questlog.replays.timeline.time", lambda: seconds)

    at("2027-01-08T19:00")
    with brawl(tmp_path / "game") as game:
        game.do("gm wound orc-1 1 by elf")
        game.note("Zoë spilt the tea")
        game.script(["gm wound orc-1 2 by elf", "gm give elf helmet", "gm won"])
        at("2027-01-15T21:30")
        game.script(["gm quest printed", "depart", "found b2", "gm place orc e2 body=20"])
        game.do("gm wound orc-1 4 by elf")
        at("2027-01-16T00:30")
        game.script(["gm wound orc-1 8 by elf", "gm add elf gold 25"])
        at("2027-01-16T11:00")
        game.note("Next week at mine")
        yield game, at


def dealt_in_each_span(game):
    spans = (
        {},
        {"campaign": True},
        {"quest": 1},
        {"quest": 2},
        {"since": date(2027, 1, 16)},
        {"until": "2027-01-15"},
        {"since": "2027-01-09", "until": "2027-01-15T22:00"},
    )
    return [game.summary(**span).figures["elf"].dealt for span in spans]


def test_spans(two_fridays):
    game, _ = two_fridays
    assert dealt_in_each_span(game) == [12, 15, 3, 12, 8, 7, 4]
    summary = game.summary()
    assert summary.title == "Friday 15 January 2027, 21:30 to 00:30"
    assert "Next week" in told(summary)
    assert "tea" not in told(summary)
    assert [e.amount for e in game.events(Wounded, quest=1)] == [1, 2]


def test_an_amend_leaves_commands_and_notes_on_their_evenings(two_fridays):
    game, at = two_fridays
    at("2027-01-20T12:00")
    first = next(game.log(event="wounded"))
    game.accept(game.amend(first.entry.number, replace="gm wound orc-1 5 by elf"))
    assert dealt_in_each_span(game) == [12, 19, 7, 12, 8, 11, 4]
    events = [type(event) for event in game.events(Wounded, Noted, quest=1)]
    assert events == [Wounded, Noted, Wounded]
    assert len(list(game.log(since="2027-01-15", event="wounded"))) == 2


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs a time zone that can be set")
def test_dates_are_local(two_fridays):
    game, _ = two_fridays
    began = game.summary().began
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "EAST-13")
            time.tzset()
            local = time.gmtime(began + 13 * 3600)
            assert time.strftime(" %H:%M to", local) in game.summary().title
            assert game.summary(since=time.strftime("%Y-%m-%dT%H:%M", local)).began == began
    finally:
        time.tzset()


def test_the_last_evening_reads_nothing_of_earlier_ones(two_fridays, monkeypatch):
    game, at = two_fridays
    game.script(["gm add elf gold 1"] * 300)
    at("2027-01-22T19:00")
    game.do("gm wound orc-1 1 by elf")
    rows, read = Log.rows, []
    monkeypatch.setattr(Log, "rows", lambda *given: (read.append(r) or r for r in rows(*given)))
    assert numbers(game, "elf") == (0, 1, 0, 0, 0)
    assert len(read) < 50


def test_a_heros_life(two_fridays):
    game, _ = two_fridays
    game.do("gm take elf helmet")
    summary = game.summary(figure="Elf")
    changes = [(m.turn, m.text, date.fromtimestamp(m.time).day) for m in summary.milestones]
    assert list(summary.figures) == ["elf"]
    assert ("gained", "Elf gets helmet.", 8) in changes
    assert changes[-2:] == [
        ("gained", "Elf: gold 0 -> 25.", 16),
        ("lost", "Elf gives up helmet.", 16),
    ]


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"quest": 3}, "There is no quest 3: they run from 1 to 2."),
        ({"since": "friday"}, "'friday' is not a date."),
        ({"since": "2027-02-01"}, "Nothing was played in that time."),
        ({"since": "2027-01-09", "until": "2027-01-08"}, "is later than"),
        ({"figure": "elv"}, "Did you mean 'elf'?"),
        ({"campaign": True, "quest": 1}, "not for both"),
    ],
)
def test_a_bad_span_is_refused(two_fridays, wanted, reason):
    with pytest.raises(Refused, match=re.escape(reason)):
        two_fridays[0].summary(**wanted)


def test_search_covers_the_story_and_the_record(two_fridays):
    game, _ = two_fridays
    blow = game.do('gm wound elf 1 "a loose flagstone"').entries[0].number
    dispute = game.dispute(blow, "I was levitating")
    ruling = game.ruling(dispute, "uphold", "Nobody levitates").entries[0].number

    def found(words, **more):
        return [listed.entry.number for listed in game.log(search=words, **more)]

    assert found("FLAGSTONE loose") == found("elf is wounded") == [blow]
    assert found("levitat") == [dispute, ruling]
    assert len(found("zoe", quest=1)) == 1
    assert found("zoe", quest=2) == found("zoe", since="2027-01-09") == found("flagstone tea") == []


def test_the_command_line(two_fridays, tmp_path):
    path = tmp_path / "game"
    elf = json.loads(run("summary", path, "--quest", 2, "--json").output)["figures"]["elf"]
    assert [elf[key] for key in ("kills", "dealt", "taken", "gold")] == [0, 12, 0, 25]
    assert re.search(r"Elf +0 +15 +0 +0 +25", run("summary", path, "--all").output)
    assert "Note: Zoë" in run("log", path, "--search", "tea", "--until", "2027-01-08").output
    two_fridays[0].note("<b>|bold|</b>")
    run("export", path, out := tmp_path / "post.md")
    opening, _ = out.read_text("utf-8").split("## Transcript")
    assert "| Elf | 0 | 12 | 0 | 0 | 25 |" in opening
    assert r"\<b\>\|bold\|" in opening


def test_tables(two_fridays, tmp_path):
    game, _ = two_fridays
    game.do("gm wound orc-1 1 by dwarf")
    game.undo()
    kill = game.do("gm wound orc-1 8 by wizard").entries[0].number
    game.ruling(game.dispute(kill, "It had fled"), "uphold", "The door was barred")
    game.export(path := tmp_path / "tables.db")
    with closing(sqlite3.connect(path)) as db:

        def query(sql):
            return db.execute(sql).fetchall()

        dealt = "SELECT by_figure, sum(amount) FROM wounds GROUP BY 1"
        assert query(dealt) == [("elf", 15), ("wizard", 8)]
        kills = """SELECT quest, kind FROM (SELECT quest, figure FROM kills
            JOIN entries ON entry = number) JOIN figures ON figure = id"""
        assert query(kills) == [(2, "orc")]
        assert query("SELECT number, outcome FROM quests") == [(1, "won"), (2, None)]
        assert query("SELECT claim FROM rulings_fts('doors')") == [("It had fled",)]
        assert len(query("SELECT * FROM entries_fts('zoe')")) == 1
    with pytest.raises(FileProblem, match="already exists"):
        game.export(path)


@pytest.mark.parametrize("pack", pack_names())
def test_the_tables_of_a_bot_game_hold_together(pack, tmp_path):
    game, _ = played_by_bots(pack)
    game.export(path := tmp_path / "tables.db")
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert len(db.execute("PRAGMA foreign_key_list(wounds)").fetchall()) == 3
        assert db.execute("SELECT count(*) FROM kills").fetchone()[0] == len([*game.events(Killed)])
        assert db.execute("SELECT count(*) FROM rolls").fetchone()[0] > 0


@pytest.mark.parametrize("pack", pack_names())
def test_format_1_is_counted_and_says_what_it_cannot_credit(pack, tmp_path):
    stored = (ROOT / "tests" / "fixtures" / f"{pack}.questlog.gz").read_bytes()
    (path := tmp_path / "game").write_bytes(gzip.decompress(stored))
    with Game.open(path) as game:
        summary = game.summary(campaign=True)
        deaths = [e for e in game.events() if e.tag == "removed" and e.status == "dead"]
        figures = summary.figures.values()
        assert sum(each.kills for each in figures) + summary.uncredited.kills == len(deaths)
        assert sum(each.dealt for each in figures) > 0
        for id, each in summary.figures.items():
            if each.hero:
                life = each.life.start - each.taken + each.healed + each.overridden + each.grown
                money = each.purse.start + each.gold - each.spent
                assert (life, money) == on_the_sheet(game.now, id, summary), id
        assert "format 1" in summary.caveats[0]


def test_events_are_read_lazily_and_by_type():
    game = brawl()
    game.script(["gm wound elf 2", "gm heal elf 1", "gm wound elf 3", "undo"])
    assert [(e.tag, e.amount) for e in game.events(LifeChanged)] == [("wounded", 2), ("healed", 1)]
    assert isinstance(next(game.events()), Event)
    with pytest.raises(TypeError, match="not an event class"):
        game.events("wounded")


def test_a_long_campaign_keeps_its_story_and_series_short(monkeypatch):
    monkeypatch.setattr(story, "IN_FULL", 1)
    monkeypatch.setattr(totals, "MOST_POINTS", 10)
    game = brawl()
    game.script(["gm add elf gold 1"] * 50)
    game.script(["gm wound orc-1 20 by elf", 'note "Kept"', "gm won", "gm quest printed", "depart"])
    game.do("found b2")
    summary = game.summary(campaign=True)
    digest = "The party killed a foe and gained 50 gold. The quest was won."
    assert summary.chapters[0].paragraphs() == [digest, 'The GM noted: "Kept".']
    gold = [point.value for point in summary.figures["elf"].purse.series]
    assert (gold[0], gold[-1], gold == sorted(gold), 5 <= len(gold) <= 10) == (0, 50, True, True)


@pytest.mark.parametrize(
    ("n", "kind", "text"),
    [
        (1, "orc", "an orc"),
        (2, "mummy", "two mummies"),
        (3, "dire-wolf", "three dire wolves"),
        (12, "beastman", "12 beastmen"),
        (2, "shaman", "two shamans"),
        (2, "witch", "two witches"),
        (1, "spearmen", "a band of spearmen"),
    ],
)
def test_kinds_are_counted_in_english(n, kind, text):
    assert prose.some(n, kind) == text


def test_the_story_holds_a_briefing_but_no_advice_on_commands():
    sample = Game.create(None, "heroquest", seed=1)
    (started,) = sample.events(QuestStarted)
    assert " ".join(started.briefing.split()) in " ".join(str(sample.summary()).split())
    from_a_book = Game.create(None, "heroquest", quest="printed", positions="table")
    assert "gm won" not in " ".join(str(from_a_book.summary()).split())


def test_nobody_comes_away_with_gold_that_was_lost_again():
    scene = Scene(positions="table").play("gm add elf gold 50; gm add elf gold -20")
    assert "Elf came away with 30 gold." in " ".join(str(scene.game.summary()).split())


@pytest.mark.parametrize(
    ("rules", "lines", "item"),
    [
        ("heroquest", "gm place zombie; gm give elf holy-water; elf douse zombie-1", "holy-water"),
        (
            "northwind",
            "gm give warden grey-char; warden cook grey-char; warden eat grey-char",
            "grey-char",
        ),
    ],
)
def test_an_item_with_a_verb_of_its_own_is_on_record_as_used(rules, lines, item):
    scene = Scene(rules, quest="printed", positions="table", dice="engine").play(lines)
    assert [event.item for event in scene.game.events(ItemUsed)] == [item]


def test_gold_that_is_handed_on_was_still_won():
    scene = Scene(positions="table").play("gm add elf gold 100; elf pay 60 dwarf")
    assert "The party won 100 gold." in " ".join(str(scene.game.summary()).split())
