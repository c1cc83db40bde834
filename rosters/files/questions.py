"""What a file leaves open, and what somebody has answered."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from rules.engine.fields import Option
from rules.engine.refusal import Refusal

MOST_QUESTIONS = 40


@dataclass(frozen=True)
class Question:
    """`guess` is the likeliest answer. With none, nothing is read until there is an `answer`."""

    key: str
    text: str
    options: tuple[Option, ...]
    guess: str
    answer: str

    def __str__(self) -> str:
        offered = (f"{o.key} ({o.detail})" if o.detail else o.key for o in self.options)
        return f"{self.text} Answer “{self.key}” with one of: {'; '.join(offered)}."


class Unanswered(Refusal):
    def __init__(self, question: Question) -> None:
        super().__init__(str(question), field="answers")
        self.question = question


class Questions:
    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self.answers = answers or {}
        self._asked: dict[str, Question] = {}

    @property
    def asked(self) -> list[Question]:
        return list(self._asked.values())

    def ask(self, key: str, text: str, options: Iterable[Option], guess: str = "") -> str:
        if key not in self._asked and len(self._asked) >= MOST_QUESTIONS:
            raise Refusal(f"{text} Too much is unclear: check what each column holds.")
        offered, answer = tuple(options), self.answers.get(key) or guess
        is_offered = any(option.key == answer for option in offered)
        question = Question(key, text, offered, guess, answer if is_offered else "")
        self._asked.setdefault(key, question)
        if not is_offered:
            raise Unanswered(question)
        return answer

    def whether(self, key: str, text: str, *, guess: bool) -> bool:
        options = (Option("yes", "Yes"), Option("no", "No"))
        return self.ask(key, text, options, "yes" if guess else "no") == "yes"

    @contextmanager
    def supposing(self, key: str, answer: str) -> Iterator[None]:
        """Answer a question for one block, and leave it unasked."""
        given, self.answers = self.answers, {**self.answers, key: answer}
        try:
            yield
        finally:
            self.answers = given
            self._asked.pop(key, None)

    def assumed(self) -> list[str]:
        """Each guess that stands, for those who see no page."""
        guessed = (each for each in self.asked if each.key not in self.answers)
        return [f"{each} “{each.guess}” is assumed." for each in guessed]
