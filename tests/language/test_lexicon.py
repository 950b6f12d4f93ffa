from pathlib import Path

import pytest

from skillvet.language import lexicon

DATA = Path(lexicon.__file__).with_name("lexicon.txt")


@pytest.mark.parametrize(
    "word", ["write", "log", "refactor", "re-run", "rerun", "unmount", "prefetch", "double-check", "kubernetize"]
)
def test_verbs(word):
    assert lexicon.is_verb(word)


@pytest.mark.parametrize("word", ["", "-", "writes", "writing", "policy", "the", "usar", "日本語", "re" * 5000])
def test_not_verbs(word):
    assert not lexicon.is_verb(word)


def test_frequency_tells_verbs_from_nouns_that_can_be_verbs():
    assert lexicon.is_mostly_verb("keep")
    assert lexicon.is_verb("table")
    assert not lexicon.is_mostly_verb("table")


def test_nouns_adjectives_and_adverbs():
    assert all(map(lexicon.is_noun, ["policy", "policies", "indices", "webhooks", "sub-agent"]))
    assert not lexicon.is_noun("ensure")
    assert lexicon.is_adjective("small")
    assert not lexicon.is_adjective("policy")
    assert lexicon.is_adverb("atomically")
    assert not lexicon.is_adverb("apply")


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("using", "use"),
        ("running", "run"),
        ("hoping", "hope"),
        ("hopping", "hop"),
        ("adding", "add"),
        ("mixing", "mix"),
        ("tying", "tie"),
        ("hardcoding", "hardcode"),
        ("re-running", "re-run"),
        ("string", None),
        ("thing", None),
        ("run", None),
    ],
)
def test_base_of_gerund(word, base):
    assert lexicon.base_of_gerund(word) == base


@pytest.mark.parametrize(
    ("word", "base"),
    [("uses", "use"), ("applies", "apply"), ("pushes", "push"), ("goes", "go"), ("has", "have"), ("pass", None)],
)
def test_base_of_third_person(word, base):
    assert lexicon.base_of_third_person(word) == base


@pytest.mark.parametrize(
    ("word", "base"),
    [("written", "write"), ("skipped", "skip"), ("cached", "cache"), ("applied", "apply"), ("need", None)],
)
def test_base_of_participle(word, base):
    assert lexicon.base_of_participle(word) == base


def test_bisection_finds_words_throughout_the_file():
    words = [line.partition(" ")[0] for line in DATA.read_text("ascii").splitlines()]
    assert words == sorted(set(words))
    assert all(map(lexicon.is_known, [*words[::7], words[-1]]))


def test_the_licence_ships_beside_the_data():
    assert "Princeton University" in DATA.with_suffix(".LICENSE").read_text("ascii")
