"""Which skills a model may learn, and learning them."""

from collections.abc import Sequence

from rules.engine.changes import AddMark
from rules.engine.crew import Fighter, Mark
from rules.engine.fields import LATER, Option
from rules.engine.play import Roll
from rules.necromunda.book import AnyPlay, Book, CyclePlay, Skill
from rules.necromunda.rows import SkillGain
from rules.necromunda.terms import FIGHTER, SKILL, SPECIALISATION, WALKER, WYRD

WYRD_POWERS = "Wyrd Powers"
_OPEN_TO = {
    "fighters": ("Fighters only", (FIGHTER,)),
    "walkers": ("Fighters and Walkers only", (FIGHTER, WALKER)),
    "wyrds": ("Wyrds only", (WYRD,)),
}


def barred(model: Fighter, skill: Skill) -> str:
    if model.marked(SKILL, skill.name):
        return "Already known"
    if skill.open_to == "any":
        return ""
    reason, allowed = _OPEN_TO[skill.open_to]
    return "" if model.is_a(*allowed) else reason


def sets_for(model: Fighter, gain: SkillGain, book: Book) -> list[str]:
    """The Skill Sets behind an Advancement that still hold a skill this model may learn."""
    match gain:
        case SkillGain.RANDOM_PRIMARY | SkillGain.CHOSEN_PRIMARY:
            names = model.details["primary"]
        case SkillGain.RANDOM_SECONDARY | SkillGain.CHOSEN_SECONDARY:
            names = [*model.details["secondary"], *([WYRD_POWERS] if model.is_a(WYRD) else [])]
        case SkillGain.ANY:
            names = book.skill_sets
    return [
        name
        for name in dict.fromkeys(names)
        if any(not barred(model, skill) for skill in book.skill_sets[name])
    ]


def choose_or_wait(play: CyclePlay, key: str, title: str, options: Sequence[Option]) -> str:
    """Ask for a choice that is for good. An absent player's is left for `LATER`."""
    if play.facts.unattended and len(options) > 1:
        later = Option(LATER, "Decide next cycle", group="Or")
        return play.choose(key, title, [*options, later], default=LATER)
    return play.choose(key, title, options)


def pick_skill(play: CyclePlay, model: Fighter, gain: SkillGain, key: str) -> str:
    """A skill's name, or `LATER`."""
    names = sets_for(model, gain, play.book)
    if gain in (SkillGain.RANDOM_PRIMARY, SkillGain.RANDOM_SECONDARY):
        sets = [Option(n, n, ", ".join(s.name for s in play.book.skill_sets[n])) for n in names]
        chosen = choose_or_wait(play, f"{key}:set:{gain}", f"{model.name}: which Skill Set?", sets)
        return LATER if chosen == LATER else _random_skill(play, model, chosen, key)
    skills = [
        Option(skill.name, skill.name, group=name, barred=barred(model, skill))
        for name in names
        for skill in play.book.skill_sets[name]
    ]
    return choose_or_wait(play, f"{key}:skill:{gain}", f"{model.name}: which skill?", skills)


def _random_skill(play: AnyPlay, model: Fighter, set_name: str, key: str) -> str:
    skills = play.book.skill_sets[set_name]

    def reads(score: int) -> str:
        reason = barred(model, skills[score - 1])
        return skills[score - 1].name + (f". {reason}, so roll again." if reason else "")

    listing = ", ".join(f"{face} {skill.name}" for face, skill in enumerate(skills, start=1))
    attempt = 1
    while True:
        roll = Roll(f"{key}:skill", f"random {set_name} skill", "D6", model, attempt, reads)
        skill = skills[play.roll(roll, listing) - 1]
        if not barred(model, skill):
            return skill.name
        attempt += 1


def learn(play: AnyPlay, model: Fighter, name: str, reason: str, value: int = 0) -> None:
    if not play.now(model).marked(SKILL, name):
        mark = Mark(id=play.new_id(SKILL, model.id, name), kind=SKILL, name=name, value=value)
        play.change(AddMark(model.id, mark, reason))


def learn_free_skills(play: AnyPlay, model: Fighter) -> None:
    for subtype in play.now(model).tags:
        for name in play.book.free_skills.get(subtype, ()):
            learn(play, model, name, f"Every {subtype} has it")


def specialisations(book: Book) -> list[Option]:
    return [Option(name, name, skill) for name, skill in book.specialisations.items()]


def specialise(play: AnyPlay, model: Fighter, name: str, value: int = 0) -> None:
    mark_id = play.new_id(SPECIALISATION, model.id)
    mark = Mark(id=mark_id, kind=SPECIALISATION, name=name, value=value)
    play.change(AddMark(model.id, mark, "Specialisation"))
    learn(play, model, play.book.specialisations[name], f"{name} specialisation")
