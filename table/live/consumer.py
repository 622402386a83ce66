"""What the socket consumer and the Dealer have in common."""

from typing import Any

from channels.consumer import AsyncConsumer, get_handler_name


class LocalConsumer(AsyncConsumer):
    """A consumer that waits neither for the channel layer nor for Channels' database thread."""

    channel_layer_alias = None  # type: ignore[assignment]

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
