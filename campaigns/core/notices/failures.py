"""The ways in which a send fails. Arbitrators read the messages, so none holds an address."""

from datetime import timedelta


class Undelivered(Exception):
    """It may work later."""


class Unreachable(Undelivered):
    """The mail server is down, for every mail alike."""


class Throttled(Undelivered):
    def __init__(self, wait: timedelta) -> None:
        super().__init__("The chat asked for fewer posts (429).")
        self.wait = wait


class Rejected(Undelivered):
    """Trying again would get the same answer."""


class Gone(Rejected):
    def __init__(self) -> None:
        super().__init__("The webhook was deleted, or its address is wrong. Paste it afresh.")
