"""Adding and removing pictures."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Sum

from campaigns.core.access import Actor
from campaigns.core.feed import tell_owners
from campaigns.core.locking import locked
from campaigns.core.pictures import files
from campaigns.models import Campaign, Picture, Side
from rosters.models import Crew, Fighter
from rules.engine.refusal import Conflict, Refusal
from web.photos import MB, Frame, Prints, develop
from web.rates import Rate

Kind = Picture.Kind
FRAMES = {
    Kind.PHOTO: Frame(640, 800, small=240, crops=True),
    Kind.BANNER: Frame(1500, 500, small=840, crops=True),
    Kind.STORY: Frame(1280, 1280, small=560),
    Kind.MAP: Frame(2000, 2000, small=640),
}
# With all of them, a campaign's export is still within its limit.
MOST_MB_A_CAMPAIGN, MOST_A_STORY = 30, 4
UPLOADS = Rate("pictures", 200, "hour")


@dataclass(frozen=True)
class Subject:
    """What a picture is of."""

    kind: Picture.Kind
    crew: Crew | None = None
    fighter: Fighter | None = None
    side: Side | None = None

    def pictures_in(self, campaign: Campaign) -> list[Picture]:
        return list(campaign.pictures.filter(**vars(self)))


def add(actor: Actor, subject: Subject, raw: bytes, focus: str = "middle") -> Picture:
    return put_up(actor, subject, prepare(actor, subject, raw, focus))


def prepare(actor: Actor, subject: Subject, raw: bytes, focus: str = "middle") -> Prints:
    """The slow part, for which nobody else need wait."""
    UPLOADS.spend_for(actor.name)
    return develop(raw, FRAMES[subject.kind], focus)


def put_up(actor: Actor, subject: Subject, prints: Prints) -> Picture:
    """It replaces any other, unless it is for a story. The same one sent twice is added once."""
    campaign, size = actor.campaign, len(prints.large) + len(prints.small)
    with locked(campaign, *filter(None, [subject.crew, subject.fighter, subject.side])):
        others = subject.pictures_in(campaign)
        for other in others:
            if other.large == files.digest_of(prints.large):
                files.keep(prints.large), files.keep(prints.small)
                return other
        if subject.kind != Kind.STORY:
            campaign.pictures.filter(**vars(subject)).delete()
        elif len(others) >= MOST_A_STORY:
            raise Conflict(f"A story can have {MOST_A_STORY} pictures. Remove one first.")
        if size > room_in(campaign):
            most = f"A campaign holds {MOST_MB_A_CAMPAIGN} MB of pictures, and this one is full."
            raise Refusal(f"{most} Remove some from its gallery first.", field="file")
        return campaign.pictures.create(
            **vars(subject),
            large=files.keep(prints.large),
            small=files.keep(prints.small),
            size=size,
            width=prints.width,
            height=prints.height,
            by=actor.user,
        )


def bytes_in(campaign: Campaign) -> int:
    return int(campaign.pictures.aggregate(total=Sum("size", default=0))["total"])


def room_in(campaign: Campaign) -> int:
    return MOST_MB_A_CAMPAIGN * MB - bytes_in(campaign)


def may_remove(actor: Actor, picture: Picture) -> bool:
    return actor.controls(picture.crew) if picture.crew else actor.arbitrates


def remove(actor: Actor, picture: Picture) -> None:
    """A player whose picture somebody else removes is told so."""
    if not may_remove(actor, picture):
        raise PermissionDenied("Only its player or the arbitrator can remove a picture.")
    with locked(actor.campaign, picture):
        if crew := picture.crew:
            news = f"{actor.name} removed a picture: {picture}."
            tell_owners(actor, [crew], news, crew.get_absolute_url())
        picture.delete()
