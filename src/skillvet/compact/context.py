"""All that stands above a line and bears on its meaning, and how that goes into the line."""

from typing import NamedTuple

from skillvet.compact.model import SectionKind
from skillvet.compact.text import Mark, without_stop
from skillvet.compact.titles import Title
from skillvet.language import clause
from skillvet.language.clause import words_of
from skillvet.language.leads import Lead, Role, read_lead
from skillvet.language.polarity import Blame, UnclearError, is_prohibition, prohibit

_LONGEST_LABEL = 40
_LONGEST_CONTEXT = 600


class Context(NamedTuple):
    kind: SectionKind
    blame: Blame = Blame.NONE
    opener: str = ""
    """Goes before a verb: `Never`, `The plan must`."""
    conditions: tuple[str, ...] = ()
    stems: tuple[str, ...] = ()
    """Lead-ins that go before the line as they are."""
    topic: str = ""
    is_aside: bool = False
    """Examples, and the explanation of a bad act."""
    is_ignored: bool = False
    is_mixed: bool = False
    """The heading announces both rules and bad acts."""

    @classmethod
    def under(cls, title: Title) -> "Context":
        context = cls(title.kind, topic=title.topic, conditions=(title.condition,) if title.condition else ())
        if title.lead == "mixed":
            return context._replace(is_mixed=True)
        return context.led_by(read_lead(title.lead)) if title.lead else context

    @property
    def is_bare(self) -> bool:
        """Whether a line has to be a rule by its own words."""
        return not (self.blame or self.opener or self.stems)

    def led_by(self, lead: Lead) -> "Context":
        context = self._replace(conditions=(*self.conditions, lead.condition)) if lead.condition else self
        if lead.role == Role.ASIDE:
            return context._replace(is_aside=True)
        if lead.role == Role.INTRO:
            # "If you see one of these:" under Anti-patterns may well bring in the cure.
            is_cure = self.blame == Blame.NAMED and lead.condition.startswith("If")
            return context._replace(blame=Blame.LOOSE) if is_cure else context
        return context._replace(blame=lead.blame, opener=lead.opener, is_aside=False, is_mixed=False)

    def marked(self, mark: Mark) -> "Context":
        if mark == "cross":
            return self._replace(blame=max(self.blame, Blame.MARKED), opener=self.opener if self.blame else "")
        if mark == "tick" and self.blame:
            return self._replace(blame=Blame.NONE, opener="")
        return self

    def labelled(self, words: str) -> tuple["Context", str]:
        """Take a `Don't:` or an `Instead:` off the front of a line."""
        label, colon, rest = words[:_LONGEST_LABEL].partition(": ")
        if not colon and self.blame:
            label, colon, rest = words[:_LONGEST_LABEL].partition(" — ")
        if colon and rest and (lead := read_lead(label)).role in (Role.BAD, Role.GOOD, Role.ASIDE):
            return self.led_by(lead), words if lead.role == Role.ASIDE else words[len(label) + len(colon) :]
        return self, words

    def state(self, words: str, is_box: bool = False, among_commands: bool = False) -> str:
        """The words with their polarity, or with the frame that makes them an obligation."""
        words = without_stop(words)
        if self.blame:
            return prohibit(words, self.blame, self.opener or "Do not", among_commands)
        opening = words_of(words) if self.opener or self.is_mixed else ()
        if self.is_mixed and opening[:1] != ("always",) and "must" not in opening and not is_prohibition(opening):
            raise UnclearError("its heading announces both rules and bad acts")
        if opening and self.opener and opening[0] != "always" and opening[0] not in clause.NEGATIONS:
            if clause.opens_with_verb(opening) and not clause.has_finite_verb(opening[:4]):
                return clause.after_opener(self.opener, words)
            if self.opener != "Always" or not clause.is_directive(words):
                return f"{self.opener}: {words}"
        if (is_box or self.kind in ("gates", "checklist")) and not self.stems and not clause.is_directive(words):
            return f"Check: {words}" if "?" in words else f"Confirm: {words}"
        return words

    def place(self, line: str) -> str:
        """A stated line with the lead-ins, conditions and topic that it stood under."""
        if sum(map(len, (*self.stems, *self.conditions, self.topic))) > _LONGEST_CONTEXT:
            raise UnclearError("its lead-in is too long to repeat")
        if self.stems:
            line = ": ".join((*self.stems, line))
        if self.conditions:
            condition = ", ".join((self.conditions[0], *map(clause.uncapitalised, self.conditions[1:])))
            if is_prohibition(words_of(line)) and not clause.NEGATIONS.isdisjoint(words_of(condition)):
                line = f"{line} ({clause.uncapitalised(condition)})"  # Two negations in a row are easy to misread.
            else:
                line = f"{condition}, {line if self.stems else clause.uncapitalised(line)}"
        if self.topic and self.topic.lower().removesuffix("s") not in line.lower():
            line = f"{line} ({self.topic})"
        return line
