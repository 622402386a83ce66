"""What a request passes through on its way to a view, in ASGI or in Django."""
