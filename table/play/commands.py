"""What a guest can ask of a table. Each command states the end state that it wants.

So a client may send one again, and the server need not remember what it has seen.
"""

from typing import Annotated, Any, TypeAlias
from uuid import UUID

import msgspec

from table.play import chat
from table.play.chips import stacks
from table.play.hand import betting, company, dealing, guesses, shuffling, squeeze, steps
from table.play.nights import night_seats
from table.play.refusals import Banned, NoGuest, NotSeated, SeatedElsewhere
from table.play.seats import attendance, claims, holder, idlers, queueing, seating, stamps
from table.play.show import announce
from table.play.state import StackState, TableState
from table.play.store import loading
from table.play.store.undoing import AllOrNothing
from table.rules.fairness import CONTRIBUTION_BYTES, CUTS
from table.rules.hand import Side


class Command(msgspec.Struct, frozen=True, tag_field="type", kw_only=True):
    stamp: stamps.Stamp | None = None

    def check(self) -> None:
        """Refuse what is a bad message whoever sends it: that outranks every other refusal."""

    def apply(self, table: TableState, guest_id: int) -> None:
        """Most commands are for a seated guest, and say what they do in `by_seated`."""
        stack = table.stack_of(guest_id)
        if stack is None:
            raise NotSeated
        self.by_seated(table, stack)

    def by_seated(self, table: TableState, stack: StackState) -> None:
        raise NotImplementedError


def perform(table: TableState, guest_id: int | None, command: Command) -> None:
    """Carry out one command at a table that has been advanced to the present, or refuse it.

    If it raises, a refusal or anything else, the table is as it was.
    """
    command.check()
    with AllOrNothing(table):
        _carry_out(table, guest_id, command)
        steps.advance(table)


def _carry_out(table: TableState, guest_id: int | None, command: Command) -> None:
    if guest_id is None:
        raise NoGuest
    # Their sockets are being closed, but a command may already have been on its way.
    guest = loading.guest(table, guest_id)
    if guest.erased or guest.same_as_id:
        raise NoGuest
    if guest.banned:
        raise Banned
    if command.stamp:
        stamps.refuse_if_overtaken(table, guest_id, command.stamp)
    said = len(table.news)
    command.apply(table, guest_id)
    # A repeat raises no event, and nor does what a browser sends by itself.
    if len(table.news) > said and (stack := table.stack_of(guest_id)):
        idlers.stir(table, stack)
    if command.stamp:
        stamps.keep(table, guest_id, command.stamp)


class Sit(Command, frozen=True, tag="sit"):
    seat: int

    def apply(self, table: TableState, guest_id: int) -> None:
        guest = loading.guest(table, guest_id)
        try:
            with AllOrNothing(table):
                seating.sit(table, guest, self.seat)
        except SeatedElsewhere:
            # Everything else has been checked, so standing them up there is not in vain.
            night_seats.leave_other_table(table, guest)
            seating.sit(table, guest, self.seat)


class Leave(Command, frozen=True, tag="leave"):
    def apply(self, table: TableState, guest_id: int) -> None:
        if stack := table.stack_of(guest_id):
            seating.leave(table, stack)


class SitOut(Command, frozen=True, tag="sit_out"):
    out: bool

    def by_seated(self, table: TableState, stack: StackState) -> None:
        attendance.sit_out(table, stack, out=self.out)


class FreshStack(Command, frozen=True, tag="fresh_stack"):
    def by_seated(self, table: TableState, stack: StackState) -> None:
        stacks.take_fresh_stack(table, stack)


class Bet(Command, frozen=True, tag="bet"):
    hand: int
    bets: dict[str, Any]

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_open(table, self.hand)
        betting.place(table, stack, self.bets)


class Ready(Command, frozen=True, tag="ready"):
    hand: int

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_open(table, self.hand)
        betting.say_ready(table, stack)


class PassShoe(Command, frozen=True, tag="pass_shoe"):
    hand: int

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_open(table, self.hand)
        holder.pass_shoe(table, stack)


class Draw(Command, frozen=True, tag="draw"):
    hand: int

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_running(table)
        dealing.draw_by_hand(table, stack, self.hand)


class Lift(Command, frozen=True, tag="lift"):
    hand: int
    side: Side
    index: int

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_running(table)
        squeeze.lift(table, stack, self.hand, self.side, self.index)


class TurnCard(Command, frozen=True, tag="turn"):
    hand: int
    side: Side
    index: int

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_running(table)
        dealing.turn_by_hand(table, stack, self.hand, self.side, self.index)


class Squeezes(Command, frozen=True, tag="squeezes"):
    on: bool

    def by_seated(self, table: TableState, stack: StackState) -> None:
        if stack.squeezes != self.on:
            stack.squeezes = self.on
            announce.seat(table, stack)


class Company(Command, frozen=True, tag="company"):
    on: bool

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_running(table)
        if self.on:
            company.invite(table)
        else:
            seating.dismiss_company(table)


class Contribute(Command, frozen=True, tag="contribute"):
    shoe: int
    entropy: Annotated[str, msgspec.Meta(pattern=rf"\A[0-9a-fA-F]{{{2 * CONTRIBUTION_BYTES}}}\Z")]

    def by_seated(self, table: TableState, stack: StackState) -> None:
        shuffling.contribute(table, stack, self.shoe, self.entropy.lower())


class Cut(Command, frozen=True, tag="cut"):
    shoe: int
    position: Annotated[int, msgspec.Meta(ge=CUTS.start, lt=CUTS.stop)]

    def by_seated(self, table: TableState, stack: StackState) -> None:
        betting.require_running(table)
        shuffling.cut_by_hand(table, stack, self.shoe, self.position)


class Queue(Command, frozen=True, tag="queue"):
    on: bool

    def apply(self, table: TableState, guest_id: int) -> None:
        queueing.set_waiting(table, loading.guest(table, guest_id), waiting=self.on)


class Claim(Command, frozen=True, tag="claim"):
    seat: int | None = None

    def apply(self, table: TableState, guest_id: int) -> None:
        claims.ask(table, loading.guest(table, guest_id), self.seat)


class Guess(Command, frozen=True, tag="guess"):
    tag: int

    def apply(self, table: TableState, guest_id: int) -> None:
        guesses.guess(table, loading.guest(table, guest_id), self.tag)


class Chat(Command, frozen=True, tag="chat"):
    text: str
    key: UUID | None = None

    def check(self) -> None:
        chat.check_size(self.text)

    def apply(self, table: TableState, guest_id: int) -> None:
        chat.post(table, guest_id, text=self.text, key=self.key)


class React(Command, frozen=True, tag="react"):
    reaction: str
    key: UUID | None = None

    def check(self) -> None:
        chat.check_reaction(self.reaction)

    def apply(self, table: TableState, guest_id: int) -> None:
        chat.post(table, guest_id, reaction=self.reaction, key=self.key)


AnyCommand: TypeAlias = (
    Sit
    | Leave
    | SitOut
    | FreshStack
    | Bet
    | Ready
    | PassShoe
    | Draw
    | Lift
    | TurnCard
    | Squeezes
    | Company
    | Contribute
    | Cut
    | Queue
    | Claim
    | Guess
    | Chat
    | React
)
