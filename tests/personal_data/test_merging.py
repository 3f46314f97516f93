from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import restore_journal
from accounts.classes import actions
from accounts.classes.actions import add_pupils, create_class, move_pupil, take_out_of_class
from accounts.classes.list_keys import name_key
from accounts.classes.rosters.roster import Entry
from accounts.models import Pupil
from accounts.pupils import cards
from games.column_study.actions import begin as begin_column_check
from games.personal_data import erasure, merging
from games.personal_data.export import data_of
from games.personal_data.reapplying import reapply
from games.play.models import PupilAids
from games.reports.models import LONGEST_NOTE, Note
from tests.helpers import Player, figures_for, play_out, run_jobs


@pytest.fixture
def double(school_class, ana):
    return actions.add_pupil(school_class, given="Anna", family="Novak", family_language="cs")


@pytest.fixture
def histories(school_class, assignment, ana, double):
    """Each record has a game, a note, an aid and a list's key. Only the double sat the check."""
    begin_column_check(school_class, split=False)
    double.column_entries.get().parts.create(phase="before", kind="plain", answers=[12])
    ana.column_entries.all().delete()
    assignment.chosen.add(double)
    for pupil, aid in ((ana, "dots"), (double, "sum")):
        play_out([Player(pupil).sit("pupil:bots", assignment)])
        Note.objects.create(pupil=pupil, text=f"{pupil.given} tries hard.")
        PupilAids.objects.create(pupil=pupil, names=[aid])
        pupil.list_keys.create(**name_key(pupil.school_id, pupil)._asdict())
    run_jobs()


def merge(teacher, kept, double):
    url = reverse("teacher:merge", args=[kept.id])
    return teacher.post(url, {"double": double.id}, follow=True)


def undo(teacher, kept, double):
    teacher.post(reverse("teacher:undo_merge", args=[kept.id]), {"double": double.id})


def exported(pupil, staff):
    run_jobs()
    return data_of(Pupil.objects.get(id=pupil.id), staff)


def card_holders(*pupils):
    return [cards.holder_of(cards.code(pupil)) for pupil in pupils]


def test_a_merge_keeps_all_that_either_record_had(teacher, owner, ana, double, histories):
    choices = figures_for(ana)["choices"] + figures_for(double)["choices"]
    for _tap in range(2):
        assert "Undo the merge" in merge(teacher, ana, double).text
    data = exported(ana, owner)
    assert (figures_for(ana)["games"], figures_for(ana)["choices"]) == (2, choices)
    assert data["note"] == "Ana tries hard. Anna tries hard."
    assert (data["given"], data["family_language"], data["aids"]) == ("Ana", "cs", ["dots", "sum"])
    assert [len(data[each]) for each in ("classes", "list_keys", "chosen_for")] == [2, 2, 1]
    assert data["column_checks"][0]["parts"][0]["answers"] == [12]
    assert card_holders(ana, double) == [ana, None]
    assert double not in Pupil.objects.in_the_care_of(owner)


def test_class_lists_find_the_child_under_the_merged_records_name(teacher, ana, double):
    merge(teacher, ana, double)
    assert ana.list_keys.filter(digest=name_key(ana.school_id, double).digest).exists()


def test_a_merge_is_shown_before_it_is_made(teacher, ana, double, histories):
    page = teacher.get(reverse("teacher:merge", args=[ana.id]), {"double": double.id}).text
    assert all(text in page for text in ("Ana tries", "Anna tries", "What will happen"))
    assert card_holders(ana, double) == [ana, double]


def test_notes_too_long_for_one_report_are_both_still_there(teacher, owner, ana, double):
    notes = {ana: "a" * LONGEST_NOTE, double: "b" * LONGEST_NOTE}
    Note.objects.bulk_create(Note(pupil=pupil, text=text) for pupil, text in notes.items())
    url = reverse("teacher:merge", args=[ana.id])
    assert "too long for one report" in teacher.get(url, {"double": double.id}).text
    assert notes[double] in merge(teacher, ana, double).text
    data = exported(ana, owner)
    assert [data["note"], data["merged_records"][0]["note"]] == list(notes.values())


@pytest.mark.parametrize(("own", "left_behind"), [([], []), ([7], [[12]])])
def test_no_answer_to_a_column_check_is_lost(
    own, left_behind, teacher, owner, school_class, ana, double
):
    def answers(record):
        return [part["answers"] for check in record["column_checks"] for part in check["parts"]]

    begin_column_check(school_class, split=False)
    for pupil, given in ((ana, own), (double, [12])):
        pupil.column_entries.get().parts.create(phase="before", kind="plain", answers=given)
    merge(teacher, ana, double)
    data = exported(ana, owner)
    assert (answers(data), answers(data["merged_records"][0])) == ([own or [12]], left_behind)


def test_undoing_a_merge_gives_both_records_back_as_they_were(
    teacher, owner, ana, double, histories
):
    before = [exported(pupil, owner) for pupil in (ana, double)]
    merge(teacher, ana, double)
    run_jobs()
    for _tap in range(2):
        undo(teacher, ana, double)
    assert [exported(pupil, owner) for pupil in (ana, double)] == before
    assert card_holders(ana, double) == [ana, double]


def test_what_was_done_since_a_merge_stays_with_the_kept_record(
    teacher, owner, assignment, ana, double, histories
):
    merge(teacher, ana, double)
    play_out([Player(ana).sit("pupil:bots", assignment)])
    Note.objects.filter(pupil=ana).update(text="Much better.")
    next_year = create_class(owner, "6a", [])
    move_pupil(ana, next_year)
    undo(teacher, ana, double)
    both = [exported(pupil, owner) for pupil in (ana, double)]
    assert [(len(data["games"]), data["note"]) for data in both] == [
        (2, "Much better."),
        (1, "Anna tries hard."),
    ]
    assert double.current_class == next_year


def test_a_leaver_is_a_leaver_again_after_an_undo(teacher, owner, ana, double):
    take_out_of_class(double)
    merge(teacher, ana, double)
    undo(teacher, ana, double)
    assert list(Pupil.objects.in_the_care_of(owner).leavers()) == [double]


def test_namesakes_are_told_apart_in_merging_and_keep_their_numbers_after_an_undo(
    teacher, school_class, ana
):
    second, third = add_pupils(school_class, [Entry("Ana", "Novak")] * 2)
    page = teacher.get(reverse("teacher:merge", args=[second.id])).text
    assert "Ana Novak · 5a" in page
    assert "Ana Novak (3) · 5a" in page
    for other in (ana, third):
        merge(teacher, second, other)
    assert Pupil.objects.get(id=second.id).full_name == "Ana Novak"
    for other in (ana, third):
        undo(teacher, second, other)
    assert list(school_class.pupils.filter(given="Ana")) == [ana, second, third]


def test_two_who_sat_at_one_table_or_a_colleagues_pupil_are_not_merged(
    teacher, colleague, players, pupils
):
    assert "two children" in merge(teacher, pupils[0], pupils[1]).text
    merge(teacher, pupils[0], create_class(colleague, "6b", [Entry("Eva")]).pupils.get())
    assert Pupil.objects.count() == 5


def test_erasing_a_child_says_what_goes_and_takes_what_an_undo_would_need(
    teacher, school_class, ana, double, histories
):
    last = actions.add_pupil(school_class, given="Annie")
    merge(teacher, ana, double)
    merge(teacher, last, ana)
    url = reverse("teacher:personal_data", args=[last.id])
    page = teacher.get(url).text
    assert all(text in page for text in ("Ana Novak, Anna Novak", "Anna tries", "<dd>2 "))
    teacher.post(url, {"given": "Annie"})
    restore_journal.confirm()  # as the commit would
    for model in apps.get_models():
        stored = str(list(model._base_manager.values()))
        assert not any(text in stored for text in ("Novak", "tries hard", double.id)), model


@contextmanager
def then_restored():
    """The database goes back to how it is now, and the journal keeps all that happens."""
    restore_journal.confirm()
    backups_list, backed_up_at = restore_journal.text(), timezone.now()
    with transaction.atomic():
        yield
        restore_journal.confirm()
        transaction.set_rollback(True)
    reapply(backups_list, backed_up_at)


def test_a_merge_is_repeated_after_a_restore_and_can_still_be_undone(teacher, owner, ana, double):
    with then_restored():
        merge(teacher, ana, double)
    assert card_holders(ana, double) == [ana, None]
    merging.undo(ana, double.id, owner)
    assert card_holders(ana, double) == [ana, double]


def test_an_undone_merge_stays_undone_after_a_restore(owner, ana, double, histories):
    with then_restored():
        merging.merge(ana, double, owner)
        merging.undo(ana, double.id, owner)
    assert card_holders(ana, double) == [ana, double]
    merging.merge(ana, double, owner)
    with then_restored():
        merging.undo(ana, double.id, owner)
    assert (card_holders(ana, double), double.places.count()) == ([ana, double], 1)


@pytest.mark.parametrize("erased", [0, 1])
def test_a_restore_erases_only_the_one_who_was_erased_after_an_undo(erased, owner, ana, double):
    both = [ana, double]
    merging.merge(ana, double, owner)
    with then_restored():
        merging.undo(ana, double.id, owner)
        erasure.erase(both.pop(erased), owner)
    assert list(Pupil.with_merged.filter(family="Novak")) == both == card_holders(*both)


def test_a_restore_undoes_a_merge_that_lies_within_another(owner, ana, double, pupils):
    merging.merge(ana, double, owner)
    merging.merge(pupils[1], ana, owner)
    with then_restored():
        merging.undo(pupils[1], ana.id, owner)
        merging.undo(ana, double.id, owner)
        merging.merge(pupils[1], ana, owner)
    assert card_holders(double, ana, pupils[1]) == [double, None, pupils[1]]
