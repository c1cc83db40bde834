import re

import pytest
from django.urls import reverse
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from tests.api.caller import schema


@pytest.mark.slow
def test_the_schema_is_valid_and_raises_no_warning():
    validate_schema(schema())

    assert not GENERATOR_STATS


def test_a_prompt_is_one_of_four_kinds():
    prompt = schema()["components"]["schemas"]["Prompt"]

    assert prompt["discriminator"]["propertyName"] == "kind"
    assert set(prompt["discriminator"]["mapping"]) == {"rolls", "choose", "grid", "shop"}
    assert len(prompt["oneOf"]) == 4


def test_the_schema_says_where_a_token_is_optional():
    campaign = schema()["paths"]["/api/v1/campaigns/{campaign_id}/"]

    assert schema()["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    assert campaign["get"]["security"] == [{"token": []}, {}]
    assert campaign["patch"]["security"] == [{"token": []}]


def test_the_browsable_page_loads_only_local_files(client):
    response = client.get(reverse("api:docs"))
    page = response.content.decode()

    assert "unsafe" not in response["Content-Security-Policy"]
    assert not re.search(r"<script(?! src=)|<style", page)
    for address in re.findall(r'(?:src|href)="([^"]+)"', page):
        assert address.startswith("/")
        assert client.head(address).status_code == 200
