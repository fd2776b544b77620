import pytest

import pacproofs
from pacproofs import catalogue
from pacproofs.cli.claim_output import names_in
from pacproofs.errors import InputError


@pytest.mark.parametrize(
    ("place", "id"),
    [
        ("equation 20", "hg.eq20"),
        ("Eq. 21", "hg.eq21"),
        ("(13)", "hg.thm6"),
        ("eq19", "hg.thm10"),
        ("Lemma 13", "hg.lemma13"),
        ("lemma13", "hg.lemma13"),
        ("Lemma 3", "hg.lemma3"),
        ("Theorem 1", "hg.thm1"),
        ("Theorem10", "hg.thm10"),
        ("thm 6", "hg.thm6"),
        ("Theorem 3.2", "css.thm3.2"),
        ("Theorem 3.6", "css.thm3.6"),
        ("Definition 3.1", "css.balance"),
        ("Bollmann", "hg.lemma15"),
        ("Bollmann’s lemma", "hg.lemma15"),
        ("McAllester", "hg.thm2"),
        ("the proof of Lemma 7, line 7", "hg.lambda-max"),
        ("css equation 2", "css.shell-average-repaired"),
        ("Herbrich and Graepel, equation 2", "hg.rescaling"),
        ("footnote 7", "hg.footnote7"),
        ("Table 1", "css.table1"),
        ("Figure 3", "hg.fig3"),
    ],
)
def test_a_place_names_its_claim(place, id):
    assert pacproofs.claim(place).id == id


def test_every_line_is_found_at_its_place():
    for one in catalogue.all_passages():
        for line in one.lines:
            assert catalogue.find_one(f"{one.claim.id.partition('.')[0]} {line.place}") == (one.claim, line.place)


def test_a_place_in_both_papers_is_never_chosen_in_silence():
    with pytest.raises(InputError, match="fits 2 claims.*css equation 1"):
        pacproofs.claim("equation 1")
    assert [claim.id for claim in catalogue.chosen(["equation 1"])] == ["hg.one-to-one", "css.shell-average-repaired"]


@pytest.mark.parametrize(
    "place", ["Lemma 1", "Theorem 3", "equation 22", "lemma", "", "hg", "hg.lemma1", "css Lemma 13"]
)
def test_no_near_place_stands_in(place):
    with pytest.raises(InputError, match="no claim has"):
        pacproofs.claim(place)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Lemma 13 equation 20", ["Lemma 13", "equation 20"]),
        ("hg.lemma11 Bollmann hg.thm6", ["hg.lemma11", "Bollmann", "hg.thm6"]),
        ("css equation 2", ["css equation 2"]),
        ("proof of Lemma 7, line 2 Theorem 3.2", ["proof of Lemma 7, line 2", "Theorem 3.2"]),
    ],
)
def test_places_need_no_quotes(typed, names):
    assert names_in(typed.split()) == names
