"""A long read holds up nobody's tap."""

import asyncio
from threading import Event

import httpx
import pytest
from serving import make_game, serve

from questlog.web.chronicle import INQUIRIES
from questlog.web.host import Host
from questlog.web.server import application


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


def test_a_seat_is_told_how_far_its_own_read_has_got(tmp_path, monkeypatch):
    host, begun, seen = Host(tmp_path, make_game(tmp_path)), Event(), Event()

    def a_quarter_done(asked):
        asked.progress(1, 4)
        begun.set()
        seen.wait(60)

    async def watch(tokens):
        async def progress(seat):
            return (await client.get(f"/{tokens[seat]}/api/progress?ticket=7")).json()

        transport = httpx.ASGITransport(application(host, ["127.0.0.1"], 80))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            reading = asyncio.create_task(client.get(f"/{tokens['anna']}/api/summary?ticket=7"))
            assert await asyncio.to_thread(begun.wait, 60)
            shares = [await progress("anna"), await progress("ben")]
            seen.set()
            await reading
            return [*shares, await progress("anna")]

    monkeypatch.setitem(INQUIRIES, "summary", a_quarter_done)
    assert asyncio.run(watch(host.links())) == [0.25, None, None]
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
