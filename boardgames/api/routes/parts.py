"""Fields and parameters that several routes have."""

from typing import Annotated

from ninja import Query

from games.match_json import about

Id = Annotated[str, about("As in the address of its page.")]
Slug = Annotated[str, about("The game's slug.")]
Name = Annotated[str, about("The player's name.")]
IsBot = Annotated[bool, about("Whether it is a bot account.")]
Pace = Annotated[str, about("`untimed`, seconds as in `180+2`, or days as in `3d`.")]
Pages = Annotated[int, about("How many pages the list has.")]

PageNumber = Annotated[int, Query(ge=1, description="Past the end, it gives the last page.")]
GameFilter = Annotated[str, Query(description="Only this game.")]
