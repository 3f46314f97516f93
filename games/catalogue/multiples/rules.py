"""Multiples with jumps: a card that passes a multiple brings a question. See docs/rules.md."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Self

from msgspec import Struct

from games.catalogue.multiples import questions
from games.catalogue.multiples.cards import CARDS, busting, jumped
from games.catalogue.multiples.events import AnyMove, Play, Recall, Verdict
from games.catalogue.multiples.options import MultiplesOptions
from games.catalogue.multiples.pile import LastPlay, PileGame
from games.catalogue.multiples.questions import Chooser, Jump
from games.facts.fact import TIMES, USUAL_TABLE_SIZE
from games.facts.learner import Learner
from games.rules import fields
from games.rules.errors import IllegalMove, Unreadable, gettext_noop
from games.rules.fields import Json, Raw
from games.rules.game import replace, replaced

CLASSIC_QUESTIONS = 3  # for each child
TABLE_SIZES = range(5, TIMES.stop)
SECONDS_FOR_A_JUMP = 0.8


class Met(Struct, frozen=True, array_like=True):
    """A fact that came up in a child's answer or in a bust."""

    member: int | None  # None for a card, which is the whole seat's
    times: int
    right: bool


class Sheet(Struct, frozen=True, array_like=True):
    """One seat's jumps."""

    stars: int = 0
    asked: int = 0  # jumps that brought a question
    dodged: int = 0  # turns on which a card would have bust, and another was played
    waiting: tuple[Jump, ...] = ()  # for their answers, oldest first
    met: tuple[Met, ...] = ()

    def history_of(self, member: int | None) -> list[tuple[int, bool]]:
        return [(each.times, each.right) for each in self.met if each.member in (member, None)]


class Multiples(PileGame, frozen=True, kw_only=True):
    version = 2
    move_types = (Play, Recall)
    shuffled_types = {"opening_total": int}

    times_up_to: int | None  # None where the pile never wraps
    has_stars: bool
    checks: bool
    division: bool
    sheets: tuple[Sheet, ...]
    free_star: bool = False  # whether the last card won one
    dazzling: bool = False  # whether the latest answer from a child was right

    @classmethod
    def read_options(cls, raw: Raw, seats: int) -> MultiplesOptions:
        """A record says by `times_up_to` whether it wraps, and has stars unless it says not."""
        if "times_up_to" in raw:
            raw = {"stars": True, **raw, "wrap": raw["times_up_to"] is not None}
        return super().read_options(raw, seats)

    @classmethod
    def asks_for_answers(cls, options: MultiplesOptions) -> bool:
        return options.stars or options.checks

    @classmethod
    def adapts(cls, options: MultiplesOptions) -> bool:
        return cls.asks_for_answers(options)

    @classmethod
    def learning(cls, options: MultiplesOptions, learner: Learner) -> Json:
        has_big_totals = options.stars and not options.wrap
        return questions.teaching_notes(learner, options.multiple, has_big_totals=has_big_totals)

    @classmethod
    def shuffle(
        cls, options: MultiplesOptions, rng: Random, learners: Sequence[Learner] = ()
    ) -> Json:
        """The classic game opens at 0, and wraps at ten times as it does on paper."""
        size, opening = USUAL_TABLE_SIZE, 0
        if options.stars:
            if options.wrap:  # a record of big totals names no size to check the opening by
                size = min((learner.times_up_to for learner in learners), default=size)
            totals = range(size * options.multiple)
            opening = rng.choice([total for total in totals if total % options.multiple])
        pinned = {**options.dump(), "times_up_to": size if options.wrap else None}
        return {"opening_total": opening, "options": pinned}

    @classmethod
    def start(cls, options: MultiplesOptions, seats: int, shuffled: Raw) -> Self:
        pinned = fields.mapping(shuffled, "options")
        size = fields.number_or_none(pinned, "times_up_to", TABLE_SIZES) or USUAL_TABLE_SIZE
        opening = fields.number(shuffled, "opening_total", range(size * options.multiple))
        if opening and not opening % options.multiple:
            raise Unreadable(
                gettext_noop("“opening_total” must not be a multiple of %(multiple)s."),
                multiple=options.multiple,
            )
        return cls(
            turn=0,
            multiple=options.multiple,
            show_total=options.show_total,
            hands=(tuple(CARDS),) * seats,
            penalties=(0,) * seats,
            total=opening,
            times_up_to=size if options.wrap else None,
            has_stars=options.stars,
            checks=options.checks,
            division=options.division,
            sheets=(Sheet(),) * seats,
        )

    @classmethod
    def read_move(cls, raw: Raw) -> Play | Recall:
        is_card = fields.word(raw, "type", (Play.type, Recall.type)) == Play.type
        return Play.read(raw) if is_card else Recall.read(raw)

    @property
    def wraps_after(self) -> int | None:
        return self.times_up_to and self.times_up_to * self.multiple

    def marked(
        self, seat: int, move: AnyMove, learning: Sequence[Json | None], *, by_bot: bool
    ) -> AnyMove:
        """Notes on a card that its jump brings no question, since a replay cannot tell."""
        if not isinstance(move, Play):
            return move
        unasked = free_star = False
        if products := jumped(self.total, move.card, self.multiple):
            times = products[0] // self.multiple
            is_fair = all(questions.may_ask(times, notes) for notes in learning)
            if not self.has_stars:
                has_room = self.sheets[seat].asked < CLASSIC_QUESTIONS * len(learning)
                unasked = by_bot or not (self.checks and is_fair and has_room)
            elif by_bot:
                unasked = bool(learning)  # stars are a child's own: a stand-in earns none
            else:
                unasked = free_star = not is_fair
        return replace(move, unasked=unasked, free_star=free_star)

    def judge(self, seat: int, move: AnyMove) -> Verdict:
        if isinstance(move, Play):
            return self._judge_card(seat, move.card)
        assert isinstance(move, Recall)
        if self._jump_over(seat, move.product) is None:
            raise IllegalMove(
                gettext_noop("Seat %(seat)s has no jump over %(product)s to answer for."),
                seat=seat,
                product=move.product,
            )
        return move.verdict(self.multiple)

    def _jump_over(self, seat: int, product: int) -> int | None:
        """Its place among those that are waiting."""
        for index, jump in enumerate(self.sheets[seat].waiting):
            if product in jumped(jump.total, jump.card, self.multiple):
                return index
        return None

    def after(self, seat: int, move: AnyMove, verdict: Verdict) -> Self:
        if isinstance(move, Recall):
            sheet = self._sheet_after_answer(seat, move, verdict)
            dazzling = self.dazzling if move.member is None else verdict is Verdict.RIGHT
            return replace(self, sheets=replaced(self.sheets, seat, sheet), dazzling=dazzling)
        assert isinstance(move, Play)
        sheet = self._sheet_after_card(seat, move, verdict)
        return replace(
            self._after_card(seat, move, verdict),
            sheets=replaced(self.sheets, seat, sheet),
            free_star=sheet.stars > self.sheets[seat].stars,
        )

    def _sheet_after_card(self, seat: int, move: Play, verdict: Verdict) -> Sheet:
        sheet, total = self.sheets[seat], self.total
        if verdict is Verdict.ERROR and self.has_stars:  # the screen teaches it
            bust = Met(None, (total + move.card) // self.multiple, right=False)
            return replace(sheet, met=(*sheet.met, bust))
        if verdict is Verdict.OK and busting(total, self.hands[seat], self.multiple):
            sheet = replace(sheet, dodged=sheet.dodged + 1)
        if not jumped(total, move.card, self.multiple):
            return sheet
        if move.unasked:
            return replace(sheet, stars=sheet.stars + (move.free_star and self.has_stars))
        waiting = (*sheet.waiting, Jump(total, move.card))
        return replace(sheet, asked=sheet.asked + 1, waiting=waiting)

    def _sheet_after_answer(self, seat: int, move: Recall, verdict: Verdict) -> Sheet:
        sheet, right = self.sheets[seat], verdict is Verdict.RIGHT
        answered = self._jump_over(seat, move.product)
        waiting = tuple(jump for index, jump in enumerate(sheet.waiting) if index != answered)
        met = sheet.met
        if move.member is not None:
            knew = right and not move.asked_for_help
            met = (*met, Met(move.member, move.product // self.multiple, knew))
        return replace(sheet, stars=sheet.stars + right, waiting=waiting, met=met)

    @property
    def stars(self) -> tuple[int, ...]:
        return tuple([sheet.stars for sheet in self.sheets]) if self.has_stars else ()

    @property
    def owed(self) -> tuple[int, ...]:
        return tuple([seat for seat, sheet in enumerate(self.sheets) if sheet.waiting])

    def as_it_stands(self) -> Self:
        return replace(self, sheets=tuple(replace(sheet, waiting=()) for sheet in self.sheets))

    def has_answered(self, seat: int) -> bool:
        return self.sheets[seat].asked > len(self.sheets[seat].waiting)

    @property
    def seconds_to_look(self) -> float:
        last = self.last
        has_jumped = last and self.has_stars and jumped(last.total_before, last.card, self.multiple)
        return max(super().seconds_to_look, SECONDS_FOR_A_JUMP if has_jumped else 0)

    def question(self, seat: int, members: Mapping[int, Learner], rng: Random) -> Json | None:
        """A team's questions go round, from its first member on."""
        sheet = self.sheets[seat]
        answered = [each.member for each in sheet.met]
        in_turn = sorted(sorted(members), key=answered.count)
        for member in in_turn if sheet.waiting else ():
            chooser = Chooser(
                self.multiple,
                members[member],
                sheet.history_of(member),
                wraps_after=self.wraps_after,
                has_big_totals=self.has_stars and not self.wraps_after,
                wants_division=self.division,
            )
            if question := chooser.question(sheet.waiting[0], rng):
                return {"type": Recall.type, "member": member, **question}
        return None

    def was_shown(self, seat: int, move: AnyMove) -> bool:
        if not isinstance(move, Recall):
            return False
        just_met = self.sheets[seat].history_of(move.member)[-1:]
        return just_met == [(move.product // self.multiple, False)]

    def passing(self, question: Json | None) -> Recall | None:
        return Recall.read({**question, "answer": None}) if question else None

    def bot_answer(self, seat: int, right: bool, rng: Random) -> Recall:
        jump = self.sheets[seat].waiting[0]
        product = jumped(jump.total, jump.card, self.multiple)[0]
        return Recall(None, product, product // self.multiple if right else None)

    def view(self, seat: int | None) -> Json:
        seen = super().view(seat)
        if seat is not None:
            seen["questions_waiting"] = len(self.sheets[seat].waiting)
        if self.has_stars:
            seats = zip(self.hands, self.sheets, strict=True)
            seen["stars_to_play_for"] = [len(hand) + len(sheet.waiting) for hand, sheet in seats]
            if seat is not None:
                seen |= {"dodged": self.sheets[seat].dodged, "dazzling": self.dazzling}
        return seen

    def _view_last(self, last: LastPlay, seat: int | None) -> Json:
        seen = super()._view_last(last, seat)
        seen["jumped"] = list(jumped(last.total_before, last.card, self.multiple))
        if self.free_star and seat == last.seat:  # it tells what the child has yet to learn
            seen["free_star"] = True
        return seen
