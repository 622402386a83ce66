"""Fills an empty data folder with a million ledger rows, and times admin's pages on them.

    CASINO_DATA=/some/new/folder python -m tests.books.million

The rows have the shape of real play, but are written straight to the database: they do not audit.
There are 1,000,004 entries, 903,448 wagers and 112,931 hands, for 2,000 guests. Each page is asked
for through Django's test client, with the file in the system's cache.
"""

import os
import statistics
import time
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random

import django

ENTRIES, TABLES, GUESTS, SEATED = 1_000_000, 10, 2_000, 8
START, BETWEEN_HANDS = datetime(2030, 1, 1, tzinfo=UTC), timedelta(seconds=70)
HANDS, LEDGER = "/admin/table/hand/", "/admin/table/entry/"
HOUR = "since=2030-01-10T20:00&until=2030-01-10T21:00"
PAGES = [
    *(LEDGER + query for query in ("", "?p=100", "?table=3", "?kind__exact=loss")),
    *(LEDGER + query for query in ("?kind__exact=gift", "?guest=Guest+1234", "?guest=guest")),
    *(LEDGER + query for query in ("?number=5000", f"?{HOUR}", "?until=2030-03-01T00:00")),
    LEDGER + "?table=3&kind__exact=gift",
    LEDGER + "?stack__table__id__exact=3",
    *(HANDS + query for query in ("", "?table=3", "?winner__exact=tie", "?number=5000")),
    *(HANDS + query for query in ("?guest=Guest+1234", "?guest=guest", f"?{HOUR}", "500/change/")),
    *(f"{LEDGER}reports/{query}" for query in ("", "?table=3", "?first=2030-01-01&table=3")),
    f"{LEDGER}reports/?first=2030-01-01",
    "/admin/",
]


def fill():
    import msgspec
    from django.db import connection, transaction

    from table.models import Guest, Stack, Table
    from table.play import pit
    from table.rules.bets import BETS
    from table.rules.cards import DECK
    from table.rules.hand import deal

    def insert(model, **values):
        columns, marks = ", ".join(values), ", ".join("?" * len(values))
        sql = f"INSERT INTO table_{model} ({columns}) VALUES ({marks})"
        return connection.connection.execute(sql, [*values.values()]).lastrowid

    dice, written, count = Random(1), 0, 0
    with transaction.atomic():
        tables = [pit.open_table(Table(slug=f"table-{n}")) for n in range(TABLES)]
        guests = Guest.objects.bulk_create(Guest(name=f"Guest {n}", key=n) for n in range(GUESTS))
        stacks = {
            table: Stack.objects.bulk_create(Stack(table=table, guest=g) for g in guests)
            for table in tables
        }
        while written < ENTRIES:
            table, cards = tables[count % TABLES], deal(dice.choices(DECK, k=6))
            at, number = f"{START + count * BETWEEN_HANDS:%Y-%m-%d %H:%M:%S}", count // TABLES + 1
            hand = insert(
                "hand",
                **{"table_id": table.pk, "shoe_id": table.round.shoe_id, "number": number},
                **{"player": " ".join(cards.player), "banker": " ".join(cards.banker)},
                **{"position": 0, "winner": cards.winner.value, "settled_at": at},
                terms=msgspec.json.encode(table.terms).decode(),
            )
            for place in range(SEATED):
                stack = stacks[table][(number // 40 * SEATED + place) % GUESTS].pk
                bet = dice.choice(["banker", "banker", "player", "player", "tie"])
                paid = BETS[bet].settle(1000, cards)
                wager = insert(
                    "wager",
                    **{"hand_id": hand, "stack_id": stack, "seat": place + 1, "bet": bet},
                    **{"stake": 1000, "returned": paid.returned, "commission": paid.commission},
                    held_before=100_000,
                )
                for kind, source, target, amount in [
                    ("win", "house", "stack", paid.won),
                    ("loss", "stack", "house", -paid.won),
                    ("commission", "stack", "house", paid.commission),
                ]:
                    if amount > 0:
                        move = {"kind": kind, "source": source, "target": target, "amount": amount}
                        written = insert("entry", stack_id=stack, wager_id=wager, at=at, **move)
            count += 1
    reverse_after_a_move()


def reverse_after_a_move():
    """One is enough to complicate every query for that table's entries."""
    from uuid import uuid4

    from table.models import Action, Entry, Stack, Wager

    wager = Wager.objects.filter(hand__table=3, returned=0).last()
    hand = wager.hand
    order = Action.objects.create(
        key=uuid4(), kind="reverse", at=hand.settled_at, table=hand.table, reversed_hand=hand
    )
    Entry.objects.create(
        stack=Stack.objects.get(table=4, guest=wager.stack.guest),
        **{"kind": "reversal", "source": "house", "target": "stack", "amount": wager.stake},
        **{"wager": wager, "action": order, "at": order.at},
    )


def measure():
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from table.books import exports, workbook
    from table.books.scope import Scope
    from table.books.spreadsheet import encode
    from table.management.database import prepare
    from table.models import Entry, Hand, Table, Wager

    prepare()
    if not Table.objects.exists():
        fill()
    print(*(f"{model.__name__} {model.objects.count():,}" for model in (Entry, Wager, Hand)))
    host = Client(headers={"host": "127.0.0.1"})
    host.force_login(User.objects.get_or_create(is_staff=True, is_superuser=True)[0])
    for page in PAGES:
        times = []
        for _ in range(3):
            start = time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert host.get(page).status_code == 200, page
            times.append(time.process_time() - start)
        print(f"{statistics.median(times) * 1000:6.0f} ms {len(queries):3} queries  {page}")
    for rows, scope in [
        (exports.ledger, Scope(first=START.date(), last=START.date() + timedelta(days=60))),
        (exports.ledger, Scope(Table.objects.first(), first=START.date())),
        (exports.hands, Scope(first=START.date())),
    ]:
        start, size = time.process_time(), len(encode(islice(rows(scope), 20_000)))
        print(f"{time.process_time() - start:6.1f} s for 20,000 rows, {size:,} bytes  {scope}")
    start, batches = time.process_time(), [islice(exports.ledger(Scope()), 20_000)]
    size = sum(map(len, workbook.pieces("Ledger", batches)))
    print(f"{time.process_time() - start:6.1f} s for 20,000 rows of XLSX, {size:,} bytes")


if __name__ == "__main__":
    if not os.environ.get("CASINO_DATA") or os.environ.get("DATABASE_URL"):
        raise SystemExit("Set CASINO_DATA to a new folder, and unset DATABASE_URL.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    measure()
