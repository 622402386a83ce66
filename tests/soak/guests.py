"""Guests who play on through every kill as the protocol says, and write down all they are told."""

import asyncio
from contextlib import suppress
from itertools import count

from msgspec import json
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.guests import new_slip

# Nothing is checked against these, and they are most of a snapshot.
NOT_KEPT = ("roads", "table", "chat", "calls")


class Table:
    """Its diary has a line for each socket that was ever greeted there, written as it closes."""

    def __init__(self, slug, folder):
        self.slug, self.diary, self.newest = slug, folder / f"{slug}.diary", 0


class Guest:
    def __init__(self, table, seat, cookie, luck, happened):
        self.table, self.seat, self.cookie = table, seat, cookie
        self.luck, self.happened, self.serials = luck, happened, count()
        # Their latest command, until they know what became of it.
        self.in_doubt = None
        self.visit, self.betting = None, True

    async def play(self, processes):
        usual = self.luck.choice(processes)
        while True:
            process = self.luck.choice([usual, *processes])
            await process.listening.wait()
            self.visit = Visit(self, process)
            try:
                with suppress(OSError, TimeoutError, WebSocketException):
                    await self.visit.make()
            finally:
                self.visit.write_down()
                self.visit = None
            await asyncio.sleep(self.luck.uniform(0.02, 0.1))

    @property
    def is_done(self):
        return bool(self.visit and self.visit.heard) and not self.in_doubt


class Visit:
    """One socket."""

    def __init__(self, guest, process):
        self.guest, self.process, self.luck = guest, process, guest.luck
        self.heard, self.slips, self.ids, self.doubted = [], [], map(str, count()), set()
        self.open_hand = self.seated = None

    async def make(self):
        guest, process = self.guest, self.process
        told = guest.table.newest
        async with connect(
            f"ws://127.0.0.1:{process.port}/ws/tables/{guest.table.slug}/",
            origin=process.url,
            additional_headers={"Cookie": guest.cookie},
            compression=None,
            proxy=None,
            close_timeout=0,
        ) as self.socket:
            await self._read()
            found = self.heard[0]["version"]
            assert found >= told, f"A version went back at {guest.table.slug}: {told} to {found}."
            await self._send_again()
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.luck.uniform(0.04, 0.25)):
                        while True:
                            await self._read()
                await self._act()

    def write_down(self):
        if self.heard:
            with self.guest.table.diary.open("ab") as diary:
                diary.write(json.encode({"heard": self.heard, "slips": self.slips}) + b"\n")

    async def _read(self):
        messages = json.decode(await self.socket.recv(decode=False))
        self.heard += messages
        for message in messages:
            self._hear(message)
        match [one for one in messages if one["type"] == "squeeze"][-1:]:
            case [{"tag": self.tag, "face": None} as card] if self.luck.random() < 0.8:
                which = {name: card[name] for name in ("hand", "side", "index")}
                await self._command(self.luck.choice(["lift", "lift", "turn"]), **which)

    def _hear(self, message):
        guest = self.guest
        guest.table.newest = max(guest.table.newest, message.get("version", 0))
        match message["type"]:
            case "snapshot":
                self.tag, self.seated = message["you"]["tag"], message["you"]["seat"]
                self.open_hand = message["hand"] if message["phase"] == "betting" else None
                for name in NOT_KEPT:
                    del message[name]
            case "betting":
                self.open_hand = message["hand"]
            case "closed":
                self.open_hand = None
            case "ok" | "error":
                guest.happened["answers"] += 1
                if message["id"] in self.doubted and message.get("code") != "unavailable":
                    guest.in_doubt = None

    async def _act(self):
        if not self.guest.betting:
            await self._send_again()
        elif not self.seated:
            await self._command("sit", seat=self.guest.seat)
        elif hand := self.open_hand:
            if self.luck.random() < 0.7:
                await self._command("bet", hand=hand, bets=new_slip())
            else:
                self.open_hand = None
                await self._command("ready", hand=hand)

    async def _send_again(self):
        if self.guest.in_doubt:
            self.guest.happened["commands sent again"] += 1
            await self._send(self.guest.in_doubt)

    async def _command(self, kind, **fields):
        stamp = {"sender": "soak", "serial": next(self.guest.serials)}
        await self._send({"type": kind, **fields, "stamp": stamp})

    async def _send(self, command):
        id_ = next(self.ids)
        self.doubted = {id_, *self.doubted} if command is self.guest.in_doubt else {id_}
        self.guest.in_doubt = command
        if command["type"] == "bet":
            slip = {"id": id_, "hand": command["hand"], "bets": command["bets"]}
            self.slips.append({**slip, "order": next(self.guest.serials)})
        await self.socket.send(json.encode({**command, "id": id_}), text=True)
