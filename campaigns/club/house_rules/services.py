"""Changing house rules. Each change is a new version, and sequences already begun keep theirs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.rule_versions import store_rules
from campaigns.models import Campaign
from rosters.files.catalogue_sheet import Stock
from rosters.snapshots import snapshot
from rules.engine.game import AnyGame
from rules.engine.refusal import Conflict, Refusal
from rules.engine.rulebook import Rulebook
from rules.site import rule_files
from rules.site.editing import Editor
from rules.site.rule_differences import RuleDifference, rule_differences
from web.names import Alphabetical

MOST_TOPICS_TOLD = 5


def change_house_rules(
    actor: Actor,
    version: int,
    *,
    numbers: Mapping[str, Any] | None = None,
    prices: Mapping[tuple[str, ...], int] | None = None,
) -> None:
    with _revising(actor, version) as editor:
        editor.set_numbers(numbers or {})
        editor.set_prices(prices or {})


def set_table(actor: Actor, version: int, key: str, head: object, rows: Sequence[object]) -> None:
    with _revising(actor, version) as editor:
        editor.set_table(key, head, rows)


def reset_table(actor: Actor, version: int, key: str) -> None:
    with _revising(actor, version) as editor:
        editor.reset_table(key)


def set_entry(
    actor: Actor, version: int, shelf: str, name: object, values: object, replaces: str = ""
) -> None:
    with _revising(actor, version) as editor:
        editor.set_entry(shelf, name, values, replaces)


def remove_entry(actor: Actor, version: int, shelf: str, name: str) -> None:
    with _revising(actor, version) as editor:
        editor.remove_entry(shelf, name)


def preview_stock(campaign: Campaign, stock: Stock) -> list[RuleDifference]:
    """What importing a catalogue would change, or the refusal that it would meet."""
    editor = Editor(campaign.game, campaign.house_rules.overlay)
    stock.put_on_shelf(editor)
    check_fits(campaign, campaign.game, book := editor.book())
    return rule_differences(campaign.game, campaign.rulebook, book)


def import_stock(actor: Actor, version: int, stock: Stock) -> None:
    with _revising(actor, version) as editor:
        stock.put_on_shelf(editor)


def preview_import(campaign: Campaign, file: object) -> list[RuleDifference]:
    """What importing a decoded file would change, or the refusal that it would meet."""
    game = campaign.game
    book = game.rulebook(rule_files.overlay_from(game, file))
    check_fits(campaign, campaign.game, book)
    return rule_differences(game, campaign.rulebook, book)


def import_rules(actor: Actor, version: int, file: object) -> None:
    """Put a file's house rules in place of all the campaign's own."""
    overlay = rule_files.overlay_from(actor.campaign.game, file)
    with _revising(actor, version) as editor:
        editor.overlay = overlay


@contextmanager
def _revising(actor: Actor, version: int) -> Iterator[Editor]:
    campaign = actor.campaign
    with locked(campaign):
        check_version(campaign, version)
        old, editor = campaign.rulebook, Editor(campaign.game, campaign.house_rules.overlay)
        yield editor
        new = editor.book()
        topics = [each.topic for each in rule_differences(campaign.game, old, new)]
        if not topics:
            return
        check_fits(campaign, campaign.game, new)
        store_rules(actor, editor.overlay)
        follow(campaign, old, new)
        if topics[MOST_TOPICS_TOLD:]:
            topics[MOST_TOPICS_TOLD:] = ["and more"]
        announce(
            campaign, f"{actor.name} changed the house rules: {'; '.join(topics)}.", by=actor.user
        )


def check_version(campaign: Campaign, version: int) -> None:
    if version != campaign.house_rules.version:
        raise Conflict("The house rules have changed since you opened them. Please look again.")


def check_fits(campaign: Campaign, game: AnyGame, book: Rulebook) -> None:
    """A set must fit in a file, and must keep every kind of holding that is in play."""
    if len(rule_files.exported(game, book).text().encode()) > rule_files.MOST_BYTES:
        most = rule_files.MOST_BYTES // 1024
        raise Refusal(f"The house rules would come to over {most} KB. Remove some first.")
    if game.stakes:
        gone = game.stakes.kinds(campaign.rulebook).keys() - game.stakes.kinds(book).keys()
        if held := campaign.holdings.filter(name__in=gone).order_by(Alphabetical("name")).first():
            where = f"held by {held.holder.name}" if held.holder else "in the pool"
            raise Refusal(
                f"The {held.name} is {where}, so it cannot be renamed or removed. "
                "To stop it being rolled, put it on no die face."
            )


def follow(campaign: Campaign, old: Rulebook, new: Rulebook) -> None:
    """Bring whatever is stored, and rests on the rules, into line with the new ones."""
    _follow_scenarios(campaign, old, new)
    _refresh_totals(campaign, new)


def _follow_scenarios(campaign: Campaign, old: Rulebook, new: Rulebook) -> None:
    """The book's scenarios are proposals too. One that is on the schedule stays as it is."""
    if not (specials := campaign.game.specials):
        return
    before, after = specials.scenarios(old), specials.scenarios(new)
    for scenario in (each for each in after if each not in before):
        fields = {"kind": scenario.kind, "text": scenario.text}
        campaign.proposals.get_or_create(name=scenario.name, defaults=fields)
        campaign.proposals.filter(name=scenario.name, by=None, fixtures=None).update(**fields)
    gone = {each.name for each in before} - {each.name for each in after}
    campaign.proposals.filter(name__in=gone, by=None, fixtures=None).delete()


def _refresh_totals(campaign: Campaign, new: Rulebook) -> None:
    """A crew's stored totals may rest on any rule, as Reputation does on its Territories."""
    for crew in campaign.crews.exclude(version=0):
        totals = campaign.game.figures(snapshot(crew), new)
        if totals != crew.totals:
            campaign.crews.filter(pk=crew.pk).update(totals=totals)
