"""What a table's page shows beside its snapshots. A lesson reads that for many tablets at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Exists, OuterRef, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import translation

from accounts.models import Pupil, SignIn
from games.lessons.attendance import places_in_play
from games.lessons.breaks import break_between_games
from games.lessons.models import Lesson
from games.path import presents
from games.path.awards import Shelf
from games.play.homework import places_played
from games.play.learners import learners
from games.play.loaded_table import LoadedTable
from games.play.models import UNFINISHED, Table
from games.play.table_state import TableState
from games.play.tables import pupils_at
from games.pupil.ending import news_url
from games.rules.fields import Json

Sitting = tuple[Table, Sequence[Pupil]]  # a table, and all who are on the device that shows it
Kind = tuple[str, bool]  # a game, and whether it has stars

# The page that takes a table in fills in its own token, so an old tab's forms stay dead.
FOR_A_PAGE = {"around": "body_only.html", "csrf_token": "-"}


def dealt_to(table_ids: Mapping[str, str]) -> dict[str, Json]:
    """By device, all that it needs to show that table in a lesson's page, if it has a seat."""
    on_device: defaultdict[str, list[Pupil]] = defaultdict(list)
    sign_ins = SignIn.objects.valid().filter(device__in=table_ids).select_related("pupil__school")
    for sign_in in sign_ins.order_by("id"):
        on_device[sign_in.device].append(sign_in.pupil)
    loaded = {table_id: LoadedTable.read(table_id) for table_id in set(table_ids.values())}
    states = {table_id: TableState.of(each) for table_id, each in loaded.items()}
    lessons = Lesson.objects.in_bulk({each.table.lesson_id for each in loaded.values()})
    for each in loaded.values():
        each.table.lesson = lessons[each.table.lesson_id]

    if not on_device:
        return {}
    sittings = [(loaded[table_ids[device]].table, pupils) for device, pupils in on_device.items()]
    dealt = {}
    for device, (table, pupils), context in zip(
        on_device, sittings, contexts(sittings), strict=True
    ):
        if snapshot := states[table.id].snapshot([pupil.id for pupil in pupils]):
            with translation.override(pupils[0].language or pupils[0].school.language):
                html = render_to_string("pupil/table.html", context | FOR_A_PAGE)
            dealt[device] = {"html": html.strip(), "snapshot": snapshot}  # a plain str, for JSON
    return dealt


def contexts(sittings: Sequence[Sitting]) -> Iterator[dict[str, object]]:
    """For one or more devices of one school."""
    # A shared tablet shows nobody's outfit, since a present can tell of medals.
    alone = [pupils[0] for _table, pupils in sittings if len(pupils) == 1]
    prefetch_related_objects(alone, "awards", "favourites")
    everyone = [pupil.id for _table, pupils in sittings for pupil in pupils]
    known = learners(sittings[0][1][0].school, everyone)
    kinds = {_kind_of(table) for table, _pupils in sittings}
    newcomers = {kind: _new_to(kind, everyone) for kind in kinds}
    for table, pupils in sittings:
        is_friend_elsewhere = _has_friend_elsewhere(table, pupils)
        yield {
            "table": table,
            "outfit": presents.outfit_of(Shelf(pupils[0])) if len(pupils) == 1 else None,
            "news_url": news_url(table, {pupil.id: known[pupil.id] for pupil in pupils}),
            "sound_scope": table.lesson_id or f"{pupils[0].id} {table.setting}",
            "break_ms": break_between_games(table.game).total_seconds() * 1000,
            "first_game": any(pupil.id in newcomers[_kind_of(table)] for pupil in pupils),
            "friend_elsewhere": is_friend_elsewhere,
            "waiting_friends": _waiting_for_a_seat(table, pupils) if is_friend_elsewhere else [],
        }


def _kind_of(table: Table) -> Kind:
    return table.game, bool(table.options.get("stars"))


def _new_to(kind: Kind, pupil_ids: list[str]) -> set[str]:
    game, has_stars = kind
    earlier = places_played().filter(pupil=OuterRef("id"), table__game=game)
    if has_stars:  # new also to a child who knows the classic game, or the stars before jumps
        earlier = earlier.filter(table__options__stars=True, table__rules_version__gt=1)
    newcomers = Pupil.objects.filter(~Exists(earlier), id__in=pupil_ids)
    return set(newcomers.values_list("id", flat=True))


def _has_friend_elsewhere(table: Table, pupils: Sequence[Pupil]) -> bool:
    return len(pupils) > 1 and not {pupil.id for pupil in pupils} <= set(pupils_at(table.id))


def _waiting_for_a_seat(table: Table, pupils: Sequence[Pupil]) -> list[Pupil]:
    """Friends who were added to the tablet while its table in the lesson was full."""
    if table.lesson_id is None or table.status not in UNFINISHED:
        return []
    seated = set(places_in_play(table.lesson_id).values_list("pupil", flat=True))
    return [pupil for pupil in pupils if pupil.id not in seated]
