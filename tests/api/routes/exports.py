import json

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.transfer.exports.writing import export_campaign
from tests.api.routes.world import CAMPAIGN, MEMBERS, SIGNED_IN, Route


def a_small_file(world):
    actor = create_campaign(world.users["deputy"], world.club.campaign.game, Settings("Empty"))
    return json.loads(export_campaign(actor.campaign))


ROUTES = [
    Route("GET", CAMPAIGN + "export/", MEMBERS),
    Route("POST", "campaigns/import/", SIGNED_IN, 201, a_small_file),
]
