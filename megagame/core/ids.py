import secrets

# Nothing here can be misread as something else on a badge.
ALPHABET = "23456789abcdefghjkmnpqrstvwxyz"


def random_text(length: int) -> str:
    number, text = secrets.randbelow(len(ALPHABET) ** length), ""
    for _ in range(length):
        number, digit = divmod(number, len(ALPHABET))
        text += ALPHABET[digit]
    return text


def new_id() -> str:
    """An id that counts nothing, so that seeing one gives no secret away."""
    return random_text(14)


def new_token() -> str:
    return random_text(32)
