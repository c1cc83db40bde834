"""Every route of the API: who may call it, and a request that works."""

from tests.api.routes import (
    chronicle,
    club,
    desk,
    exports,
    house_rules,
    imports,
    live,
    notices,
    play,
    story,
    workshop,
)

PARTS = (play, desk, house_rules, notices, chronicle, exports, imports, club, workshop, live, story)
ROUTES = [route for part in PARTS for route in part.ROUTES]
