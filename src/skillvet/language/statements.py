"""Tell a norm from a description, in a clause that is neither a command nor a hedge.

"Subjects are at most 60 characters" and "One concern per commit" bind the reader. "The cache is slow" and
"Project documentation" do not. Between them lies the plain present tense ("Routes live in `app/`"), which may
state a convention or a fact, and is left alone.
"""

from itertools import pairwise

from skillvet.language import lexicon
from skillvet.language.clauses import CODE, LINK, MENTIONS, NUMBER, QUOTATION, Clause
from skillvet.language.commands import skip_adverbs
from skillvet.language.main_verb import auxiliary_position, present_verb_position
from skillvet.language.verdict import NORM, UNSURE, Mood, Verdict
from skillvet.language.word_classes import (
    COPULAS,
    DETERMINERS,
    FIRM_MODALS,
    FREQUENCY_ADVERBS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    POSSIBILITY_MODALS,
    UNIVERSALS,
    word_set,
)

OBLIGING_WORDS = FIRM_MODALS | word_set(
    """never always mandatory forbidden prohibited banned disallowed non-negotiable compulsory obligatory off-limits
    don't"""
)
_REQUIRING_WORDS = word_set("required requires require allowed permitted reserved enforced acceptable unacceptable")
_LIMITS = word_set("max maximum min minimum exactly exclusively least twice")
_COMPARISONS = word_set("< > ≤ ≥ under over within below above most than to limit")
_PROHIBITIONS = word_set("no none nothing nobody zero neither not")
_ORDERINGS = word_set("over before after first last instead rather unless except everywhere")
_STYLE_NAMES = word_set("lowercase uppercase lower-case upper-case case tense voice mood imperative")
# Verbs that lay down a convention even with no subject: "**Branch name**: starts with the ticket".
_CONVENTION_VERBS = word_set("use follow match start begin end go live need belong stay")
# Qualities that are named in order to ask for them: "Small commits", "Descriptive names".
_VIRTUES = word_set(
    """small short concise clear clean consistent descriptive meaningful atomic explicit minimal simple proper strict
    focused immutable idempotent deterministic stateless semantic"""
)
_POINTING_SUBJECTS = word_set("this that these those it there they it's that's there's here")
# Verbs that report what a thing does or brings about, and so cannot lay down how to do it.
_REPORTING_VERBS = word_set(
    """allow enable help provide support offer cause mean improve reduce increase ease simplify prevent explain
    describe show represent indicate seem appear tend vary differ exist happen occur lead make let consist lack
    want work depend rely suffer benefit affect influence matter cost feel look sound"""
)


def judge_statement(clause: Clause, *, is_label: bool, follows_label: bool) -> Verdict:
    words = clause.words
    if _binds(words):
        return NORM
    verb = auxiliary_position(words)
    if verb is not None:
        return _judge_auxiliary(clause, verb)
    verb = present_verb_position(words)
    if verb is not None:
        return _judge_lexical_verb(clause, verb)
    if _sets_convention(clause, is_label, follows_label):
        return NORM
    if _hides_command(words) or (not is_label and _names_wanted_state(words, follows_label)):
        return UNSURE
    if words == [QUOTATION] or (words == [CODE] and _is_shell_command(clause.typed(0))):
        return UNSURE
    if MENTIONS.issuperset(words):
        return _descriptive("only a link" if LINK in words else "only code")
    if lexicon.base_of_gerund(words[0]):
        return _descriptive(f'"{clause.typed(0)}" names an activity')
    return _descriptive("a phrase, not an instruction")


def _descriptive(evidence: str) -> Verdict:
    return Verdict(Mood.DESCRIPTIVE, evidence)


def _states_fact(clause: Clause, verb: int) -> Verdict:
    return _descriptive(f'"{clause.typed(verb)}" states a fact')


def _binds(words: list[str]) -> bool:
    """Whether the words oblige, forbid or set a limit, whatever their grammar."""
    if words[0] in _PROHIBITIONS or words[0] in UNIVERSALS or any(word[-5:] in ("only", "-only") for word in words):
        return True
    if not (OBLIGING_WORDS.isdisjoint(words) and _LIMITS.isdisjoint(words)):
        return True
    for previous, word in pairwise(words):
        if word in _REQUIRING_WORDS and previous not in DETERMINERS:
            return True
        if word == "to" and previous in ("need", "needs", "has", "have", "is", "are", "expected"):
            return True
        if (word == NUMBER or word in NUMBER_WORDS) and previous in _COMPARISONS:
            return True
        if (word == "no" and previous in (",", "with")) or (previous, word) == ("once", "per"):
            return True
    return False


def _judge_auxiliary(clause: Clause, verb: int) -> Verdict:
    words = clause.words
    auxiliary, rest = words[verb], words[verb + 1 :]
    if not FREQUENCY_ADVERBS.isdisjoint(words):
        return _states_fact(clause, verb)
    if auxiliary in POSSIBILITY_MODALS:
        # "May not" forbids, an upper-case MAY is a defined term, and "can be `a` or `b`" lists what is allowed.
        is_ruling = auxiliary == "can't" or "not" in rest[:1] or clause.typed(verb).isupper() or CODE in rest[:2]
        return UNSURE if is_ruling else _descriptive(f'"{clause.typed(verb)}" says what is possible')
    if words[0] in _POINTING_SUBJECTS:
        is_judgement = not _PROHIBITIONS.isdisjoint(rest) or not {"important", "essential", "critical"}.isdisjoint(rest)
        return UNSURE if is_judgement else _states_fact(clause, verb)
    if auxiliary in ("was", "were", "wasn't", "weren't", "did", "didn't", "had"):
        return _states_fact(clause, verb)
    if verb == 0 and auxiliary in COPULAS:
        return _descriptive(f'"{clause.typed(0)}" has no subject')
    if auxiliary in COPULAS and rest and _describes_subject(clause, verb):
        return _states_fact(clause, verb)
    return UNSURE


def _describes_subject(clause: Clause, copula: int) -> bool:
    """Whether "is" says what kind of thing one subject is, rather than how all such things are to be made."""
    words = clause.words
    complement = words[skip_adverbs(words, copula + 1) :]
    if not (MENTIONS.isdisjoint(complement) and NUMBER not in complement and _ORDERINGS.isdisjoint(complement)):
        return False
    if _names_style(complement) or complement[0] == "optional" or words[0] == "you":
        return False
    if complement[0] in ("a", "an"):
        return "not" not in complement or words[0] in ("a", "an")
    if complement[0].endswith("ing") and not lexicon.is_adjective(complement[0]):
        return True
    if complement[0] in ("more", "less", "too", "worth") or complement[1:2] == ["than"]:
        return True
    is_passive = lexicon.base_of_participle(complement[0]) is not None
    is_quality = not is_passive and complement[0] not in FUNCTION_WORDS and lexicon.is_adjective(complement[0])
    if not is_quality or complement[0] in _VIRTUES:
        return False
    is_named = copula == 1 and words[0].isalpha() and not lexicon.is_known(words[0])
    return words[0] == "the" or is_named or complement[1:2] == ["to"] or lexicon.base_of_gerund(words[0]) is not None


def _judge_lexical_verb(clause: Clause, verb: int) -> Verdict:
    words = clause.words
    base = lexicon.base_of_third_person(words[verb]) or words[verb]
    has_subject = not all(map(lexicon.is_adverb, words[:verb]))
    if not has_subject and base not in _CONVENTION_VERBS:
        return _descriptive(f'"{clause.typed(verb)}" has no subject')
    if base in _REPORTING_VERBS or words[0] in _POINTING_SUBJECTS or not FREQUENCY_ADVERBS.isdisjoint(words):
        return _states_fact(clause, verb)
    return UNSURE


def _is_shell_command(code: str) -> bool:
    """A command line on its own is an order to run it."""
    program, _, arguments = code.strip("`").partition(" ")
    return program.islower() and arguments != "" and not arguments.startswith("=")


def _hides_command(words: list[str]) -> bool:
    """Signs of a verb that was not found: "**Security** validate input", "Ack messages promptly"."""
    if len(words) > 1 and words[-1].endswith("ly") and lexicon.is_adverb(words[-1]):
        return True
    for previous, word, following in zip(words, words[1:], words[2:], strict=False):
        if previous in FUNCTION_WORDS or previous == "," or lexicon.verb_share(word) < lexicon.OFTEN:
            continue
        has_verb_company = following in DETERMINERS or (following.endswith("ly") and lexicon.is_adverb(following))
        has_verb_company = has_verb_company or (following == CODE and lexicon.is_mostly_verb(word))
        if has_verb_company or not (lexicon.is_noun(word) or lexicon.is_adjective(word)):
            return True
    return False


def _names_wanted_state(words: list[str], follows_label: bool) -> bool:
    """Shorthand for a norm: "Small commits", "Timestamps in UTC", "Dependencies pinned"."""
    if not follows_label and (words[0] in _VIRTUES or (len(words) <= 4 and ("in" in words or "on" in words))):
        return True
    return len(words) > 1 and words[-1].endswith("ed") and lexicon.base_of_participle(words[-1]) is not None


def _names_style(words: list[str]) -> bool:
    return any(word in _STYLE_NAMES or (word.endswith("case") and len(word) > 8) for word in words)


def _sets_convention(clause: Clause, is_label: bool, follows_label: bool) -> bool:
    """Whether a phrase with no verb picks a value or ranks choices: "Indent: 2 spaces", "Tabs over spaces"."""
    words = clause.words
    is_counted = words[0] == NUMBER or words[0] in NUMBER_WORDS
    is_activity = len(words) > 3 and lexicon.base_of_gerund(words[0]) is not None
    if _names_style(words) or (not is_activity and ("not" in words or not _ORDERINGS.isdisjoint(words))):
        return True
    if is_label:
        return is_counted and ("per" in words or words[0] == "one")
    if is_counted or not UNIVERSALS.isdisjoint(words) or (len(words) <= 3 and NUMBER in words[1:]):
        return True
    is_literal = words[0] == QUOTATION or (words[0] == CODE and clause.typed(0).startswith("`"))
    if is_literal and len(words) > 1 and words[1] in ("for", "in", "on", "when", "if"):
        return True
    is_setting = len(words) <= 3 and words[0].isalpha() and (len(words) == 1 or clause.typed(0).islower())
    offers_choices = " / " in clause.tokens[0].string[clause.tokens[0].start() : clause.tokens[-1].end()]
    return follows_label and (is_literal or is_setting or offers_choices or NUMBER in words[:3])
