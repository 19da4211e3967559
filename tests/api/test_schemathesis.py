"""Generated requests, against a served site: none gets a 500, or an answer outside the document."""

import json
from collections import defaultdict

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

EXAMPLES = 12
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
WORLD = """
import json
from boardgames.lobby import challenges
from boardgames.matches import finishing
from boardgames.matches.starting import Terms
from boardgames.ratings.models import Rating
from boardgames.tokens import issuing
from boardgames.tournaments import entering
from boardgames.tournaments.models import Tournament
from boardgames.matches.pace import Pace
from games.registry import all_games, get_game
from tests.playing import move, open_table, player, start

north, south = player("north"), player("south")
over = move(move(start(rated=True)))
finishing.resign(over.code, south)
Rating.objects.update(matches=10)
playing = [start(game.slug, pace=Pace(days=3)).code for game in all_games()]
event = Tournament.objects.create(organiser=south, name="Cup", slugs=["soluna"], bots="admitted")
entering.join(event.code, south)
print(json.dumps({
    "token": issuing.issue(north, "test"),
    "over": over.code,
    "playing": playing,
    "join": open_table(host="south").code,
    "leave": open_table().code,
    "decline": challenges.challenge(get_game("soluna"), south, north, Terms()).code,
    "resign": start().code,
    "move": start("yellowhouse").code,
    "event": event.code,
}))
"""


def _real_parts(operation, world):
    """Path parameters with which the operation can succeed."""
    path, action = operation.path, operation.path.rpartition("/")[2]
    if "{code}" not in path:
        return [{"name": "north"} if "{name}" in path else {"slug": "soluna"}] * ("{" in path)
    if "/tournaments/" in path:
        return [{"code": world["event"]}]
    codes = [world[action]] if action in world else [world["over"], *world["playing"]]
    return [{"code": code} for code in codes]


@pytest.mark.one_database
def test_no_request_gets_a_500_or_an_answer_outside_the_document(site):
    world = json.loads(site.python(WORLD))
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/openapi.json")
    session, statuses = requests.Session(), defaultdict(set)
    session.trust_env = False
    headers = {"Authorization": f"Bearer {world['token']}"}

    def send(case):
        response = case.call(base_url=site.url, session=session, headers=headers)
        case.validate_response(response, checks=CHECKS)
        statuses[case.operation.label].add(response.status_code)
        return response

    def fuzz(operation, real):
        cases = [operation.as_strategy(generation_mode=m) for m in schemathesis.GenerationMode]

        @seed(1)
        @settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(cases), st.sampled_from([None, *real]))
        def run(case, parts):
            case.path_parameters = parts or case.path_parameters
            send(case)

        run()

    read = schema["/api/v1/matches/{code}"]["GET"].Case(path_parameters={"code": world["move"]})
    match = send(read).json()
    bodies = {
        "POST /api/v1/tables": {"game": "soluna"},
        "POST /api/v1/matches/{code}/move": {
            "move": match["legal"][0],
            "version": match["version"],
        },
    }
    operations = [found.ok() for found in schema.get_all_operations()]
    for operation in (one for one in operations if not one.path.endswith("/stream")):
        real = _real_parts(operation, world)
        body = {"body": bodies[operation.label]} if operation.label in bodies else {}
        for parts in real or [{}]:
            send(operation.Case(path_parameters=parts, **body))
        fuzz(operation, real)
    assert len(statuses) == len(operations) - 1
    assert [label for label, seen in statuses.items() if 200 not in seen] == []
    assert set().union(*statuses.values()) >= {404, 409, 422}
    assert "Traceback" not in site.output
