"""Where each child of a lesson is, read once for all of its tablets. It says who is late."""

from collections import defaultdict
from collections.abc import Iterable

from games.lessons.breaks import on_a_break
from games.lessons.models import Attendance, Lesson
from games.play.models import Place, Status


def lesson_with(lesson_id: str) -> Lesson | None:
    return Lesson.objects.select_related("school_class__school").filter(id=lesson_id).first()


class Register:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.attendances = {row.pupil_id: row for row in lesson.attendances.select_related("desk")}
        self.have_played: set[str] = set()
        self.playing_at: defaultdict[str, set[str]] = defaultdict(set)
        if not lesson.dealt:
            return
        places = Place.objects.filter(table__lesson=lesson).order_by()
        for pupil_id, table_id, status in places.values_list("pupil", "table", "table__status"):
            self.have_played.add(pupil_id)
            if status == Status.PLAYING:
                self.playing_at[pupil_id].add(table_id)

    def on_device(self, device: str, pupil_ids: Iterable[str]) -> list[Attendance]:
        """Of these children, those who were last seen on that device."""
        rows = filter(None, map(self.attendances.get, pupil_ids))
        return [row for row in rows if row.device == device]

    def tables_of(self, pupil_ids: Iterable[str]) -> set[str]:
        """The games that they are in now."""
        return {table_id for pupil_id in pupil_ids for table_id in self.playing_at[pupil_id]}

    def latecomers(self, rows: list[Attendance]) -> list[Attendance]:
        """Of one tablet's children, those with no game, and none about to be dealt to them."""
        lesson, pupil_ids = self.lesson, [row.pupil_id for row in rows]
        if not lesson.dealt or lesson.purpose or lesson.by_turns:  # the dealer sees to those
            return []
        idle = [row for row in rows if not self.playing_at[row.pupil_id]]
        if lesson.last_game:  # only for a child who would otherwise get no game at all
            idle = [row for row in idle if row.pupil_id not in self.have_played]
        going_on = self.tables_of(self.playing_at)
        late = [row for row in idle if row.desk is None or row.desk.table_id in going_on]
        may_be_resting = late and not self.tables_of(pupil_ids)
        if may_be_resting and on_a_break(lesson).filter(pupil__in=pupil_ids).exists():
            return []
        return late
