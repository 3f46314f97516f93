from django.http import HttpRequest

from games.progress.scope import Period, Scope, Where


def scope_choices(request: HttpRequest) -> dict[str, object]:
    """What `teacher/scope.html` needs to offer a period and a setting."""
    return {"scope": Scope.read(request.GET), "periods": Period.choices, "settings": Where.choices}
