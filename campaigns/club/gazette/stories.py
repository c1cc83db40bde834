"""Finding a period's stories, and how much each matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from django.contrib.humanize.templatetags.humanize import apnumber, ordinal
from django.urls import reverse
from django.utils.text import capfirst

from campaigns.club.chronicle.awards import awards
from campaigns.club.chronicle.fallen import Death
from campaigns.club.chronicle.periods import Period
from campaigns.club.gazette.phrases import Pen
from campaigns.club.gazette.record import Record
from campaigns.models import Battle, Challenge
from campaigns.play.standings.measures import measures_in
from campaigns.play.standings.table import Row
from rosters.models import Crew, Fighter
from rules.engine.facts import Result
from web.names import in_a_list

# A winner with no more than this share of the loser's strength is an underdog.
UNDERDOG, LEAST_RUN, LEAST_MOVE = 0.85, 3, 2


@dataclass(frozen=True)
class Story:
    """Its `key` names the facts that it tells. The greatest `weight` leads."""

    key: str
    weight: int
    headline: str
    text: str
    url: str
    crew: Crew | None = None
    battle: Battle | None = None
    fighter: Fighter | None = None


def stories_of(record: Record, period: Period) -> list[Story]:
    """The weightiest first."""
    pen = Pen(f"{record.campaign.created_at:%j} {period.key}")
    found = [
        *_crowning(record, period),
        *(_battle(record, record.battles[pk], pen) for pk in period.battles),
        *(_death(record, each, pen) for each in record.deaths if _is_in(record, period, each)),
        *_surrenders(record, period),
        *_runs(record, period, pen),
        *_table(record, period, pen),
    ]
    if not period.battles:
        text = f"No {record.campaign.game.words.battle} is on record for cycle {period.cycle}."
        found.append(Story("quiet", 1, pen("quiet"), text, record.campaign.get_absolute_url()))
    return sorted(found, key=lambda story: -story.weight)


def _crowning(record: Record, period: Period) -> Iterator[Story]:
    campaign = record.campaign
    if campaign.finished_at and period == record.periods[-1]:
        won = awards(campaign)
        if crews := [row.crew for row in won.champions if not won.table.is_provisional]:
            how = "by winning in the finale" if won.by_finale else "at the top of the standings"
            yield Story(
                _key("champions", *crews),
                200,
                f"{in_a_list(crews)} are champions",
                f"{campaign.name} is over, and {in_a_list(crews)} end it {how}.",
                reverse("awards", args=[campaign.pk]),
                crews[0],
            )


def _battle(record: Record, battle: Battle, pen: Pen) -> Story:
    sides = list(battle.sides.all())
    winners = [side.crew for side in sides if side.result == Result.WON]
    losers = [side.crew for side in sides if side.result != Result.WON]
    names = {"winners": in_a_list(winners), "losers": in_a_list(losers), "sides": in_a_list(losers)}
    how = " by forfeit" if battle.is_forfeit else f" in {battle.scenario}" * bool(battle.scenario)
    if battle.is_forfeit:
        angles, told = [(15, "forfeit" if winners else "draw")], [f"{names['losers']} forfeited."]
    else:
        angles = [(30, "win") if winners else (20, "draw")]
        told = [pen("won" if winners else "drew", how=how, **names)]
    low, high = (sum(record.strength_before(battle, c) for c in each) for each in (winners, losers))
    if len(sides) == 2 and battle.has_sequences and 0 < low <= UNDERDOG * high:
        measure = measures_in(record.campaign)[record.campaign.game.scoring.strength].label
        angles.append((62 + 40 * (high - low) // high, "upset"))
        told = [f"{names['winners']} beat {names['losers']}{how}."]
        told.append(pen("odds", measure=measure, low=f"{low:,}", high=f"{high:,}"))
    for weight, kind, text, facts in _ground(record, battle, pen):
        angles.append((weight, kind))
        names |= facts
        told.append(text)
    toll = 0
    for tally in record.campaign.game.scoring.tallies[:1] if battle.has_sequences else ():
        figures = [(side.crew, side.tallies.get(tally.key, 0)) for side in sides]
        if toll := sum(figure for _, figure in figures):
            told.append(f"{tally.label}: {', '.join(f'{crew} {n}' for crew, n in figures)}.")
    weight, angle = max(angles)
    key = _key(f"battle {battle.number} {battle.revision} {angle}", *winners)
    weight += min(max(toll, 0), 8) + 3 * (len(angles) - 1)
    url, crew = battle.get_absolute_url(), next(iter(winners), None)
    return Story(key, weight, pen(angle, **names), " ".join(told), url, crew, battle)


def _ground(
    record: Record, battle: Battle, pen: Pen
) -> Iterator[tuple[int, str, str, dict[str, str]]]:
    """What it did to the map: a weight, a kind of headline, a sentence, and the names for them."""
    names = {crew.pk: crew.name for crew in record.crews}
    if stake := battle.stake:
        taker, holder = (
            names[pk] if pk else "" for pk in (battle.stake_taker_id, battle.stake_holder_id)
        )
        facts = {"taker": taker, "holder": holder, "place": stake.title or f"the {stake}"}
        if taker and holder:
            yield 60, "seizure", pen("seized", stake=stake, **facts), facts
        elif taker:
            yield 38, "claim", pen("claimed", stake=stake, **facts), facts
        elif holder:
            yield 40, "defence", pen("defended", stake=stake, **facts), facts
    won = [c for c in record.places_won if c.move.source == battle.pk and c.to]
    for change in won[:1]:
        facts = {
            "taker": str(change.to),
            "holder": str(change.was),
            "place": change.plot.region.name,
        }
        text = f"{change.to} went ahead in {change.plot.region.name}"
        yield (
            55 if change.was else 38,
            "claim",
            text + f", past {change.was}" * bool(change.was) + ".",
            facts,
        )


def _is_in(record: Record, period: Period, death: Death) -> bool:
    if death.battle:
        return death.battle.pk in period.battles
    if death.cycle:
        return death.cycle == period.cycle
    return death.at is not None and record.has_in_it(period, death.at)


def _death(record: Record, death: Death, pen: Pen) -> Story:
    """One who was hired early, as leaders are, matters more."""
    fighter, battle = death.fighter, death.battle and record.battles[death.battle.pk]
    others = [s.crew for s in battle.sides.all() if s.crew != fighter.crew] if battle else []
    when = f" in the {record.campaign.game.words.battle} with {in_a_list(others)}" * bool(others)
    facts = {"name": fighter.name, "crew": fighter.crew, "profile": fighter.profile}
    told = [pen("died", when=when, comma="," * bool(when), **facts)]
    told += [f"The cause: {death.cause.rstrip('.')}."] * bool(death.cause)
    if by := death.felled_by:
        told.append(f"{by.name} of {by.crew_name} struck the blow.")
    return Story(
        _key("death", fighter, *filter(None, [battle])),
        max(45, 90 - 12 * fighter.position),
        pen("death", battles=f"{record.campaign.game.words.battle}s", **facts),
        " ".join(told),
        reverse("fighter", args=[fighter.crew_id, fighter.pk]),
        fighter.crew,
        battle,
        fighter,
    )


def _surrenders(record: Record, period: Period) -> Iterator[Story]:
    if not period.cycle:
        return
    given_up = record.campaign.challenges.filter(
        status=Challenge.Status.FORFEITED, cycle_number=period.cycle, stake__isnull=False
    )
    for each in given_up.select_related("challenger", "challenged", "stake"):
        text = f"They declined the challenge of {each.challenger}, who took the {each.stake}."
        headline = f"{each.challenged} refuse to fight"
        yield Story(
            _key("declined", each), 42, headline, text, each.get_absolute_url(), each.challenger
        )


def _runs(record: Record, period: Period, pen: Pen) -> Iterator[Story]:
    numbers = {record.battles[pk].number for pk in period.battles}
    battles = f"{record.campaign.game.words.battle}s"
    for row in (each for each in record.table_after(period).rows if numbers & each.results.keys()):
        crew, (*earlier, last) = row.crew, row.results.values()
        run, broken = 1 + _run_of(earlier, last), _run_of(earlier, Result.WON)
        if last == Result.WON and run >= LEAST_RUN:
            kind, weight, text = (
                "streak",
                44 + 3 * min(run, 8),
                f"won their last {apnumber(run)} {battles}",
            )
        elif last == Result.LOST and run >= LEAST_RUN:
            kind, weight, text = "slump", 22, f"lost their last {apnumber(run)} {battles}"
        elif last != Result.WON and broken >= LEAST_RUN:
            kind, weight = "run ended", 46 + 3 * min(broken, 8)
            text = f"won {apnumber(broken)} in a row, but {last} the next"
        else:
            continue
        headline = pen(kind, crew=crew, number=capfirst(str(apnumber(run))))
        key, url = _key(f"{kind} {run}", crew), crew.get_absolute_url()
        latest = sorted(row.results)[-(run if run >= LEAST_RUN else 1) :]
        met = [
            side.crew
            for battle in sorted(record.battles.values(), key=lambda each: each.number)
            for side in (battle.sides.all() if battle.number in latest else ())
            if side.crew != crew and (side.result != last or last == Result.DREW)
        ]
        text = f"{crew} {text}, against {in_a_list(dict.fromkeys(met))}."
        yield Story(key, weight, headline, f"{text} They stand {ordinal(row.place)}.", url, crew)


def _run_of(results: list[str], result: str) -> int:
    return len(list(takewhile(lambda each: each == result, reversed(results))))


def movement(record: Record, period: Period) -> list[tuple[Row, int]]:
    """Each row of the table, with the places that it has gained."""
    earlier = record.before(period)
    was = {row.crew: row.place for row in record.table_after(earlier).rows} if earlier else {}
    return [(r, was.get(r.crew, r.place) - r.place) for r in record.table_after(period).rows]


def _table(record: Record, period: Period, pen: Pen) -> Iterator[Story]:
    moves, url = movement(record, period), reverse("standings", args=[record.campaign.pk])

    def story(kind: str, weight: int, row: Row, gained: int) -> Story:
        place, was = ordinal(row.place), ordinal(row.place + gained)
        text = (
            f"{row.crew} {'rose' if gained > 0 else 'fell'} from {was} to {place} in the standings"
        )
        text += f", with {row.figures['won']} won of {row.figures['played']}."
        headline = pen(kind, crew=row.crew, place=place)
        return Story(_key(f"{kind} {was} {place}", row.crew), weight, headline, text, url, row.crew)

    leaders = [each for each in moves if each[0].place == 1]
    if len(leaders) == 1 and leaders[0][1] > 0:
        yield story("new leader", 66, *moves.pop(0))
    if moves and (best := max(moves, key=lambda each: each[1]))[1] >= LEAST_MOVE:
        yield story("climb", 34, *best)
    if moves and (worst := min(moves, key=lambda each: each[1]))[1] <= -LEAST_MOVE:
        yield story("slide", 26, *worst)


def _key(kind: str, *rows: Battle | Challenge | Crew | Fighter) -> str:
    return " ".join([kind, *(str(row.pk) for row in rows[:8])])
