import os
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from PIL import Image

from campaigns.club.people.deleting import delete_account
from campaigns.club.people.services import hand_back
from campaigns.core.access import Need, crew_for
from campaigns.core.pictures import files, services
from campaigns.core.pictures.services import Kind
from campaigns.models import Campaign, Note
from campaigns.play.crews import keepsakes
from campaigns.transfer.exports.writing import export_campaign
from campaigns.transfer.workshop import copying
from campaigns.transfer.workshop import services as workshop
from rules.engine.refusal import Conflict, Refusal
from tests.api.caller import Caller
from tests.factories import UserFactory
from tests.own_crews import own_gang
from tests.pictures import BLUE, hang, in_base_64, photo_of, sideways


def test_a_photo_is_for_members_until_the_campaign_is_public(club, visit):
    vipers = club.gangs[0]
    queen, ana = club.model(vipers, "Queen").id, Caller(vipers.owner)

    url = ana.post(f"fighters/{queen}/photo/", {"file": in_base_64(sideways())})["url"]

    assert Image.open(BytesIO(ana.client.get(url).content)).size == (640, 800)
    assert [visit(who).get(url).status_code for who in (None, UserFactory())] == [302, 404]
    Campaign.objects.update(is_public=True)
    assert "private" in visit(None).get(url)["Cache-Control"]


def test_a_campaigns_page_shows_its_own_banner_and_no_crews(club, visit):
    client, url = visit(club.arbitrator.user), club.campaign.get_absolute_url()
    theirs = hang(club.arbitrator, crew=club.gangs[0], colour=BLUE)
    assert f'src="{theirs.get_absolute_url()}"' not in client.get(url).text

    own = hang(club.arbitrator)

    assert f'src="{own.get_absolute_url()}"' in client.get(url).text


def test_the_api_takes_a_photo_of_5_mb(club):
    queen, ana = club.model(club.gangs[0], "Queen").id, Caller(club.gangs[0].owner)
    padded = sideways() + bytes(5_000_000)

    assert ana.post(f"fighters/{queen}/photo/", {"file": in_base_64(padded)})["width"] == 640


def test_a_roster_loads_small_photos_lazily_and_prints_them(club, visit):
    vipers = club.gangs[0]
    photo, client = photo_of(club, vipers, "Queen"), visit(vipers.owner)

    for name in ("crew", "print_roster", "print_cards"):
        [tag] = re.findall(r"<img[^>]*>", client.get(reverse(name, args=[vipers.pk])).text)
        assert photo.small_url in tag
        assert 'loading="lazy"' in tag


def test_a_file_that_is_no_picture_loses_no_lore(club, visit):
    vipers = club.gangs[0]
    sent = {"lore": "Born in a drain", "file": SimpleUploadedFile("queen.jpg", b"%PDF")}

    response = visit(vipers.owner).post(reverse("crew_lore", args=[vipers.pk]), sent)

    assert response.status_code == 400
    assert "not a JPEG" in response.text
    assert "Born in a drain" in response.text


def test_a_new_photo_replaces_the_old_and_a_second_tap_adds_nothing(club):
    first = photo_of(club, club.gangs[0], "Queen")
    assert photo_of(club, club.gangs[0], "Queen") == first

    second = photo_of(club, club.gangs[0], "Queen", colour=BLUE)

    assert list(club.campaign.pictures.all()) == [second]


def test_a_story_and_a_campaign_hold_only_so_many(club):
    side = club.fight(*club.gangs).sides.first()
    for n in range(4):
        hang(club.arbitrator, Kind.STORY, (60 * n, 0, 0), crew=side.crew, side=side)

    with pytest.raises(Conflict, match="4 pictures"):
        hang(club.arbitrator, Kind.STORY, BLUE, crew=side.crew, side=side)
    club.campaign.pictures.update(size=30 * 1024 * 1024 // 4)
    with pytest.raises(Refusal, match="30 MB"):
        hang(club.arbitrator)


def test_the_arbitrator_removes_a_picture_its_player_is_told_and_its_file_goes(club):
    vipers, harpies = club.gangs
    gone, kept = photo_of(club, vipers, "Queen", colour=(9, 99, 9)), photo_of(club, harpies, "Kid")

    services.remove(club.arbitrator, gone)

    assert "removed a picture: The photo of Queen" in vipers.owner.notices.first().text
    files.clear_unused()
    assert files.path_of(gone.large).exists()  # It might have been about to get a row.
    for path in files.folder().iterdir():
        os.utime(path, (0, 0))
    files.clear_unused()
    assert [files.path_of(each.large).exists() for each in (gone, kept)] == [False, True]


def test_audit_names_a_picture_whose_file_has_changed(club, capsys):
    files.path_of(photo_of(club, club.gangs[0], "Queen", colour=(1, 2, 3)).small).write_text("no")

    with pytest.raises(CommandError):
        call_command("audit")

    assert "The photo of Queen" in capsys.readouterr().out


def test_notes_are_seen_by_their_writer_alone_and_go_with_the_account(club, visit):
    vipers, harpies = club.gangs
    ana, path = vipers.owner, f"crews/{vipers.pk}/lore/"
    Caller(ana).call("PATCH", path, {"lore": "Born in a <b>drain</b>", "notes": "Buy a flamer"})

    def shown_to(user):
        pages = (vipers.get_absolute_url(), reverse("crew_lore", args=[vipers.pk]))
        return str(Caller(user).get(path)) + "".join(visit(user).get(url).text for url in pages)

    assert "Buy a flamer" in shown_to(ana)
    assert "&lt;b&gt;drain" in shown_to(harpies.owner)
    assert "flamer" not in shown_to(club.arbitrator.user)
    assert b"Buy a flamer" not in export_campaign(club.campaign)
    Caller(club.arbitrator.user).call("PATCH", path, {"notes": ""}, expect=403)
    hand_back(club.arbitrator, vipers)
    club.campaign.crews.filter(pk=vipers.pk).update(owner=(heir := club.join().user))
    assert "Buy a flamer" not in shown_to(heir)
    delete_account(ana)
    assert not Note.objects.exists()


def test_photos_and_lore_outlast_the_builder_and_follow_a_crew_into_a_campaign(club):
    player = club.join()
    actor, moths = crew_for(player.user, own_gang(player.user).pk, Need.PLAY, in_workshop=True)
    leader = moths.fighters.earliest("position")
    hang(actor, Kind.PHOTO, crew=moths, fighter=leader)
    keepsakes.write(actor, moths, leader, "One eye", "Give her a cat")

    workshop.reopen(actor, moths)
    club.play(moths.sequences.get(), founding={"done": True})
    moths.refresh_from_db()
    sequence = copying.copy(player.user, moths, player).sequence
    club.play(sequence, [11, 13, 15, 35])

    for crew in (moths, sequence.crew):
        twin = crew.fighters.get(name=leader.name, struck=False)
        written = keepsakes.written_of(player, crew, twin)
        assert (twin.photo.crew, written.lore) == (crew, "One eye")
        assert written.notes == "Give her a cat"
