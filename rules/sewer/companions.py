"""The pig and the urchin, who tag along and stand in nobody's way."""

from collections.abc import Mapping

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Query, Refused, Table, bestiary, faces, roll, turns
from questlog.rules.sewer import event_cards, water, whereabouts
from questlog.rules.sewer.pack import pack
from questlog.rules.warhammer_quest import api as whq
from questlog.rules.warhammer_quest.api import moments

PIG, URCHIN = "pig", "urchin"
HOLDING, TRUST, RESCUER, LUCK = "holding-urchin", "urchins-trust", "urchins-friend", "luck-tokens"
PIG_KEEPS, SLIP, MOST_GOLD_DICE = 2, 4, 12


def present(table: Table, name: str) -> Figure | None:
    return next((f for f in table.figures(whq.BYSTANDERS) if f.kind == name), None)


def _from_party(table: Table, but: Figure | None = None) -> Mapping[str, int]:
    party = (table.place_of(warrior) for warrior in whq.warriors(table) if warrior != but)
    return ql.steps_from(whq.board(table).layout, *party, diagonally=True)


def furthest(table: Table, figure: Figure, most: int, chooser: Figure) -> list[str]:
    """A route over dry, lit squares to the one furthest from any warrior."""
    space, away, here = whq.board(table), _from_party(table, figure), table.place_of(figure)
    light, water = set(whq.lit_squares(table)), whereabouts.open_water(table)
    if here not in light:  # Left behind, he makes for the light instead.
        way = ql.steps_from(space.layout, *sorted(light), diagonally=True)
        near = min(whq.destinations(table, figure, most), key=lambda place: way.get(place, whq.FAR))
        return [near] if near != here else []
    routes = ql.Routes(
        here,
        lambda place: space.layout.steps(place, True),
        lambda _, to: 1 if to in light and to not in water and space.free(to) else None,
        most,
    )
    best = max(away.get(place, 0) for place in routes.costs)
    ties = [place for place in routes.costs if away.get(place, 0) == best]
    return routes.to(table.choose(chooser, "square", f"Where does {figure} go?", ties))


def _keep_near(table: Table, figure: Figure, gap: int, options: Mapping[str, int]) -> None:
    away = _from_party(table)
    best = min(options, key=lambda p: (abs(away.get(p, whq.FAR) - gap), options[p]), default="")
    if best and best != table.place_of(figure):
        table.move(figure, best)


def _appear(table: Table, kind: str, habit: str) -> tuple[Figure, list[str]] | None:
    """The newcomer and the squares where it might start, if that is ours to say."""
    if present(table, kind):
        return None
    name = "" if kind in table.state.figures else kind.capitalize()
    figure = bestiary.summon(table, kind, name=name, side=whq.BYSTANDERS)
    if not table.mapped:
        table.remind(figure, f"After the warriors have moved, the {kind} moves 4: {habit}.")
        return None
    free = [place for place in whq.lit_squares(table) if whq.board(table).free(place)]
    dry = [place for place in free if place not in whereabouts.open_water(table)]
    return figure, dry or free or [table.place_of(whq.leader(table))]


@event_cards.card("pig")
def pig(table: Table, _: Figure) -> None:
    if found := _appear(table, PIG, "it keeps 2 squares from the nearest warrior"):
        _keep_near(table, found[0], PIG_KEEPS, dict.fromkeys(found[1], 0))


@pack.on(moments.WarriorsDone, "sewer.event.pig", order=10)
def _trot_along(table: Table, _: Figure, __: moments.WarriorsDone) -> None:
    if (figure := present(table, PIG)) and table.mapped:
        _keep_near(table, figure, PIG_KEEPS, whq.destinations(table, figure))


@pack.modifier("unexpected-on", "sewer.event.pig-noise")
def _noisy(table: Table, _: Figure, __: Query) -> Change | None:
    return Change("at-least", 2) if present(table, PIG) or _squealed(table) else None


@pack.on(moments.Evaded, "sewer.event.pig-squeal")
def _squeal(table: Table, figure: Figure, _: moments.Evaded) -> None:
    if figure.kind == PIG:
        table.gain(ql.QUEST, "squealing", value=turns.round_number(table))


def _squealed(table: Table) -> bool:
    squeal = table.effect(ql.QUEST, "squealing")
    return bool(squeal and squeal.value < turns.round_number(table))


@pack.modifier("unexpected-cards", "sewer.event.pig-squeal")
def _doubled(table: Table, _: Figure, __: Query) -> Change | None:
    return Change("at-least", 2) if _squealed(table) else None


@pack.on(ql.QuestEnding, "sewer.event.pig-reward")
def _to_market(table: Table, warrior: Figure, _: ql.QuestEnding) -> None:
    if present(table, PIG) and warrior == whq.leader(table):
        share, odd = divmod(roll(table, None, "pig", "2d6x50"), len(party := whq.warriors(table)))
        for each in party:
            whq.earn(table, each, share + odd if each == warrior else share)


@event_cards.card("urchin")
def urchin(table: Table, bearer: Figure) -> None:
    if found := _appear(table, URCHIN, "he keeps as far off as the light allows"):
        (figure, free), away = found, _from_party(table)
        space, party = whq.board(table), whq.warriors(table)
        seen = [place for place in free if any(space.reaches(ql.SIGHT, w, place) for w in party)]
        table.move(figure, max(seen or free, key=lambda place: away.get(place, 0)))


def _spared(target: Figure) -> str | None:
    return "Nobody may harm the urchin." if target.kind == URCHIN else None


pack.veto(moments.Attacking, "sewer.event.urchin")(lambda table, _, attack: _spared(attack.target))
pack.veto(moments.Casting, "sewer.event.urchin")(lambda table, _, casting: _spared(casting.target))


def _held(table: Table) -> bool:
    return any(table.has(warrior, HOLDING) for warrior in whq.warriors(table))


def _slip_away(table: Table, figure: Figure) -> None:
    if not table.mapped:
        table.remind(figure, f"Move the urchin {SLIP} squares away.")
    elif route := furthest(table, figure, SLIP, whq.leader(table)):
        table.move(figure, route[-1], route[:-1])


@pack.on(moments.WarriorsDone, "sewer.event.urchin", order=20)
def _skulk(table: Table, _: Figure, __: moments.WarriorsDone) -> None:
    if not (figure := present(table, URCHIN)) or not table.mapped or _held(table):
        return
    if table.has(figure, "calmed"):
        _keep_near(table, figure, 1, whq.destinations(table, figure))
    else:
        _slip_away(table, figure)


def _skittish(table: Table) -> Figure | None:
    figure = present(table, URCHIN)
    return figure if figure and not table.has(figure, "calmed") and not _held(table) else None


@pack.on(ql.TurnEnded, "sewer.event.urchin-roll")
def _beside_him(table: Table, warrior: Figure, _: ql.TurnEnded) -> None:
    if ql.HERO not in warrior.tags or table.effect(warrior, "_met"):
        return
    table.lose(warrior, HOLDING)
    figure = _skittish(table) if table.mapped and whq.able(table, warrior) else None
    if figure and table.space.holds(ql.TOUCHING, warrior, figure):
        _meet(table, warrior, figure)


@pack.verb("approach", "sewer.event.urchin-roll", step="act", order=8)
def approach(table: Table, warrior: Figure) -> None:
    """With no positions, end the turn next to the urchin."""
    water.must_be_unmapped(table)
    if not (figure := _skittish(table)) or ql.HERO not in warrior.tags:
        raise Refused("rule", "There is no urchin to approach.", table.rule)
    _meet(table, warrior, figure)


@pack.verb("calm", "sewer.urchin.struggle", step="toil", having=HOLDING, order=-1)
def calm(table: Table, warrior: Figure) -> None:
    """Spend the turn calming the urchin whom this warrior holds."""
    if not (figure := present(table, URCHIN)):
        raise Refused("rule", "The urchin is gone.", table.rule)
    table.lose(warrior, HOLDING)
    _meet(table, warrior, figure, "calming")


@pack.modifier(URCHIN, "sewer.urchin.eye-contact")
def _trusted(table: Table, warrior: Figure, _: Query) -> Change | None:
    trust = table.effect(warrior, TRUST)
    return Change("add", trust.value, f"{warrior.id}/{TRUST}") if trust else None


pack.modifier(URCHIN, "sewer.urchin.struggle", when="calming")(lambda *_: Change("add", 1))
RESULTS = ("steal", "scream", "eye-contact", "struggle", "calmed", "reward")


def _meet(table: Table, warrior: Figure, figure: Figure, *tags: str) -> None:
    table.gain(warrior, "_met", ql.Until.TURN_END)
    score = table.total(warrior, URCHIN, stat=URCHIN, tags=tags)
    result = RESULTS[max(1, min(score, len(RESULTS))) - 1]
    with table.citing(f"sewer.urchin.{result}"):
        match result:
            case "steal":
                ql.inventory.lose_money(table, warrior, roll(table, warrior, "gold", "d6x20"))
            case "scream":
                table.say(figure, "The urchin screams.")
                whq.draw_event(table)
            case "eye-contact":
                adds_up = table.option("urchin-bonus") == "cumulative"
                more = table.effect_value(warrior, TRUST) if adds_up else 0
                table.gain(warrior, TRUST, ql.Until.QUEST_END, more + 1)
            case "struggle":
                table.gain(warrior, HOLDING)
            case _:
                table.gain(figure, "calmed")
                table.gain(warrior, RESCUER, ql.Until.QUEST_END, 1 if result == "reward" else 0)
                if table.option("urchin-luck") == "immediate":
                    table.add(warrior, LUCK, 1)
        if result in RESULTS[:3]:
            _slip_away(table, figure)


@pack.on(ql.QuestEnding, "sewer.urchin.calmed")
def _gratitude(table: Table, warrior: Figure, _: ql.QuestEnding) -> None:
    if rescue := table.effect(warrior, RESCUER):
        if table.option("urchin-luck") == "at-end":
            table.add(warrior, LUCK, 1)
        if rescue.value:
            with table.citing("sewer.urchin.reward"):
                whq.earn(table, warrior, 20 * _gold_roll(table, warrior))


def _gold_roll(table: Table, warrior: Figure) -> int:
    if table.option("gold-roll") == "one-d6":
        return table.total(warrior, "gold")
    text = "How many dice for the Gold roll? Any 1 loses it all."
    count = table.ask_number(warrior, "dice", text, 1, MOST_GOLD_DICE)
    dice = faces(table, warrior, "gold", count, any_order=True)
    return 0 if 1 in dice else sum(dice)


@pack.verb("luck", "sewer.urchin.calmed", step="cast", order=8)
def luck(table: Table, warrior: Figure) -> None:
    """Spend a Luck Token: the warrior's next miss or failed test is rolled again."""
    if table.counter(warrior, LUCK) <= 0 or table.has(warrior, "lucky"):
        raise Refused("rule", f"{warrior} has no Luck Token to spend now.", table.rule)
    table.add(warrior, LUCK, -1)
    table.gain(warrior, "lucky")


@pack.on(moments.Failed, "sewer.urchin.calmed", having="lucky")
def _roll_again(table: Table, warrior: Figure, failed: moments.Failed) -> None:
    failed.draft.settled = table.lose(warrior, "lucky")
