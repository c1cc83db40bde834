"""A gang built outside any campaign: a Queen (135) with a lasgun (15), and a Sister (40)."""

from campaigns.core.access import Actor
from campaigns.models import Role
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.finishing.services import finish
from campaigns.transfer.workshop import services
from rules.games import all_games
from tests.rules.answers import order


def hire(profile, name):
    return {"deal": "recruit", "values": {"profile": profile, "name": name}}


def own_gang(user, name="Moths", budget=None):
    start = services.Start(all_games()["necromunda"], name, "House Escher", budget)
    sequence = services.start(user, start)
    actor = Actor(sequence.campaign, user, Role.ARBITRATOR)

    def answer(key, given):
        sequence.refresh_from_db()
        return sequences.answer(actor, sequence, sequences.Reply(key, sequence.version, given)).run

    hires = [hire("Escher Gang Queen", "Vex"), hire("Escher Gang Sister", "Ona")]
    run = answer("founding", {"add": hires})
    lasgun = order(run.prompt, "buy", {"holder": run.crew.roster[0].id, "item": ["Lasgun"]})
    run = answer("founding", {"add": [lasgun], "done": True})
    while run.prompt:
        run = answer(run.prompt.key, run.prompt.default())
    sequence.refresh_from_db()
    finish(actor, sequence, playthrough_for(sequence).run().digest)
    return sequence.campaign.crews.select_related("campaign").get()
