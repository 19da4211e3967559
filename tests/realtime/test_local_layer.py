import asyncio
from datetime import timedelta

from boardgames.realtime.hub import LocalLayer


def test_a_topic_is_still_heard_after_two_days(time_machine):
    async def hear():
        layer = LocalLayer()
        await layer.group_add("lobby", "hub")
        for number in range(2):
            time_machine.shift(timedelta(days=2))
            await layer.group_send("lobby", {"number": number})
            async with asyncio.timeout(5):
                assert await layer.receive("hub") == {"number": number}

    time_machine.move_to(1e9)
    asyncio.run(hear())
