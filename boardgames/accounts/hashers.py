from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends.

    Django's own takes 100 MiB a password, and daphne gives each request a thread: a club that
    logs in together would ask a small server for gigabytes.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
