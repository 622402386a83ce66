"""Records this version's database and conversation, in a folder that is then never edited."""

import argparse
import json
import re
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.releases import script
from tests.releases.conversation import Conversation
from tests.releases.stored import FOLDER, Release
from tests.rig import footing
from tests.rig.server import ROOT, Server


def version():
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def record_database(release, data):
    server = Server(data, DATABASE_URL="", cold=True)
    fill = f"from tests.releases.house import fill; fill({str(release.facts_file)!r})"
    for command in (["migrate"], ["shell", "-c", fill], ["audit"]):
        done = server.run(*command)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
    with server.database() as connection:
        write(release.dump, connection.iterdump())


def record_conversation(release, data):
    with release.house(data) as server, Conversation(server, release.facts["cookies"]) as talk:
        steps = list(talk.record(script.steps(release.facts["tags"])))
    if left_out := documented_types() - types_in(steps):
        sys.exit(f"Add steps to tests/releases/script.py for: {', '.join(sorted(left_out))}.")
    compact = {"ensure_ascii": False, "separators": (",", ":")}
    write(release.conversation, (json.dumps(step, **compact) for step in steps))


def documented_types():
    """Every command and message in the protocol's tables."""
    page = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    tables = "".join(re.findall(r"(?m)^\| `type` \|.*\n((?:\|.*\n)+)", page))
    return set(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|([^|]*)", tables))))


def types_in(steps):
    said = [step["says"] for step in steps if "says" in step]
    heard = [message for step in steps for all_ in step["heard"].values() for message in all_]
    return {message["type"] for message in said + heard}


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.record", description=__doc__)
    parser.add_argument(
        "--again", action="store_true", help="Replace one that is not yet released."
    )
    again, folder = parser.parse_args().again, FOLDER / version()
    if folder.exists() and not again:
        sys.exit(f"{folder.name} is already recorded. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as scratch, footing.running:
        draft = Path(scratch, "draft")
        draft.mkdir()
        record_database(Release(draft), Path(scratch, "filled"))
        record_conversation(Release(draft), Path(scratch, "served"))
        shutil.copytree(draft, folder, dirs_exist_ok=True)
    print(f"Recorded {folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
