"""What the GM can state in one line works alike in every base game."""

from typing import NamedTuple

import pytest

from questlog.authoring import Scene
from questlog.events import vocabulary as ev


class Cast(NamedTuple):
    """A game's words for what all games have. `stat` is one that heroes and monsters both have."""

    kind: str
    life: str
    stat: str
    purse: str = "gold"
    maximum: str = ""  # Of life that counts up.
    to_shop: str = ""
    cards: str = "engine"  # With a deck of Questlog's, nobody acts before their card.


GAMES = {
    "barrow": Cast("wight", "health", "attack"),
    "heroquest": Cast("fimir", "body", "attack"),
    "warhammer-quest": Cast("orc", "wounds", "strength", to_shop="travel village"),
    "sword-sorcery": Cast("road-reaver", "wounds", "armour", "crowns", maximum="hp"),
    "mage": Cast("spearmen", "strength", "combat", cards="table"),
}


class Evening:
    """A quest with no positions, two monsters, and a hero whose turn it is."""

    def __init__(self, stage, rules):
        self.stage, self.rules, self.cast = stage, rules, GAMES[rules]
        self.scene = stage(rules, positions="table", dice="engine", cards=self.cast.cards)
        state = self.scene.game.now.state
        self.hero, self.friend = [f.id for f in state.figures.values() if "hero" in f.tags][:2]
        self.orc, self.other = (self.place(self.cast.kind)[0] for _ in range(2))
        self.play("gm set {orc} max {life} 9; gm heal {orc} 9; gm turn {hero}")

    def spell(self, lines):
        return lines.format(**vars(self), **self.cast._asdict())

    def play(self, lines):
        self.scene.play(self.spell(lines))
        return self.scene

    def place(self, words):
        events = self.play(f"gm place {words}").events
        return [event.figure.id for event in events if isinstance(event, ev.FigurePlaced)]

    def most(self, id):
        sheet = self.scene.game.now.sheets[id]
        if self.cast.maximum:
            return sheet.stats[self.cast.maximum]
        return int(sheet.counters[self.cast.life].partition("/")[2])

    def left(self, id):
        value = self.scene[id][self.cast.life]
        return self.most(id) - value if self.cast.maximum else value

    def stat(self, id):
        return self.scene[id][self.cast.stat]

    def between_quests(self):
        game = self.scene.game
        self.play(f"gm won; gm quest {self.quest}")
        for line in filter(None, [self.cast.to_shop]):
            game.do(line)
        while game.now.question:
            game.do(game.actions()[0])

    @property
    def quest(self):
        samples = self.scene.game.rulebook.samples("quest")
        return "printed" if "printed" in samples else next(iter(samples))

    def credits_the_gm(self, id, topic, line):
        """Whether `why` leads to the entry with this line."""
        entry = next(x.entry for x in self.scene.game.log() if self.spell(line) in x.entry.line)
        why = self.scene.game.why(id, topic)
        return any(cause.entry == entry.number for _, cause in why.cause.walk())


@pytest.fixture(params=GAMES)
def evening(request, barrow):
    made = Evening(barrow if request.param == "barrow" else Scene, request.param)
    yield made
    assert made.scene.game.verify().findings == []


def test_set_any_stat(evening):
    evening.play('gm set {orc} {stat} 7 "the boss"; gm set {hero} {stat} 6')
    assert (evening.stat(evening.orc), evening.stat(evening.hero)) == (7, 6)
    assert evening.credits_the_gm(evening.orc, evening.cast.stat, "gm set {orc} {stat} 7")
    assert evening.credits_the_gm(evening.hero, evening.cast.stat, "gm set {hero} {stat} 6")


def test_add_for_good_or_for_a_while(evening):
    before = evening.stat(evening.hero)
    evening.play("gm add {hero} {stat} 1; gm add {hero} {stat} 2 until quest-end")
    evening.play("gm add {hero} {stat} 2 until quest end")
    assert evening.stat(evening.hero) == before + 5
    assert evening.credits_the_gm(evening.hero, evening.cast.stat, "{stat} 2 until")
    evening.between_quests()
    assert evening.stat(evening.hero) == before + 1


def test_until_the_end_of_the_turn(evening):
    before = evening.stat(evening.hero)
    evening.play("gm add {hero} {stat} 1 until turn-end")
    assert evening.stat(evening.hero) == before + 1
    evening.play("{hero} misses; {friend} misses")
    assert evening.stat(evening.hero) == before


def test_a_maximum(evening):
    evening.play("gm set {hero} max {life} 30; gm heal {hero} 99")
    assert (evening.most(evening.hero), evening.left(evening.hero)) == (30, 30)


def test_life_is_never_above_its_maximum(evening):
    evening.play("gm set {hero} max {life} 2")
    assert evening.left(evening.hero) == evening.most(evening.hero) == 2
    if not evening.cast.maximum:
        evening.play("gm set {hero} {life} 40")
        assert evening.left(evening.hero) == evening.most(evening.hero) == 40


def test_wound_and_heal(evening):
    events = evening.play("gm wound {orc} 3 by {hero}").events
    (wound,) = (event for event in events if isinstance(event, ev.Wounded))
    assert (wound.figure, wound.amount, wound.by) == (evening.orc, 3, evening.hero)
    evening.play("gm heal {orc} 2")
    assert evening.left(evening.orc) == 8


def test_a_whole_side_at_once(evening):
    heroes = (evening.hero, evening.friend)
    before = [evening.left(id) for id in heroes]
    evening.play("gm wound heroes 1")
    assert [evening.left(id) for id in heroes] == [life - 1 for life in before]
    assert evening.left(evening.orc) == 9
    evening.play("gm set monsters {stat} 8; gm heal all 1")
    assert evening.stat(evening.orc) == evening.stat(evening.other) == 8
    assert [evening.left(id) for id in heroes] == before


def test_a_new_kind_is_known_from_then_on(evening):
    most = evening.cast.maximum or evening.cast.life
    (first,) = evening.place(f"bog ogre like {{kind}} {most}=14")
    assert evening.place("2 bog ogres") == ["bog-ogre-2", "bog-ogre-3"]
    assert (first, evening.left("bog-ogre-3")) == ("bog-ogre-1", 14)
    assert evening.stat(first) == evening.stat(evening.other)
    assert evening.credits_the_gm("bog-ogre-3", evening.cast.stat, "like {kind}")
    evening.between_quests()
    evening.play("depart")
    assert evening.left(evening.place("bog ogre")[0]) == 14


def test_a_new_kind_needs_only_its_life(evening):
    most = evening.cast.maximum or evening.cast.life
    assert most in evening.scene.refused("gm place wyrm").reason
    (wyrm,) = evening.place(f"wyrm {most}=5")
    before = evening.left(evening.hero)
    evening.play(f"{{hero}} wounds wyrm 2; {wyrm} wounds {{hero}} 1")
    assert (evening.left(wyrm), evening.left(evening.hero)) == (3, before - 1)


def test_a_named_ally(evening):
    assert evening.place('{kind} named "Old Tam" ally {stat}=6') == ["old-tam"]
    figures = evening.scene.game.now.state.figures
    assert figures["old-tam"].side == figures[evening.hero].side
    assert evening.stat("old-tam") == 6
    evening.play("gm turn old tam; old tam wounds {orc} 4")
    assert evening.left(evening.orc) == 5


def test_a_hidden_figure_is_nowhere_in_a_players_view(evening):
    assert evening.place("lurking-dread like {kind} named Zzyzx hidden") == []
    game = evening.scene.game
    seen = repr([list(game.log(evening.hero)), game.at(seat=evening.hero).state])
    assert "dread" not in seen + repr(game.commands(evening.hero))
    assert "zzyzx" not in seen.lower()
    assert evening.play("gm reveal zzyzx")["zzyzx"].in_play


def test_rename(evening):
    story = evening.play("gm rename {orc} Grak; gm wound grak 1; gm wound {orc} 1").story
    assert evening.left(evening.orc) == 7
    assert story[-1].startswith("Grak ")


def test_own_items_and_effects_survive_into_the_exported_party(evening):
    before = evening.stat(evening.hero)
    evening.play('gm give {hero} "Ring of Might" {stat}+2; gm effect {hero} "Blessed" {stat}+1')
    assert evening.stat(evening.hero) == before + 3
    assert evening.credits_the_gm(evening.hero, evening.cast.stat, "Ring of Might")
    evening.play("gm set {friend} {stat} 9; gm give {friend} ring of might")
    evening.place("bog ogre like {kind}")
    evening.between_quests()
    party = evening.scene.game.party()
    again = evening.stage(evening.rules, positions="table", dice="engine", party=party)
    stats = [again[id][evening.cast.stat] for id in (evening.hero, evening.friend)]
    assert stats == [before + 3, 11]
    assert again.play("gm place bog ogre")["bog-ogre-1"].in_play


def test_what_is_stated_is_undone_and_amended(evening):
    game, before = evening.scene.game, evening.stat(evening.hero)
    gift = evening.play('gm give {hero} "Ring" {stat}+2').game.last
    game.accept(game.amend(gift, replace=evening.spell('gm give {hero} "Ring" {stat}+4')))
    assert evening.stat(evening.hero) == before + 4
    game.undo(to=gift - 1)
    assert (evening.stat(evening.hero), game.now.state.stated) == (before, ())


def test_kills(evening):
    evening.place("{kind}")
    events = evening.play("{hero} kills {orc} {other}").events
    kills = [(e.figure, e.by) for e in events if isinstance(e, ev.Killed)]
    assert kills == [(evening.orc, evening.hero), (evening.other, evening.hero)]
    assert "result entered" in " ".join(evening.scene.story)


def test_a_result_uses_the_action_and_no_dice(evening):
    game = evening.scene.game
    rolls = sum(1 for _ in game.events(ev.DiceRolled))
    evening.play("{hero} wounds {orc} 5")
    assert evening.left(evening.orc) == 4
    assert sum(1 for _ in game.events(ev.DiceRolled)) == rolls
    assert evening.scene.refused(evening.spell("{hero} misses {orc}")).code in ("phase", "rule")


def test_a_player_with_the_engines_dice_cannot_enter_a_result(evening):
    assert evening.scene.refused(evening.spell("{hero} kills {orc}"), evening.hero).code == "seat"


def test_a_spell_and_an_item_by_name_alone(evening):
    evening.play('gm give {hero} "Wand of Recall"')
    events = evening.play('{hero} use "Wand of Recall" {friend}').events
    assert [(e.item, e.target) for e in events if isinstance(e, ev.ItemUsed)] == [
        ("wand-of-recall", evening.friend)
    ]
    events = evening.play('gm turn {orc}; {orc} cast "Summon Orcs"').events
    assert [e.spell for e in events if isinstance(e, ev.SpellCast)] == ["summon-orcs"]


def test_sell_and_buy_at_a_stated_price(evening):
    evening.play('gm give {hero} "Gold Idol"')
    assert evening.scene.refused(evening.spell("{hero} sell gold idol 70")).code == "phase"
    evening.between_quests()
    evening.play('gm set {hero} {purse} 0; {hero} sell gold idol 70; {hero} buy "Old Map" 30')
    hero = evening.scene[evening.hero]
    assert (hero[evening.cast.purse], "gold-idol" in hero.items()) == (40, False)
    assert "old-map" in hero.items()


def test_every_command_describes_itself(evening):
    commands = {(c.by, c.verb): c for c in evening.scene.game.commands()}
    assert all(command.help for command in commands.values())
    figure, amount, by = commands["gm", "wound"].parameters
    assert (figure.kind, amount.kind, amount.least, by.keyword) == ("figure", "number", 1, "by")
    assert evening.orc in [choice.value for choice in figure.choices]
    assert all(command.by != "gm" for command in evening.scene.game.commands(evening.hero))


@pytest.mark.parametrize(
    ("rules", "tag"),
    [
        ("barrow", "frozen"),
        ("heroquest", "undead"),
        ("warhammer-quest", "fly"),
        ("sword-sorcery", "master"),
        ("mage", "fearless"),
    ],
)
def test_a_new_kind_keeps_its_tags(barrow, rules, tag):
    evening = Evening(barrow, rules)
    evening.place(f"ice troll tags {tag} {evening.cast.maximum or evening.cast.life}=3")
    (id,) = evening.place("ice troll")
    assert tag in evening.scene.game.now.state.figures[id].tags


def test_two_hidden_figures_cannot_share_a_square():
    scene = Scene(quest="printed").play("found b2; gm place orc d4 hidden")
    assert scene.refused("gm place goblin d4 hidden").code == "occupied"


def test_an_undo_says_which_numbers_to_put_back():
    game = Scene().play("gm set elf attack 5").game
    assert game.undo().put_back == ["Elf: attack 2 (was 5)."]
    game.do("gm set elf max body 8")
    assert game.undo().put_back == ["Elf: max body 6 (was 8)."]


def test_on_a_map_only_the_gm_is_told_that_a_figure_is_hidden():
    scene = Scene(quest="printed").play("found b2; gm place orc d4 named Gnash hidden")
    assert "`gm reveal gnash`" in scene.refused("barb attacks gnash").reason
    assert scene.refused("barb attacks gnash", "barbarian").code == "unknown"


def test_a_hidden_effect_that_two_heroes_bear_is_known_to_them_alone(evening):
    evening.play('gm effect {hero} "Zork" {stat}+1 hidden; gm effect {friend} zork hidden')
    game = evening.scene.game
    seats = [game.now.state.figures[id].seat for id in (evening.hero, evening.friend)]
    assert all(game.at(seat=seat).state.stated[0].name == "zork" for seat in seats)
    assert game.at(seat="monsters").state.stated == ()
    evening.play("gm effect {orc} zork")
    assert [each.audience for each in game.now.state.stated] == [""]


def test_adding_for_good_does_not_keep_what_was_for_a_while(evening):
    before = evening.stat(evening.hero)
    evening.play("gm set {hero} {stat} 9 until quest-end; gm add {hero} {stat} 1")
    assert evening.stat(evening.hero) == 9
    evening.between_quests()
    assert evening.stat(evening.hero) == before + 1


def test_adding_does_not_tell_or_keep_a_hidden_number(evening):
    before = evening.stat(evening.orc)
    evening.play('gm effect {orc} "Zork" {stat}=9 hidden; gm add {orc} {stat} 1')
    sheet = evening.scene.game.at(seat=evening.hero).sheets[evening.orc]
    assert sheet.stats[evening.cast.stat] == before + 1
    evening.play("gm clear {orc} zork")
    assert evening.stat(evening.orc) == before + 1


def test_adding_to_a_sleeper_shows_when_it_wakes():
    scene = Scene(positions="table").play("gm effect dwarf asleep; gm add dwarf defend 1")
    assert scene.play("gm clear dwarf asleep")["dwarf"]["defend"] == 3


@pytest.mark.parametrize("verb", ["effect", "give"])
def test_life_falls_with_its_maximum(evening, verb):
    stat = evening.cast.maximum or evening.cast.life
    evening.play(f'gm {verb} {{orc}} "Withering" {stat}-2')
    assert (evening.left(evening.orc), evening.most(evening.orc)) == (7, 7)


def test_life_falls_with_its_maximum_when_a_hero_puts_the_thing_on_or_is_handed_it(evening):
    stat, most = evening.cast.maximum or evening.cast.life, evening.most(evening.friend)
    evening.play("gm set {hero} max {life} 9; gm heal {hero} 9")
    evening.play(f'gm give {{hero}} "Ring" {stat}-1 stowed; {{hero}} equip ring')
    assert (evening.left(evening.hero), evening.most(evening.hero)) == (8, 8)
    evening.play("gm turn {hero}; {hero} give ring {friend}")
    assert (evening.left(evening.friend), evening.most(evening.friend)) == (most - 1, most - 1)


@pytest.mark.parametrize("loss", ["until turn-end; warden end", "; gm clear warden vigour"])
def test_wounds_that_count_up_kill_when_the_maximum_falls_to_meet_them(loss):
    scene = Scene("sword-sorcery", positions="table", dice="engine").play("gm set warden hp 6")
    until, _, then = loss.partition(";")
    scene.play(f'gm effect warden "Vigour" hp+3 {until}; gm wound warden 7')
    assert scene["warden"].in_play
    assert not scene.play(then)["warden"].in_play


def test_a_figure_that_is_brought_back_has_1_life(evening):
    events = evening.play("gm wound {orc} 9").play(evening.spell("gm move {orc}")).events
    assert (evening.scene[evening.orc].in_play, evening.left(evening.orc)) == (True, 1)
    assert not any(isinstance(event, ev.Killed) for event in events)


def test_a_quests_effects_end_with_it_even_for_the_dead(evening):
    evening.play('gm effect {friend} "Blessed" until quest-end; gm remove {friend}')
    evening.between_quests()
    assert "blessed" not in evening.scene[evening.friend].effects


@pytest.mark.parametrize("line", ["set zorb {stat} 2", 'effect zorb "Wary"', "move zorb"])
def test_a_hidden_figure_is_not_shown_by_a_change_to_its_sheet(evening, line):
    evening.place("{kind} named Zorb hidden")
    refusal = evening.scene.refused(evening.spell(f"gm {line}"))
    assert refusal.reason == "That figure is hidden. Say `gm reveal zorb`."


def test_one_with_no_name_is_revealed_by_its_kind():
    scene = Scene(positions="table").play("gm place orc hidden")
    assert "`gm reveal orc`" in scene.refused("gm set orc-1 body 3").reason
    assert scene.play("gm reveal orc")["orc-1"].in_play


def test_a_figure_whose_maximum_is_gone_is_not_brought_back(evening):
    evening.play(f'gm effect {{orc}} "Frail" {evening.cast.maximum or evening.cast.life}-20')
    assert "no life" in evening.scene.refused(evening.spell("gm move {orc}")).reason


def test_a_hidden_figure_can_be_withdrawn_unseen(evening):
    evening.place("{kind} named Zorb hidden")
    game = evening.play("gm remove zorb").game
    assert "zorb" not in repr(game.now.state.features).lower()
    assert "zorb" not in repr(list(game.log(evening.hero))).lower()


def test_a_wound_takes_no_more_life_than_there_is(evening):
    events = evening.play("gm wound {orc} 30").events
    assert [event.amount for event in events if isinstance(event, ev.Wounded)] == [9]


def test_a_turn_that_the_gm_gives_keeps_what_lasts_until_its_end(evening):
    before = evening.stat(evening.friend)
    evening.play("gm add {friend} {stat} 2 until turn-end; gm turn {friend}")
    assert evening.stat(evening.friend) == before + 2


def test_a_turn_that_the_gm_gives_is_not_the_one_that_is_missed(evening):
    evening.play('gm effect {friend} "Dizzy" until missed-turn')
    events = evening.play("gm turn {friend}").events
    turns = [(type(e), e.owner) for e in events if isinstance(e, ev.TurnBegun | ev.TurnEnded)]
    assert turns[-1] == (ev.TurnBegun, evening.friend)
    assert "dizzy" in evening.scene[evening.friend].effects


@pytest.mark.parametrize(
    "lines",
    [
        'gm give {hero} "Old Map"',
        'gm give {hero} "Old Map" stowed',
        'gm give {hero} "Belt" {most}+2; gm heal {hero} 2',
        'gm effect {hero} "Vigour" {most}+3; gm heal {hero} 2',
        "gm add {hero} {purse} -2000",
        "gm add {hero} {stat} -9",
    ],
)
def test_an_exported_hero_comes_back_the_same(evening, lines):
    evening.play(lines.replace("{most}", evening.cast.maximum or evening.cast.life))
    if evening.rules == "mage":
        evening.play("gm heal {hero} 9")  # A mage's wounds last one battle.
    again = evening.stage(evening.rules, positions="table", party=evening.scene.game.party())
    was, now = evening.scene[evening.hero], again[evening.hero]
    numbers = (evening.cast.life, evening.cast.stat, evening.cast.purse)
    assert [now[name] for name in numbers] == [was[name] for name in numbers]
    for state in ("ready", "stowed", "spent"):
        assert sorted(now.items(state)) == sorted(was.items(state))


def test_a_spent_item_is_exported_as_spent():
    scene = Scene(positions="table").play('gm give elf "Wand" attack+1 spent')
    elf = Scene(positions="table", party=scene.game.party())["elf"]
    assert (elf.items("spent"), elf["attack"]) == (["wand"], 2)


def test_an_exported_hero_keeps_the_mind_that_an_item_gives():
    scene = Scene(positions="table").play('gm give elf "Circlet" mind+2; gm add elf mind 1')
    assert Scene(positions="table", party=scene.game.party())["elf"]["mind"] == 5


def test_a_warrior_who_is_down_is_exported_on_his_feet():
    scene = Scene("warhammer-quest", positions="table", dice="engine").play("gm wound dwarf 99")
    again = Scene("warhammer-quest", positions="table", party=scene.game.party())
    assert again["dwarf"]["wounds"] == 1
