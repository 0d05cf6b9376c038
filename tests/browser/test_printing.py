"""A playable set, on either size of paper."""

import io

import pytest
from pypdf import PdfReader

from tests import pack
from tests.browser.hall import LAPTOP

pytestmark = pytest.mark.needs("chromium")

NAME = "Doctor Wwwwwwwwwwwwwwww de la Wwwwwwwwwwwwwwww-Wwwwwwwwwwwwwwww y Wwwwwwwwwwwww"
CUT_OFF = """(outer) => [...document.querySelectorAll(outer)].flatMap((box) => {
  const room = box.getBoundingClientRect();
  return [...box.querySelectorAll("h2, h3, p, li, small")].filter((each) => {
    const { right, bottom } = each.getBoundingClientRect();
    return right > room.right + 1 || bottom > room.bottom + 1;
  }).map((each) => each.textContent.slice(0, 40));
})"""
SIZES = "(all) => [...new Set(all.map((each) => `${each.offsetWidth} ${each.offsetHeight}`))]"


def sheets_of(page, paper):
    return len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages)


def test_long_words_shrink_and_every_card_and_badge_is_one_size(hall, server, tmp_path):
    wordy = pack.write(
        tmp_path,
        equipment=pack.SHEETS["equipment"] + f"\nX1,{NAME},permanent,3,{'Tell a story. ' * 140}",
        roster=pack.SHEETS["roster"] + f"\nX1,{NAME},research,LONG",
        teams=pack.SHEETS["teams"] + f"\nLONG,{NAME},corporation",
    )
    control = server.new_game("--pack", wordy)["Control"]
    page = hall.join(control, LAPTOP)
    for path, each, to_a_sheet in (("print/cut_outs/", ".cut-out", 9), ("badges/", ".badge", 10)):
        page.goto(f"/seat/{control.id}/{path}")
        page.wait_for_selector("[data-fitted]")
        assert page.evaluate(CUT_OFF, "[data-fit]") == []
        assert len(page.locator(each).evaluate_all(SIZES)) == 1
        needed = -(-page.locator(each).count() // to_a_sheet)
        assert (sheets_of(page, "A4"), sheets_of(page, "Letter")) == (needed, needed)
