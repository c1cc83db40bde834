"""The games and their tables, as shipped. These need no sign-in and store nothing."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.api.games import provenance_field
from campaigns.core.api.inputs import query
from campaigns.core.api.outputs import Pair, Shape, Value
from campaigns.core.api.pagination import lists, page
from campaigns.core.pages import game_called
from rules.engine.fields import Pick
from rules.engine.game import Words
from rules.engine.refusal import Refusal
from rules.engine.rulebook import Row, Table
from rules.games import all_games


class GameSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()


class HoldingKindSerializer(Pair):
    name = serializers.CharField()
    worth = serializers.CharField()


class GameDetailSerializer(GameSerializer):
    words = Value(Words, help_text="What this game calls a crew, a fighter and so on.")
    tables = serializers.ListField(child=serializers.CharField())
    holdings = HoldingKindSerializer(many=True, help_text="The kinds that can be fought over.")
    questions = Value(
        list[Pick], help_text="A report's `details`. One about a side also takes a crew's id."
    )


class FactionSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    detail = serializers.CharField()
    group = serializers.CharField()


class RollQuery(serializers.Serializer[Any]):
    roll = serializers.IntegerField(required=False, help_text="The score: 52 for a D66 of 5, 2.")


class TableRowSerializer(Shape):
    result = serializers.CharField()
    text = serializers.CharField()
    low = serializers.IntegerField()
    high = serializers.IntegerField()
    chance = serializers.FloatField(help_text="From 0 to 1.")
    provenance = provenance_field()


class TableHeadSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    dice = serializers.CharField()
    provenance = provenance_field()


class TableSerializer(TableHeadSerializer):
    rows = TableRowSerializer(many=True)


class TableResultSerializer(TableHeadSerializer, TableRowSerializer):
    roll = serializers.IntegerField()


@lists(GameSerializer)
def list_games(request: Request) -> Response:
    """The games that this site runs."""
    return page(request, list(all_games().values()), GameSerializer)


@extend_schema(responses=GameDetailSerializer)
def read_game(request: Request, key: str) -> Response:
    """A game's vocabulary, tables and kinds of holding."""
    game = game_called(key)
    book = game.rulebook()
    shown = {
        "key": game.key,
        "name": game.name,
        "words": game.words,
        "tables": list(book.tables()),
        "holdings": game.stakes.kinds(book).items() if game.stakes else [],
        "questions": list(game.meeting.questions([], True)) if game.meeting else [],
    }
    return Response(GameDetailSerializer(shown).data)


@lists(FactionSerializer)
def list_factions(request: Request, key: str) -> Response:
    """The factions that a crew can be founded from."""
    game = game_called(key)
    return page(request, game.factions(game.rulebook()), FactionSerializer)


@extend_schema(
    parameters=[RollQuery],
    responses=PolymorphicProxySerializer(
        "TableOrResult", [TableSerializer, TableResultSerializer], None, many=False
    ),
)
def read_table(request: Request, key: str, table: str) -> Response:
    """A whole table, or with `roll` the result of one score."""
    found = game_called(key).rulebook().tables().get(table)
    if found is None:
        raise Http404("This game has no such table.")
    head = {"key": table, "name": found.name, "dice": found.dice, "provenance": found.source}
    score = query(RollQuery, request).get("roll")
    if score is None:
        rows = [_row(found, row) for row in found.rows]
        return Response(TableSerializer(head | {"rows": rows}).data)
    if score not in found.ways():
        raise Refusal(f"A {found.dice} cannot give {score}.", field="roll")
    result = head | _row(found, found.at(score)) | {"roll": score}
    return Response(TableResultSerializer(result).data)


def _row(table: Table[Row], row: Row) -> dict[str, Any]:
    return {
        "result": row.name,
        "text": row.text,
        "low": row.rolls[0],
        "high": row.rolls[1],
        "chance": table.chance(row),
        "provenance": table.source,
    }
