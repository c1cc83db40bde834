"""A crew and a sitting that belong to no game."""

from uuid import UUID

from rules.engine.counters import Counter
from rules.engine.crew import Crew, Fighter, Holding, Item, Mark
from rules.engine.rulebook import Data, Rulebook
from rules.engine.script import Playthrough, Script

COUNTERS = {
    "gold": Counter("gold", "gold"),
    "fame": Counter("fame", "Fame", floor=1),
    "xp": Counter("xp", "XP", on_fighters=True),
}
SCAR = Mark(id="scar", kind="injury", name="Scar", steps={"S": -1})
ADA = Fighter(
    id="ada",
    name="Ada",
    position=1,
    profile="Scout",
    kind="Hero",
    cost=30,
    stats={"S": 3},
    marks=(SCAR,),
)
SWORD = Item(id="sword", name="Sword", value=10, holder="ada")
MILL = Holding(id="mill", name="Mill")
BAND = Crew(
    id="band",
    name="The Band",
    faction="Strays",
    counters={"gold": 10, "fame": 2},
    fighters={"ada": ADA},
    items={"sword": SWORD},
    holdings={"mill": MILL},
)


def sit_down(function, namespace=1):
    book = Rulebook(numbers=Data(), notes={}, stats=())
    return Playthrough(Script("Toy", (), function), BAND, book, None, COUNTERS, UUID(int=namespace))


def answer(playthrough, *answers):
    """Answer each open prompt in turn."""
    run = playthrough.run()
    for given in answers:
        playthrough, run = playthrough.answered(run.prompt, given)
    return playthrough, run


def go_back(playthrough, key, given):
    return playthrough.answered(playthrough.prompt_at(key, playthrough.run()), given)
