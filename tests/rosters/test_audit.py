from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from campaigns.play.crews import services as crews


def kid(gang):
    return gang.fighters.filter(name="Kid")


def row(gang):
    return gang.campaign.crews.filter(pk=gang.pk)


TAMPERING = {
    "credits is 9000, but the ledger gives 700": lambda g: row(g).update(
        counters=g.counters | {"credits": 9000}
    ),
    "luck is 1, but the ledger gives nothing": lambda g: row(g).update(
        counters=g.counters | {"luck": 1}
    ),
    "total rating is 1, but the ledger gives 300": lambda g: row(g).update(
        totals=g.totals | {"rating": 1}
    ),
    "Point-blank Shot": lambda g: row(g).update(marks=[]),
    "Kid: cost is 99, but the ledger gives 25": lambda g: kid(g).update(cost=99),
    "Kid: status is dead, but the ledger gives active": lambda g: kid(g).update(status="dead"),
    "Kid: xp is 50, but the ledger gives 1": lambda g: kid(g).update(counters={"xp": 50}),
    "Kid: T is 9, but the ledger gives 3": lambda g: kid(g).update(stats={"T": 9}),
    "Kid is missing": lambda g: kid(g).delete(),
    "marks cannot be read": lambda g: kid(g).update(marks="none"),
    "Tunnels is missing": lambda g: g.holdings.filter(name="Tunnels").update(holder=None),
    "Meltagun is not in the ledger": lambda g: g.items.create(
        id=uuid4(), name="Meltagun", value=140, slots=1
    ),
    "version is 2, but the ledger gives 1": lambda g: row(g).update(version=2),
    "frozen after 7 entries": lambda g: g.frozen.update(entries=7),
    "its copy from after 1 entries": lambda g: g.frozen.update(entries=1),
    "cannot be rebuilt": lambda g: g.frozen.update(changes=g.entries.get().changes * 2),
    "(Found a gang) cannot be read": lambda g: g.entries.update(changes=[{"op": "wish"}]),
    "does not apply": lambda g: g.entries.update(changes=g.entries.get().changes * 2),
}


@pytest.mark.parametrize("expected", TAMPERING)
def test_tampering_is_named_and_exits_1(club, capsys, expected):
    TAMPERING[expected](club.gangs[0])

    with pytest.raises(CommandError, match="1 of 2 crews") as failure:
        call_command("audit")

    printed = capsys.readouterr().out
    assert failure.value.returncode == 1
    assert expected in printed
    assert all(line.startswith("Dome Wars / Vipers: ") for line in printed.splitlines())


def test_honest_crews_agree_even_while_founding(club, capsys):
    club.fight(*club.gangs, stake=club.unclaimed())
    crews.found(club.arbitrator, crews.Founding("Latecomers", "House Escher", None, "Sam"))

    call_command("audit")

    assert capsys.readouterr().out == "All 3 crews agree with the ledger.\n"
