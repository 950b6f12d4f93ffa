"""The mood of an obligation, given the place where it stands. `check` and `registry` both go by this."""

from skillvet.compact.model import Obligation
from skillvet.compact.text import without_comment
from skillvet.language.mood import judge
from skillvet.language.verdict import UNSURE, Verdict


def mood_of(obligation: Obligation) -> Verdict:
    return judge(without_comment(obligation.typed)) if obligation.sets_own_mood else UNSURE
