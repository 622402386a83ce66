"""The numbers and strings of the protocol that have a meaning of their own."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

Amount: TypeAlias = Annotated[
    int, Meta(title="Amount", description="Hundredths of a chip: 2500 is 25 chips.")
]
Time: TypeAlias = Annotated[
    int, Meta(title="Time", description="The server's Unix time, in milliseconds.")
]
Tag: TypeAlias = Annotated[
    int, Meta(title="Tag", description="A guest's public number. It tells two of one name apart.")
]
Card: TypeAlias = Annotated[
    str, Meta(title="Card", description="A rank (A23456789TJQK), then a suit (SHDC): TD.")
]
Bets: TypeAlias = Annotated[
    dict[str, Amount], Meta(title="Bets", description="Stakes, by each offer's `bet`.")
]
Looks: TypeAlias = Annotated[
    str,
    Meta(
        title="Looks",
        description="A key that is equal for names that look alike, by Unicode's confusables "
        "(UTS #39). It is left out where it is just the name in lower case. Compare it, and "
        "never show it.",
    ),
]
Portrait: TypeAlias = Annotated[
    int,
    Meta(
        title="Portrait",
        description="The picture that a guest chose, from 0 to 2147483647. The server gives it no "
        "meaning. It is left out until they choose: make one from their `tag`.",
    ),
]
Edge: TypeAlias = Annotated[Literal["left", "right", "top", "bottom"], Meta(title="Edge")]
