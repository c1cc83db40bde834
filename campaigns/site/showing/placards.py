"""What each share picture says."""

from dataclasses import dataclass

from django.utils.text import capfirst

from campaigns.club.gazette.editions import Edition
from campaigns.core.pictures.selectors import album_of, banner_of
from campaigns.models import Battle, Campaign, Picture
from campaigns.play.battles.selectors import headline
from campaigns.play.map.selectors import atlas_of
from campaigns.play.standings.table import standings
from rosters.models import Crew, Fighter
from rosters.snapshots import snapshot
from rules.engine.crew import FighterStatus
from rules.site.sites import Site

MOST_ROWS = 5


@dataclass(frozen=True)
class Line:
    """A crew's colour and monogram, its name, and a remark."""

    colour: int
    monogram: str
    name: str
    remark: str


@dataclass(frozen=True)
class Placard:
    """At its side is a `picture`, by its hash; or else a `map`, or else a `crest`."""

    accent: str
    eyebrow: str
    title: str
    text: str = ""
    lines: tuple[Line, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    picture: str = ""
    map: tuple[tuple[int | None, tuple[Site, ...]], ...] = ()
    crest: Line | None = None


def _line(crew: Crew, remark: str = "") -> Line:
    return Line(crew.colour, crew.monogram, crew.name, remark)


def _hash(*pictures: Picture | None) -> str:
    return next((each.large for each in pictures if each), "")


def _where(campaign: Campaign) -> str:
    return campaign.game.name if campaign.is_workshop else campaign.name


def _map(campaign: Campaign) -> tuple[tuple[int | None, tuple[Site, ...]], ...]:
    plots = atlas_of(campaign).plots if campaign.has_map else []
    return tuple(
        (p.holder.colour if p.holder else None, tuple((x, y) for x, y in p.region.outline))
        for p in plots
    )


def of_standings(campaign: Campaign) -> Placard:
    rows = standings(campaign).rows[:MOST_ROWS]
    return Placard(
        campaign.game.accent,
        f"{campaign.game.name} · {'final ' * bool(campaign.finished_at)}standings",
        campaign.name,
        lines=tuple(
            _line(r.crew, f"won {r.figures['won']} of {r.figures['played']}") for r in rows
        ),
        picture=_hash(banner_of(campaign)),
        map=_map(campaign),
        crest=_line(rows[0].crew) if rows else None,
    )


def of_map(campaign: Campaign) -> Placard:
    holders = [plot.holder for plot in atlas_of(campaign).plots if plot.holder]
    most = sorted(dict.fromkeys(holders), key=holders.count, reverse=True)[:MOST_ROWS]
    lines = tuple(_line(crew, str(holders.count(crew))) for crew in most)
    return Placard(
        campaign.game.accent, "Who holds what", campaign.name, "", lines, map=_map(campaign)
    )


def of_battle(battle: Battle) -> Placard:
    sides = sorted(battle.sides.select_related("crew"), key=lambda side: side.result != "won")
    state = "" if battle.status == Battle.Status.APPROVED else f" · {battle.get_status_display()}"
    return Placard(
        battle.campaign.game.accent,
        f"{battle.campaign.name} · {battle}{state}",
        headline(battle, sides).removesuffix("."),
        lines=tuple(_line(s.crew, "" if battle.is_scheduled else s.result) for s in sides[:3]),
        picture=_hash(battle.campaign.pictures.filter(side__battle=battle).first()),
        crest=_line(sides[0].crew),
    )


def of_crew(crew: Crew) -> Placard:
    campaign, album, now = crew.campaign, album_of(crew), snapshot(crew)
    totals = [
        each for each in campaign.game.totals(now, campaign.rulebook).values() if not each.minor
    ]
    return Placard(
        campaign.game.accent,
        _where(campaign),
        crew.name,
        " · ".join(filter(None, [crew.faction, f"{len(now.roster)} on the roster"])),
        figures=tuple((each.label, str(each.value)) for each in totals[:4]),
        picture=_hash(*(album.photos.get(each.id) for each in now.roster), album.banner),
        crest=_line(crew),
    )


def of_fighter(fighter: Fighter) -> Placard:
    crew, campaign = fighter.crew, fighter.crew.campaign
    now = snapshot(crew)
    [card] = campaign.game.cards([now.fighters[str(fighter.pk)]], now, campaign.rulebook)
    fate = "" if fighter.status == FighterStatus.ACTIVE else f". {capfirst(fighter.status)}."
    return Placard(
        campaign.game.accent,
        _where(campaign),
        card.name,
        f"{card.profile} of {crew.name}{fate}",
        figures=tuple((each.key, each.text) for each in card.stats[:8]),
        picture=_hash(album_of(crew).photos.get(card.id)),
        crest=_line(crew),
    )


def of_gazette(edition: Edition) -> Placard:
    game, lead = edition.campaign.game, edition.lead
    return Placard(
        game.accent,
        f"{game.mood.paper} · {edition.period.title}",
        edition.headline,
        lead.text if lead else "",
        picture=_hash(edition.picture),
        crest=_line(lead.crew) if lead and lead.crew else None,
    )
