"""Games that a release stopped anywhere, with what it showed. `recording.py` wrote them."""

import gzip
import json
import random
from pathlib import Path

STOPPED = Path(__file__).parent / "fixtures" / "stopped"


def games_in(folder):
    paths = (path.relative_to(STOPPED) for path in (STOPPED / folder).glob("*.json.gz"))
    return sorted(path.as_posix().removesuffix(".json.gz") for path in paths)


def unpack(name, path):
    path.write_bytes(gzip.decompress((STOPPED / f"{name}.questlog.gz").read_bytes()))
    return path


def stops_of(name):
    recorded = json.loads(gzip.decompress((STOPPED / f"{name}.json.gz").read_bytes()))
    return {int(entry): stop for entry, stop in recorded.items()}


def some_stops(name, count):
    return sorted(random.Random(name).sample(sorted(stops_of(name)), count))


def stop_at(game, entry):
    if (point := game.at(entry).entry) != game.now.entry:
        game.undo(to=point)


def question_at(position):
    return position.question and [position.question.figure, position.question.purpose]
