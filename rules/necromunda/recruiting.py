"""Hiring models, from a gang list or typed in, and the limits on who may join."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.engine.cards import Card
from rules.engine.changes import Add, AddMark, DropMark
from rules.engine.crew import Crew, CrewStatus, Fighter, Mark
from rules.engine.deals import Deal, Tap
from rules.engine.fields import Check, Count, Input, Option, Pick, Picks, Text, Values, options
from rules.engine.refusal import Refusal
from rules.necromunda import skills
from rules.necromunda.book import AnyPlay, Book
from rules.necromunda.cards import card
from rules.necromunda.catalogue import Profile
from rules.necromunda.details import OwnProfileDetails
from rules.necromunda.terms import (
    ALLOWANCE,
    CHAMPION,
    CREDITS,
    FIGHTER,
    GANGER,
    HANGER_ON,
    LEADER,
    OFFER,
    OWN_PROFILE,
    PET,
    PROSPECT,
    RANKED_TO,
    SKILL,
    SPECIALIST,
    SUBTYPES,
    VEHICLE,
    XP,
)

MOST_MODELS = 60
NO_SPECIALISATION = "none"
TYPICAL_STATS = (5, 4, 4, 3, 3, 1, 4, 1, 6, 6, 6, 6, 6)


def pay(play: AnyPlay, cost: int, reason: str, *, allowance: bool) -> None:
    """Pay from the Stash, after any Downtime allowance if it may be used for this."""
    covered = min(cost, play.crew.count(ALLOWANCE)) if allowance else 0
    play.adjust(ALLOWANCE, -covered, reason)
    play.adjust(CREDITS, covered - cost, reason)


def check_subtypes(kind: str, subtypes: Sequence[str]) -> None:
    for rank in (LEADER, CHAMPION, GANGER, PROSPECT):
        if kind == VEHICLE and rank in subtypes:
            raise Refusal(f"A Vehicle cannot be a {rank}.")
    for follower in (HANGER_ON, PET):
        if follower in subtypes and LEADER in subtypes:
            raise Refusal(f"A {follower} cannot be a Leader.")


def too_dear(gang: Crew, cost: int, *, allowance: bool = True) -> str:
    has = gang.count(CREDITS) + allowance * gang.count(ALLOWANCE)
    return "Not enough credits" if cost > has else ""


def _model(model_id: str, name: str, profile_name: str, profile: Profile, book: Book) -> Fighter:
    return Fighter(
        id=model_id,
        position=0,
        name=name,
        profile=profile_name,
        kind=profile.type,
        tags=profile.subtypes,
        cost=profile.cost,
        stats={stat.key: n for stat, n in zip(book.stats, profile.stats, strict=True)},
        counters={XP: profile.xp, RANKED_TO: profile.xp} if profile.xp else {},
        details={
            "primary": list(profile.primary),
            "secondary": list(profile.secondary),
            "equipment_list": profile.equipment_list,
        },
    )


def enlist(
    play: AnyPlay, model_id: str, name: str, profile_name: str, profile: Profile, **details: str
) -> Fighter:
    """Put a model on the roster. Its starting XP earns no Advancements."""
    if len(play.crew.roster) >= MOST_MODELS:
        raise Refusal(f"Aftermath keeps at most {MOST_MODELS} models on a roster.")
    model = _model(model_id, name, profile_name, profile, play.book)
    model = replace(model, position=play.crew.next_position, details=model.details | details)
    play.change(Add(model, "Recruited"))
    for skill in profile.skills:
        skills.learn(play, model, skill, "On the profile")
    skills.learn_free_skills(play, model)
    return model


def profiles_for(gang: Crew, book: Book) -> dict[str, Profile]:
    """The list's own, and then any that were typed in for this gang."""
    listed = book.profiles.get(gang.faction, {})
    typed = {mark.name: Profile(**mark.details) for mark in gang.marked(OWN_PROFILE)}
    return listed | {name: profile for name, profile in typed.items() if name not in listed}


def recruiting_deal(play: AnyPlay) -> Deal:
    def on_offer() -> Iterator[tuple[str, Profile]]:
        listed = profiles_for(play.crew, play.book).items()
        return ((name, profile) for name, profile in listed if PET not in profile.subtypes)

    def inputs() -> Sequence[Input]:
        choices = tuple(
            Option(
                name,
                name,
                f"{', '.join(profile.subtypes)} · {profile.cost} credits",
                barred=_cannot_join(play.crew, profile),
            )
            for name, profile in on_offer()
        )
        return [Pick("profile", "Profile", choices), Text("name", "Name"), _specialisation(play)]

    def taps(_: Fighter | None) -> Iterator[Tap]:
        for name, profile in on_offer():
            cost = _price(play.crew, name, profile)
            barred = _cannot_join(play.crew, profile) or too_dear(play.crew, cost)
            card = card_of(name, profile, play.crew, play.book)
            yield Tap(name, {"profile": name}, str(cost), barred=barred, card=card)

    def make(line_id: str, values: Values) -> str:
        profile = profiles_for(play.crew, play.book).get(values["profile"])
        if profile is None:
            raise Refusal(f"{values['profile']} is no longer among the gang’s profiles.")
        return _recruit(play, line_id, values, profile)

    offers = "; ".join(mark.name for mark in play.crew.marked(OFFER))
    text = f"Boons, used by the first recruit they fit: {offers}." if offers else ""
    return Deal("recruit", "Recruit a model", inputs, make, "Recruit", text, hires=True, taps=taps)


def typed_model_deal(play: AnyPlay) -> Deal:
    def make(line_id: str, values: Values) -> str:
        profile, name = _typed_profile(play, values), values["profile"]
        if values.get("keep") and name not in profiles_for(play.crew, play.book):
            details = profile.model_dump(mode="json", include=set(OwnProfileDetails.model_fields))
            mark_id = play.new_id(OWN_PROFILE, line_id)
            mark = Mark(id=mark_id, kind=OWN_PROFILE, name=name, quiet=True, details=details)
            play.change(AddMark(play.crew.id, mark, "Typed in"))
        return _recruit(play, line_id, values, profile)

    text = "For a profile that the catalogue lacks, such as a Hanger-on. Copy it from your book."
    inputs = partial(_typing, play)
    return Deal("custom_model", "Type in a model", inputs, make, "Recruit", text, hires=True)


def card_of(name: str, profile: Profile, gang: Crew, book: Book) -> Card:
    """A profile as it would be hired."""
    model = _model("", name, name, profile, book)
    known = (Mark(id=skill, kind=SKILL, name=skill) for skill in profile.skills)
    alone = Crew(id="", name="", faction=gang.faction)
    return card(replace(model, marks=tuple(known)), alone, book).explained(book.armoury)


def _price(gang: Crew, name: str, profile: Profile) -> int:
    offer = _offer_for(gang, name, profile)
    return max(0, profile.cost - (offer.details["discount"] if offer else 0))


def _recruit(play: AnyPlay, line_id: str, values: Values, profile: Profile) -> str:
    if reason := _cannot_join(play.crew, profile):
        raise Refusal(f"{reason}.")
    name, profile_name = values["name"], values["profile"]
    cost = _price(play.crew, profile_name, profile)
    if offer := _offer_for(play.crew, profile_name, profile):
        play.change(DropMark(play.crew.id, offer, f"Used for {name}"))
    pay(play, cost, f"Recruited {name}", allowance=True)
    model = enlist(play, line_id, name, profile_name, profile)
    if model.is_a(SPECIALIST) and values["specialisation"] != NO_SPECIALISATION:
        skills.specialise(play, model, values["specialisation"])
    return f"Recruit {name}, {profile_name}: {cost} credits"


def _cannot_join(gang: Crew, profile: Profile) -> str:
    if LEADER not in profile.subtypes:
        return ""
    if gang.status != CrewStatus.FOUNDING:
        return "A new Leader steps up from within the gang"
    return "The gang has its Leader" if any(m.is_a(LEADER) for m in gang.roster) else ""


def _offer_for(gang: Crew, profile_name: str, profile: Profile) -> Mark | None:
    for offer in gang.marked(OFFER):
        wanted = offer.details["name"]
        if offer.details["hanger_on"]:
            if HANGER_ON in profile.subtypes and profile_name.lower() == wanted.lower():
                return offer
        elif wanted in profile.subtypes:
            return offer
    return None


def _specialisation(play: AnyPlay) -> Pick:
    choices = (Option(NO_SPECIALISATION, "None"), *skills.specialisations(play.book))
    hint = "Only a Specialist takes one."
    return Pick(
        "specialisation", "Specialisation", choices, default=NO_SPECIALISATION, hint=hint, rare=True
    )


def _typing(play: AnyPlay) -> Sequence[Input]:
    sets = options(name for name, skills in play.book.skill_sets.items() if len(skills) == 6)
    return [
        Text("name", "Name"),
        Text("profile", "Profile", hint="Such as Ammo-Jack."),
        Pick("type", "Type", options([FIGHTER, VEHICLE]), default=FIGHTER),
        Count("cost", "Cost", high=9999),
        Count("xp", "Starting XP", high=999),
        Picks("subtypes", "Subtypes", options(SUBTYPES)),
        *(
            Count(stat.key, stat.name, low=stat.limits[0], high=stat.limits[1], default=typical)
            for stat, typical in zip(play.book.stats, TYPICAL_STATS, strict=True)
        ),
        Picks("primary", "Primary Skill Sets", sets),
        Picks("secondary", "Secondary Skill Sets", sets),
        _specialisation(play),
        Check("keep", "Keep this profile, to hire it again", default=True),
    ]


def _typed_profile(play: AnyPlay, values: Values) -> Profile:
    check_subtypes(values["type"], values["subtypes"])
    copied = {
        key: values[key] for key in ("cost", "xp", "type", "subtypes", "primary", "secondary")
    }
    return Profile(stats=tuple(values[stat.key] for stat in play.book.stats), **copied)
