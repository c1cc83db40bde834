"""Which skills a model may learn, and learning them."""

from collections.abc import Sequence

from rules.engine.changes import AddMark
from rules.engine.crew import Crew, Fighter, Mark
from rules.engine.fields import LATER, Option
from rules.engine.play import Roll
from rules.engine.refusal import Refusal
from rules.necromunda.access import upgrades
from rules.necromunda.book import AnyPlay, Book, CyclePlay
from rules.necromunda.catalogue import Skill
from rules.necromunda.rows import SkillGain
from rules.necromunda.terms import FIGHTER, LEADER, RANKING, SKILL, SPECIALISATION, WALKER, WYRD

WYRD_POWERS = "Wyrd Powers"
_OPEN_TO = {
    "fighters": ("Fighters only", (FIGHTER,)),
    "walkers": ("Fighters and Walkers only", (FIGHTER, WALKER)),
    "wyrds": ("Wyrds only", (WYRD,)),
}


def barred(model: Fighter, skill: Skill) -> str:
    if model.marked(SKILL, skill.name):
        return "Already known"
    if skill.open_to in ("any", "cult"):
        return ""
    reason, allowed = _OPEN_TO[skill.open_to]
    return "" if model.is_a(*allowed) else reason


def _founding_leader(gang: Crew, book: Book) -> list[Fighter]:
    """The one who was hired to lead, alive or not. Failing that, the first who has led."""
    listed = book.profiles.get(gang.faction, {})
    leaders = [model for model in gang.everyone if model.is_a(LEADER)]
    hired = [m for m in leaders if m.profile in listed and LEADER in listed[m.profile].subtypes]
    return (hired or leaders)[:1]


def skill_sets(model: Fighter, gang: Crew, book: Book) -> tuple[list[str], list[str]]:
    """Its Primary and its Secondary sets, with those that its list or its choices give it."""
    role, taken = book.role(model), upgrades(model)
    if role.follows_the_leader:
        led = {each.name for m in _founding_leader(gang, book) for each in upgrades(m)}
        taken = [each for each in role.upgrades if each.name in led][:1]
    ranking: list[str] = next((mark.details["sets"] for mark in gang.marked(RANKING)), [])
    first, second = ([ranking[n - 1] for n in each if n <= len(ranking)] for each in role.ranked)
    primary = [*model.details["primary"], role.powers, *first]
    secondary = [*model.details["secondary"], *second, WYRD_POWERS if model.is_a(WYRD) else ""]
    primary += [name for each in taken for name in each.primary]
    secondary += [name for each in taken for name in each.secondary]

    def known(names: list[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if name in book.skill_sets]

    return known(primary), known(secondary)


def sets_for(model: Fighter, gain: SkillGain, gang: Crew, book: Book) -> list[str]:
    """The Skill Sets behind an Advancement that still hold a skill this model may learn."""
    primary, secondary = skill_sets(model, gang, book)
    match gain:
        case SkillGain.RANDOM_PRIMARY | SkillGain.CHOSEN_PRIMARY:
            names = primary
        case SkillGain.RANDOM_SECONDARY | SkillGain.CHOSEN_SECONDARY:
            names = secondary
        case SkillGain.ANY:
            names = [
                name
                for name, skills in book.skill_sets.items()
                if skills[0].open_to != "cult" or name in (*primary, *secondary)
            ]
    return [n for n in names if any(not barred(model, skill) for skill in book.skill_sets[n])]


def skill_options(model: Fighter, sets: Sequence[str], book: Book) -> list[Option]:
    def reminder(name: str) -> str:
        found = book.armoury.reminder(name, "Skills")
        return found.text if found else ""

    return [
        Option(skill.name, skill.name, reminder(skill.name), name, barred(model, skill))
        for name in sets
        for skill in book.skill_sets[name]
    ]


def choose_or_wait(play: CyclePlay, key: str, title: str, options: Sequence[Option]) -> str:
    """Ask for a choice that is for good. An absent player's is left for `LATER`."""
    if play.facts.unattended and len(options) > 1:
        later = Option(LATER, "Decide next cycle", group="Or")
        return play.choose(key, title, [*options, later], default=LATER)
    return play.choose(key, title, options)


def pick_skill(play: CyclePlay, model: Fighter, gain: SkillGain, key: str) -> str:
    """A skill's name, or `LATER`."""
    names = sets_for(model, gain, play.crew, play.book)
    if gain in (SkillGain.RANDOM_PRIMARY, SkillGain.RANDOM_SECONDARY):
        sets = [Option(n, n, ", ".join(s.name for s in play.book.skill_sets[n])) for n in names]
        chosen = choose_or_wait(play, f"{key}:set:{gain}", f"{model.name}: which Skill Set?", sets)
        return LATER if chosen == LATER else _random_skill(play, model, chosen, key)
    skills = skill_options(model, names, play.book)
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


def specialisations(book: Book, model: Fighter | None = None) -> list[Option]:
    allowed = book.role(model).specialisations if model else ()
    listed = book.specialisations.items()
    return [Option(name, name, skill) for name, skill in listed if not allowed or name in allowed]


def specialise(play: AnyPlay, model: Fighter, name: str, value: int = 0) -> None:
    allowed = play.book.role(model).specialisations
    if allowed and name not in allowed:
        raise Refusal(f"A {model.profile} specialises as one of: {', '.join(allowed)}.")
    mark_id = play.new_id(SPECIALISATION, model.id)
    mark = Mark(id=mark_id, kind=SPECIALISATION, name=name, value=value)
    play.change(AddMark(model.id, mark, "Specialisation"))
    learn(play, model, play.book.specialisations[name], f"{name} specialisation")
