"""Step 4: Story Actions."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.changes import DropMark
from rules.engine.crew import Fighter, Mark
from rules.engine.fields import Option, Pick, options
from rules.engine.play import Roll
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.fallout_factions import sheet, training
from rules.fallout_factions.absence import mark_absent
from rules.fallout_factions.book import GamePlay
from rules.fallout_factions.game_record import ANY_ACTION, Action, Record
from rules.fallout_factions.hits import count_hits, d10s, hits, pool_roll
from rules.fallout_factions.recruiting import recruit
from rules.fallout_factions.terms import ABSENT, CAPS, LOCATIONS, PENALTY, SCOUTING, TIER, XP
from rules.fallout_factions.weapons import Workbench

SPENT_ANYWAY = "The action is spent even if you recruit nobody. Go back to pick another."
STOP = "stop"
MOST_TIER_GAP = 2
GIVES = {
    Action.BARTER: "Caps from your Control",
    Action.TRAINING: "Spend XP on Upgrades",
    Action.MODIFY: "Spend Parts on mods",
    Action.RECRUIT: "Spend Caps on models",
    Action.RECUPERATE: "Heal penalized stats",
    Action.SCOUT: "Scouting Points, at a risk",
}


def story_action_sum(play: GamePlay, *, retreated: bool) -> dict[str, int]:
    """Each reason for a crew's Story Actions, before free ones. Tiers are those of the game."""
    facts = play.facts
    tiers_behind = facts.enemies[0].crew.count(TIER) - facts.own.crew.count(TIER)
    at_home = sheet.home_turf(facts.own.crew) == facts.details["location"]
    return {
        "to start": play.book.numbers.story_actions,
        "for Retreating": -retreated,
        "for fighting on Home Turf": int(at_home),
        "for facing a higher Tier": min(max(0, tiers_behind), MOST_TIER_GAP),
    }


class Downtime:
    """One crew's Story Actions, remembering what may happen only once in a phase."""

    def __init__(self, play: GamePlay, record: Record) -> None:
        self.play = play
        self.record = record
        self.made: Counter[Action] = Counter()
        self.trained: set[str] = set()
        self.workbench = Workbench(play, record.played)

    def spend(self, free: Counter[str]) -> None:
        """A free action that is tied to one kind is used before any other."""
        parts = story_action_sum(self.play, retreated=self.record.crew["retreated"])
        left = free + Counter({ANY_ACTION: sum(parts.values())})
        parts |= {"free" if k == ANY_ACTION else f"free, to {k}": n for k, n in free.items()}
        total = left.total()
        explained = ", ".join(f"{n:+} {why}" for why, n in parts.items() if n).removeprefix("+")
        self.play.note(f"Story Actions: {total} ({explained}).")
        for number in range(1, total + 1):
            choices = [Option(a, a, GIVES[a], barred=self._barred(a, left)) for a in Action]
            choices.append(Option(STOP, "No more actions", "They do not carry over"))
            title = f"Story Action {number} of {total}"
            key, text = f"action:{number}", f"{explained}."
            chosen = self.play.choose(key, title, choices, text=text, may_lapse=True)
            if chosen == STOP:
                break
            if chosen:
                left[chosen if left[chosen] else ANY_ACTION] -= 1
                self._make(Action(chosen))
        self._gun_nuts()

    def _barred(self, action: Action, left: Counter[str]) -> str:
        crew = self.play.crew
        if not left[action] and not left[ANY_ACTION]:
            return "Your remaining free action is of another kind"
        match action:
            case Action.BARTER if not any(sheet.control(crew).values()):
                return "You have no Control"
            case Action.TRAINING if all(option.barred for option in self._trainees()):
                return f"Nobody can be trained with {crew.count(XP)} XP"
            case Action.MODIFY:
                return self.workbench.barred()
            case Action.RECRUIT if not crew.count(CAPS):
                return "You have no Caps"
            case Action.RECUPERATE if not self._patients():
                return "No Champion here has an earlier injury"
            case Action.SCOUT if not sheet.present(crew):
                return "Everyone is Absent"
        return ""

    def _make(self, action: Action) -> None:
        self.made[action] += 1
        attempt = self.made[action]
        self.play.note(f"{action}.")
        match action:
            case Action.BARTER:
                self._barter(attempt)
            case Action.TRAINING:
                self._train(attempt)
            case Action.MODIFY:
                self.workbench.open(f"modify:{attempt}", action)
            case Action.RECRUIT:
                recruit(self.play, f"recruit:{attempt}", action, SPENT_ANYWAY)
            case Action.RECUPERATE:
                self._recuperate(attempt)
            case Action.SCOUT:
                self._scout(attempt)

    def _barter(self, attempt: int) -> None:
        control = {at: n for at, n in sheet.control(self.play.crew).items() if n}
        places = [Option(at, at, d10s(n)) for at, n in control.items()]
        where = self.play.choose(f"barter:{attempt}", "Barter where?", places)
        roll = Roll(
            "barter",
            f"Barter in {where}",
            d10s(control[where]),
            attempt=attempt,
            reads_faces=lambda faces: f"{takings(faces)} Caps",
        )
        faces = self.play.throw(roll, "You gain the top die in Caps, and any that tie with it.")
        self.play.adjust(CAPS, takings(faces), roll.label)

    def _trainees(self) -> list[Option]:
        crew, book = self.play.crew, self.play.book
        played = {model.id for model in self.record.played}

        def barred(model: Fighter) -> str:
            if sheet.is_absent(model):
                return ABSENT
            if model.id not in played:
                return "Did not play"
            if model.id in self.trained:
                return "Already trained in this phase"
            return training.cannot_upgrade(self.play, model)

        return [
            Option(
                m.id, m.name, f"{m.profile} · {training.upgrade_cost(m, book)} XP", barred=barred(m)
            )
            for m in crew.roster
        ]

    def _train(self, attempt: int) -> None:
        play, text = self.play, f"The crew has {self.play.crew.count(XP)} XP."
        chosen = play.choose_any(f"training:{attempt}", "Who trains?", self._trainees(), text)
        if not chosen:
            raise Refusal("Pick at least one model, or go back for another action.")
        self.trained.update(chosen)
        training.train(play, [model for model in play.crew.roster if model.id in chosen])

    def _patients(self) -> list[tuple[Fighter, list[Mark]]]:
        """Champions with a penalty from before this game."""
        game, present = self.play.facts.number, sheet.present(self.play.crew)
        older = [
            (model, [mark for mark in model.marked(PENALTY) if mark.details["game"] != game])
            for model in sheet.champions(self.play.crew)
            if model in present
        ]
        return [(model, marks) for model, marks in older if marks]

    def _recuperate(self, attempt: int) -> None:
        """One Hit passes, so the dice that Luck would add cannot matter."""
        play, patients = self.play, self._patients()
        has_medic = sheet.has_nuka_world_perk(play.crew, "Medic", play.book)
        pool = play.book.numbers.test_dice + has_medic
        rolls = [pool_roll(play, model, "Recuperate", "E", pool, attempt) for model, _ in patients]
        thrown = play.throw_all("Recuperate", rolls, "One Hit heals one penalized stat.")
        for (model, marks), faces in zip(patients, thrown, strict=True):
            if count_hits(faces, sheet.stat(model, "E", play.book)):
                choices = [Option(mark.id, mark.name, mark.text) for mark in marks]
                title = f"What does {model.name} get over?"
                chosen = play.choose(f"heal:{model.id}:{attempt}", title, choices)
                healed = next(mark for mark in marks if mark.id == chosen)
                play.change(DropMark(model.id, healed, "Recuperated"))

    def _scout(self, attempt: int) -> None:
        play = self.play
        scouts = tuple(
            Option(
                m.id,
                m.name,
                f"P {sheet.stat(m, 'P', play.book)}",
                barred=ABSENT if sheet.is_absent(m) else "",
            )
            for m in play.crew.roster
        )
        inputs = (Pick("model", "Who", scouts), Pick("location", "Where", options(LOCATIONS)))
        text = "Each Hit is a Scouting Point. With none, the scout is Absent."
        plan = play.grid(f"scout:{attempt}", "Scout", [GridRow("scout", "Send out", inputs)], text)
        scout, where = play.crew.fighter(plan["scout"]["model"]), plan["scout"]["location"]
        pool = play.book.numbers.test_dice + sheet.has_story_perk(scout, "Wayfinder", play.book)
        found = hits(play, scout, "Scout", "P", pool, attempt)
        play.adjust(SCOUTING[where], found, f"Scouted by {scout.name}")
        if not found:
            mark_absent(play, scout, f"Lost while Scouting {where}", game=play.facts.number)

    def _gun_nuts(self) -> None:
        book, crew = self.play.book, self.play.crew
        nuts = [m for m in sheet.present(crew) if sheet.has_story_perk(m, "Gun Nut", book)]
        if nuts and not self.workbench.barred():
            self.workbench.open("gun-nut", "Gun Nut: one more mod each", most=len(nuts))


def takings(faces: Sequence[int]) -> int:
    return max(faces) * list(faces).count(max(faces))
