"""`gm place`: figures of any kind, old or new, several at a time, hidden or not."""

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile

from attrs import evolve

from questlog.engine import matching
from questlog.engine.commands import params
from questlog.engine.matching import Match
from questlog.engine.notation import Text, slug
from questlog.engine.pack import Pack
from questlog.engine.rulebook.verbs import Param
from questlog.engine.table import Table
from questlog.engine.tabletop import bestiary, stating
from questlog.engine.tabletop.bestiary import life_stat
from questlog.engine.tabletop.documents import vet_typed
from questlog.engine.tabletop.overrides.targets import as_shown, conceal_all
from questlog.engine.tabletop.roster import Roster
from questlog.engine.tabletop.stating import StatChange
from questlog.events.classes import frozen
from questlog.events.errors import Refused, unknown
from questlog.events.parts import (
    AREAS,
    EVERYONE,
    GM,
    MONSTERS,
    OVERRIDE,
    Feature,
    Figure,
    Statement,
)

MOST_AT_ONCE = 60
LONGEST_NAME = 40
KEPT_BACK = "kept-back"  # The state of a hidden feature that only `gm reveal` shows.
_MARKERS = ("named", "like", "ally", "allies", "hidden", "tags")


@frozen
class Placing:
    """What a game adds to `gm place`.

    `pieces` names what else can be placed, such as doors, and `put` puts one on some places for an
    audience. `arrive` finds room for figures that were given no place. `check_place` refuses a
    place where no figure may stand.

    Stats given with a known kind are those figures' alone, unless the line `describes` the kind
    afresh. A new kind needs only its life: a rule that needs more calls `bestiary.supply`.
    """

    pieces: Callable[[Table], Collection[str]] = lambda table: ()
    put: Callable[[Table, str, Sequence[str], str], None] = lambda *_: None
    arrive: Callable[[Table, Sequence[Figure]], None] | None = None
    check_place: Callable[[Table, str], None] = lambda table, place: None
    describes: Callable[[Table, str, Sequence[StatChange], Sequence[str]], bool] = lambda *_: False

    def install(self, pack: Pack) -> None:
        pack.verb("place", OVERRIDE, *_PARAMS, by=GM, step="intervene")(place)
        pack.verb("reveal", OVERRIDE, _LURKER, by=GM)(reveal)


def _placeable(table: Table, _: object) -> list[str]:
    return [*bestiary.kinds(table), *table.book.part(Placing).pieces(table)]


def _match_kind(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """A kind that is known, or else every word up to what is said of it."""
    if type(words[0]) is Text:
        return None
    length = 1
    while length < len(words) and _goes_on(table, words[length:]):
        length += 1
    is_new = "like" in words
    known = matching.whole(words, {name: name for name in _placeable(table, None)})
    if known and (known.length >= length or not is_new):
        _must_be_one_kind(table, words[known.length :])
        return known
    is_new = is_new or bool(_CHANGES.match and _CHANGES.match(table, None, words[length:] or [""]))
    begun = None if is_new else matching.find("kind", words, _placeable(table, None))
    return begun or Match(slug(" ".join(words[:length])), length)


def _must_be_one_kind(table: Table, after: Sequence[str]) -> None:
    """Refuse "orcs and a goblin", whose goblin would be read as a place."""
    names = {name: name for name in _placeable(table, None)}
    listing = list(takewhile(lambda word: word not in _MARKERS, after))
    if listing[:1] in (["and"], [","]) and any(
        matching.whole(listing[at:], names) for at in range(len(listing))
    ):
        raise Refused("malformed", "Place one kind on each line.", OVERRIDE)


def _goes_on(table: Table, words: Sequence[str]) -> bool:
    word = words[0]
    if type(word) is Text or word in _MARKERS or not word.replace("-", "").isalpha():
        return False
    return not (_CHANGES.match and _CHANGES.match(table, None, words))


def _match_name(table: Table, _: object, words: Sequence[str]) -> Match | None:
    """A name runs up to the next thing that is said of the figure."""
    length = 1
    while length < len(words) and _goes_on(table, words[length:]):
        if _is_a_place(table, words[length]):
            break
        length += 1
    if length == 1 or type(words[0]) is Text:
        return None
    return Match(Text(" ".join(words[:length])), length)


def _is_a_place(table: Table, word: str) -> bool:
    try:
        table.space.read_place(word)
    except Refused:
        return False
    return True


_CHANGES = stating.changes(stating.stats)
_KIND = Param("KIND", params.any_name("KIND").read, _placeable, match=_match_kind)
_LIKE = params.one_of("kind", lambda table, _: bestiary.kinds(table)).optional("like")
# For another verb that takes a kind of figure, old or new. It passes them on to `kind_meant`.
ANY_KIND = (evolve(_KIND, samples=_LIKE.samples), _LIKE, _CHANGES)
_PARAMS = (
    evolve(params.whole_number("N", 1, MOST_AT_ONCE), label="How many").optional(),
    _KIND,
    params.PLACE.optional(many=True),
    Param("NAME", params.WORD.read, match=_match_name).optional("named"),
    _LIKE,
    params.flag("ally", "allies"),
    _CHANGES,
    params.flag("hidden"),
    params.any_name("TAG").optional("tags", many=True),
)


def place(
    table: Table,
    count: int | None,
    kind: str,
    places: list[str],
    name: str | None,
    like: str | None,
    ally: bool,
    stated: list[StatChange],
    hidden: bool,
    tags: list[str],
) -> None:
    """Put figures, or other pieces, on the table. A new kind is known from then on."""
    settings, audience = table.book.part(Placing), GM if hidden else EVERYONE
    conceal_all(table, audience)
    if kind in settings.pieces(table):
        if count or name or like or ally or stated or tags:
            raise Refused("malformed", "Only a figure takes a number, a name or stats.", OVERRIDE)
        settings.put(table, kind, places, audience)
        return
    vet_typed(table, "figure-tag", tags)
    count = count or len(places) or 1
    places = _place_for_each(table, count, places, hidden)
    if like or kind not in bestiary.kinds(table):
        kind = next(matching.singulars(kind), kind) if count > 1 else kind
        _must_be_new(table, kind)
        _state_kind(table, kind, like, stated, audience, tags)
        stated = []
    elif (tags or not name) and settings.describes(table, kind, stated, tags):
        _state_kind(table, kind, None, stated, audience, tags)
        stated = []
    profile = bestiary.kinds(table)[kind].profile
    changes = {c.stat: c.applied_to(profile.get(c.stat, 0)) for c in stating.each_once(stated)}
    _must_be_alive(table, kind, {**profile, **changes})
    side, seat = (table.book.part(Roster).side, GM) if ally else (MONSTERS, MONSTERS)
    wanted = Figure("", _shown(name), kind, side, seat, "", changes, tuple(tags))
    _put_figures(table, wanted, places, hidden)


def _place_for_each(table: Table, count: int, places: list[str], hidden: bool) -> list[str]:
    """A place is empty if there is no map, or if the game finds room."""
    if not table.mapped or (not places and not hidden and table.book.part(Placing).arrive):
        return [""] * count
    if len(places) == 1 and table.state.geometry == AREAS:
        return places * count
    if len(places) != count:
        reason = f"Give a place for each of the {count}." if count > 1 else "Say where it goes."
        raise Refused("malformed", reason, OVERRIDE)
    return places


def _put_figures(table: Table, wanted: Figure, places: Sequence[str], hidden: bool) -> None:
    settings, unplaced = table.book.part(Placing), []
    for n, there in enumerate(places, 1):
        each = wanted
        if wanted.name and len(places) > 1:
            each = evolve(wanted, name=f"{wanted.name} {n}")
        if there:
            settings.check_place(table, there)
            table.space.must_be_free(there)
        if hidden:
            _hide(table, each, there)
        elif there:
            bestiary.summon_like(table, each, there)
        else:
            unplaced.append(bestiary.summon_like(table, each))
    if unplaced and settings.arrive:
        settings.arrive(table, unplaced)


def _hide(table: Table, wanted: Figure, there: str) -> None:
    is_taken = any(there in each.places for each in bestiary.lurkers(table))
    if is_taken and table.state.geometry != AREAS:
        raise Refused("occupied", f"A hidden figure is on {there} already.", OVERRIDE)
    table.features.put(bestiary.lurker(table, wanted, there))


def kind_meant(
    table: Table, kind: str, like: str | None, stated: Sequence[StatChange], audience: str
) -> str:
    """A kind that is known, or one that is stated here with no figure of it placed."""
    if like or stated or kind not in bestiary.kinds(table):
        _must_be_new(table, kind)
        _state_kind(table, kind, like, stated, audience)
        _must_be_alive(table, kind, dict(bestiary.kinds(table)[kind].profile))
    return kind


def _shown(name: str | None) -> str:
    if name and (not slug(name) or len(name) > LONGEST_NAME):
        raise Refused("malformed", f"A name has from 1 to {LONGEST_NAME} letters.", OVERRIDE)
    return as_shown(name or "")


def _must_be_alive(table: Table, kind: str, profile: dict[str, int]) -> None:
    if profile.get(life_stat(table), 0) < 1 or min(profile.values()) < 0:
        reason = f"The {kind} needs at least 1 {life_stat(table)}, and no stat below 0."
        raise Refused("malformed", reason, OVERRIDE)


def _must_be_new(table: Table, kind: str) -> None:
    if kind in table.book.part(bestiary.Bestiary).kinds(table):
        reason = f"The rules have the {kind}. Give yours another name, and make it `like {kind}`."
        raise Refused("rule", reason, OVERRIDE)
    if not kind[:1].isalpha() or len(kind) > LONGEST_NAME:
        raise Refused("malformed", f"{kind[:40]!r} cannot be the name of a kind.", OVERRIDE)


def _state_kind(
    table: Table,
    kind: str,
    like: str | None,
    stated: Sequence[StatChange],
    audience: str,
    tags: Sequence[str] = (),
) -> None:
    if not like and life_stat(table) not in (change.stat for change in stated):
        refusal = unknown("kind", kind, _placeable(table, None), OVERRIDE)
        refusal.reason += f" For a new one, add `like KIND`, or at least {life_stat(table)}=N."
        raise refusal
    model = bestiary.kinds(table)[like].profile if like else {}
    numbers = {c.stat: c.applied_to(model.get(c.stat, 0)) for c in stating.each_once(stated)}
    if like and (own := stating.statement_of(table, like, figure=True)):
        like, numbers, tags = own.like, {**own.numbers, **numbers}, (*own.tags, *tags)
    stating.state(table, Statement(kind, "figure", like or "", numbers, (), tuple(tags), audience))


def _kept_back(table: Table) -> list[Feature]:
    return [each for each in table.features.of(hidden=True) if each.state == KEPT_BACK]


def _hidden_names(table: Table, _: object) -> list[str]:
    lurkers = bestiary.lurkers(table)
    names = (word for each in lurkers for word in (slug(each.details["name"]), each.label))
    others = (word for each in _kept_back(table) for word in (each.label, *each.places))
    return [*filter(None, names), *(p for each in lurkers for p in each.places), *others, "all"]


_LURKER = params.one_of("hidden-piece", _hidden_names)


def reveal(table: Table, which: str) -> None:
    """Bring hidden figures or pieces into view by name, kind or place, or `all` the figures."""
    found = [
        each
        for each in bestiary.lurkers(table)
        if which in ("all", slug(each.details["name"]), each.label, *each.places)
    ]
    pieces = [each for each in _kept_back(table) if which in (each.label, *each.places)]
    if not found and not pieces:
        raise Refused("rule", "No figure is hidden.", OVERRIDE)
    for piece in pieces:
        table.features.reveal(piece, state="")
    for lurker in found:
        for there in lurker.places:
            table.space.must_be_free(there)
        bestiary.emerge(table, lurker)
