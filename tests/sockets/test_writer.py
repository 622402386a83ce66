import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connections

from table.live.dealers.database import Writer
from table.live.dealers.tick import Tick
from table.live.vitals import Vitals
from table.models import Guest, Stack

pytestmark = pytest.mark.server("daphne")


def commit_together(*jobs):
    async def together():
        writer = Writer(Vitals(), Tick(lambda: 0))
        outcomes = await asyncio.gather(*map(writer.commit, jobs), return_exceptions=True)
        await asyncio.wrap_future(writer._thread.submit(connections.close_all))
        return outcomes

    # In a thread of its own: the browser tests keep an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, together()).result()


def welcome(name):
    return lambda: Guest.objects.create(name=name, key=name).name


def fails_at_once():
    welcome("Lost")()
    raise KeyError


def fails_at_the_commit():
    welcome("Lost")()
    Stack.objects.create(table_id=10**6, guest_id=10**6)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("job", "error"), [(fails_at_once, KeyError), (fails_at_the_commit, IntegrityError)]
)
def test_one_tables_failure_is_undone_and_spoils_no_other_in_its_commit(job, error):
    first, failure, last = commit_together(welcome("Ana"), job, welcome("Mei"))
    assert (first, type(failure), last) == ("Ana", error, "Mei")
    assert sorted(Guest.objects.values_list("name", flat=True)) == ["Ana", "Mei"]
