from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader


@pytest.mark.parametrize(
    ("game", "what", "pages", "words"),
    [
        ("multiples", "cards", 3, "Set 3"),
        ("tens", "cards", 12, "Deck 3"),
        ("multiples", "rules", 1, "fewest cards"),
        ("tens", "rules", 1, "multiple of ten"),
    ],
)
def test_cards_and_rules_print_for_both_games(teacher, game, what, pages, words):
    response = teacher.get(reverse("teacher:real_cards"), {"game": game, "what": what, "copies": 3})
    pdf = PdfReader(BytesIO(response.content))
    assert len(pdf.pages) == pages
    assert words in pdf.pages[-1].extract_text()


def test_too_many_copies_are_refused(teacher):
    wanted = {"game": "tens", "what": "cards", "copies": 41}
    assert "less than or equal to 40" in teacher.get(reverse("teacher:real_cards"), wanted).text
