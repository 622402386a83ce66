"""The data folder, and the secret key that is kept in it."""

import os
import secrets
from pathlib import Path

import platformdirs

from casino.config.environment import BadSetting, read
from table.rules.quoting import abridged


def prepared() -> Path:
    """Made if it is missing, and fit to be written to."""
    folder = Path(read("CASINO_DATA") or platformdirs.user_data_dir("casino-baccarat", False))
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise _unusable(folder, "it is a file") from None
    except (OSError, RuntimeError) as error:
        raise _unusable(folder, error) from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise _unusable(folder, "it cannot be written to")
    return folder


def secret_key(folder: Path) -> str:
    """The first line of the key file. Processes that start together may each append one."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.read_bytes().strip():
            with open(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(48) + "\n")
        return path.read_bytes().split()[0].decode("ascii")
    except OSError as error:
        raise _unusable(folder, error) from error
    except UnicodeError:
        raise BadSetting(f"{path} is damaged. Delete it, and a new key will be made.") from None


def _unusable(folder: Path, cause: object) -> BadSetting:
    if isinstance(cause, OSError) and cause.filename == str(folder):
        cause = cause.strerror
    return BadSetting(
        f"The data folder {abridged(str(folder))} cannot be used: {cause}. "
        "Set CASINO_DATA to a folder of yours."
    )
