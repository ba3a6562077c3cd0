"""A name with "(they/them)" after it is the antecedent of "they"."""

import pytest

from fastcoref import Resolver


@pytest.mark.parametrize("statement", ["(they/them)", "(she/they)", "[They/Them]"])
def test_they_is_the_person_and_the_statement_has_no_link(statement):
    text = f"Jo Park {statement} is a vet. They live in Leeds."
    document = Resolver().resolve(text)
    assert document.resolved_text == text.replace("They live", "Jo Park lives")
    assert [link.pronoun[0] for link in document.links] == [text.index("They live")]


def test_a_plural_candidate_is_not_overruled():
    assert (
        "Lee was"
        not in Resolver().resolve("Ash Lee (they/them) bought two chairs. They were broken.").resolved_text
    )


def test_a_statement_holds_in_its_own_document_only():
    resolver, text = Resolver(), "Jo Park is a vet. They live in Leeds."
    _, second = resolver.resolve_many(["Jo Park (they/them) came.", text])
    assert second.links == resolver.resolve(text).links
