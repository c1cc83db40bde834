"""What some gangs choose once, as they are founded: an Affiliation, or a ranking of Skill Sets."""

from rules.engine.changes import AddMark
from rules.engine.crew import Crew, Mark
from rules.engine.fields import Option, Pick, Values, options
from rules.engine.prompts import GridRow
from rules.engine.refusal import Refusal
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.catalogue import Affiliation
from rules.necromunda.terms import AFFILIATION, RANKING

CORE_SETS = 6


def questions(gang: Crew, book: Book) -> list[Pick]:
    """Those that the gang has yet to answer."""
    rules, asked = book.list_of(gang), []
    if rules.affiliations and not gang.marked(AFFILIATION):
        listed = tuple(Option(k, k, _gives(each)) for k, each in rules.affiliations.items())
        asked.append(Pick(AFFILIATION, "Affiliation", listed, default=listed[0].key))
    if not gang.marked(RANKING):
        sets = options(list(book.skill_sets)[:CORE_SETS])
        for n in range(rules.ranks_skill_sets):
            asked.append(Pick(f"rank_{n + 1}", f"Skill Set {n + 1}", sets, default=sets[n].key))
    return asked


def ask(play: AnyPlay, brought: Crew) -> None:
    """`brought` is the gang as it will be once any imported roster is in."""
    if asked := questions(brought, play.book):
        row = GridRow("gang", play.crew.faction, tuple(asked))
        settle(play, play.grid("allegiance", "Choose for good", [row])["gang"])


def settle(play: AnyPlay, answers: Values) -> None:
    if name := answers.get(AFFILIATION):
        mark = Mark(id=play.new_id(AFFILIATION), kind=AFFILIATION, name=name)
        play.change(AddMark(play.crew.id, mark, "Affiliation"))
    if ranked := [answers[key] for key in sorted(answers) if key.startswith("rank_")]:
        if len(set(ranked)) < len(ranked):
            raise Refusal(f"Rank {len(ranked)} different Skill Sets.")
        name, details = ", ".join(ranked), {"sets": ranked}
        mark = Mark(id=play.new_id(RANKING), kind=RANKING, name=name, details=details)
        play.change(AddMark(play.crew.id, mark, "Skill Sets, in order"))


def _gives(affiliation: Affiliation) -> str:
    if affiliation.trade_points:
        return f"+{affiliation.trade_points} Trade Point on hiring, and on each cycle’s first visit"
    if affiliation.for_seniors:
        return f"Leaders and Champions also buy from the {affiliation.for_seniors} list"
    return f"{affiliation.on_hiring} can be bought on hiring"
