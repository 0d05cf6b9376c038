"""The three ways a command fails. Each carries a sentence that a player can act on."""


class CommandError(Exception):
    pass


class Malformed(CommandError):
    """The fields make no sense."""

    def __init__(self, detail: str, fields: dict[str, str] | None = None) -> None:
        super().__init__(detail)
        self.fields = fields or {}


class Forbidden(CommandError):
    """This seat never gives this command."""


class Refused(CommandError):
    """The rules don't allow it now."""
