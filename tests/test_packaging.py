"""The built wheel runs outside the checkout, and the guide's pack installs and plays."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = ("app", "events", "projections", "engine", "rules", "replays")


def python(*args, cwd, path=None):
    env = {**os.environ, **({"PYTHONPATH": str(path)} if path else {})}
    command = [sys.executable, *map(str, args)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, target):
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    python("-m", "pip", "install", *offline, "--target", target, ".", cwd=source)


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in found}


def test_the_wheel_holds_every_file_and_runs_elsewhere(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, source / layer, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    wanted = files(source / "app") | {
        layer / name for layer in map(Path, LAYERS[1:]) for name in files(source / layer)
    }
    install(source, site)
    assert files(site / "questlog") == wanted
    assert {path.name.partition("-")[0] for path in site.iterdir()} <= {
        "questlog",
        "bin",
        "Scripts",
    }
    where = "import questlog.rules.taint as t; print(t.__file__)"
    assert python("-c", where, cwd=tmp_path, path=site).startswith(str(site))
    assert "Verified" in python("-m", "questlog", "demo", "--seed", "1", cwd=tmp_path, path=site)


def test_the_pack_in_the_guide_installs_and_plays(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    guide = (ROOT / "docs" / "packs.md").read_text("utf-8")
    for name, text in re.findall(r"^```\w+\n# (\S+)\n(.*?)^```", guide, re.DOTALL | re.MULTILINE):
        (path := source / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    test = shutil.move(source / "test_second_wind.py", tmp_path)
    install(source, site)
    assert "2 passed" in python("-m", "pytest", test, cwd=tmp_path, path=site)
    assert "no problems" in python(
        "-m", "questlog", "check", "second-wind", cwd=tmp_path, path=site
    )
    demo = python("-m", "questlog", "demo", "--rules", "second-wind", cwd=tmp_path, path=site)
    assert "wind.fierce" in demo
