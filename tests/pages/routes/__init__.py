"""Who may use each page. A feature's `arguments(club)` make what its addresses name."""

from tests.pages.routes import (
    chronicle,
    club,
    desk,
    exports,
    house_rules,
    imports,
    live,
    notices,
    play,
    site,
    story,
    workshop,
)

FEATURES = (desk, house_rules, notices, chronicle, exports, imports, club, workshop, live, story)
ROUTES = {name: who for part in (site, play, *FEATURES) for name, who in part.ROUTES.items()}
