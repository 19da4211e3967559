import os
import sys
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher


def _yield_the_processor() -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, not one thread.
        os.nice(10)


_hashing = ThreadPoolExecutor(1, "hashing", _yield_the_processor)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends, one password at a time, and at a low priority.

    Django's own takes 100 MiB a password: a club that logs in together would ask a small server
    for gigabytes.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
