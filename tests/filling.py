"""Finding, from a command's description alone, a way to fill in its form that a game accepts."""

from itertools import chain, islice

from attrs import evolve, frozen

MOST_TRIED = 40
TEXTS = ("Grak",)


@frozen
class Filling:
    """At `entry`, with `actor` in hand, `values` has a word or nothing for each parameter."""

    name: str
    entry: int
    actor: str
    values: tuple[str, ...]


def name_of(command):
    return f"{command.by} {command.verb}"


def line_of(command, values):
    words = ["gm" if command.by == "gm" else command.actor, command.verb]
    for parameter, value in zip(command.parameters, values, strict=True):
        word = f'"{value}"' if parameter.quoted and value in TEXTS else value
        words += [parameter.keyword, word] if value else []
    return " ".join(filter(None, words))


def _values(parameter, before, places):
    choices = [c.value for c in parameter.choices_after.get(before, parameter.choices)]
    match parameter.kind:
        case "number":
            return [str(max(parameter.least or 1, 1))]
        case "place" | "point":
            return [*places, "2,2 5,2 4,4"] if parameter.many else places
        case "stat":
            return [f"{choice}=2" for choice in choices[:1]]
        case "text":
            return [*choices, *TEXTS]
    own = [TEXTS[0]] if parameter.quoted else []
    return choices + own + (places if parameter.also in ("place", "point") else [])


def _with(parameters, wanted, places, before=""):
    if not parameters:
        yield ()
        return
    first, *rest = parameters
    for value in _values(first, before, places) if first.required or first is wanted else [""]:
        yield from ((value, *more) for more in _with(rest, wanted, places, value))


def fillings(command, places):
    """With just what is required, and then with each optional parameter in turn."""
    extras = [None, *(each for each in command.parameters if not each.required)]
    tries = (islice(_with(command.parameters, extra, places), MOST_TRIED) for extra in extras)
    return chain.from_iterable(tries)


def places_in(game):
    """Where the rules offer to go, where pieces stand, and one place for a table with no map."""
    state = game.now.state
    offered = (word for action in game.actions() for word in action.args if word[-1].isdigit())
    pieces = (place for feature in state.features.values() for place in feature.places[:2])
    found = [word for word in offered if "-" not in word][:8]
    return list(dict.fromkeys([*found, *state.places.values(), *pieces, "b2"]))


def described(game, actor, suggested):
    """`suggested` are the choices that a server adds, by verb and parameter."""
    for command in game.commands(figure=actor):
        parameters = (
            evolve(each, choices=(*each.choices, *suggested.get((command.verb, each.name), ())))
            for each in command.parameters
        )
        yield evolve(command, parameters=tuple(parameters))


def accepted_now(game, wanted, suggested):
    """By name, a filling for each wanted command that the game would accept as it stands."""
    found, places, legal = {}, places_in(game), game.actions()
    in_play = [figure.id for figure in game.table().figures()]
    for actor in dict.fromkeys([each.actor for each in legal if each.actor] or in_play[:1] or [""]):
        offered = {each.verb for each in legal if each.actor in ("", actor)}
        for command in described(game, actor, suggested):
            name = name_of(command)
            if name in found or name not in wanted or not command.timely:
                continue
            if command.listed and command.by != "gm" and command.verb not in offered:
                continue
            for values in fillings(command, places):
                if game.accepts(line_of(command, values)):
                    found[name] = Filling(name, game.now.entry, actor, values)
                    break
    return found


def positions(game, scripts, answers):
    """Play each script from the start, and stop at the start and after each of its rows."""
    _settle(game, answers)
    start = game.now.entry
    yield
    for script in scripts:
        if game.now.entry != start:
            game.undo(to=start)
        for row in script:
            for line in row.split("; "):
                game.do(line)
                _settle(game, answers)
            yield


def _settle(game, answers):
    while game.now.question:
        legal = game.actions()
        game.do(next((each for each in legal if each.args[-1] in answers), legal[0]))
