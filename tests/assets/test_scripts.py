"""Stripping a script changes nothing but its size."""

import json
import subprocess

import pytest

from casino.assets.scripts import stripped
from tests.rig import needs
from tests.rig.server import ROOT

# Given pairs of sources by name, it prints the names of those that are not one program.
COMPARE = """
import { readFileSync } from "node:fs";
const { parsers } = await import(process.argv[1]);
const LAYOUT = /^(start|end|range|loc|comments|tokens|extra|__.*)$/;
const essence = (key, node) => {
    if (LAYOUT.test(key)) return undefined;
    while (node?.type === "ParenthesizedExpression") node = node.expression;
    return typeof node === "bigint" ? String(node) : node;
};
const program = (source) => JSON.stringify(parsers.acorn.parse(source, {}), essence);
const differ = ([one, other]) => {
    try { return program(one) !== program(other); } catch { return true; }
};
const pairs = Object.entries(JSON.parse(readFileSync(0, "utf-8")));
console.log(JSON.stringify(pairs.filter(([, pair]) => differ(pair)).map(([name]) => name)));
"""
AWKWARD = [
    'a = `<g>  ${list.map(({ x }) => `<use  href="//x" ${f({ x }, `/*  ${x} */`)} />`)}  </g>`;',
    "a = (text) => / , \\/\\/ [/] '/u.test(text); // it's so",
    "a = b++ / 2; // half,\nc = d.in / 2; // and again,\ne = 1;",
    "a = b + +c - -d + ++e, f = 1 .toFixed(), g = h ? .5 : 1, i = j / /k/.lastIndex;",
    "function f() {\n  return /* nothing\n */ 1;\n}\nlet a = b\n++c\ntypeof/**/a",
    "class A {\n  #a\n  static b = 1_000n\n  get c() { return #a in this; }\n}",
    "a = '  // \\'  ' + \"  /* \\\" */  \";",
]


def changed(pairs):
    parser = needs.file("Prettier", ROOT, "node_modules/prettier/plugins/acorn.mjs")
    command = [needs.program("Node", "node"), "--input-type=module", "-e", COMPARE, parser.as_uri()]
    return json.loads(subprocess.check_output(command, input=json.dumps(pairs).encode()))


def test_comments_and_layout_go():
    source = "/** Why. */\nexport function f(a, b) {\n  // How.\n  return [a, b];\n}\n"
    assert stripped(source) == "export function f(a,b){return[a,b];}"


def test_awkward_scripts_stay_the_same_programs():
    pairs = {source: (source, stripped(source)) for source in AWKWARD}
    assert changed({**pairs, "spoilt": ("a = ` `", "a = ``")}) == ["spoilt"]


@pytest.mark.long
def test_every_script_of_ours_stays_the_same_program():
    sources = {str(path): path.read_text("utf-8") for path in (ROOT / "static").rglob("*.js")}
    assert changed({name: (source, stripped(source)) for name, source in sources.items()}) == []
