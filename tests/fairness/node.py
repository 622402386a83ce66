"""The browser's own modules, run by Node."""

import json
import subprocess

from tests.rig import needs
from tests.rig.server import ROOT

MODULES = {
    name: (ROOT / "static/js" / path).as_uri()
    for name, path in {
        "chart": "fairness/chart.js",
        "check": "fairness/check.js",
        "hash": "fairness/sha256.js",
        "shuffle": "fairness/shuffle.js",
        "table": "state/table.js",
        "witness": "fairness/witness.js",
    }.items()
}


def run(body, given=None):
    """What a function with this body returns. It sees `given`, and each module by its name."""
    script = "\n".join(
        [
            *(f"import * as {name} from {json.dumps(url)};" for name, url in MODULES.items()),
            'import { readFileSync } from "node:fs";',
            'const given = JSON.parse(readFileSync(0, "utf-8"));',
            f"console.log(JSON.stringify((() => {{ {body} }})()));",
        ]
    )
    done = subprocess.run(
        [needs.program("Node", "node"), "--input-type=module", "--eval", script],
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def watched(messages, memory=None):
    """A browser's memory after these messages, stored and read back after each."""
    body = """
        let { memory } = given, state;
        for (const message of given.messages) {
            state = table.reduce(state, message);
            memory = JSON.parse(JSON.stringify(witness.witnessed(memory, message, state)));
        }
        return memory;
    """
    return run(body, {"messages": messages, "memory": memory})


def verdicts(*pairs):
    """For each record, with what is remembered of its shoe."""
    return run("return given.map((pair) => check.checkShoe(...pair));", pairs)
