"""The socket's protocol as a JSON Schema.

msgspec describes the plain values. The objects are described here, since it would name them after
their Python classes, miss their fields' docstrings, take a field with a default for one that may be
absent, and refuse a snapshot's `you`.
"""

import ast
import inspect
from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from itertools import pairwise
from types import UnionType
from typing import (
    Annotated,
    Any,
    Final,
    Literal,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
from msgspec import Struct, UnsetType
from msgspec.structs import FieldInfo

from table.live.wire.protocol import Incoming
from table.play.public.calls import Call
from table.play.public.events import Event
from table.play.public.messages import Bend, Message

Schema: TypeAlias = dict[str, Any]

# Each union, and the field that tells its members apart.
UNIONS: Final = {"Command": "type", "Message": "type", "Call": "call"}


def document() -> Schema:
    known = Definitions()
    known.add_union("Command", Incoming)
    known.add_union("Message", Message)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A frame on a baccarat table's socket",
        "description": "A client sends one Command a frame, and hears an array of Messages. "
        "Ignore fields, messages and calls that you do not know: more will be added. "
        "The rules are in docs/protocol.md.",
        "anyOf": [ref("Command"), {"type": "array", "items": ref("Message")}],
        "$defs": dict(sorted(known.by_name.items())),
    }


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


class Definitions:
    """`family` is the union that a type was reached from: it tells who sends it."""

    def __init__(self) -> None:
        self.by_name: dict[str, Schema] = {}

    def add(self, name: str, schema: Schema) -> Schema:
        if self.by_name.setdefault(name, schema) != schema:
            raise TypeError(f"Two types of the protocol are called {name}. Rename one.")
        return ref(name)

    def add_union(self, family: str, union: object) -> Schema:
        members = [self.describe(member, family) for member in get_args(union)]
        if family != "Command":
            field = UNIONS[family]
            tags = [member.__struct_config__.tag for member in get_args(union)]
            unknown = {
                "description": "One that was added after this schema. Ignore it.",
                "type": "object",
                "properties": {field: {"type": "string", "not": {"enum": tags}}},
                "required": [field],
            }
            members.append(self.add(f"Unknown{family}", unknown))
        return self.add(family, {"anyOf": members})

    def describe(self, hint: Any, family: str) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint == Call:
            return self.add_union("Call", hint)
        if origin in (Union, UnionType):
            members = [self.describe(one, family) for one in arguments if one is not UnsetType]
            return {"anyOf": members} if len(members) > 1 else members[0]
        if origin is list or (origin is tuple and arguments[-1] is ...):
            return {"type": "array", "items": self.describe(arguments[0], family)}
        if origin is dict:
            keys, values = (self.describe(one, family) for one in arguments)
            named = {} if arguments[0] is str else {"propertyNames": keys}
            return {"type": "object", **named, "additionalProperties": values}
        if origin is Annotated and (meta := arguments[1]).title:
            named = description(meta.description) | self.describe(arguments[0], family)
            return self.add(meta.title, named)
        if origin is Literal:
            return {"enum": list(arguments)}
        if isinstance(hint, type) and issubclass(hint, Enum):
            return self.add(hint.__name__, {"enum": [member.value for member in hint]})
        if isinstance(hint, type) and (issubclass(hint, Struct) or is_dataclass(hint)):
            return self.add_object(hint, family)
        plain = dict(sorted(msgspec.json.schema(hint).items(), reverse=True))
        if pattern := plain.get("pattern"):
            plain["pattern"] = pattern.replace(r"\A", "^").replace(r"\Z", "$")
        return plain

    def add_object(self, cls: Any, family: str) -> Schema:
        """One that has a tag is named after it, so that renaming a class changes no client."""
        name, notes, fields, optional = cls.__name__, docstrings(cls), {}, set()
        if issubclass(cls, Struct) and isinstance(tag := cls.__struct_config__.tag, str):
            name = tag.title().replace("_", "") + ("Event" if cls in get_args(Event) else family)
            fields[UNIONS[family]] = {"const": tag}
            if family == "Command":
                fields["id"] = {"type": "string"}
                optional |= {"id"} if cls is Bend else set()
        for field in fields_of(cls):
            described = self.describe(field.type, family)
            fields[field.encode_name] = described | description(notes.get(field.name))
            # The server sends a default like any other value.
            if UnsetType in get_args(field.type) or (family == "Command" and not field.required):
                optional.add(field.encode_name)
        required = [field for field in fields if field not in optional]
        whole = {"type": "object", "properties": fields, "required": required}
        return self.add(name, description(notes.get("")) | whole)


def description(text: str | None) -> Schema:
    return {"description": text} if text else {}


def fields_of(cls: type) -> Iterable[FieldInfo]:
    if issubclass(cls, Struct):
        return msgspec.structs.fields(cls)
    return [FieldInfo(name, name, hint) for name, hint in get_type_hints(cls).items()]


def docstrings(cls: type) -> dict[str, str]:
    """The string under each field, inherited or not. The class's own is under ""."""
    found = {}
    for base in reversed(cls.__mro__):
        if not base.__module__.startswith("table."):
            continue
        [source] = ast.parse(inspect.getsource(base)).body
        assert isinstance(source, ast.ClassDef)
        for pair in pairwise(source.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                    found[field] = text
        if base is cls and (own := ast.get_docstring(source)):
            found[""] = own
    return {name: " ".join(text.split()) for name, text in found.items()}
