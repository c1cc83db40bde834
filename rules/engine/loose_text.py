"""Text as people type it into sheets and other tools: names, numbers and states of health."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from rules.engine.refusal import Refusal

LARGEST = 99_999
_UNSEEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u2060\ufeff\ud800-\udfff]")
_NOTHING = {"", "-", "–", "—", "?", "n/a", "na", "none", "null", "nil"}
_NUMBER = re.compile(r"[$£€¢₡+']? ?(\d{1,9}(?:[.,' ’]\d{1,17}){0,3}) ?[^\d/=*]{0,12}")
_DEPENDS = re.compile(r"[%×]|\b(per|of|x)\b", re.IGNORECASE)
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+0[0-9]")
_THOUSANDS = re.compile(r"[1-9]\d?[.,' ’]\d{3}(?:[.,]0+)?")


class Health(StrEnum):
    """From the best to the worst."""

    ACTIVE = "active"
    RECOVERING = "recovering"
    CAPTIVE = "captive"
    CRITICAL = "critical"
    DEAD = "dead"


_HEALTH = {
    Health.ACTIVE: r"^$|^(alive|active|ok|okay|ready|fit|healthy|available|recovered|stashed)$",
    Health.DEAD: r"^((dead|died|deceased|killed|kia|rip|r i p|retired)\b(?! \d)|lost$)",
    Health.CRITICAL: r"^critical",
    Health.CAPTIVE: r"^(captured|captive|prisoner|held for ransom)\b",
    Health.RECOVERING: r"^(in )?(recover|injured|wounded|absent|resting|miss|convalesc)",
}


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that cannot be seen or stored."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def folded(text: str) -> str:
    """Just the words, with no case, accents or punctuation: the form in which names compare."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def is_blank(text: str) -> bool:
    return text.casefold() in _NOTHING


def number_in(text: str) -> int | None:
    """The whole number in `135 credits`, `70,0`, `1,000`, `4+` or `5"`, if that is what it is."""
    if _EXPONENT.fullmatch(text):
        text = f"{float(text.replace(',', '.')):f}"
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text[:60]))
    if not match or _DEPENDS.search(text):
        return None
    parts = re.split(r"\D", match[1])
    if _THOUSANDS.fullmatch(match[1]):
        parts[:2] = [parts[0] + parts[1]]
    # A spreadsheet's sums can be out in the last of their many decimals.
    value = round(float(".".join(parts)), 6) if len(parts) <= 2 else 0.5
    return int(value) if value.is_integer() and value <= LARGEST else None


def whole_number(text: str, where: str) -> int | None:
    """A number that must be readable unless it is left blank."""
    number = number_in(text)
    if number is None and not is_blank(text):
        raise Refusal(f"{where}: {quoted(text)} is not a whole number from 0 to {LARGEST:,}.")
    return number


def counted_name(text: str) -> tuple[int, str]:
    """Part `2x Knife` or `Knife x2` into its number and its name."""
    if match := re.fullmatch(r"(\d{1,3}) ?[x×] (.+)", text):
        return int(match[1]), match[2]
    if match := re.fullmatch(r"(.+) \(?[x×] ?(\d{1,3})\)?( \(.*\))?", text):
        return int(match[2]), match[1] + (match[3] or "")
    return 1, text


def health_in(text: str) -> Health | None:
    words = "" if is_blank(text) else folded(text) or "?" * bool(text)
    return next((health for health, said in _HEALTH.items() if re.search(said, words)), None)


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What is left of a name without its case, accents, spacing or a plural."""
    return folded(name).replace(" ", "").replace("armor", "armour").removesuffix("s")


def same_name(wanted: str, names: Iterable[str]) -> str:
    """The name with the same key, if need be without a remark in brackets."""
    keys = {name_key(name): name for name in reversed(list(names))}
    sought = filter(None, (name_key(wanted), name_key(wanted.partition(" (")[0])))
    return next((keys[key] for key in sought if key in keys), "")


def nearest_name(wanted: str, names: Iterable[str], unsaid: str = "") -> str:
    """The closest name that holds all of `wanted`'s words, or whose words `wanted` all holds.

    The words of `unsaid`, such as a faction's name, may be missing from either.
    """
    names, spare = list(names), set(folded(unsaid).split())
    if same := same_name(wanted, names):
        return same
    sought = set(folded(wanted).split()) - spare
    words = {name: set(folded(name).split()) - spare for name in names}
    near = [n for n, own in words.items() if sought and own and (sought <= own or own <= sought)]
    return min(near, key=lambda name: len(words[name] ^ sought), default="")
