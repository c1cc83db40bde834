"""Moving a campaign in that is already under way, and lists of past results."""

from dataclasses import fields
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.setup.serializers import CampaignSerializer, NewCampaignBody
from campaigns.club.setup.services import Settings
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.api.inputs import (
    Base64,
    Body,
    OneLine,
    ShortList,
    Text,
    body,
    once_field,
    text_of,
)
from campaigns.core.api.outputs import Shape, Value
from campaigns.play.standings.api import StandingSerializer
from campaigns.transfer.imports.api import FileParser
from campaigns.transfer.imports.forms import pasted
from campaigns.transfer.imports.services import READINGS
from campaigns.transfer.moving_in import arrivals, services
from campaigns.transfer.moving_in.forms import LONGEST_LIST, LONGEST_RESULTS, MOST_FIGURE
from rosters.files import club_books
from rosters.files.club_books import MOST_FILES, Source
from rosters.files.questions import Question
from rosters.models import Crew
from rules.engine.refusal import Refusal

LIST = "Names, with commas between."


def _list(**options: Any) -> OneLine:
    return OneLine(max_length=LONGEST_LIST, allow_blank=True, required=False, **options)


class ClubFileBody(Body):
    name = OneLine(max_length=200, default="File")
    file = Base64(required=False, help_text="The file, in base 64. Send this or `text`.")
    text = Text(required=False, trim_whitespace=False)

    def validate(self, attrs: dict[str, Any]) -> Source:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError("Send either a file or text.")
        return Source(attrs["name"], attrs["file"] if "file" in attrs else pasted(attrs["text"]))


class IncomingBody(Body):
    name = text_of(Crew, "name", required=False)
    player = text_of(Crew, "guest_name", required=False)
    faction = text_of(Crew, "faction", required=False)
    figures = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MOST_FIGURE),
        required=False,
        help_text="By counter, as the standings show them.",
    )
    holdings = _list(help_text=LIST)
    stash = _list(help_text=LIST)
    answers = serializers.DictField(
        child=OneLine(max_length=120), required=False, help_text="To the game's own questions."
    )
    is_left_out = serializers.BooleanField(required=False)


class MoveInBody(NewCampaignBody):
    files = ShortList(child=ClubFileBody(), min_length=1, max_length=MOST_FILES)
    answers = serializers.DictField(child=OneLine(), default=dict, help_text="To the `questions`.")
    left_out = ShortList(
        child=OneLine(max_length=20),
        max_length=1000,
        default=list,
        help_text="The keys of files and sheets that cannot be read.",
    )
    crews = serializers.DictField(
        child=IncomingBody(),
        default=dict,
        help_text="What to change, by a crew's name in the files.",
    )
    results = Text(
        max_length=LONGEST_RESULTS,
        allow_blank=True,
        required=False,
        help_text="In place of the files'.",
    )
    unclaimed = _list(help_text=LIST)
    preview = serializers.BooleanField(default=False, help_text="Store nothing.")


class ResultsBody(Body):
    id = once_field()
    results = Text(max_length=LONGEST_RESULTS, help_text="A line for each: `Vipers beat Rats`.")


class MovedSerializer(Shape):
    campaign = CampaignSerializer(allow_null=True, help_text="Null for a preview.")
    rows = StandingSerializer(many=True, help_text="The standings. A preview's ids are not kept.")
    questions = Value(list[Question], help_text="What was guessed about the files.")
    warnings = serializers.ListField(child=serializers.CharField())


class EnteredSerializer(Shape):
    count = serializers.IntegerField()


@extend_schema(request=MoveInBody, responses={200: MovedSerializer, 201: MovedSerializer})
def move_in(request: Request) -> Response:
    """Start a campaign from a club's files. Its crews are guests', and nothing is paid."""
    user, request.parsers = signed_in(request.user), [FileParser()]
    given = body(MoveInBody, request)
    READINGS.spend(request)
    game, book = given["game"], given["game"].rulebook()
    club = club_books.read(given["files"], game, book, given["answers"], given["left_out"])
    for problem in club.problems:
        raise Refusal(
            f"{problem.text} To go on without it, leave out “{problem.key}”.", field="files"
        )
    for question in (each for each in club.questions if not each.answer):
        raise Refusal(str(question), field="answers")
    filed = arrivals.incoming(club, game, book)
    for name in given["crews"].keys() - {each.name for each in filed}:
        raise Refusal(f"The files have no {game.words.crew} called {name[:60]}.", field="crews")
    move = services.Move(
        game,
        Settings(
            **{each.name: given[each.name] for each in fields(Settings) if each.name in given}
        ),
        given["first_cycle"],
        [each.with_said(given["crews"].get(each.name, {})) for each in filed],
        given.get("results", "\n".join(club.results)),
        given.get("unclaimed", arrivals.unclaimed(club)),
    )
    moved = services.move_in(user, move, is_preview=given["preview"])
    names = {each.roster.key: each.name for each in move.crews}
    own = [f"{names[key]}: {each}" for key, said in moved.warnings.items() for each in said]
    shown = {
        "campaign": None if given["preview"] else moved.actor,
        "rows": moved.table.rows,
        "questions": club.questions,
        "warnings": [*club.warnings, *arrivals.rosterless(club), *own],
    }
    data = MovedSerializer(shown, context={"columns": moved.table.columns}).data
    return Response(data, status=200 if given["preview"] else 201)


@extend_schema(request=ResultsBody, responses={201: EnteredSerializer})
def enter_results(request: Request, campaign_id: UUID) -> Response:
    """Add a list of past results: all of it, or none. They count at once, and touch no roster."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    given = body(ResultsBody, request)
    return Response(
        {"count": services.enter_results(actor, given["results"], given["id"])}, status=201
    )
