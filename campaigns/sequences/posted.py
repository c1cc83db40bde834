"""Reading a prompt's HTML form back into the answer that the API would send."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.http import QueryDict

from campaigns.core.forms import LONGEST_REASON
from campaigns.sequences.services import Reply
from rules.engine.fields import Text, Values
from rules.engine.refusal import Refusal
from web.inputs import number, read_rows, read_version

REASON = Text("reason", "The reason", longest=LONGEST_REASON, required=False)


class Posted:
    def __init__(self, data: QueryDict) -> None:
        self.data = data
        self.key = data.get("key", "")
        self.deal = data.get("deal", "")

    @property
    def version(self) -> int:
        return read_version(self.data)

    @property
    def reason(self) -> str:
        try:
            return REASON.clean(self.data.get("reason", ""))
        except Refusal as refusal:
            raise Refusal(refusal.message, field="reason") from None

    @cached_property
    def values(self) -> dict[str, Values]:
        return read_rows(self.data)

    @cached_property
    def faces(self) -> dict[str, list[object]]:
        """The dice tapped in for each roll, or those behind a result picked from its table."""
        tapped: dict[str, list[object]] = defaultdict(list)
        picked = {}
        for name, text in sorted(self.data.dict().items()):
            match name.split("."):
                case ["face", key, _]:
                    tapped[key].append(number(str(text)))
                case ["result", key] if text:
                    picked[key] = [number(digit) for digit in str(text)]
        return {**tapped, **picked}

    def reply(self) -> Reply:
        roll = self.data.getlist("roll")
        if "roll_all" in self.data:
            roll = [key for key in self.data.getlist("wanted") if key not in self.faces]
        return Reply(self.key, self.version, self._answer(), roll, self.reason)

    def _answer(self) -> Any:
        match self.data.get("kind"):
            case "rolls":
                return self.faces
            case "choose":
                return self.values.get("", {}).get("choice")
            case "shop":
                order = {"deal": self.deal, "values": self.values.get(self.deal, {})}
                return {
                    "add": [order] if self.deal else [],
                    "remove": self.data.getlist("remove"),
                    "done": "done" in self.data,
                }
        return self.values
