"""A campaign's link and seats, kept so that they outlast the GM's connection.

They are not in the campaign's own file, which may be copied or handed to others.
"""

import os
import secrets
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from rules.model.base import CreatureId
from rules.refusal import Refusal
from tracker.phones.address import read_url
from tracker.system.folders import data_folder
from tracker.system.writing import replacing


def new_secret() -> str:
    """Returns 128 random bits, in 22 characters."""
    return secrets.token_urlsafe(16)


class Invitation(Struct):
    secret: str = field(default_factory=new_secret)
    listen: str | None = None  # None is the private address, which may change between games.
    port: int | None = None  # None until it has first listened
    url: str | None = None
    seats: dict[str, tuple[CreatureId, str]] = {}  # each device's character, by id and name

    def moved(self, listen: str | None, port: int | None, url: str | None) -> "Invitation":
        """Returns the invitation with what the GM has typed. Either address replaces both."""
        moved = replace(self, listen=listen, url=url and read_url(url)) if listen or url else self
        if port is None and url and moved.url and moved.url.startswith("http:"):
            port = urlsplit(url).port  # With no TLS there is likely no proxy either.
        return replace(moved, port=self.port if port is None else port)


def load(campaign: Path) -> Invitation:
    """Returns the campaign's invitation, or a new one."""
    try:
        return msgspec.json.decode(_file_of(campaign).read_bytes(), type=Invitation)
    except FileNotFoundError:
        return Invitation()
    except msgspec.DecodeError:
        raise Refusal("The saved link is damaged. Type invite off, and then invite.") from None


def save(campaign: Path, invitation: Invitation) -> None:
    path = _file_of(campaign)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, private=True) as file:
        file.write(msgspec.json.encode(invitation))


def forget(campaign: Path) -> None:
    _file_of(campaign).unlink(missing_ok=True)


def _file_of(campaign: Path) -> Path:
    name = sha256(os.fsencode(campaign.resolve())).hexdigest()[:32]
    return data_folder() / "invitations" / f"{name}.json"
