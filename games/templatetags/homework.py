from django import template
from django.urls import reverse

from games.assignments.models import Assignment
from schoolgames.common.network import address_to_print

register = template.Library()


@register.inclusion_tag("teacher/assignment_link.html", takes_context=True)
def assignment_link(context: template.RequestContext, assignment: Assignment) -> dict[str, object]:
    address = address_to_print(context.request)
    return {
        "id": f"link-{assignment.id}",
        "text": address.url + reverse("pupil:assignment", args=[assignment.id]),
    }


@register.inclusion_tag("teacher/not_from_home.html", takes_context=True)
def warn_if_not_from_home(context: template.RequestContext) -> dict[str, object]:
    return {"reaches_homes": address_to_print(context.request).reaches_homes}
