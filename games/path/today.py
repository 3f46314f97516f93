"""Where a child stands now, for their home page and for the end of a game."""

from dataclasses import dataclass

from accounts.models import Pupil
from games.facts.learner import Learner
from games.path import choosing, presents
from games.path.awards import Shelf
from games.path.goal import Effort, effort_of
from games.path.news import News, take_news
from games.play.homework import Progress, homework_of
from games.play.learners import learner


@dataclass(frozen=True)
class Today:
    shelf: Shelf
    learner: Learner
    effort: Effort
    homework: list[Progress]
    choice: choosing.Choice
    outfit: presents.Outfit
    news: News

    @property
    def is_enough(self) -> bool:
        return self.effort.is_enough and not self.choice.cannot_wait

    @property
    def has_present_waiting(self) -> bool:
        return presents.this_weeks(self.shelf) is not None


def news_of(pupil: Pupil) -> News:
    """For a lesson, which has no use for the rest. The caller must show it."""
    return take_news(Shelf(pupil), effort_of(pupil))


def today_of(pupil: Pupil) -> Today:
    """Its news counts as celebrated, so the caller must show it."""
    effort, known, homework = effort_of(pupil), learner(pupil), homework_of(pupil)
    shelf = Shelf(pupil)
    news = take_news(shelf, effort)  # first, since a win opens the next rung
    choice = choosing.choose(shelf, known, homework)
    return Today(shelf, known, effort, homework, choice, presents.outfit_of(shelf), news)
