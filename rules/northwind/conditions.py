"""Necrosis and the Incapacitating Conditions."""

from questlog import authoring as ql
from questlog.authoring import Change, Figure, Lost, Table, TurnEnded, life
from questlog.rules.northwind.pack import pack, special
from questlog.rules.sword_sorcery import api as ss

NECROSIS = "necrosis"
INCAPACITIES = IMMOBILIZED, EXHAUSTED, DAZED = ("immobilized", "exhausted", "dazed")
INFLICTIONS = ("immobilize", "exhaust", "daze")  # The same three, as cards word them.


def necrosis(table: Table, figure: Figure) -> int:
    side = table.markers(figure).get(NECROSIS)
    return ss.SIDES.index(side) if side in ss.SIDES[1:3] else 0


@special(NECROSIS)
def necrotise(table: Table, figure: Figure, given: ss.Afflicted) -> None:
    held = necrosis(table, figure)
    if figure.side != ql.HEROES:
        table.say(figure, f"Necrosis does not touch {figure}.")
    elif given.rank > held:
        with table.citing("northwind.necrosis.upgrade" if held else table.rule):
            table.mark(figure, NECROSIS, ss.SIDES[given.rank])
        table.action.touch(figure)
        with table.citing("northwind.necrosis.death"):
            if life.left(table, figure) <= 0:
                table.say(figure, f"The Necrosis leaves {figure} no more HP than wounds.")
            life.check_death(table, figure, given.by, NECROSIS)
    elif given.rank == held or table.option("necrosis-lower-rank") == "one-hp":
        with table.citing(f"northwind.necrosis.{'repeat' if given.rank == held else 'lower'}"):
            life.wound(table, figure, 1, given.by, cause=NECROSIS)
    else:
        table.say(figure, f"{figure}'s Necrosis is worse already.", "northwind.necrosis.lower")


@pack.modifier("hp save", "northwind.necrosis.apply")
def rot(table: Table, figure: Figure, query: ql.Query) -> Change | None:
    """Each side's penalties are the numbers of a trait, so that a table can enter its own."""
    if not (rank := necrosis(table, figure)):
        return None
    side = table.book.traits[f"{NECROSIS}-{ss.SIDES[rank]}"]
    amount = side.numbers.get(query.stat)
    return Change("add", amount, f"{figure.id}/{NECROSIS}", side.rule) if amount else None


@pack.on(ss.Ticked, "northwind.necrosis.decay")
def decay(table: Table, figure: Figure, _: ss.Ticked) -> None:
    if rank := necrosis(table, figure):
        if rank == 1:
            table.unmark(figure, NECROSIS)
        else:
            table.mark(figure, NECROSIS, ss.SIDES[1])
        table.action.touch(figure)


def incapacity(table: Table, figure: Figure) -> int:
    return max((n for n, name in enumerate(INCAPACITIES, 1) if table.has(figure, name)), default=0)


@special(*INFLICTIONS, *INCAPACITIES)
def incapacitate(table: Table, hero: Figure, given: ss.Afflicted) -> None:
    names = INFLICTIONS if given.name in INFLICTIONS else INCAPACITIES
    rank, held = names.index(given.name) + 1, incapacity(table, hero)
    if ql.HERO not in hero.tags:
        table.say(hero, f"Only heroes are incapacitated, and {hero} is none.")
        return
    with table.citing("northwind.incapacitated.ranks"):
        if rank > held:
            for name in INCAPACITIES:
                table.lose(hero, name)
            table.gain(hero, INCAPACITIES[rank - 1])
        elif rank == held:
            life.wound(table, hero, 1, given.by, cause=INCAPACITIES[rank - 1])
        else:
            table.say(hero, f"{hero} is {INCAPACITIES[held - 1]} already.")


def _suffers(table: Table, hero: Figure, name: str) -> bool:
    if table.option("incapacitation-ranks") == "cumulative":
        return incapacity(table, hero) > INCAPACITIES.index(name)
    return table.has(hero, name)


@pack.veto(ss.Leaving, "northwind.incapacitated.immobilize")
def rooted(table: Table, hero: Figure, _: object) -> str | None:
    """It is leaving that is barred, and not the Dash, so the hero can still stand up."""
    return f"{hero} is Immobilized." if _suffers(table, hero, IMMOBILIZED) else None


@pack.veto(ss.Doing, "northwind.incapacitated.immobilize")
def no_movement(table: Table, hero: Figure, doing: ss.Doing) -> str | None:
    return rooted(table, hero, doing) if doing.activity == ss.MOVING else None


@pack.veto(ss.Doing, "northwind.incapacitated.exhausted")
def no_actions(table: Table, hero: Figure, doing: ss.Doing) -> str | None:
    barred = doing.activity == ss.ACTION and _suffers(table, hero, EXHAUSTED)
    return f"{hero} is Exhausted, and takes no Actions." if barred else None


@pack.veto(ss.Doing, "northwind.incapacitated.dazed")
def no_combat(table: Table, hero: Figure, doing: ss.Doing) -> str | None:
    barred = doing.activity == ss.COMBAT and _suffers(table, hero, DAZED)
    return f"{hero} is Dazed, and has no Combat." if barred else None


@pack.on(Lost, "northwind.incapacitated.immobilize-stand", having=IMMOBILIZED)
def stands_in_place(table: Table, hero: Figure, lost: Lost) -> None:
    if lost.effect == ss.KO and ss.used(table, hero, ss.ACTION):
        table.say(hero, f"{hero} stands up, but cannot leave the area.")


@pack.on(TurnEnded, "northwind.incapacitated.discard")
def recover(table: Table, hero: Figure, _: TurnEnded) -> None:
    if held := incapacity(table, hero):
        table.say(hero, f"{hero}'s turn is over, and the token comes off.")
        table.lose(hero, INCAPACITIES[held - 1])


@pack.on(ss.Attacking, "northwind.incapacitated.dazed-other", having=DAZED)
def attacks_anyway(table: Table, hero: Figure, attack: ss.Attacking) -> None:
    if ss.REACTION not in attack.tags:
        table.say(hero, f"{hero} is Dazed, but this attack takes no Combat.")


pack.use(ql.Marker(NECROSIS, "northwind.necrosis.apply", lambda table: ss.SIDES[1:3]))
