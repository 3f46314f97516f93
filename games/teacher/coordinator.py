"""What a coordinator sees: every class's totals, and the levels in a class that is shared."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.access.audience import StaffRequest, coordinators_only
from games.progress.levels import LABELS
from games.progress.school import ClassTotals, levels_in, totals_of

MOST, SOME = 0.8, 0.5  # of a class


@coordinators_only
@require_safe
def school_page(request: StaffRequest) -> HttpResponse:
    school = request.user.school
    classes = totals_of(school)
    in_a_goal = sorted({table for each in classes for table in each.goal})
    tables = list(dict.fromkeys([*school.table_order, *in_a_goal]))
    rows = [(each, [_cell(each, table) for table in tables]) for each in classes]
    return render(request, "teacher/school.html", {"tables": tables, "rows": rows})


def _cell(totals: ClassTotals, table: int) -> tuple[float | None, str, bool]:
    """The share of the class that is secure, its shade, and whether the table is in the goal."""
    if table not in totals.secure:
        return None, "", table in totals.goal
    share = totals.secure[table] / totals.size
    shade = "secure" if share >= MOST else "developing" if share >= SOME else "unclear"
    return share, shade, table in totals.goal


@coordinators_only
@require_safe
def shared_class(request: StaffRequest, class_id: str) -> HttpResponse:
    school = request.user.school
    school_class = get_object_or_404(school.classes.unarchived(), id=class_id, is_shared=True)
    cells = {key: (level, LABELS[level]) for key, level in levels_in(school_class).items()}
    rows = [
        (pupil, [cells.get((pupil.id, table)) for table in school.table_order])
        for pupil in school_class.pupils
    ]
    context = {"school_class": school_class, "tables": school.table_order, "rows": rows}
    return render(request, "teacher/shared_class.html", context | {"levels": LABELS})
