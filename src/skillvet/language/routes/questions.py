"""Whether a question is two questions, or one question that lists its answers."""

import re
from collections.abc import Sequence
from enum import IntEnum

from skillvet.core.wording import word_set
from skillvet.language.routes.cuts import Cut, Joint
from skillvet.language.routes.grammar import Form, embeds_question, form_of, refers_back, subject_of_polar
from skillvet.language.routes.words import AUXILIARIES, BACK_REFERENCES, words_of

_QUESTIONS = (Form.OPEN, Form.POLAR)
# "Which promise failed, and who owns it?" is one question in two parts; "..., or who owns it?" cannot be.
_QUESTION_WEIGHTS = {
    Joint.COMMA: 0.5,
    Joint.AND: 0.75,
    Joint.PAUSE: 1.25,
    Joint.ALSO: 2.0,
    Joint.OR: 2.75,
    Joint.SLASH: 2.75,
    Joint.APART: 2.75,
}
_TASK_WEIGHTS = {
    Joint.COMMA: 0.25,
    Joint.AND: 0.25,
    Joint.PAUSE: 1.0,
    Joint.ALSO: 1.25,
    Joint.OR: 0.75,
    Joint.SLASH: 1.5,
    Joint.APART: 2.0,
}
_PLENTY_OF_TERMS = 4
_SAME_SUBJECT = word_set("it they we")
_COMPARING = word_set("whether between")


class Choice(IntEnum):
    """How surely a question offers its own answers."""

    NONE = 0
    POSSIBLE = 1
    """Is the outage ours, or is the provider at fault?"""
    CLEAR = 2
    """Is this release a major or a minor?"""


def choice_in(question: str, cuts: Sequence[Cut]) -> Choice:
    choices = [_choice_at(cut) for cut in cuts]
    if not {"vs", "versus"}.isdisjoint(question[:200].lower().replace(".", " ").split()):
        choices.append(Choice.CLEAR)
    return max(choices, default=Choice.NONE)


def _choice_at(cut: Cut) -> Choice:
    if cut.joint != Joint.OR:
        return Choice.NONE
    left, right = form_of(cut.left.words), form_of(cut.right.near)
    if right == Form.OPEN:
        return Choice.NONE
    if right == Form.POLAR and len(cut.right.near) > 2:
        if left == Form.OPEN and form_of(words_of(re.split(r"[:?—]", cut.left.text)[-1])) == Form.POLAR:
            return Choice.CLEAR  # "Why is it slow: is the disk full, or is the network down?"
        if left != Form.POLAR:
            return Choice.NONE if embeds_question(cut.left.words) else Choice.POSSIBLE
        return Choice.CLEAR if cut.right.near[1] in BACK_REFERENCES else Choice.POSSIBLE
    if left == Form.POLAR or not _COMPARING.isdisjoint(cut.left.words):
        return Choice.CLEAR
    if left == Form.OPEN:
        # "Which is better: a lease or a loan?"
        return Choice.CLEAR if ":" in cut.left.text or (cut.in_list and len(cut.right.words) <= 2) else Choice.NONE
    return Choice.CLEAR if cut.right.text.endswith("?") else Choice.POSSIBLE


def question_clue(cut: Cut) -> float:
    """Two askings, the second of which stands without the first."""
    if _choice_at(cut) == Choice.CLEAR:
        return 0
    left, right = form_of(cut.left.words), form_of(cut.right.near)
    if right in _QUESTIONS and (left in _QUESTIONS or embeds_question(cut.left.words)):
        weight = _second_question(cut, left, right)
    elif left in _QUESTIONS and _is_direct(cut):
        weight = _second_half(cut, right)
    else:
        weight = _TASK_WEIGHTS[cut.joint]
    # "..., and at what speed?" borrows its verb.
    elliptical = right == Form.OPEN and cut.joint == Joint.AND and len(cut.right.terms) < 2
    if elliptical or len(cut.right.words) < 2 or refers_back(cut.right.near):
        weight /= 3
    # Sibling questions share the vocabulary of their skill. What counts is that each has plenty of its own.
    return weight * max(cut.distinctness, 0.8 if cut.own_terms >= _PLENTY_OF_TERMS else 0)


def _is_direct(cut: Cut) -> bool:
    """A note such as "where state lives" names a topic, as a noun does."""
    return "?" in cut.left.text + cut.wording + cut.right.text or not AUXILIARIES.isdisjoint(cut.left.words)


def _second_question(cut: Cut, left: Form, right: Form) -> float:
    if right == Form.POLAR and len(cut.right.near) <= 2:
        return 0.1  # "..., or is rejected" has no subject of its own.
    if cut.joint == Joint.OR and left == right == Form.POLAR:
        if cut.own_terms >= _PLENTY_OF_TERMS and any(map(_has_own_answers, (cut.left.text, cut.right.text))):
            return _QUESTION_WEIGHTS[Joint.PAUSE]
        subject = subject_of_polar(cut.right.near)
        return 1.0 if subject and subject not in cut.left.terms else 0.5
    if cut.joint == Joint.ALSO and left not in _QUESTIONS:
        return _TASK_WEIGHTS[Joint.ALSO]  # "Pick a code that says what failed as well as whether to retry."
    if cut.joint == Joint.AND and cut.own_terms >= (_PLENTY_OF_TERMS if cut.shared else _PLENTY_OF_TERMS - 1):
        return _QUESTION_WEIGHTS[Joint.PAUSE]
    return _QUESTION_WEIGHTS[cut.joint]


def _has_own_answers(text: str) -> bool:
    """In "is it a loan or a lease, or is ...?" the first half is a whole choice, so the second is no answer to it."""
    words = words_of(text)
    return any(
        word == "or" and (after not in AUXILIARIES or subject in _SAME_SUBJECT)
        for word, after, subject in zip(words, words[1:], [*words[2:], ""], strict=False)
    )


def _second_half(cut: Cut, right: Form) -> float:
    """After a question, something that is not worded as one."""
    if cut.in_list or cut.joint == Joint.COMMA:
        return 0
    if cut.joint in (Joint.AND, Joint.OR):
        # "How do we compress the textures or balance the fight?"
        return _TASK_WEIGHTS[cut.joint] if right == Form.TASK and len(cut.right.near) > 2 else 0
    return _TASK_WEIGHTS[cut.joint] * (1 if right == Form.TASK and cut.joint != Joint.PAUSE else 0.5)
