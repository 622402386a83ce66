"""Sets up .venv when it needs it, then does one task. Further arguments go to the task.

    python3 scripts/tasks.py run     serve on this machine's network
    python3 scripts/tasks.py demo    the same, with house guests, and a night to rehearse
    python3 scripts/tasks.py cluster PostgreSQL, Redis and two workers, on loopback
    python3 scripts/tasks.py quick   run the tests that need no browser or service
    python3 scripts/tasks.py test    run the tests, on every database and server
    python3 scripts/tasks.py lint    check style, types, imports and migrations

Python 3.6 must be able to read this file, so that it can be told that it is too old.
"""

import hashlib
import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
CASINO = (PYTHON, str(ROOT / "manage.py"))
PYTEST = (PYTHON, "-m", "pytest", "--dist=loadfile", "--no-loadscope-reorder")
# These try the table's rules, on columns that the rest of tests/play stores on PostgreSQL too.
RULES_OF_PLAY = (
    *("absence", "betting", "clock_jumps", "company", "cut", "dealing", "first_card", "games"),
    *("holder", "idlers", "likeness", "logos", "pause", "plans", "refusals", "reloading"),
    *("secrecy", "secret_bets", "squeeze", "text"),
)
# The server can change these, and only the database can change the rest of their folders.
SERVERS_OWN = ("tests/faults/test_clients.py", "tests/faults/test_stopping.py")
ON_BOTH = (
    "tests/faults/test_workers.py",
    "tests/standings/test_routes.py",
    "tests/standings/test_sockets.py",
)
LEFT_OUT = " ".join(
    f"--ignore={path}"
    for path in (*(f"tests/play/test_{name}.py" for name in RULES_OF_PLAY), *SERVERS_OWN)
)
# In the order in which they start. Those that mostly wait go beside the first, which mostly works.
PASSES = {
    "SQLite and Daphne": "--ignore=tests/browser",
    "PostgreSQL and Redis": (
        "--house=postgres tests/play tests/sockets tests/faults tests/crowds tests/standings "
        + LEFT_OUT
    ),
    "browsers": "tests/browser",
    "uvicorn": " ".join(["--server=uvicorn tests/sockets tests/crowds", *SERVERS_OWN, *ON_BOTH]),
}
# The browsers' tests would all skip, so their libraries are not loaded. Only failures are listed.
QUICK = "--quick --ignore=tests/browser -q -rfE"
# One test's waits are filled by another's work. Each has servers too, which more would starve.
TESTS_A_CORE = 2
MOST_TESTS_A_PASS = 4
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def run(*arguments: str) -> None:
    install_to_serve(*arguments)
    hand_over(*CASINO, "serve", "--host", "0.0.0.0", *arguments)


def demo(*arguments: str) -> None:
    install_to_serve()
    staged = subprocess.run([*CASINO, "demo", "--night"], stdout=subprocess.PIPE)
    if staged.returncode:
        sys.exit(staged.returncode)
    slug = staged.stdout.split()[-1].decode().rstrip("/").rpartition("/")[2]
    run("--table", slug, *arguments)


def cluster(*arguments: str) -> None:
    if os.name == "nt":
        sys.exit("This needs Linux or macOS. On Windows use WSL, or deploy/compose.yaml.")
    install_to_serve(*arguments, postgres=True)
    os.chdir(ROOT)
    hand_over(PYTHON, "-m", "scripts.cluster", *arguments)


def quick(*arguments: str) -> None:
    prepare_to_test()
    one_pass(*QUICK.split(), *arguments)


def test(*arguments: str) -> None:
    prepare_to_test()
    install_from_npm()
    if arguments:
        one_pass(*arguments)
    at_once = min(cores(), len(PASSES))
    each = f"-n{min(TESTS_A_CORE * cores() // at_once, MOST_TESTS_A_PASS)}"
    side_by_side({name: [*PYTEST, each, *flags.split()] for name, flags in PASSES.items()}, at_once)


def prepare_to_test() -> None:
    install("test")
    os.chdir(ROOT)
    # Hundreds of processes would each compile the project again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def one_pass(*arguments: str) -> None:
    hand_over(*PYTEST, f"-n{min(cores(), MOST_TESTS_A_PASS)}", *arguments)


def cores() -> int:
    """Those that this process may use. A container sees all the machine's, but may have a quota."""
    seen = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    quota, period = CPU_QUOTA.read_text().split() if CPU_QUOTA.exists() else ("max", "")
    return seen if quota == "max" else min(seen, math.ceil(int(quota) / int(period)))


def side_by_side(commands: "dict[str, list[str]]", at_once: int) -> None:
    """The first one's output is shown as it comes, and each other's after it."""
    failed = []
    with ExitStack() as stack:
        logs = [None, *(stack.enter_context(tempfile.TemporaryFile()) for _ in list(commands)[1:])]
        pool = ThreadPoolExecutor(at_once)
        # After Ctrl-C, those that have not started must not.
        stack.callback(pool.shutdown, cancel_futures=True)
        statuses = [
            pool.submit(subprocess.call, command, stdout=log, stderr=log)
            for command, log in zip(commands.values(), logs)
        ]
        for name, status, log in zip(commands, statuses, logs):
            say(f"== {name}")
            if status.result():
                failed.append(name)
            if log:
                log.seek(0)
                sys.stdout.buffer.write(log.read())
                sys.stdout.flush()
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def lint() -> None:
    install("lint", "test")
    npm = install_from_npm()
    checks = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "import-linter": [str(PROGRAMS / "lint-imports")],
        "migrations": [*CASINO, "makemigrations", "--check", "--dry-run"],
    }
    if npm:
        checks["tsc"] = [npm, "run", "--silent", "check"]
        checks["prettier"] = [npm, "run", "--silent", "prettier", "--", "--check"]
    else:
        say("Skipping tsc and prettier: npm is not installed.")
    os.environ.pop("DATABASE_URL", None)
    failed = []
    # Loading the settings makes a data folder, which must not be the host's own.
    with tempfile.TemporaryDirectory() as data:
        for name, command in checks.items():
            say(f"== {name}")
            if subprocess.call(command, cwd=ROOT, env={**os.environ, "CASINO_DATA": data}):
                failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


def install_to_serve(*flags: str, postgres: bool = False) -> None:
    wanted = {
        "postgres": postgres or os.environ.get("DATABASE_URL"),
        "uvicorn": {"uvicorn", "--server=uvicorn"} & set(flags),
    }
    install(*(extra for extra, needed in wanted.items() if needed))


def install(*extras: str) -> None:
    """Install the project and these extras, unless that was done for this pyproject.toml."""
    if not (Path(PYTHON).exists() and shutil.which("pip", path=PROGRAMS)):
        make_venv()
    stamps = [VENV / f"installed-{name}" for name in ("project", *extras)]
    wanted = fingerprint("pyproject.toml")
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    say("Installing into .venv. This is done once, and needs the internet.")
    project = f".[{','.join(extras)}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    # Merely preferring wheels would build the newest cryptography on an Intel Mac, with Rust.
    if subprocess.call([*pip, "--only-binary=:all:", "--editable", project], cwd=ROOT):
        say("Ready-built libraries would not do. Trying their source, which needs a compiler.")
        if subprocess.call([*pip, "--prefer-binary", "--editable", project], cwd=ROOT):
            sys.exit("pip could not install the project: see above, then run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def make_venv() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        sys.exit(f"This Python lacks its venv module. On Debian: sudo apt install {package}")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"{VENV} could not be made: see above, then run this again.")


def install_from_npm() -> "str | None":
    """npm's path, if this machine has it. Nothing that it installs is needed to serve."""
    npm = shutil.which("npm")
    stamp, wanted = ROOT / "node_modules" / ".installed", fingerprint("package.json")
    if npm and not (stamp.exists() and stamp.read_text() == wanted):
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.call([npm, "install", "--include=dev", *quietly], cwd=ROOT):
            sys.exit("npm could not install the checkers: see above, then run this again.")
        stamp.write_text(wanted)
    return npm


def fingerprint(name: str) -> str:
    """It covers the checkout's place too, since an editable install does not survive a move."""
    return hashlib.sha256(bytes(ROOT) + (ROOT / name).read_bytes()).hexdigest()


def hand_over(*command: str) -> None:
    """Let the command take this process's place, so that signals and the exit status are its."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no true exec. There Ctrl-C reaches both processes, and the command acts on it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def say(line: str) -> None:
    print(line, flush=True)


def main(name: str = "", *arguments: str) -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(
            f"This is Python {sys.version.split()[0]}, and 3.11 or later is needed: install one "
            f"from python.org, then name it, as in: python3.13 scripts/tasks.py {name}"
        )
    tasks = {"run": run, "demo": demo, "cluster": cluster, "quick": quick, "test": test}
    if name in tasks:
        tasks[name](*arguments)
    elif name == "lint" and not arguments:
        lint()
    else:
        sys.exit("Usage: scripts/tasks.py run|demo|cluster|quick|test [ARGUMENTS], or lint alone")


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
