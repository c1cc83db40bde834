"""The public calculators that games declare. Each is given the shipped rulebook."""

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from pydantic import ValidationError
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.api.errors import NO_FIELD
from campaigns.core.api.resources import Handler, without_token
from rules.engine.features import Tool
from rules.engine.game import AnyGame
from rules.games import all_games


def routes() -> list[URLPattern]:
    return [
        path(f"{tool.path}/", without_token(post=_handler(game, tool)))
        for game in all_games().values()
        for tool in game.tools
    ]


def _handler(game: AnyGame, tool: Tool) -> Handler:
    def handle(request: Request) -> Response:
        try:
            given = tool.takes.model_validate(request.data or {})
        except ValidationError as error:
            raise exceptions.ValidationError(_by_field(error)) from None
        return Response(tool.run(given, game.rulebook()).model_dump(mode="json"))

    handle.__name__, handle.__doc__ = tool.run.__name__, tool.run.__doc__
    return extend_schema(request=tool.takes, responses=tool.gives)(handle)


def _by_field(error: ValidationError) -> dict[str, list[str]]:
    return {
        ".".join(map(str, each["loc"])) or NO_FIELD: [
            f"{each['msg'].removeprefix('Value error, ')}."
        ]
        for each in error.errors()
    }
