"""Reading a prompt's HTML form back into the answer that the API would send."""

from collections import defaultdict
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from campaigns.core.forms import LONGEST_REASON
from campaigns.sequences.services import Reply
from rules.engine.deals import HOLDER
from rules.engine.fields import Text, Values
from rules.engine.refusal import Refusal
from web.inputs import number, read_rows, read_version

REASON = Text("reason", "The reason", longest=LONGEST_REASON, required=False)


TAPS = ("hire", "stock", "order")


class Posted:
    """A builder's button sends a whole order, as one of the `TAPS`."""

    def __init__(self, data: QueryDict) -> None:
        self.data = data
        self.key = data.get("key", "")
        self.tapped = QueryDict(next((str(data[name]) for name in TAPS if name in data), ""))
        self.deal = self.tapped.get("", "") or data.get("deal", "")

    @staticmethod
    def tap(deal: str, values: Values) -> str:
        """Values are texts, lists of one text, or whole numbers. A key's last mark says which."""
        marks = {str: "", list: "*", int: "#"}
        sent = {key + marks[type(value)]: value for key, value in values.items()}
        return urlencode({"": deal, **sent}, doseq=True, safe="*|:(),'/")

    @property
    def version(self) -> int:
        return read_version(self.data)

    @property
    def skips_shops(self) -> bool:
        """Whether a shop's "done" goes for those that follow it too."""
        return self.data.get("done") == "all"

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
                return self._basket_edit()
        return self.values

    def _basket_edit(self) -> dict[str, Any]:
        data = self.data
        values = self._tapped_values() if self.tapped else self.values.get(self.deal, {})
        edit: dict[str, Any] = {
            "add": [{"deal": self.deal, "values": values}] if self.deal else [],
            "remove": data.getlist("remove"),
            "done": "done" in data,
        }
        if "raise" in data:
            edit["raise"] = data["raise"]
        if "copy" in data:
            edit["copy"] = {"line": data["copy"], "name": data.get("next_name", "")}
        if "rename" in data:
            edit["rename"] = {"line": data["rename"], "name": data.get("new_name", "")}
        return edit

    def _tapped_values(self) -> Values:
        values: Values = {}
        for key, text in ((k, str(v)) for k, v in self.tapped.items() if k):
            value = [text] if key.endswith("*") else number(text) if key.endswith("#") else text
            values[key.rstrip("*#")] = value
        if "hire" in self.data:
            values["name"] = self.data.get("next_name", "")
        if "stock" in self.data:
            values[HOLDER] = self.data.get("on", "")
        return values
