from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from serving import BRAND, SECRETS, make_game, serve
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from questlog import Game
from questlog.web import addresses
from questlog.web.chronicle import INQUIRIES
from questlog.web.routes import READS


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
    for url in ("/", "/style.css", f"/{'0' * 32}/", f"/{'0' * 32}/api/table", "/é/api/news"):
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
    for name in ("seats", "lobby", "files", "monsters", "alternatives"):
        assert ben.get(f"api/{name}").json()["code"] == "seat"
    for name in ("begin", "upload", "withdraw"):
        assert ben.post(f"api/{name}", json={}).json()["code"] == "seat"


def test_the_news_socket_has_the_same_guards(served, seat):
    news = served[1]["ben"].replace("http", "ws") + "api/news"
    with connect(news, proxy=None) as socket:
        assert socket.recv() == seat("ben").get("api/table").json()["version"]
    stranger = f"{served[0].replace('http', 'ws')}/{'0' * 32}/api/news"
    for address, origin in ((news, "http://evil.example"), (stranger, None)):
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=origin, proxy=None)


def test_a_browser_with_an_old_link_gets_a_page_and_not_json(served, seat):
    reply = seat("gm").get(f"{served[0]}/{'0' * 32}/", headers={"Accept": "text/html"})
    assert reply.status_code == 403
    assert "<h1>This link does not open the table</h1>" in reply.text


def test_a_withdrawn_link_stays_withdrawn_through_undo_and_a_restart(tmp_path):
    path = make_game(tmp_path)
    with serve(tmp_path, path) as (_, old), httpx.Client(trust_env=False, timeout=60) as client:
        again = {"json": {"seat": "ben"}, "headers": {"Idempotency-Key": "once"}}
        first, second = (client.post(f"{old['gm']}api/withdraw", **again).json() for _ in "12")
        assert first == second
        assert client.post(f"{old['gm']}api/do", json={"line": "undo to 2"}).is_success
        assert client.get(old["ben"]).status_code == 403
        assert client.get(old["anna"]).is_success
    with Game.open(path) as game:
        assert game.token("ben") == first["token"]
        assert game.verify().ok


def test_an_upload_stays_in_the_folder_and_overwrites_nothing(seat, path):
    def upload(name, text="# " + "x" * 40_000):
        return seat("gm").post("api/upload", json={"name": name, "text": text}).json()

    before = path.with_name("party.toml").read_bytes()
    assert upload("party.toml") == "party-2.toml"
    assert upload("../Up.TOML") == "up.toml"
    assert upload("game.questlog")["code"] == "bad-file"
    assert path.with_name("party.toml").read_bytes() == before


def test_the_routed_address_comes_before_those_of_virtual_adapters(monkeypatch):
    ips = ("127.0.0.1", "192.168.56.1", "192.168.122.1", "10.0.0.7")
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ips]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_routed", lambda: "10.0.0.7")
    assert addresses.local_addresses() == ["10.0.0.7", "192.168.56.1", "192.168.122.1"]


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
        urls = ["", *(f"api/{name}" for name in (*READS, *INQUIRIES))]
        urls += [f"api/summary?{span}" for span in ("campaign", "quest=1", "figure=elf")]
        urls += [f"api/{name}?figure=elf" for name in ("table", "commands")]
        urls += [
            f"api/{query}={n}" for query in ("past?at", "why?entry") for n in range(1, last + 1)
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
