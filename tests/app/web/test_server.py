from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from serving import BRAND, SECRETS, make_game, serve

from questlog import Game


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return make_game(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def served(path):
    with serve(path.parent, path) as served:
        yield served


@pytest.fixture
def seat(served):
    clients = []

    def client(name):
        clients.append(httpx.Client(base_url=served[1][name], trust_env=False, timeout=60))
        return clients[-1]

    yield client
    for each in clients:
        each.close()


def test_it_listens_on_loopback(served):
    assert served[0].startswith("http://127.0.0.1:")


def test_a_wrong_token_a_foreign_origin_or_host_and_an_oversized_body_are_refused(served, seat):
    gm, tap = seat("gm"), {"line": "gm add elf gold 1"}
    last = gm.get("api/table").json()["last"]
    for url in ("/", "/style.css", f"/{'0' * 32}/", f"/{'0' * 32}/api/table", "/é/api/events"):
        assert gm.get(served[0] + url).status_code == 403
    assert gm.post("api/do", json=tap, headers={"Origin": "http://evil.example"}).status_code == 403
    assert gm.post("api/do", json=tap, headers={"Host": "evil.example"}).status_code == 421
    assert gm.post("api/do", json=tap | {"id": "x" * 40_000}).status_code == 413
    assert gm.post("api/do", content=iter([b"{}"])).status_code == 413
    for body in (b"[", b"[]", b'{"line": 3}', b'{"line": "end", "seen": "7"}'):
        assert gm.post("api/do", content=body).json()["code"] == "malformed"
    assert gm.get("api/table").json()["last"] == last


def test_a_seat_acts_only_for_its_own_figures(seat):
    ben = seat("ben")
    for line in (f"{BRAND} end", "gm add elf gold 1", "undo"):
        assert ben.post("api/do", json={"line": line}).json()["code"] == "seat"
    assert ben.post("api/amend", json={"entry": 5, "remove": True}).json()["code"] == "seat"
    assert ben.get("api/seats").json()["code"] == "seat"
    assert ben.post("api/begin", json={}).json()["code"] == "seat"


def test_a_trap_cannot_be_felt_for_from_the_browser(tmp_path):
    with Game.create(path := tmp_path / "g.questlog", quest="printed", seed=7) as game:
        last = game.script(["found b2", "gm place spear d2 hidden", "roll dice 6 6"]).now.entry
    with (
        serve(tmp_path, path) as (_, links),
        httpx.Client(base_url=links["barbarian"], trust_env=False, timeout=60) as client,
    ):
        onto, past = (
            client.post("api/do", json={"line": f"move {square} dice 1"}).json()
            for square in ("d2", "b4")
        )
        assert onto["error"].replace("d2", "b4") == past["error"]
        assert onto["code"] == past["code"] == "unasked"
        assert client.get("api/table").json()["last"] == last


def test_planted_secrets_are_absent_from_every_byte_sent_to_a_player(seat, served, path):
    def everything(client):
        last = client.get("api/table").json()["last"]
        urls = ["", "api/table", "api/log", "api/dice", "api/rulings", "api/overrides", "api/seats"]
        urls += [
            f"api/{query}={n}" for query in ("table?at", "why?entry") for n in range(1, last + 1)
        ]
        urls += [f"api/why?figure=elf&stat={stat}" for stat in ("", "spirit", "move", "x")]
        return "".join(client.get(url).text for url in urls)

    with Game.open(path) as game:
        game.export(page := path.with_name("anna.html"), "anna")
        private = [game.now.digest, game.token("gm"), game.token("ben")]
    sent, to_the_gm = everything(seat("anna")) + page.read_text("utf-8"), everything(seat("gm"))
    assert [secret for secret in (*SECRETS, *private) if secret in sent] == []
    assert all(secret in to_the_gm for secret in ("dulled", "Xyzzy", "mummy"))
    assert "<script>alert" not in page.read_text("utf-8")


def test_a_double_tap_acts_once_and_a_stale_tap_is_refused(seat):
    gm = seat("gm")
    seen = gm.get("api/table").json()["last"]
    tap = {"line": "gm give elf helmet", "id": "tap", "seen": seen}
    assert gm.post("api/do", json=tap).json() == gm.post("api/do", json=tap).json()
    stale = gm.post("api/do", json=tap | {"id": "another"}).json()
    assert (stale["code"], gm.get("api/table").json()["last"]) == ("stale", seen + 1)


def test_eight_clients_lose_and_double_none_of_a_thousand_commands(seat, path):
    def send(n):
        client = seat("gm")
        for i in range(125):
            for _ in range(2 if i % 10 == 0 else 1):  # Some are sent again, as after a lost reply.
                tap = {"line": "gm add elf gold 1", "id": f"{n}-{i}"}
                assert client.post("api/do", json=tap).status_code == 200

    with ThreadPoolExecutor(8) as clients:
        list(clients.map(send, range(8)))
    with Game.open(path) as game:
        assert (game.now.state.counters["elf"]["gold"], game.verify().ok) == (1000, True)
