"""Seating those who came: all at once, a latecomer at a time, or by hand."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from campaigns.club.nights.selectors import Evening, evening_of
from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_owners
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast
from campaigns.models import Battle, Campaign, Challenge, Night, Seat
from campaigns.play.battles.selectors import battles_of, meetings_in
from campaigns.play.rounds import fixtures, todo
from rosters.models import Crew
from rules.engine.refusal import Conflict, Refusal
from rules.site import seating
from rules.site.seating import Player, Table
from web.names import in_a_list


def pair(
    actor: Actor, night: Night, *, three_way: bool = False, version: int | None = None
) -> None:
    """Pair everyone afresh. If a game has been played since last time, that sitting is over."""
    with _seating(actor, night, version, three_way) as evening:
        if len(evening.coming) < 2:
            raise Refusal("At least two must be coming.")
        played = [table.number for table in evening.tables if table.battle]
        seats = night.seats.filter(sitting=night.sitting)
        (seats.exclude(table=None).exclude(table__in=played) if played else seats).delete()
        night.sitting += bool(played)
        _seat(night, evening.coming, three_way)


def fit_in(
    actor: Actor, night: Night, *, three_way: bool = False, version: int | None = None
) -> None:
    """Seat those who have no table, and leave the tables be.

    With `three_way`, one who would be left over joins a table that has yet to play.
    """
    with _seating(actor, night, version, three_way) as evening:
        free = [crew for crew in evening.coming if not any(crew in t.crews for t in evening.tables)]
        night.seats.filter(sitting=night.sitting, table=None).delete()
        if not (three_way and len(free) == 1):
            _seat(night, free, three_way)
            return
        pairs = {t.number: t.crews for t in evening.tables if len(t.crews) == 2 and not t.battle}
        players = _players(night, [*free, *(crew for pair in pairs.values() for crew in pair)])
        tables = {number: [players[crew] for crew in pair] for number, pair in pairs.items()}
        meetings = meetings_in(actor.campaign.battles.all())
        if (number := seating.best_to_join(players[free[0]], tables, meetings)) is None:
            raise Conflict("Every table has played, or has three already.")
        night.seats.create(sitting=night.sitting, table=number, crew=free[0])


def set_by_hand(
    actor: Actor, night: Night, tables: Mapping[int, Sequence[Crew]], version: int | None = None
) -> None:
    """`tables` are all that have yet to play, by number. Whoever else is coming sits out."""
    campaign = actor.campaign
    with _seating(actor, night, version) as evening:
        played = [table for table in evening.tables if table.battle]
        seated = [crew for crews in tables.values() for crew in crews]
        for number, crews in tables.items():
            _check_table(campaign, number, crews)
        for crew, seats in Counter([*seated, *(c for t in played for c in t.crews)]).items():
            if seats > 1:
                raise Refusal(f"{crew.name} are at two tables.", field="tables")
        if taken := tables.keys() & {table.number for table in played}:
            raise Refusal(f"Table {min(taken)} has played, so it stays as it is.", field="tables")
        current = night.seats.filter(sitting=night.sitting)
        current.exclude(table__in=[table.number for table in played]).delete()
        idle = [
            c for c in evening.coming if c not in seated and not current.filter(crew=c).exists()
        ]
        _store(night, tables, idle)
        for crew in (
            each for each in seated if each not in evening.coming and not each.is_non_player
        ):
            night.attendance.update_or_create(crew=crew, defaults={"is_coming": True})


def leave(actor: Actor, evening: Evening, crew: Crew) -> None:
    """An opponent who is left alone waits for another table. The caller holds the lock."""
    night = evening.night
    table = next((each for each in evening.tables if crew in each.crews), None)
    if table and table.battle:
        return
    left = [other for other in table.crews if other != crew] if table else []
    night.seats.filter(sitting=night.sitting, crew__in=[crew, *left * (len(left) == 1)]).delete()
    night.version += 1
    night.save(update_fields=["version"])
    tell_owners(actor, left, f"{crew.name} cannot come on {night}.", night.get_absolute_url())


@contextmanager
def _seating(
    actor: Actor, night: Night, version: int | None, three_way: bool = False
) -> Iterator[Evening]:
    """Lock a night, and afterwards tell whoever has been moved."""
    campaign = actor.campaign
    if three_way and campaign.game.most_sides < 3:
        raise Refusal(f"{campaign.game.name} has no three-way games.", field="three_way")
    with locked(campaign, night):
        if version not in (None, night.version):
            raise Conflict("The tables have changed since you opened this. Please look again.")
        sitting, before = night.sitting, evening_of(night)
        yield before
        night.version += 1
        night.save(update_fields=["sitting", "version"])
        after, url = evening_of(night), night.get_absolute_url()
        was, now = _places(before) if night.sitting == sitting else {}, _places(after)
        for crew in (each for each in now if now[each] != was.get(each)):
            tell_owners(actor, [crew], f"Club night: {now[crew]}", url)
        if now != was:
            tables = "; ".join(map(str, after.tables)) or "no tables"
            announce_deed(actor, f"paired the club night of {night}: {tables}.")
            broadcast(campaign, Topic.ANNOUNCEMENTS, after.text, url)


def _places(evening: Evening) -> dict[Crew, str]:
    places = dict.fromkeys(evening.sitting_out, "you sit this one out.")
    for table in evening.tables:
        for crew in table.crews:
            rivals = in_a_list(other for other in table.crews if other != crew)
            places[crew] = f"you play {rivals}, at table {table.number}."
    return places


def _seat(night: Night, crews: Sequence[Crew], three_way: bool) -> None:
    campaign, by_id = night.campaign, {str(crew.pk): crew for crew in crews}
    found = seating.seat(
        list(_players(night, crews).values()),
        meetings_in(campaign.battles.all()),
        _agreed(campaign, crews),
        three_way=three_way,
    )
    taken = set(night.seats.filter(sitting=night.sitting).values_list("table", flat=True))
    numbers = (number for number in count(1) if number not in taken)
    tables = {next(numbers): [by_id[key] for key in table] for table in found.tables}
    _store(night, tables, [by_id[key] for key in found.sitting_out])


def _store(night: Night, tables: Mapping[int, Sequence[Crew]], idle: Sequence[Crew]) -> None:
    places: list[tuple[int | None, Sequence[Crew]]] = [*tables.items(), (None, idle)]
    Seat.objects.bulk_create(
        Seat(night=night, sitting=night.sitting, table=number, crew=crew)
        for number, crews in places
        for crew in crews
    )


def _players(night: Night, crews: Sequence[Crew]) -> dict[Crew, Player]:
    """Each with its byes and three-way games in every sitting but this."""
    past = Seat.objects.filter(night__campaign=night.campaign).exclude(
        night=night, sitting=night.sitting
    )
    seats = list(past.values_list("crew", "night", "sitting", "table"))
    sizes = Counter(seat[1:] for seat in seats)
    byes = Counter(crew for crew, *_, table in seats if table is None)
    threes = Counter(seat[0] for seat in seats if seat[3] is not None and sizes[seat[1:]] > 2)
    scoring = night.campaign.game.scoring
    strength = scoring.strength or scoring.charted[0]
    return {
        crew: Player(
            str(crew.pk),
            crew.totals.get(strength, 0),
            str(crew.team_id or ""),
            byes[crew.pk],
            threes[crew.pk],
        )
        for crew in crews
    }


def _agreed(campaign: Campaign, crews: Sequence[Crew]) -> Iterator[Table]:
    """Games that are set up, then accepted challenges, then the schedule's earliest matches."""
    for battle in battles_of(campaign).filter(status=Battle.Status.SCHEDULED).reverse():
        yield tuple(str(side.crew_id) for side in battle.sides.all())
    accepted = campaign.challenges.filter(status=Challenge.Status.ACCEPTED).order_by("issued_at")
    for sides in accepted.values_list("challenger", "challenged"):
        yield tuple(map(str, sides))
    undrafted = fixtures.first_undrafted(campaign)
    for match, seated in todo.unplayed(crews).items():
        if undrafted is None or match.round.number < undrafted:
            yield tuple(str(crew.pk) for crew in seated)


def _check_table(campaign: Campaign, number: int, crews: Sequence[Crew]) -> None:
    most = campaign.game.most_sides
    if not 2 <= len(crews) <= most:
        size = "2" if most == 2 else f"2 to {most}"
        raise Refusal(f"Table {number} has {len(crews)}, and a table seats {size}.", field="tables")
    for crew in crews:
        if crew.campaign_id != campaign.pk or not crew.is_in_play:
            raise Refusal(f"{crew.name} are no longer in the campaign.", field="tables")
