import secrets

# Nothing here can be misread as something else on a badge.
ALPHABET = "23456789abcdefghjkmnpqrstvwxyz"


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_id() -> str:
    """An id that counts nothing, so that seeing one gives no secret away."""
    return random_text(14)


def new_token() -> str:
    return random_text(32)
