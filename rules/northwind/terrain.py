"""Ice Spikes and Blind sides."""

from questlog import authoring as ql
from questlog.authoring import Figure, Refused, Table, events
from questlog.rules.northwind.decks import suffer
from questlog.rules.northwind.pack import flies, pack, special
from questlog.rules.sword_sorcery import api as ss

SPIKE, BLIND_SIDE = "ice-spike", "blind-side"
ACTIVE, INACTIVE = "active", "inactive"


def _impale(table: Table, figure: Figure) -> None:
    spared = ql.HERO not in figure.tags and table.option("spikes-hit-companions") == "no"
    if figure.side == ql.MONSTERS or flies(table, figure) or spared:
        table.say(figure, f"The spike does not touch {figure}.", "northwind.ice-spike.immune")
        return
    table.record(events.TrapSprung, figure.id, SPIKE, table.place_of(figure))
    saves_both = table.option("spike-save") == "both"
    if saves_both and ss.saves(table, figure):
        return
    ss.inflict(table, figure, "slow")
    if table.in_play(figure) and (saves_both or not ss.saves(table, figure)):
        suffer(table, figure, SPIKE)


@pack.on(ss.Entered, "northwind.ice-spike.enter")
def tread(table: Table, figure: Figure, entered: ss.Entered) -> None:
    if table.markers(entered.area).get(SPIKE) == ACTIVE:
        _impale(table, figure)


@pack.verb("spiked", "northwind.ice-spike.enter", listed=False)
def spiked(table: Table, figure: Figure) -> None:
    """With no positions: the figure has entered an area with an active Ice Spike."""
    if table.mapped:
        table.refuse("Questlog knows where the spikes are.", "core.positions")
    _impale(table, figure)


def _raise_spike(table: Table, area: str) -> None:
    table.mark(area, SPIKE, ACTIVE)
    for figure in ss.board(table).figures_in(area):
        _impale(table, figure)


def _place(table: Table, area: str, side: str) -> None:
    if SPIKE in table.markers(area):
        table.say(None, f"{area} has its Ice Spike already.", "northwind.ice-spike.limit")
    elif side == ACTIVE:
        _raise_spike(table, area)
    else:
        with table.citing("northwind.ice-spike.inactive"):
            table.mark(area, SPIKE, INACTIVE)


@special("spike")
def spike_underfoot(table: Table, figure: Figure, _: ss.Afflicted) -> None:
    if area := table.place_of(figure):
        _place(table, area, ACTIVE)
    elif not table.mapped:
        table.remind(figure, f"An Ice Spike is placed in {figure}'s area.")
        for hero in (figure, *table.space.who(ql.SAME_AREA, figure, table.figures(ql.HEROES))):
            _impale(table, hero)


HOW = ql.one_of("way", (ACTIVE, INACTIVE, "flip", "remove")).optional()


@pack.verb("spike", "northwind.ice-spike.placed", ql.PLACE, HOW, by=ql.GM)
def gm_spike(table: Table, area: str, how: str | None) -> None:
    """Place an Ice Spike, flip it, or remove it as a special effect would."""
    showing = table.markers(area).get(SPIKE)
    table.must_be_mapped("say `gm inflict HERO spike`")
    if how in ("flip", "remove") and not showing:
        raise Refused("rule", f"There is no Ice Spike in {area}.", table.rule)
    if how == "remove":
        with table.citing("northwind.ice-spike.duration"):
            table.unmark(area, SPIKE)
    elif how != "flip":
        _place(table, area, how or ACTIVE)
    elif showing == ACTIVE:
        table.mark(area, SPIKE, INACTIVE)
    else:
        _raise_spike(table, area)


def _scroll(table: Table, area: str, toward: str) -> bool:
    return f"{BLIND_SIDE}-{area}-{toward}" in table.state.features


@pack.veto(ss.Looking, "northwind.blind-side.block")
def blinded(table: Table, figure: Figure, look: ss.Looking) -> str | None:
    """The scroll belongs to one side of its edge, so the other side sees across."""
    if not _scroll(table, look.area, look.toward):
        return None
    if flies(table, figure) and table.in_force("northwind.blind-side.flying"):
        return None
    return f"{figure} cannot see across the Blind side from {look.area} to {look.toward}."


@pack.on(ss.Attacking, "northwind.blind-side.block")
def explain_the_shot(table: Table, figure: Figure, attack: ss.Attacking) -> None:
    """Players dispute a shot over a scroll, so the record says why it was allowed."""
    here, there = table.place_of(figure), table.place_of(attack.target)
    if _scroll(table, here, there) and flies(table, figure):
        table.say(figure, f"{figure} sees over the Blind side.", "northwind.blind-side.flying")
    elif _scroll(table, there, here):
        table.say(figure, "The Blind side faces the other way.", "northwind.blind-side.one-way")


pack.use(ql.Marker(SPIKE, "northwind.ice-spike.enter", lambda table: (ACTIVE, INACTIVE)))
