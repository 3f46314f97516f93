"""What the rules raise. Messages stay templates, so that callers can translate them."""


def gettext_noop(message: str) -> str:
    """Marks a message for translation without importing Django."""
    return message


class RuleError(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class Unreadable(RuleError):
    """The input is not a move, a set of options or a record at all."""


class IllegalMove(RuleError):
    """A well-formed move that this position does not allow."""
