import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from boardgames.operations import starting
from boardgames.realtime import broadcast
from boardgames.schedule.worker import Worker


class Command(BaseCommand):
    help = "Migrates, then does the work that falls due: clocks, bots, reviews and mail."

    def handle(self, *args: Any, **options: Any) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt), starting.running(whole_site=False):
            starting.prepare_worker()
            asyncio.run(self.work())
        self.say("Stopped.")

    async def work(self) -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        broadcast.use_loop(loop)
        worker = Worker(web=False, work=True)
        worker.start()
        self.say("The worker is running. Press Ctrl+C to stop.")
        await stop.wait()
        # On a thread, so that the loop still sends what the last jobs have to tell.
        await asyncio.to_thread(worker.stop)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
