"""Simulation on real Dask clusters, which listen on the loopback address only."""

import json
import socket
import sys
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster
from staging import run

from questlog import simulate
from questlog.cli import workers
from questlog.jsonform import to_json

FILES = {
    "quest.toml": """
        title = "Duel"
        stairway = "b2"
        doors = ["e3 f3"]
        monsters = [{ kind = "troll", at = "h3", goal = true }]
    """,
    "content.toml": """
        [monsters.troll]
        profile = { move = 5, attack = 4, defend = 3, body = 3, mind = 1 }
    """,
    "party.toml": '[[hero]]\nclass = "barbarian"\n',
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Its workers start in an empty folder, and so cannot see a test's files."""
    with chdir(tmp_path_factory.mktemp("workers")):
        cluster = LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def as_json(summary):
    return json.loads(to_json(summary))


def test_dasks_executor_gives_the_summary_of_one_core(client):
    settings = {"games": 2, "seed": "s", "versus": {"rules": "taint"}, "save_in": None}
    assert simulate(**settings, executor=client.get_executor()) == simulate(**settings)


@pytest.fixture
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    return {"quest": "quest.toml", "party": "party.toml", "content": ["content.toml"]}


def test_a_users_files_travel_with_the_job(client, own_files):
    assert not any(client.run(Path("quest.toml").exists).values())
    files = "--quest", "quest.toml", "--party", "party.toml", "--content", "content.toml"
    result = run("simulate", *files, "--games", 4, "--cluster", client.scheduler.address, "--json")
    alone = simulate(games=4, **own_files)
    assert alone.finished == 4
    assert json.loads(result.stdout) == as_json(alone)


def test_no_game_is_lost_or_counted_twice_when_a_worker_is_killed(client, own_files):
    nannies = client.cluster.workers.values()
    victims, told = [psutil.Process(nanny.pid) for nanny in nannies], []

    def kill_at_first_result(done, _):
        told.append(done)
        if done == 1:
            assert any(client.processing().values())
            for victim in victims:
                victim.kill()

    executor = client.get_executor()
    summary = simulate(games=64, **own_files, executor=executor, progress=kill_at_first_result)
    assert not any(victim.is_running() for victim in victims)
    assert told == list(range(1, 65))
    assert summary == simulate(games=64, **own_files)


def test_a_local_cluster_listens_on_loopback_only_and_is_gone_afterwards(monkeypatch):
    def family():
        return {psutil.Process(), *psutil.Process().children(recursive=True)}

    def listening(processes):
        sockets = (each for process in processes for each in process.net_connections())
        return {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN}

    before = listening(family())
    with workers.cluster("local", 1):
        assert {address.ip for address in listening(family()) - before} == {"127.0.0.1"}
    assert listening(family()) <= before


def test_cluster_local_gives_the_summary_of_one_core():
    result = run("simulate", "--games", 1, "--cluster", "local", "--json")
    assert json.loads(result.stdout) == as_json(simulate(games=1))


def test_an_address_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("simulate", "--cluster", address)
    assert result.exit_code == 1
    assert f"No Dask scheduler answers at {address}." in result.stderr


def test_a_machine_without_questlog_is_named(client, monkeypatch):
    monkeypatch.setattr(workers, "version", lambda _: version("no-such-distribution"))
    result = run("simulate", "--cluster", client.scheduler.address)
    assert result.exit_code == 1
    assert "Questlog is not installed on the scheduler." in result.stderr


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("simulate", "--cluster", "local")
    assert result.exit_code == 1
    assert "questlog[dask]" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--cluster", ""], "needs a scheduler's address"),
        (["--cluster", "tcp://127.0.0.1:port"], "cannot be used as a Dask scheduler's address"),
        (["--cluster", "tcp://127.0.0.1:port", "--workers", 2], "--workers cannot size"),
    ],
)
def test_a_mistake_in_naming_the_cluster_is_explained(arguments, said):
    result = run("simulate", *arguments)
    assert result.exit_code
    assert said in result.stderr
