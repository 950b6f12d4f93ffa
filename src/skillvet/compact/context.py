"""All that stands above a line and bears on its meaning, and how that goes into the line."""

import re
from typing import NamedTuple

from skillvet.compact.model import SectionKind
from skillvet.compact.text import Mark, without_stop
from skillvet.compact.titles import Title
from skillvet.language import clause
from skillvet.language.advice import Company
from skillvet.language.clause import words_of
from skillvet.language.leads import Lead, Role, read_lead
from skillvet.language.polarity import Blame, UnclearError, is_prohibition, prohibit

_LABEL_END = re.compile(": | [—–-] ")
_LONGEST_LABEL = 40
_LONGEST_CONTEXT = 600
_MOST_LEADS = 20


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
        conditions = (clause.sentence_case(title.condition),) if title.condition else ()
        context = cls(title.kind, topic=title.topic, conditions=conditions)
        if title.lead == "mixed":
            return context._replace(is_mixed=True)
        return context.led_by(read_lead(title.lead)) if title.lead else context

    @property
    def is_bare(self) -> bool:
        """Whether a line has to be a rule by its own words."""
        return not (self.blame or self.opener or self.stems)

    def led_by(self, lead: Lead) -> "Context":
        context = self._replace(conditions=_added(self.conditions, lead.condition)) if lead.condition else self
        if lead.role == Role.ASIDE:
            return context._replace(is_aside=True)
        if lead.role == Role.INTRO:
            # "If you see one of these:" under Anti-patterns may well bring in the cure.
            is_cure = self.blame == Blame.NAMED and lead.condition.startswith("If")
            return context._replace(blame=Blame.LOOSE) if is_cure else context
        return context._replace(blame=lead.blame, opener=lead.opener, is_aside=False, is_mixed=False)._past_ban()

    def after(self, stem: str) -> "Context":
        """The context under a lead-in that goes before each line as it is."""
        return self._replace(stems=_added(self.stems, stem), opener="")

    def _past_ban(self) -> "Context":
        """A line with a polarity of its own does not finish a lead-in such as `Do not mix concerns:`."""
        if self.stems and not clause.NEGATIONS.isdisjoint(words_of(self.stems[-1])):
            return self._replace(stems=self.stems[:-1], topic=self.stems[-1])
        return self

    def marked(self, mark: Mark) -> "Context":
        if mark == "cross":
            opener = self.opener if self.blame else ""
            return self._replace(blame=max(self.blame, Blame.MARKED), opener=opener)._past_ban()
        if mark == "tick":
            return (self._replace(blame=Blame.NONE, opener="") if self.blame else self)._past_ban()
        return self

    def labelled(self, words: str) -> tuple["Context", str]:
        """Take a `Don't:` or an `Instead:` off the front of a line."""
        end = _LABEL_END.search(words, 0, _LONGEST_LABEL)
        if end is None or end.end() == len(words):
            return self, words
        label, rest = words[: end.start()], words[end.end() :]
        if self.blame and not self.is_aside and label.lower() in ("problem", "issue"):
            return self, rest
        lead = read_lead(label)
        if lead.role == Role.ASIDE and (self.blame or end[0] == ": "):
            return self.led_by(lead), words
        if lead.role == Role.BAD and label.lower() in ("mistake", "anti-pattern", "antipattern"):
            lead = lead._replace(blame=Blame.MARKED)  # The label is on this very line, so it is no advice.
        if lead.role == Role.BAD or (lead.role == Role.GOOD and (self.blame or end[0] == ": ")):
            return self.led_by(lead), rest
        return self, words

    def state(self, words: str, is_box: bool = False, company: Company = Company.FAULTS) -> str:
        """The words with their polarity, or with the frame that makes them an obligation."""
        words = without_stop(words)
        if self.blame:
            return prohibit(words, self.blame, self.opener or "Do not", company)
        opening = words_of(words) if self.opener or self.is_mixed else ()
        if self.is_mixed and opening[:1] != ("always",) and "must" not in opening and not is_prohibition(opening):
            raise UnclearError("its heading announces both rules and bad acts")
        if opening and self.opener and opening[0] != "always" and opening[0] not in clause.NEGATIONS:
            if clause.opens_with_verb(opening) and not clause.has_finite_verb(opening[:4]):
                return clause.after_opener(self.opener, words)
            if self.opener != "Always" or not clause.is_directive(words):
                return f"{self.opener}: {words}"
        if (is_box or self.kind in ("gates", "checklist")) and not self.stems:
            if clause.is_directive(words, surely=True):
                return words
            return f"Check: {words}" if "?" in words else f"Confirm: {words}"
        return words

    def place(self, line: str) -> str:
        """A stated line with the lead-ins, conditions and topic that it stood under."""
        leads = (*self.stems, *self.conditions, self.topic)
        if len(leads) > _MOST_LEADS or sum(map(len, leads)) > _LONGEST_CONTEXT:
            raise UnclearError("its lead-in is too long to repeat")
        if not (self.stems or self.conditions or self.topic):
            return line
        context = self._past_ban() if self.stems and is_prohibition(words_of(line)) else self
        if context.stems:
            line = ": ".join((*context.stems, line))
        if conditions := _distinct(context.conditions, line):
            condition = ", ".join((conditions[0], *map(clause.uncapitalised, conditions[1:])))
            if not clause.NEGATIONS.isdisjoint(words_of(condition)) and is_prohibition(words_of(line)):
                line = f"{line} ({clause.uncapitalised(condition)})"  # Two negations in a row are easy to misread.
            elif line.startswith(("Confirm: ", "Check: ")):
                line = f"{condition}, c{line[1:]}"
            else:
                line = f"{condition}, {clause.uncapitalised(line)}"
        if context.topic and context.topic.lower().removesuffix("s") not in line.lower():
            line = f"{line} ({context.topic})"
        return line


def _added(leads: tuple[str, ...], lead: str) -> tuple[str, ...]:
    """Past the limit every line is left out, so there is no need to grow."""
    return (*leads[:_MOST_LEADS], lead)


def _distinct(conditions: tuple[str, ...], line: str) -> list[str]:
    """A heading's `Before delivery` adds nothing to its lead-in's `Before delivering the diagram`."""
    return [
        condition
        for condition, following in zip(conditions, (*conditions[1:], line), strict=False)
        if not (condition.count(" ") == 1 and following.lower().startswith(condition.lower().removesuffix("e")[:-1]))
    ]
