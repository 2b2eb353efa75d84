"""A relation's label carries its negation and its note."""

import pytest

from dlm4g.sources.facts import Fact, remark
from dlm4g.sources.labels import qualifiers


@pytest.mark.parametrize("relation", ["works at", "weight [kg]", "not treats"])
@pytest.mark.parametrize("note", ["from 2009 to 2015", "role: engineer", "source: [3]", "status: cancelled]"])
def test_any_note_is_read_back(relation, note):
    assert qualifiers.split(qualifiers.noted(relation, note)) == (relation, note)


@pytest.mark.parametrize("label", ["weight [kg]", "links to [[Page]]", "[2020]", "size[2]", "a [1] b]"])
def test_a_users_brackets_are_no_note(label):
    assert qualifiers.split(label) == (label, "")


def test_a_second_note_joins_the_first():
    label = qualifiers.noted(qualifiers.noted("owns", "status: planned"), "", "as of 2024")
    assert label == "owns [status: planned, as of 2024]"


@pytest.mark.parametrize("label", ["treats", "not treats", "not treats [as of 2024]", "treats ⟦in mice⟧"])
def test_the_bare_relation_has_no_note_and_no_negation(label):
    assert qualifiers.bare(label) == "treats"


def test_a_remark_can_be_taken_out_whole():
    remarks = (remark("pay, gross", "5,000, bonus: 10"), remark("JOB_TITLE", "cook"))
    label = Fact("Ada", "works at", "Orb", start="2009", remarks=remarks).triple()[1]
    assert qualifiers.remark_names(label) == ["pay gross", "job title"]
    assert qualifiers.without_remarks(label, ["pay gross"]) == "works at [from 2009, job title: cook]"
    assert qualifiers.without_remarks("works at ⟦role: cook⟧", ["role"]) == "works at"
