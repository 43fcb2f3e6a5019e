"""A long read holds up nobody's tap."""

import asyncio
from threading import Event

import httpx
import pytest
from serving import make_game, serve

from questlog.web.host import Host


def test_play_goes_on_during_a_long_read_which_ends_when_it_is_cancelled(tmp_path):
    host, begun, ended = Host(tmp_path, make_game(tmp_path)), Event(), Event()

    def endless(game, progress):
        try:
            while True:
                game.summary(campaign=True, progress=progress)
                begun.set()
        finally:
            ended.set()

    async def play():
        reading = asyncio.create_task(host.read_aside(endless))
        assert await asyncio.to_thread(begun.wait, 60)
        await host.call(lambda: host.game.do("gm add elf gold 7"))
        summary = await host.read_aside(lambda game, _: game.summary())
        assert (summary.figures["elf"].gold, ended.is_set()) == (7, False)
        reading.cancel()
        assert await asyncio.to_thread(ended.wait, 60)

    asyncio.run(play())
    host.close()


@pytest.fixture(scope="module")
def anna(tmp_path_factory):
    path = make_game(tmp_path_factory.mktemp("served"))
    with (
        serve(path.parent, path) as (_, links),
        httpx.Client(base_url=links["anna"], trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("summary?quest=2", "There is no quest 2"),
        ("summary?campaign&quest=1", "not for both"),
        ("summary?figure=nobody", "nobody"),
        ("search?since=Friday", "is not a date"),
        ("search?last=many", "many"),
    ],
)
def test_a_bad_inquiry_is_refused(anna, query, reason):
    reply = anna.get(f"api/{query}")
    assert (reply.status_code, reason in reply.json()["error"]) == (409, True)
