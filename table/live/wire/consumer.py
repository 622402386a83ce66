"""What the socket consumer and the Dealer have in common."""

from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name
from channels.exceptions import StopConsumer


class LocalConsumer(AsyncConsumer):
    """A consumer that waits neither for the channel layer nor for Channels' database thread."""

    channel_layer_alias = None  # type: ignore[assignment]
    base_send: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """With one source of messages, it needs none of the tasks that Channels makes for each."""
        self.scope, self.base_send = scope, send
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            return

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
