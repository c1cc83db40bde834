"""Manual adjustments that make sense in any game. A game adds its own to these."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rules.engine.changes import AddMark, DropMark, edit, find
from rules.engine.counters import Counter
from rules.engine.crew import Fighter, FighterStatus, Mark
from rules.engine.deals import Deal
from rules.engine.fields import Count, Input, Option, Pick, Text, Values
from rules.engine.names import unique
from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Rulebook

AnyPlay = Play[Rulebook, Any]
ADJUSTMENT = "adjustment"


def pick_fighter(fighters: Iterable[Fighter], label: str = "Who") -> Pick:
    return Pick("fighter", label, tuple(Option(f.id, f.name, f.profile) for f in fighters))


def common_deals(play: AnyPlay) -> list[Deal]:
    return [
        _counter_deal(play, on_fighters=False),
        *([_counter_deal(play, on_fighters=True)] if _counters(play, on_fighters=True) else []),
        _stat_deal(play),
        _clear_mark_deal(play),
        _rename_deal(play),
    ]


def leader_deal(
    play: AnyPlay, rank: str, make_leader: Callable[[Fighter], None], label: str
) -> Deal:
    def inputs() -> Sequence[Input]:
        return [pick_fighter(fighter for fighter in play.crew.roster if fighter.is_a(rank))]

    def make(_: str, values: Values) -> str:
        fighter = play.crew.fighter(values["fighter"])
        make_leader(fighter)
        return f"{fighter.name} leads"

    return Deal("lead", label, inputs, make)


def strike_off_deal(
    play: AnyPlay,
    label: str,
    strike_off: Callable[[Fighter, FighterStatus, Values], None],
    *more: Input,
    retired: str = "Retired",
    text: str = "",
) -> Deal:
    """`more` are the game's own questions, whose answers `strike_off` finds in its values."""

    def inputs() -> Sequence[Input]:
        fates = (Option(FighterStatus.DEAD, "Dead"), Option(FighterStatus.RETIRED, retired))
        return [pick_fighter(play.crew.roster), Pick("fate", "Fate", fates), *more]

    def make(_: str, values: Values) -> str:
        fighter, fate = play.crew.fighter(values["fighter"]), FighterStatus(values["fate"])
        strike_off(fighter, fate, values)
        return f"{fighter.name} is {fate}"

    return Deal("strike_off", label, inputs, make, text=text)


def _counters(play: AnyPlay, *, on_fighters: bool) -> list[Counter]:
    return [c for c in play.counters.values() if c.on_fighters == on_fighters and not c.working]


def _counter_deal(play: AnyPlay, *, on_fighters: bool) -> Deal:
    counters = _counters(play, on_fighters=on_fighters)

    def inputs() -> Sequence[Input]:
        which = tuple(Option(counter.key, counter.label) for counter in counters)
        return [
            *([pick_fighter(play.crew.roster)] if on_fighters else []),
            Pick("counter", "What", which, default=counters[0].key),
            Count("by", "Change", low=-9999, high=9999, hint="Negative to take away."),
        ]

    def make(_: str, values: Values) -> str:
        if not values["by"]:
            raise Refusal("A change of 0 would do nothing.")
        fighter = play.crew.fighter(values["fighter"]) if on_fighters else None
        play.adjust(values["counter"], values["by"], "", fighter)
        label = play.counters[values["counter"]].label
        return f"{(fighter or play.crew).name}: {values['by']:+} {label}"

    label = f"Change {counters[0].label} or another number"
    return Deal("fighter_counter" if on_fighters else "crew_counter", label, inputs, make)


def _stat_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        return [
            pick_fighter(play.crew.roster),
            Pick("stat", "Stat", tuple(Option(s.key, s.name) for s in play.book.stats)),
            Count("steps", "Steps better", low=-5, high=5, hint="Negative for worse."),
            Count("to", "Or set it to", high=99, default=None),
            Count("value", "Change in worth", low=-999, high=999),
        ]

    def make(line_id: str, values: Values) -> str:
        fighter, stat, steps = play.crew.fighter(values["fighter"]), values["stat"], values["steps"]
        name = f"{stat} {'better' if steps > 0 else 'worse'} by {abs(steps)}" if steps else "Value"
        if (to := values["to"]) is not None:
            described = next(each for each in play.book.stats if each.key == stat)
            if to != described.improved(to, 0):
                raise Refusal("{} is from {} to {}.".format(stat, *described.limits), field="to")
            steps = (to - fighter.stats[stat]) * described.direction - fighter.steps(stat)
            name = f"{stat} set to {described.shown(to)}"
        if not steps and not values["value"]:
            raise Refusal("Give a number of steps, a change in worth, or both.")
        mark = Mark(
            id=line_id, kind=ADJUSTMENT, name=name, steps={stat: steps}, value=values["value"]
        )
        play.change(AddMark(fighter.id, mark))
        return f"{fighter.name}: {name}" + (f", value {mark.value:+}" if mark.value else "")

    return Deal("stat", "Change a model's stat or worth", inputs, make)


def _clear_mark_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        marks = tuple(
            Option(f"{subject.id}:{mark.id}", mark.name, mark.text, group=subject.name)
            for subject in (*play.crew.roster, play.crew)
            for mark in subject.marks
        )
        return [Pick("mark", "Which", marks)]

    def make(_: str, values: Values) -> str:
        subject_id, mark_id = values["mark"].split(":")
        subject = find(play.crew, subject_id)
        mark = next((mark for mark in subject.marks if mark.id == mark_id), None)
        if mark is None:
            raise Refusal(f"{subject.name} no longer has that.")
        play.change(DropMark(subject.id, mark))
        return f"{subject.name}: cleared {mark.name}"

    return Deal("clear_mark", "Clear something from a card", inputs, make)


def _rename_deal(play: AnyPlay) -> Deal:
    def make(_: str, values: Values) -> str:
        fighter = play.crew.fighter(values["fighter"])
        name = unique(values["name"], (f.name for f in play.crew.everyone if f.id != fighter.id))
        play.change(edit(fighter, "name", name))
        return f"{fighter.name} is now called {name}"

    return Deal(
        "rename", "Rename", lambda: [pick_fighter(play.crew.roster), Text("name", "New name")], make
    )
