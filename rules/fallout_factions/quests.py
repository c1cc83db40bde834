"""Quest Lines, Goals and Tiers.

Boston's Quest Lines are not built in. A crew's Quests stay on it as marks, which the campaign
shares, so each is typed in once. Progress on the current one is in the goal counters.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.engine.changes import AddMark, DropMark, edit
from rules.engine.crew import Crew, CrewStatus, Mark
from rules.engine.fields import Count, Option, Text, Values
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.fallout_factions import sheet
from rules.fallout_factions.book import AnyPlay
from rules.fallout_factions.terms import CAPS, GOALS, LAST_TIER, QUEST, TIER, XP

TYPE_IT, COMPLETE, SWITCH, WAIT = "type", "complete", "switch", "wait"


@dataclass(frozen=True)
class Goal:
    counter: str
    text: str
    target: int
    done: int

    @property
    def achieved(self) -> bool:
        return self.done >= self.target

    @property
    def progress(self) -> str:
        return f"{self.done} of {self.target}"


def current_quest(crew: Crew) -> Mark | None:
    return next((m for m in crew.marked(QUEST) if m.details["tier"] == crew.count(TIER)), None)


def goals(crew: Crew) -> list[Goal]:
    quest = current_quest(crew)
    return [
        Goal(counter, goal["text"], goal["target"], crew.count(counter))
        for counter, goal in zip(GOALS, quest.details["goals"] if quest else [], strict=False)
    ]


def goal_rows(crew: Crew) -> list[GridRow]:
    return [
        GridRow(
            goal.counter,
            goal.text,
            (Count("marks", "New marks", high=goal.target - goal.done),),
            f"Goal, at {goal.progress}",
        )
        for goal in goals(crew)
        if not goal.achieved
    ]


def mark_goals(play: AnyPlay, answers: Mapping[str, Values]) -> None:
    """A correction may have put the crew on another Quest, whose Goals these marks were not for."""
    meant = {(goal.counter, goal.text) for goal in goals(play.answered_for())}
    for goal in goals(play.crew):
        if meant and (goal.counter, goal.text) not in meant:
            continue
        marks = answers.get(goal.counter, {}).get("marks", 0)
        play.adjust(goal.counter, marks, goal.text)
        if marks and goal.done + marks >= goal.target:
            play.adjust(XP, play.book.numbers.xp_goal, "Goal achieved")
            play.highlight(f"Goal achieved: {goal.text}.")


def complete_a_quest(play: AnyPlay, *, acted: bool) -> None:
    if acted and (rows := goal_rows(play.crew)):
        text = "Anything you did or came to hold since the game counts now."
        mark_goals(play, play.grid("goals", "Did this phase further a Goal?", rows, text))
    quest, tier = current_quest(play.crew), play.crew.count(TIER)
    if quest is None or not all(goal.achieved for goal in goals(play.crew)):
        play.skip("The Quest's Goals are not all achieved.")
    elif tier >= LAST_TIER:
        play.change(edit(play.crew, "status", CrewStatus.RETIRED, "Its third Quest is complete"))
        play.highlight("The story is complete, so the crew retires. A Legacy Crew may follow it.")
        play.headline(f"{play.crew.name} completed its last Quest and retired.")
    else:
        _offer_next_tier(play, quest, tier + 1)


def _offer_next_tier(play: AnyPlay, quest: Mark, tier: int) -> None:
    numbers, caps = play.book.numbers, play.crew.count(CAPS)
    fee = numbers.tier_2_fee if tier == 2 else numbers.tier_3_fee
    fees = {COMPLETE: fee, SWITCH: fee + numbers.switch_fee}
    labels = {COMPLETE: f"Go on with {quest.name}", SWITCH: "Go on with another Quest Line"}
    choices = [
        Option(key, labels[key], f"{cost} Caps", barred=f"Needs {cost} Caps" if cost > caps else "")
        for key, cost in fees.items()
    ]
    choices.append(Option(WAIT, "Not yet", "The Quest waits"))
    text = f"Every Goal is achieved, and the Stash holds {caps} Caps."
    chosen = play.choose("quest", f"Advance to Tier {tier}?", choices, text=text, may_lapse=True)
    if chosen not in fees:
        return
    play.adjust(CAPS, -fee, f"Reaching Tier {tier}")
    play.adjust(CAPS, fee - fees[chosen], "Switching Quest Line")
    play.adjust(TIER, 1, f"Completed a Quest of {quest.name}")
    limit = partial(sheet.limit, play.crew, book=play.book)
    play.highlight(
        f"Tier {tier}: up to {limit('upgrades')} Upgrades a model, "
        f"{limit('champions')} Champions and {limit('control')} Control."
    )
    play.headline(f"{play.crew.name} reached Tier {tier}.")
    if chosen == SWITCH:
        take_up_quest(play, leaving=quest.name)
    else:
        take_up_quest(play, line=quest.name)


def take_up_quest(play: AnyPlay, *, line: str = "", leaving: str = "") -> None:
    """Start this Tier's Quest of `line`, or of any line but the one the crew is `leaving`."""
    tier, known = play.crew.count(TIER), _known_quests(play, line, leaving)
    choices = [
        Option(quest.id, quest.name, "; ".join(_in_words(goal) for goal in quest.details["goals"]))
        for quest in known.values()
    ]
    choices.append(Option(TYPE_IT, "Type in the Goals from my book"))
    text = "These were entered earlier in this campaign."
    chosen = play.choose(f"line:{tier}", f"Which Tier {tier} Quest?", choices, text=text)
    if chosen in known:
        name, listed = known[chosen].name, known[chosen].details["goals"]
    else:
        name, listed = _type_quest(play, tier, line, leaving)
    for counter in GOALS:
        play.adjust(counter, -play.crew.count(counter), "A new Quest")
    write_quest(play, name, listed)


def write_quest(play: AnyPlay, name: str, listed: list[dict[str, Any]]) -> None:
    crew, tier = play.crew, play.crew.count(TIER)
    if old := current_quest(crew):
        play.change(DropMark(crew.id, old))
    details = {"tier": tier, "faction": crew.faction, "goals": listed}
    mark_id = play.new_id(QUEST, tier)
    mark = Mark(id=mark_id, kind=QUEST, name=name, text=f"Tier {tier}", details=details)
    play.change(AddMark(crew.id, mark, "Quest"))


def _known_quests(play: AnyPlay, line: str, leaving: str) -> dict[str, Mark]:
    """The campaign's Quests for this faction and Tier, each once however many crews took it."""
    fitting = {
        (quest.name.casefold(), repr([_in_words(goal) for goal in quest.details["goals"]])): quest
        for quest in reversed(play.library)
        if quest.kind == QUEST
        and (quest.details["faction"], quest.details["tier"])
        == (play.crew.faction, play.crew.count(TIER))
        and quest.name.casefold() != leaving.casefold()
        and line.casefold() in ("", quest.name.casefold())
    }
    return {quest.id: quest for _, quest in sorted(fitting.items())}


def _type_quest(
    play: AnyPlay, tier: int, line: str, leaving: str
) -> tuple[str, list[dict[str, Any]]]:
    inputs = (
        Text("text", "Goal", longest=100, required=False),
        Count("target", "Times", low=1, high=99, default=1),
    )
    rows = [GridRow(counter, f"Goal {n}", inputs) for n, counter in enumerate(GOALS, start=1)]
    if not line:
        rows.insert(0, GridRow("line", "Quest Line", (Text("name", "Its name"),)))
    text = "Copy them from your book, leaving spare rows empty. Other crews can then reuse them."
    answers = play.grid(f"quest-goals:{tier}", f"Your Tier {tier} Goals", rows, text)
    name = line or answers["line"]["name"]
    if name.casefold() == leaving.casefold():
        raise Refusal("That is the Quest Line you are leaving.", field="line.name")
    listed = [answers[counter] for counter in GOALS if answers[counter]["text"]]
    if not listed:
        raise Refusal("A Quest needs at least one Goal.", field=f"{GOALS[0]}.text")
    return name, listed


def _in_words(goal: Mapping[str, Any]) -> str:
    return f"{goal['text']} ×{goal['target']}" if goal["target"] > 1 else goal["text"]
