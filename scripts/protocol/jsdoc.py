"""The schema's definitions as JSDoc types, for `tsc` to hold the browser to."""

import json
import textwrap

from scripts.protocol.schema import Schema


def module(document: Schema) -> str:
    """The browser is served with its server, so its unions have no unknown member."""
    known = {name: one for name, one in document["$defs"].items() if not name.startswith("Unknown")}
    return "".join(f"{typedef(name, one)}\n\n" for name, one in known.items()) + "export {};\n"


def typedef(name: str, schema: Schema) -> str:
    lines = [schema["description"]] if "description" in schema else []
    if "properties" in schema:
        lines.append(f"@typedef {{object}} {name}")
        for field, part in schema["properties"].items():
            label = field if field in schema["required"] else f"[{field}]"
            lines.append(f"@property {{{type_of(part)}}} {label} {part.get('description', '')}")
    else:
        lines.append(f"@typedef {{{type_of(schema)}}} {name}")
    wrapped = (row for line in lines for row in textwrap.wrap(line, 107, break_on_hyphens=False))
    return "/**\n" + "".join(f" * {row}\n" for row in wrapped) + " */"


def type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": str(path)}:
            return path.rpartition("/")[2]
        case {"anyOf": members}:
            return " | ".join(one for one in map(type_of, members) if not one.startswith("Unknown"))
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"type": "array", "items": item}:
            return f"Array<{type_of(item)}>"
        case {"type": "object", "additionalProperties": value}:
            key = schema.get("propertyNames", {"type": "string"})
            return f"Record<{type_of(key)}, {type_of(value)}>"
        case {"type": "integer" | "number"}:
            return "number"
        case {"type": "string" | "boolean" | "null" as name}:
            return str(name)
    if schema.keys() <= {"description"}:
        return "unknown"
    raise TypeError(f"No JSDoc type is known for {schema}.")
