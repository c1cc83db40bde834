"""Hiring models, at founding or as a Story Action, within the crew's limits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.cards import Card, Catalogue
from rules.engine.changes import Add, AddMark
from rules.engine.crew import Crew, CrewStatus, Fighter, Item, Mark
from rules.engine.deals import Deal, Tap
from rules.engine.fields import Check, Count, Input, Option, Pick, Text, Values, options
from rules.engine.refusal import Refusal
from rules.fallout_factions import sheet, waivable
from rules.fallout_factions.book import AnyPlay, Book, Profile
from rules.fallout_factions.cards import card
from rules.fallout_factions.terms import (
    CAPS,
    CHAMPION,
    GRUNT,
    LEADER,
    NATURAL_LEADER,
    OWN_PROFILE,
    PERK,
    WEAPON,
)
from rules.fallout_factions.training import learn

TYPICAL_STATS = (4, 4, 4, 4, 4, 4, 2, 1)


def recruit(play: AnyPlay, key: str, title: str, text: str = "", also: Sequence[Deal] = ()) -> None:
    """Open the shop. Ratios are checked over the whole basket, so its order does not matter."""
    before = play.crew

    def outstanding() -> list[str]:
        limits = [too_many_grunts(play.crew, play.book), too_many_cheap(play.crew)]
        is_led = sheet.leader(play.crew) or before.status != CrewStatus.FOUNDING
        return list(filter(None, ["" if is_led else "A crew needs a Leader.", *limits]))

    is_new = before.status == CrewStatus.FOUNDING and not before.roster
    deals = [*also, _listed_deal(play), _typed_deal(play)]
    play.shop(key, title, deals, [CAPS], text, required=is_new, outstanding=outstanding)
    recruits = [model for model in play.crew.roster if model.id not in before.fighters]
    grunts, cheap = too_many_grunts(play.crew, play.book), too_many_cheap(play.crew)
    if grunts and any(model.is_a(GRUNT) for model in recruits):
        play.forbid(waivable.GRUNTS, grunts)
    if cheap and any(model.details.get("cheap") for model in recruits):
        play.forbid(waivable.CHEAP_GRUNTS, cheap)


def too_many_grunts(crew: Crew, book: Book) -> str:
    each, grunts = book.numbers.grunts_per_champion, sum(m.is_a(GRUNT) for m in crew.roster)
    most = each * len(sheet.champions(crew))
    return f"{grunts} Grunts is too many: each Champion allows {each}." if grunts > most else ""


def too_many_cheap(crew: Crew) -> str:
    grunts = [model for model in crew.roster if model.is_a(GRUNT)]
    cheap = [model for model in grunts if model.details.get("cheap")]
    return (
        f"At most half of the Grunts may be {cheap[0].profile}."
        if 2 * len(cheap) > len(grunts)
        else ""
    )


def cannot_join(play: AnyPlay, model: Fighter) -> str:
    crew, book = play.crew, play.book
    numbers, most = book.numbers, sheet.limit(crew, "champions", book)
    if model.is_a(LEADER) and sheet.leader(crew):
        return "The crew has its Leader"
    is_full = model.is_a(CHAMPION) and len(sheet.champions(crew)) >= most
    if is_full and (reason := play.bar(waivable.CHAMPIONS, f"At the limit of {most} Champions")):
        return reason
    usual = numbers.same_set_champions if model.is_a(CHAMPION) else numbers.same_set_grunts
    allowed, weapons = model.details.get("most", usual), model.details["set"]
    alike = [m for m in crew.roster if (m.profile, m.details["set"]) == (model.profile, weapons)]
    if len(alike) >= allowed and (
        reason := play.bar(waivable.SAME_SET, f"At most {allowed} with this Weapon Set")
    ):
        return reason
    cost = sheet.rating(model).value
    return f"Needs {cost} Caps" if cost > crew.count(CAPS) else ""


def hire(play: AnyPlay, model: Fighter, weapons: Sequence[Item], reason: str) -> str:
    if problem := cannot_join(play, model):
        raise Refusal(f"{problem}.", because=problem)
    cost = sheet.rating(model).value
    play.adjust(CAPS, -cost, f"Recruited {model.name}")
    play.change(
        Add(replace(model, position=play.crew.next_position), reason), *(Add(w) for w in weapons)
    )
    return f"{model.name}, {model.profile} with {model.details['set']}: {cost} Caps"


def _model(
    book: Book, model_id: str, name: str, title: str, profile: Profile, weapons: str
) -> Fighter:
    details = {"set": weapons, "cheap": profile.cheap, "most": profile.most.get(weapons)}
    return Fighter(
        id=model_id,
        position=0,
        name=name,
        profile=title,
        kind=GRUNT if profile.grade == GRUNT else CHAMPION,
        tags=(LEADER,) if profile.grade == LEADER else (),
        cost=profile.sets[weapons],
        stats={stat.key: n for stat, n in zip(book.stats, profile.stats, strict=True)},
        details={key: detail for key, detail in details.items() if detail},
    )


def _enlist(
    play: AnyPlay, line_id: str, name: str, title: str, profile: Profile, weapons: str
) -> str:
    model = _model(play.book, line_id, name, title, profile, weapons)
    carried = [
        Item(id=play.new_id(line_id, n), name=weapon, category=WEAPON, value=0, holder=model.id)
        for n, weapon in enumerate(_listed(weapons, "+"))
    ]
    text = hire(play, model, carried, "Recruited")
    for perk in (*profile.perks, *([NATURAL_LEADER] if model.is_a(LEADER) else [])):
        learn(play, model, perk, "On the profile")
    return text


def profiles_for(crew: Crew, book: Book) -> dict[str, Profile]:
    """The faction's own, and then any that were typed in for this crew."""
    listed = book.factions[crew.faction].profiles
    typed = {mark.name: Profile(**mark.details) for mark in crew.marked(OWN_PROFILE)}
    return listed | {name: profile for name, profile in typed.items() if name not in listed}


def card_of(title: str, profile: Profile, weapons: str, faction: str, book: Book) -> Card:
    """A class with one of its Weapon Sets, as it would be hired."""
    perks = tuple(Mark(id=perk, kind=PERK, name=perk) for perk in profile.perks)
    model = replace(_model(book, "new", title, title, profile, weapons), marks=perks)
    carried = {
        str(n): Item(id=str(n), name=weapon, value=0, holder=model.id)
        for n, weapon in enumerate(_listed(weapons, "+"))
    }
    alone = Crew(id="", name="", faction=faction, items=carried)
    return card(model, alone, book).explained(book.armoury)


def catalogues(book: Book) -> list[Catalogue]:
    return [
        Catalogue(
            name,
            [
                card_of(title, profile, weapons, name, book)
                for title, profile in faction.profiles.items()
                for weapons in profile.sets
            ],
        )
        for name, faction in book.factions.items()
        if faction.profiles
    ]


def _listed_deal(play: AnyPlay) -> Deal:
    def on_offer() -> Iterator[tuple[str, Profile, str, Option]]:
        for title, profile in profiles_for(play.crew, play.book).items():
            for weapons, cost in profile.sets.items():
                barred = cannot_join(play, _model(play.book, "", "", title, profile, weapons))
                key, label = f"{title}|{weapons}", f"{title}: {weapons}"
                option = Option(key, label, f"{cost} Caps", f"{profile.grade}s", barred)
                yield title, profile, weapons, option

    def inputs() -> Sequence[Input]:
        choices = tuple(option for *_, option in on_offer())
        return [Pick("profile", "Class and Weapon Set", choices), Text("name", "Name")]

    def taps(_: Fighter | None) -> Iterator[Tap]:
        for title, profile, weapons, each in on_offer():
            shown = card_of(title, profile, weapons, play.crew.faction, play.book)
            price = str(profile.sets[weapons])
            yield Tap(title, {"profile": each.key}, price, barred=each.barred, card=shown)

    def make(line_id: str, values: Values) -> str:
        title, _, weapons = values["profile"].partition("|")
        profile = profiles_for(play.crew, play.book).get(title)
        if profile is None or weapons not in profile.sets:
            raise Refusal(f"{title} is no longer among the crew’s classes.")
        return _enlist(play, line_id, values["name"], title, profile, weapons)

    return Deal("recruit", "Recruit a model", inputs, make, "Recruit", hires=True, taps=taps)


def _typed_deal(play: AnyPlay) -> Deal:
    def inputs() -> Sequence[Input]:
        return [
            Text("name", "Name"),
            Text("profile", "Class", hint="Such as Scavver."),
            Pick("grade", "Kind", options([LEADER, CHAMPION, GRUNT]), default=GRUNT),
            Text("weapons", "Weapon Set", longest=100, hint="Join two weapons with a +."),
            Text("perks", "Perks", longest=200, required=False, hint="With commas between."),
            Count("cost", "Rating", low=1, high=999, default=20),
            *(
                Count(stat.key, stat.name, low=stat.worst, high=stat.best, default=typical)
                for stat, typical in zip(play.book.stats, TYPICAL_STATS, strict=True)
            ),
            Check("keep", "Keep this class, to hire it again", default=True),
        ]

    def make(line_id: str, values: Values) -> str:
        profile = Profile(
            grade=values["grade"],
            stats=tuple(values[stat.key] for stat in play.book.stats),
            sets={values["weapons"]: values["cost"]},
            perks=tuple(_listed(values["perks"], ",")),
        )
        title = values["profile"]
        if (
            values.get("keep")
            and "|" not in title
            and title not in profiles_for(play.crew, play.book)
        ):
            details = profile.model_dump(mode="json", exclude={"cheap", "most"})
            mark_id = play.new_id(OWN_PROFILE, line_id)
            mark = Mark(id=mark_id, kind=OWN_PROFILE, name=title, quiet=True, details=details)
            play.change(AddMark(play.crew.id, mark, "Typed in"))
        return _enlist(play, line_id, values["name"], title, profile, values["weapons"])

    text = "For a profile that the catalogue lacks. Copy it from your book."
    return Deal("custom_model", "Type in a model", inputs, make, "Recruit", text, hires=True)


def _listed(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]
