"""Finishing a sequence, and telling whatever was waiting on it."""

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.corrections.refinishing import refinish
from campaigns.models import Sequence, Turn
from campaigns.play.battles import approval, meetings
from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.crews import shopping
from campaigns.play.cycles import allowance, turns
from campaigns.play.cycles.job_queue import enqueue
from campaigns.play.cycles.usual import usual_for
from campaigns.sequences import services
from campaigns.sequences.playthroughs import playthrough_for
from rules.engine.prompts import Shop
from rules.engine.refusal import Conflict
from rules.engine.script import Run

NEWS = ("warning", "highlight", "headline")


def finish(actor: Actor, sequence: Sequence, digest: str, on_conflict: str = "") -> None:
    """Post a sequence, if its changes are still those whose `digest` the player reviewed.

    With `on_conflict`, an arbitrator says what becomes of later play that a correction touches.
    """
    with locked(actor.campaign, sequence):
        if sequence.status == Sequence.Status.FINISHED:
            return
        services.check_takes_answers(sequence)
        if sequence.battle:
            turns.check_free_to_fight(sequence.crew, sequence.battle)
        if sequence.kind == Sequence.Kind.SPENDING:
            allowance.check_can_spend(sequence.crew)
        if sequence.kind == Sequence.Kind.SHOPPING:
            shopping.check_can_shop(sequence.crew)
        playthrough = playthrough_for(sequence)
        run = playthrough.run()
        if run.prompt:
            raise Conflict(" ".join(_why(run)) or f"A question is still open: {run.prompt.title}")
        if digest != run.digest:
            raise Conflict("The result has changed since you reviewed it. Please look again.")
        if sequence.start_id:
            refinish(actor, sequence, playthrough, run, on_conflict if actor.arbitrates else "")
        else:
            services.post(actor, sequence, playthrough, run)

        if sequence.battle and sequence.kind == Sequence.Kind.PREPARING:
            meetings.side_is_ready(actor, sequence.battle, sequence.crew)
        elif sequence.battle:
            battles.side_finished(actor, sequence.battle, sequence.crew)
        elif sequence.turn:
            if following := turns.move_on(sequence):
                enqueue(sequence.turn, following)
        elif sequence.kind == Sequence.Kind.FOUNDING:
            crews.founded(actor, sequence)
        turns.follow_status(sequence.crew, sequence.battle)
        if sequence.battle:
            approval.approve_due(actor.campaign)


def finish_if_plain(actor: Actor, sequence: Sequence) -> bool:
    """Finish a turn's actions with no review, if that would only repeat the one answer given."""
    with locked(actor.campaign, sequence, quietly=True):
        if sequence.kind != Sequence.Kind.ACTIONS or sequence.status != Sequence.Status.OPEN:
            return False
        run = playthrough_for(sequence).run()
        has_news = any(line.kind in NEWS for line in run.transcript)
        if run.prompt or has_news or len(run.asked) > 1:
            return False
        finish(actor, sequence, run.digest)
        return True


def take_usual(actor: Actor, turn: Turn, digest: str) -> Sequence:
    """Take the actions that a player was shown. The sequence stays open if there is more to it."""
    with locked(actor.campaign, turn):
        usual = usual_for(turn)
        if usual is None or usual.digest != digest:
            raise Conflict("Those actions are no longer on offer. Please look again.")
        sequence = turns.begin_stage(turn)
        services.answer(actor, sequence, services.Reply(usual.key, sequence.version, usual.answer))
        finish_if_plain(actor, sequence)
        return sequence


def _why(run: Run) -> list[str]:
    """What went wrong with a question that had been answered, such as a hire that has gone."""
    lines = run.prompt.lines if isinstance(run.prompt, Shop) else ()
    problems = [run.problem.message] if run.problem else []
    return [*problems, *(line.problem for line in lines if line.problem)]
