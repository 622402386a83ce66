"""The published schema, and a strict reading of it to hold the server to."""

import json

from jsonschema import Draft202012Validator

from tests.rig.server import ROOT

TEXT = (ROOT / "docs/protocol.schema.json").read_text(encoding="utf-8")
PUBLISHED = json.loads(TEXT)


def members(union):
    """The name of each of its definitions, by its `type` or `call`."""
    names = (one["$ref"].rpartition("/")[2] for one in PUBLISHED["$defs"][union]["anyOf"])
    tags = ((next(iter(PUBLISHED["$defs"][name]["properties"].values())), name) for name in names)
    return {tag["const"]: name for tag, name in tags if "const" in tag}


COMMANDS, MESSAGES, CALLS = map(members, ("Command", "Message", "Call"))

# A client must put up with fields and calls that the schema lacks, but the server sends none.
_STRICT = json.loads(
    TEXT,
    object_hook=lambda part: part | {"additionalProperties": False} if "required" in part else part,
)["$defs"] | {"UnknownCall": False}


def allows(frame):
    return Draft202012Validator(PUBLISHED).is_valid(frame)


def faults(messages):
    """Each way in which these messages from the server are not exactly as described."""
    found = set()
    for message in messages:
        schema = {"$defs": _STRICT, "$ref": f"#/$defs/{MESSAGES[message['type']]}"}
        for error in Draft202012Validator(schema).iter_errors(message):
            found.add(f"{message['type']} {error.json_path}: {error.message}")
    return sorted(found)
