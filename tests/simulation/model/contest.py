"""A night's tournament, from the host's orders and its tables' events, as the protocol has it."""

from collections import Counter
from functools import cmp_to_key

from tests.simulation.model.promises import Promise
from tests.simulation.model.secret_bets import hands_left

ROUNDS = Promise.ROUNDS


class Round:
    """Each guest's net in it, and what that was after each hand at their table."""

    def __init__(self, hands):
        self.hands, self.played, self.stopped = hands, Counter(), False
        self.table, self.net, self.past = {}, {}, {}

    def enter(self, tag, table):
        ROUNDS.require(tag not in self.net, "Entered twice: guest", tag)
        self.table[tag], self.net[tag], self.past[tag] = table, 0, []

    def count_hand(self, table):
        self.played[table] += 1
        for tag, own in self.table.items():
            if own == table:
                self.past[tag].append(self.net[tag])

    def leads(self, one, other):
        """By how much one guest is ahead of another: now, and then after each earlier hand."""
        yield self.net[one] - self.net[other]
        for hand in reversed(range(max(self.played.values(), default=0))):
            yield self._after(hand, one) - self._after(hand, other)

    def _after(self, hand, tag):
        past = self.past[tag]
        return past[hand] if hand < len(past) else self.net[tag]


class Contest:
    """`house` is the model of the whole evening. `final` has its seats and its hands."""

    def __init__(self, house, hands, stack, final):
        self.house, self.stack = house, stack
        self.seats, self.final_hands = final or (None, None)
        self.first, self.final, self.venue, self.ended = Round(hands), None, None, False
        self.tables = {pk for pk, view in self._views() if not view["table"]["closing"]}
        self.yet_to_begin, self.passed_over, self.guesses = set(self.tables), set(), {}
        self.called, self.venues, self.displaced, self.forfeits = None, None, set(), []

    @property
    def round(self):
        return self.final or self.first

    @property
    def is_being_played(self):
        return bool(self.yet_to_begin) or any(hands_left(view) for _, view in self._views())

    @property
    def awaits_final(self):
        return bool(self.seats) and not (self.final or self.is_being_played)

    @property
    def finished(self):
        return not (self.is_being_played or self.awaits_final)

    def order(self):
        house = self.house
        tags = [tag for tag in self.first.net if tag not in house.banned | house.gone]
        return sorted(tags, key=cmp_to_key(self._lead), reverse=True)

    def finalists(self):
        """Those who are in the final, or would be if it began now."""
        if self.final:
            return [tag for tag in self.order() if tag in self.final.net]
        return [tag for tag in self.order() if tag not in self.passed_over][: self.seats or 0]

    def standings(self):
        """Each guest's place, net, chips and whether they are a finalist."""
        order, finalists = self.order(), self.finalists()
        nets = self.first.net | (self.final.net if self.final else {})
        if not self.seats:
            ahead = {tag: sum(nets[other] > nets[tag] for other in order) for tag in order}
            return {tag: (ahead[tag] + 1, nets[tag], None, False) for tag in order}
        return {
            tag: (place, nets[tag], self.stack + nets[tag], tag in finalists)
            for place, tag in enumerate(order, start=1)
        }

    def stop(self):
        self.round.stopped = True
        self.yet_to_begin.clear()

    def pass_over(self, tag, replaced):
        ROUNDS.require(tag in self.first.net and self.seats and not self.final, "Replaced:", tag)
        (self.passed_over.add if replaced else self.passed_over.discard)(tag)

    def skip_final(self):
        ROUNDS.require(self.seats and not self.final, "There was no final to skip.")
        self.seats = None

    def end(self):
        ROUNDS.require(self.finished, "It was ended before it had finished.")
        self.ended = True

    def start_final(self):
        ROUNDS.require(self.awaits_final, "A final began that was not due.")
        self.called = set(self.finalists())
        there = {
            pk: sum(entry["tag"] in self.called for entry in view["seats"].values())
            for pk, view in self._venues()
        }
        self.venues = [pk for pk in there if there[pk] == max(there.values())]
        self.final = Round(self.final_hands)

    def refuse_final(self):
        # A hand from outside the tournament may hold it up too.
        quiet = not any(view["phase"] in ("betting", "dealing") for _, view in self._views())
        due = self.awaits_final and self.finalists() and self._venues() and quiet
        ROUNDS.require(not due, "A final that was due was refused.")

    def guess(self, pk, tag, pick, code):
        """Before the events of its transaction, in which hands can only get fewer."""
        is_open = pk == self.venue and 2 * hands_left(self.house.tables[pk].view) > self.final_hands
        allowed = is_open and tag not in self.final.net and pick in self.final.net
        if code is None:
            ROUNDS.require(allowed, f"Guest {tag} was let guess", pick)
            self.guesses[tag] = pick
        elif code in ("not_possible", "no_such_guest"):
            ROUNDS.require(not allowed, f"Guest {tag} was not let guess", pick)

    def hear(self, pk, event, before, after, settled):
        """`before` and `after` are the table on either side of the event."""
        match event["type"]:
            case "tournament" if hands_left(after) and not hands_left(before):
                self._begin(pk, after)
            case "table_closed":
                self.yet_to_begin.discard(pk)
            case "seat" if self.called and event.get("reason") in ("host", "elsewhere"):
                self.displaced.add((pk, before["seats"][event["seat"]]["tag"]))
            case _ if not hands_left(before):
                pass
            case "result":
                self._settle(pk, event["hand"], after, settled)
            case "seat" if entry := event["guest"]:
                if self.round.table.get(entry["tag"]) != pk:
                    self._come_late(pk, entry, before["table"]["minimum"])
            case "seat" if event["reason"] != "moved":
                due = hands_left(before) * before["table"]["minimum"]
                self._forfeit(pk, before["seats"][event["seat"]], due)

    def finish(self, forfeits):
        """At the end of a transaction, with those that the ledger has gained."""
        ROUNDS.same(sorted(forfeits), sorted(self.forfeits), "What was forfeited")
        self.forfeits = []
        if self.called:
            ROUNDS.require(self.venue in self.venues, "The final table is", self.venue)
            others = {tag for pk, tag in self.displaced if pk != self.venue} - self.called
            ROUNDS.require(not others, "These lost their seats at other tables:", others)
            self.called = None
        for pk, view in self._views():
            if hands_left(view) and not self.round.stopped:
                due = self.round.hands - self.round.played[pk]
                ROUNDS.same(hands_left(view), due, "The hands left")

    def _begin(self, pk, view):
        self.yet_to_begin.discard(pk)
        stacks = {e["tag"]: (e["stack"], e["owed"], e["bets"]) for e in view["seats"].values()}
        if self.final:
            ROUNDS.same(self.venue, None, "The final table that had begun already")
            self.venue = pk
        due = dict.fromkeys(self.called or stacks, (self.stack, 0, {}))
        ROUNDS.same(stacks, due, "As the round begins, the chips of guest")
        for tag in stacks:
            self.round.enter(tag, pk)

    def _come_late(self, pk, entry, minimum):
        """As if they had sat out every hand so far."""
        tag, round_ = entry["tag"], self.round
        ROUNDS.require(not self.final, "Seated at the final table without qualifying:", entry)
        round_.enter(tag, pk)
        for _ in range(round_.played[pk]):
            round_.net[tag] = max(round_.net[tag] - minimum, -self.stack)
            round_.past[tag].append(round_.net[tag])
        ROUNDS.same(entry["stack"], self.stack + round_.net[tag], "A latecomer's stack")
        if round_.net[tag]:
            self.forfeits.append((pk, tag, -round_.net[tag]))

    def _settle(self, pk, hand, view, settled):
        round_, staked = self.round, Counter()
        self.house.rounds[pk, hand] = round_
        for tag, _, stake, returned in settled:
            round_.net[tag] += returned - stake
            staked[tag] += stake
        for entry in view["seats"].values():
            self._forfeit(pk, entry, view["table"]["minimum"] - staked[entry["tag"]])
        round_.count_hand(pk)

    def _forfeit(self, pk, entry, due):
        worth = entry["stack"] + sum(entry["bets"].values()) - entry["owed"]
        if (taken := min(due, worth)) > 0:
            self.round.net[entry["tag"]] -= taken
            self.forfeits.append((pk, entry["tag"], taken))

    def _lead(self, one, other):
        return next(filter(None, self._leads(one, other)))

    def _leads(self, one, other):
        through = self.final.net if self.final else ()
        yield (one in through) - (other in through)
        if one in through:
            yield from self.final.leads(one, other)
        yield from self.first.leads(one, other)
        yield self.house.arrivals[other] - self.house.arrivals[one]

    def _views(self):
        return [(pk, table.view) for pk, table in self.house.tables.items()]

    def _venues(self):
        views = self._views()
        return [(pk, v) for pk, v in views if pk in self.tables and not v["table"]["closing"]]
