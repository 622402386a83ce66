"""Whether a message says all that a recorded one did. It may say more."""

YEAR_2020, YEAR_2200 = 1_577_836_800_000, 7_258_118_400_000

# What differs from one run to the next is recorded only as its kind.
KINDS = {
    "<time>": lambda value: type(value) is int and YEAR_2020 < value < YEAR_2200,
    "<count>": lambda value: type(value) is int and value >= 0,
    "<text>": lambda value: type(value) is str and value != "",
}
# An added event would move every later version, and a refusal may be reworded.
VARYING = dict.fromkeys(("version", "latest", "played_ms"), "<count>")
VARYING |= dict.fromkeys(("build", "commitment", "message"), "<text>")


def pattern(value, name=None):
    """A message as it is recorded."""
    if isinstance(value, dict):
        return {key: pattern(part, key) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(pattern, value))
    kind = VARYING.get(name, "<time>")
    return kind if KINDS[kind](value) else value


def differences(recorded, value, place=""):
    if isinstance(recorded, dict) and isinstance(value, dict):
        for key, part in recorded.items():
            if key in value:
                yield from differences(part, value[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        for index, parts in enumerate(zip(recorded, value, strict=True)):
            yield from differences(*parts, f"{place}[{index}]")
    elif not _alike(recorded, value):
        yield f"{place} was {recorded!r} and is {value!r}"


def _alike(recorded, value):
    if isinstance(recorded, str) and recorded in KINDS:
        return KINDS[recorded](value)
    return type(recorded) is type(value) and recorded == value
