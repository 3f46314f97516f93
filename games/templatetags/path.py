from django import template
from django.utils.translation import gettext as _

from games.rules.bots import BotLevel
from games.spec.path import Rung

register = template.Library()


@register.filter
def rivals(rung: Rung) -> list[dict[str, str]]:
    """As the table names and draws them."""
    if rung.robots is None:
        return []
    names = {
        BotLevel.EASY: (_("Bleep"), _("Cog"), _("Widget")),
        BotLevel.STEADY: (_("Bolt"), _("Pixel"), _("Turbo")),
        BotLevel.SHARP: (_("Gizmo"), _("Zap"), _("Nova")),
    }[rung.robots]
    return [
        {"name": name, "avatar": f"bot-{rung.robots}{suffix}"}
        for name, suffix in zip(names[: rung.seats - 1], ("", "-2", "-3"), strict=False)
    ]
