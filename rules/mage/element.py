"""Element magic: the ground, the weather, and fire."""

from attrs import evolve

from questlog.engine.api import Figure, Table, counted
from questlog.engine.geometry import api as geo
from questlog.engine.geometry.api import Piece, Shape, Terrain, lay, place
from questlog.rules.mage import castings, harm, moments, spells, troops
from questlog.rules.mage.aiming import Aim, ask_for_units
from questlog.rules.mage.battlefield import field_of, own_wargame, units
from questlog.rules.mage.components import COMPONENTS, STAGES
from questlog.rules.mage.pack import pack
from questlog.rules.mage.weather import EVERYWHERE, proof_against

WORKS = ("earthwork", "palisade", "stone-fort")  # Fortifications, from step 1 up.
CHANGED = 1  # The layer of ground that a spell has changed.
HIT_IN_THE_OPEN, HIT_IN_SHELTER = 5, 3
ADJACENT = geo.within_inches(1)


def _overlapping(table: Table, base: Shape) -> list[Terrain]:
    pieces, size = field_of(table).terrain, geo.read_base(troops.UNIT_BASE)
    return [piece for piece in pieces if geo.grown(piece.shape, size).buries(base.centre)]


def _is_structure(piece: Terrain) -> bool:
    ground = piece.ground
    return ground.solid or ground.sight in (geo.LOW, geo.BLOCKED) or "shelter" in ground.tags


@spells.working("change-terrain")
def change_terrain(table: Table, aim: Aim) -> None:
    if not table.mapped:
        way = "rougher" if aim.shift > 0 else "clearer"
        bases = counted(aim.size, "base")
        table.remind(None, f"Make {bases} of natural ground one stage {way}, for good.")
    for base in aim.area:
        with table.citing("mage.element.change-terrain-exempt"):
            for piece in filter(_is_structure, _overlapping(table, base)):
                table.say(None, f"The {piece} stands as it was.")
        _shift(table, base, aim.shift)


def _shift(table: Table, base: Shape, shift: int) -> None:
    """A base's stage is that of the natural ground under its centre."""
    natural = (piece for piece in field_of(table).under(base.centre) if not _is_structure(piece))
    under = [piece for piece in natural if piece.ground.layer <= CHANGED]
    ground = max(geo.uppermost(under), key=lambda piece: piece.ground.cost, default=None)
    stage = min(ground.ground.cost if ground else 1, len(STAGES)) - 1 + shift
    if not 0 <= stage < len(STAGES):
        table.say(None, f"The ground at {place(base.centre)} can change no further.")
        return
    new = evolve(COMPONENTS(table).terrain[STAGES[stage]], layer=CHANGED)
    if ground and stage:  # Thicker or thinner woods are still woods.
        new = evolve(new, sight=ground.ground.sight, cover=ground.ground.cover)
    if ground and ground.shape == base and ground.ground.layer:
        table.features.remove(ground.feature)
    left, top, right, bottom = base.bounds
    lay(table, Piece(STAGES[stage], f"box {place((left, top))} {place((right, bottom))}"), new)


def _storm_shape(centre: str) -> str:
    return f"circle {centre} 8"


def _cast_on(aim: Aim) -> str:
    """The figure or the place that a storm is centred on, if Questlog knows."""
    if aim.named:
        return aim.named[0].id
    return place(aim.area[0].centre) if aim.area else ""


@spells.working("storm")
def storm(table: Table, aim: Aim) -> None:
    on = _cast_on(aim)
    if not table.mapped:
        text = 'Mark a storm of 4" radius: half moves, no flying, no shots in, out or through.'
        table.remind(None, text)
        caught = _caught(table, aim, [f for f in table.figures() if table.has(f, "shield")])
        exposed = spells.unshielded(table, aim.caster, caught)
        centre = f"@{on or castings.next_number(table)}"
        castings.begin(table, aim.caster, aim.name, [centre])
        _keep_off(table, centre, [figure for figure in caught if figure not in exposed])
        return
    for old in castings.castings(table, aim.name):
        same = [t for t in old.targets if (f := table.state.features.get(t)) and f.state == on]
        if same and table.option("same-spell") == "replace":
            with table.citing("mage.spell.stacking"):
                castings.release(table, old)
    piece = Piece("storm", _storm_shape(place(aim.area[0].centre)))
    cloud = lay(table, piece, COMPONENTS(table).terrain["storm"], on)
    castings.begin(table, aim.caster, aim.name, [cloud.id])
    caught = field_of(table).caught(*aim.area)
    exposed = spells.unshielded(table, aim.caster, caught)
    _keep_off(table, cloud.id, [figure for figure in caught if figure not in exposed])


def _keep_off(table: Table, storm: str, shielded: list[Figure]) -> None:
    for figure in table.figures():
        table.lose(figure, proof_against(storm))  # That was an earlier storm of the same name.
    for figure in shielded:
        table.gain(figure, proof_against(storm))


@pack.on(moments.Moved, "mage.element.storm")
def storm_follows(table: Table, figure: Figure, _: moments.Moved) -> None:
    """A storm's state is the figure or the place that it was cast on."""
    if table.mapped and table.option("storm-follows-target") == "yes":
        here = table.place_of(figure)
        for cloud in (p.feature for p in field_of(table).tagged("storm")):
            if cloud.state == figure.id:
                details = {**cloud.details, "shape": _storm_shape(here)}
                table.features.put(evolve(cloud, places=(here,), details=details))


@spells.working("weather")
def poor_weather(table: Table, aim: Aim) -> None:
    local = table.option("weather-area") != EVERYWHERE
    centre = table.place_of(aim.caster) if local else ""
    castings.begin(table, aim.caster, aim.name, [centre or EVERYWHERE])
    if not table.mapped:
        where = f'Within 24" of {aim.caster}' if local else "Everywhere"
        table.remind(None, f"{where}, spotting is one band worse and moves are a quarter less.")


def _caught(table: Table, aim: Aim, among: list[Figure], *, unnamed: bool = False) -> list[Figure]:
    if table.mapped:
        return [figure for figure in field_of(table).caught(*aim.area) if figure in among]
    named = [figure for figure in aim.named if figure in among]
    who = "Who else" if named else "Who"
    text = f"{who} is caught in the {aim.name}?"
    if unnamed:
        return named + ask_for_units(table, aim.caster, text, named)
    rest = [figure for figure in among if figure not in named]
    return named + table.choose_several(aim.caster, "caught", text, rest)


@spells.working("earthquake")
def earthquake(table: Table, aim: Aim) -> None:
    caught = _caught(table, aim, units(table), unnamed=own_wargame(table))
    victims = spells.unshielded(table, aim.caster, caught)
    if table.mapped:
        field, shelters = field_of(table), field_of(table).tagged("shelter")
        sheltered = [u for u in victims if any(p.shape.covers(field.at(u)) for p in shelters)]
    else:
        text = "Which of them are in a building or fortification?"
        sheltered = table.choose_several(aim.caster, "sheltered", text, victims)
    for unit in victims:
        inside = unit in sheltered
        with table.citing(f"mage.element.earthquake-{'building' if inside else 'open'}"):
            if table.total(unit, "earthquake") >= (HIT_IN_SHELTER if inside else HIT_IN_THE_OPEN):
                harm.hit(table, unit, aim.caster, aim.name)
    if not table.mapped:
        bases = counted(aim.size, "base")
        table.remind(None, f"Each fortification under the {bases} drops one step.")
    for piece in dict.fromkeys(piece for base in aim.area for piece in _overlapping(table, base)):
        if "fortification" in piece.ground.tags:
            lower(table, piece)


def lower(table: Table, works: Terrain) -> None:
    table.features.remove(works.feature)
    if works.kind in WORKS[1:]:
        kind = WORKS[WORKS.index(works.kind) - 1]
        lay(table, Piece(kind, works.feature.details["shape"]), COMPONENTS(table).terrain[kind])


@spells.working("explosion")
def explosion(table: Table, aim: Aim) -> None:
    struck: list[Figure] = []
    reached = aim.figures[:1]
    while reached:
        struck += reached
        damage = harm.d3(table, aim.caster, "explosion")
        # Measured first, as the hits may take the unit off the table.
        beside = _beside(table, struck) if damage == 3 and not own_wargame(table) else []
        harm.hit(table, struck[-1], aim.caster, aim.name, damage)
        if damage < 3:
            return
        table.rule = "mage.element.explosion-chain"
        reached = spells.unshielded(table, aim.caster, _spread(table, aim.caster, struck, beside))


def _beside(table: Table, struck: list[Figure]) -> list[Figure]:
    spared = [unit for unit in units(table) if unit not in struck]
    return table.space.who(ADJACENT, struck[-1], spared)


def _spread(
    table: Table, caster: Figure, struck: list[Figure], beside: list[Figure]
) -> list[Figure]:
    text = f'Which unit within 1" of {struck[-1]} does the blast spread to?'
    if own_wargame(table):
        return ask_for_units(table, caster, text, struck, most=1)
    foes_first = sorted(beside, key=lambda unit: unit.side == caster.side)
    return [table.choose(caster, "chain", text, foes_first)] if beside else []
