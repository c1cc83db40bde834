"""The words that files use for a model's state. One that is not known is asked about."""

from collections.abc import Iterable

from rosters.files.questions import Questions
from rules.engine.fields import Option
from rules.engine.loose_text import Health, folded, health_in, is_blank, quoted

YES = {"yes", "y", "true", "1", "x", "ja", "oui", "si", "tak", "wahr", "vrai", "checked"}
NO = {"no", "n", "false", "0", "nein", "non", "nie", "nee", "falsch", "faux"}
TICKS = set("✓✔☑✅✗✘☒×☠💀†✝\ufe0f")


def ticked(text: str, health: Health, questions: Questions) -> Health:
    """What a cell in a column such as “Dead?” says."""
    if is_blank(text) or folded(text) in NO or text == "☐":
        return Health.ACTIVE
    return health if folded(text) in YES or set(text) <= TICKS else said(text, questions)


def said(text: str, questions: Questions) -> Health:
    if (known := health_in(text)) is not None:
        return known
    options = (Option(each, each.capitalize()) for each in Health)
    key, asked = f"status-{folded(text)[:40]}", f"What does the status {quoted(text)} mean?"
    return Health(questions.ask(key, asked, options, Health.ACTIVE))


def worst(healths: Iterable[Health]) -> Health:
    return max(healths, key=list(Health).index, default=Health.ACTIVE)
