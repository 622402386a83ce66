"""A house of tables and guests for each run: built once, kept, and copied."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Final, TypedDict

from bench import servers
from bench.generator import generator
from bench.options import ROOT, SCRATCH, Options
from bench.report import note
from bench.servers import BASELINE, CLUSTER, WORKERS, Casino, Server

GUESTS: Final = 10
WARM_UPS: Final = ["warm-0", "warm-1", "warm-2"]
STAGE: Final = "bench/stage.py"


class Place(TypedDict):
    slug: str
    pace: float
    cookies: list[str]


@dataclass(frozen=True)
class Plan:
    tables: int
    pace: float
    history: int = 0
    """Hands with bets on record at each table."""
    peopled: int | None = None
    """How many of the tables have guests, if not all."""

    @property
    def slugs(self) -> list[str]:
        return [f"table-{number}" for number in range(self.tables)]


@dataclass(frozen=True)
class House:
    server: Server
    places: list[Place]
    warm_ups: list[Place]
    casino: Casino | None


@contextmanager
def opened(options: Options, name: str, plan: Plan, *, audit: bool = True) -> Iterator[House]:
    """A new server on a fresh copy of the house. Once it has stopped, its books are audited."""
    with _scratch() as folder:
        if name == BASELINE:
            with servers.baseline(folder) as server:
                yield _house(server, plan, _names(plan), None)
            return
        # Not `copytree`, which would lose the owner that PostgreSQL insists on.
        subprocess.run(["cp", "-a", f"{_kept(options, name, plan)}/.", folder], check=True)
        subprocess.run(["sync"], check=True)
        casino = Casino(options.checkout, folder, name)
        with casino.services():
            with casino.serve() as server:
                cookies = json.loads((folder / "cookies.json").read_text())
                yield _house(server, plan, cookies, casino)
            if audit:
                casino.audit()


def _house(
    server: Server, plan: Plan, cookies: dict[str, list[str]], casino: Casino | None
) -> House:
    places = [Place(slug=s, pace=plan.pace, cookies=cookies.get(s, [])) for s in plan.slugs]
    warm_ups = [Place(slug=slug, pace=0, cookies=cookies[slug]) for slug in WARM_UPS]
    return House(server, places, warm_ups, casino)


def _names(plan: Plan) -> dict[str, list[str]]:
    slugs = [*WARM_UPS, *plan.slugs[: plan.peopled]]
    return {slug: [f"{slug} guest {n}" for n in range(GUESTS)] for slug in slugs}


def _kept(options: Options, name: str, plan: Plan) -> Path:
    name = CLUSTER if name in WORKERS else "daphne"
    sources = [options.checkout / STAGE, *sorted(options.checkout.glob("table/migrations/*.py"))]
    key = hashlib.sha256(b"".join([f"{name} {plan}".encode(), *map(Path.read_bytes, sources)]))
    kept = SCRATCH / f"house-{key.hexdigest()[:12]}"
    if not kept.exists():
        note(f"Building {plan}, which is kept in {kept.relative_to(ROOT)}")
        with _scratch() as folder:
            _build(Casino(options.checkout, folder, name), plan)
            folder.rename(kept)
    return kept


def _build(casino: Casino, plan: Plan) -> None:
    with casino.services():
        with casino.serve() as server, generator(server) as load:
            cookies = {slug: load.order("enrol", names=some) for slug, some in _names(plan).items()}
        (casino.folder / "cookies.json").write_text(json.dumps(cookies))
        stage = casino.checkout / STAGE
        arguments = map(str, (stage, plan.tables, plan.pace, plan.history, *WARM_UPS))
        casino.run(sys.executable, "-P", *arguments)


@contextmanager
def _scratch() -> Iterator[Path]:
    SCRATCH.mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="run-", dir=SCRATCH))
    # Under root, PostgreSQL runs as another user, who must be able to pass through.
    folder.chmod(0o711)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
