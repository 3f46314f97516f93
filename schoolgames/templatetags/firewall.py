from django import template

from schoolgames.operations.server import firewall

register = template.Library()


@register.inclusion_tag("firewall.html")
def firewall_notice() -> dict[str, object]:
    return {"advice": firewall.advice() if firewall.is_untried() else None}
