from django.urls import reverse

from tests.campaigns.transfer.imports.test_rosters import a_league, field

SMALLEST = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter((each) => each.checkVisibility())
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize) * 0.75))"""


def test_nothing_of_a_large_gang_prints_below_eight_points(phone, transactional_db):
    league, reader = a_league("necromunda"), phone(viewport={"width": 720, "height": 1000})
    kit = "Lasgun; Stiletto knife; Mesh armour; Photo-goggles; Respirator; Frag grenades"
    rows = "".join(f"Sister {n},Gang Sister,200,{kit},Eye Injury\n" for n in range(23))
    gang = field(league, f"Name,Type,Cost,Gear,Injuries\nAsh,Gang Queen,135,,\n{rows}", "Moths")
    reader.sign_in(league.arbitrator.user)
    reader.page.emulate_media(media="print")
    urls = [reverse(name, args=[gang.pk]) for name in ("print_roster", "print_cards", "print_slip")]

    for url in [*urls, reverse("booklet", args=[league.campaign.pk])]:
        reader.page.goto(url)

        assert round(reader.page.evaluate(SMALLEST), 2) >= 8, url
