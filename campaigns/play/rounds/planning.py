"""The guided set-up: factions, length, scenarios, and then the schedule itself."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.rule_versions import lay_over_rules
from campaigns.models import Campaign, Fixture, Pairing, Plan, Proposal, Round
from campaigns.play.cycles import timetable
from rosters.models import Crew
from rules.engine.draft import MatchKind, Requirement
from rules.engine.facts import RoundKind
from rules.engine.refusal import Conflict, Refusal
from rules.site.pairings import round_robin, rounds_for
from web.names import is_among

MOST_GAMES_IN_A_BLOCK, MOST_PROPOSALS = 50, 200


@dataclass(frozen=True)
class Slot:
    """A match of a Special round that needs a scenario."""

    key: str
    round_number: int
    kind: MatchKind
    scenario: Proposal | None


@dataclass(frozen=True)
class Outline:
    """A plan as it stands for today's players. `obstacles` say why it cannot start yet."""

    plan: Plan
    crews: list[Crew]
    factions: dict[str, list[Crew]]
    uneven: str
    rounds: list[RoundKind]
    requirement: Requirement | None
    proposals: list[Proposal]
    slots: list[Slot]
    obstacles: list[str]


def players(campaign: Campaign) -> list[Crew]:
    crews = campaign.crews.entered().select_related("owner")
    return list(crews.order_by("created_at"))


def outline(campaign: Campaign) -> Outline:
    specials, words, crews = campaign.game.specials, campaign.game.words, players(campaign)
    plan = Plan.objects.filter(campaign=campaign).first() or Plan(campaign=campaign)
    proposals, rounds = list(campaign.proposals.all()), _rounds(campaign, plan.blocks, len(crews))
    factions: dict[str, list[Crew]] = {}
    uneven, requirement, slots = "", None, []
    if specials:
        keys = [option.key for option in campaign.game.factions(campaign.rulebook)]
        factions = {key: [crew for crew in crews if crew.faction == key] for key in keys}
        sizes = {key: len(members) for key, members in factions.items()}
        uneven = specials.uneven(sizes) if len(crews) > 1 else ""
        if len(crews) > 1 and not uneven:
            requirement = specials.required(sizes)
            slots = _slots(specials.kinds, requirement, rounds, plan, proposals)

    obstacles = [uneven] if uneven else []
    if len(crews) < 2:
        obstacles.append(f"At least two {words.crews} are needed.")
    if not plan.blocks:
        obstacles.append("The length is not chosen.")
    missing = Counter((slot.round_number, slot.kind.name) for slot in slots if not slot.scenario)
    obstacles += [
        f"Round {n} needs {count} more {kind} scenario{'s' * (count > 1)}."
        for (n, kind), count in missing.items()
    ]
    return Outline(plan, crews, factions, uneven, rounds, requirement, proposals, slots, obstacles)


def change_faction(actor: Actor, crew: Crew, faction: str) -> None:
    campaign = actor.campaign
    with locked(campaign, crew):
        _check_planning(campaign)
        known = {option.key for option in campaign.game.factions(campaign.rulebook)}
        if not campaign.game.specials or faction not in known:
            raise Refusal(f"{crew.name} cannot change to that.", field="faction")
        crew.faction = faction
        crew.save(update_fields=["faction"])


def set_length(actor: Actor, blocks: Sequence[int], *, head_to_head: bool = False) -> None:
    specials = actor.campaign.game.specials
    most, least_games = (specials.most_rounds, 0) if specials else (1, 1)
    if not 1 <= len(blocks) <= most:
        wanted = f"1 to {most} blocks" if most > 1 else "one block"
        raise Refusal(f"Give the games of {wanted}.", field="blocks")
    if not all(least_games <= games <= MOST_GAMES_IN_A_BLOCK for games in blocks):
        message = f"A block has {least_games} to {MOST_GAMES_IN_A_BLOCK} games."
        raise Refusal(message, field="blocks")
    with locked(actor.campaign):
        _check_planning(actor.campaign)
        chosen = {"blocks": list(blocks), "head_to_head": head_to_head}
        Plan.objects.update_or_create(campaign=actor.campaign, defaults=chosen)


def propose(actor: Actor, name: str, kind: str, text: str = "") -> Proposal:
    campaign, specials = actor.campaign, actor.campaign.game.specials
    if not specials or kind not in {each.key for each in specials.kinds}:
        raise Refusal("That is not a type of scenario in this game.", field="kind")
    with locked(campaign):
        if is_among(name, campaign.proposals.values_list("name", flat=True)):
            raise Refusal(f"{name} has already been proposed.", field="name")
        if campaign.proposals.count() >= MOST_PROPOSALS:
            raise Refusal(f"A campaign holds at most {MOST_PROPOSALS} scenarios.")
        return campaign.proposals.create(name=name, kind=kind, text=text, by=actor.user)


def pick_scenarios(
    actor: Actor, version: int, picks: Mapping[str, int | None], *, fill: bool = False
) -> None:
    """Assign proposals to slots by id. With `fill`, an empty slot takes the least used one."""
    with locked(actor.campaign):
        _check_planning(actor.campaign)
        now = outline(actor.campaign)
        if version != now.plan.version or picks.keys() - {slot.key for slot in now.slots}:
            raise Conflict("The plan has changed since you opened it. Please look again.")
        chosen = {s.key: picks.get(s.key, s.scenario and s.scenario.pk) for s in now.slots}
        for slot in now.slots:
            fitting = [proposal.pk for proposal in now.proposals if proposal.kind == slot.kind.key]
            if chosen[slot.key] is None and fill and fitting:
                chosen[slot.key] = min(fitting, key=list(chosen.values()).count)
            if chosen[slot.key] not in (None, *fitting):
                raise Refusal(f"That is not a {slot.kind.name} scenario.", field=slot.key)
        # Slots that today's players or length lack may come back, so their picks are kept.
        now.plan.picks, now.plan.version = now.plan.picks | chosen, version + 1
        now.plan.save()


def start(actor: Actor) -> None:
    """Draw up every round, in a random order of players."""
    campaign = actor.campaign
    with locked(campaign):
        _check_planning(campaign)
        now = outline(campaign)
        if now.obstacles:
            raise Refusal(" ".join(now.obstacles))
        rounds = Round.objects.bulk_create(
            Round(campaign=campaign, number=number, kind=kind)
            for number, kind in enumerate(now.rounds, start=1)
        )
        ordinary = [each for each in rounds if not each.is_drafted]
        drawn = round_robin(actor.chance.sample(now.crews, len(now.crews)))
        pairs = [
            (Fixture(round=each), pair)
            for each, pairs in zip(ordinary, islice(drawn, len(ordinary)), strict=True)
            for pair in pairs
        ]
        waiting = [
            Fixture(round=rounds[slot.round_number - 1], kind=slot.kind.key, scenario=slot.scenario)
            for slot in now.slots
        ]
        Fixture.objects.bulk_create([*(fixture for fixture, _ in pairs), *waiting])
        Pairing.objects.bulk_create(
            Pairing(round=fixture.round, fixture=fixture, crew=crew)
            for fixture, pair in pairs
            for crew in pair
        )
        if specials := campaign.game.specials:
            opening = specials.opening_rules(len(now.crews), campaign.rulebook, actor.chance)
            lay_over_rules(actor, opening)
        campaign.is_scheduled = True
        campaign.save(update_fields=["is_scheduled"])
        announce(campaign, f"The schedule is drawn up: {len(rounds)} rounds.", by=actor.user)


def _check_planning(campaign: Campaign) -> None:
    timetable.check_running(campaign)
    if campaign.is_scheduled:
        raise Conflict("The schedule has already been drawn up.")


def _rounds(campaign: Campaign, blocks: Sequence[int], size: int) -> list[RoundKind]:
    rounds: list[RoundKind] = []
    for count in rounds_for(blocks, max(size, 2)):
        rounds += [RoundKind.ORDINARY] * count
        rounds += [RoundKind.SPECIAL] if campaign.game.specials else []
    if rounds and campaign.game.specials:
        rounds[-1] = RoundKind.FINALE
    return rounds


def _slots(
    kinds: Sequence[MatchKind],
    requirement: Requirement,
    rounds: Sequence[RoundKind],
    plan: Plan,
    proposals: Sequence[Proposal],
) -> list[Slot]:
    """A slot's key counts Special rounds alone, so picks survive a change of length."""
    by_id = {proposal.pk: proposal for proposal in proposals}
    numbers = [n for n, kind in enumerate(rounds, start=1) if kind is not RoundKind.ORDINARY]
    return [
        Slot(key, number, kind, by_id.get(plan.picks.get(key)))
        for index, number in enumerate(numbers, start=1)
        for kind in kinds
        for n in range(1, requirement.matches[kind.key] + 1)
        for key in [f"{index}-{kind.key}-{n}"]
    ]
