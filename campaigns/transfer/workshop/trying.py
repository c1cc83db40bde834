"""The builder with no account. The crew lives in the visitor's session until they keep it."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any
from uuid import UUID, uuid4

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from campaigns.models import Sequence
from campaigns.sequences.services import Reply
from campaigns.transfer.workshop import copying, services
from rules.engine.crew import Crew
from rules.engine.facts import FoundingFacts
from rules.engine.game import AnyGame
from rules.engine.prompts import Shop
from rules.engine.refusal import Conflict
from rules.engine.script import Playthrough
from rules.games import all_games
from web.rates import Rate

KEY = "trial"
STARTS = Rate("new crews", 30, "hour")
TAPS = Rate("taps in the builder", 240, "minute")


@dataclass(frozen=True)
class Trial:
    """It is of one `rulebook`, by its digest, and ends if the site is given another."""

    id: str
    game_key: str
    rulebook: str
    name: str
    faction: str
    budget: int | None
    answers: dict[str, Any] = field(default_factory=dict)
    version: int = 0

    @property
    def game(self) -> AnyGame:
        return all_games()[self.game_key]

    def playthrough(self) -> Playthrough:
        rules = {} if self.budget is None else {"numbers": {services.BUDGET: self.budget}}
        return Playthrough(
            script=self.game.founding,
            crew=Crew(id=self.id, name=self.name, faction=self.faction),
            book=self.game.rulebook(rules),
            facts=FoundingFacts(in_workshop=True),
            counters=self.game.counters,
            namespace=UUID(self.id),
            answers=self.answers,
        )


def begin(request: HttpRequest, start: services.Start) -> None:
    STARTS.spend(request)
    game = start.game
    trial = Trial(
        str(uuid4()), game.key, game.version.digest, start.name, start.faction, start.budget
    )
    request.session[KEY] = asdict(trial)


def trial_in(session: SessionBase) -> Trial | None:
    trial = Trial(**session[KEY]) if KEY in session else None
    is_current = (
        trial and trial.game_key in all_games() and trial.rulebook == trial.game.version.digest
    )
    return trial if is_current else None


def answer(request: HttpRequest, trial: Trial, reply: Reply) -> Trial:
    TAPS.spend(request)
    if reply.version != trial.version:
        raise Conflict("That step was already answered, so nothing more was changed.")
    playthrough = trial.playthrough()
    prompt = playthrough.prompt_at(reply.key, playthrough.run())
    answers = dict(playthrough.answered(prompt, reply.answer)[0].answers)
    if isinstance(prompt, Shop):
        # It is finished once it is kept, so Back from signing up finds the builder.
        answers[prompt.key] = answers[prompt.key] | {"done": False}
    trial = replace(trial, answers=answers, version=trial.version + 1)
    request.session[KEY] = asdict(trial)
    return trial


@transaction.atomic
def keep(user: User, session: SessionBase, trial: Trial) -> Sequence:
    start = services.Start(trial.game, trial.name, trial.faction, trial.budget)
    sequence = services.start(user, start)
    copying.refill(sequence, trial.playthrough(), stay=True)
    del session[KEY]
    return sequence
