import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillvet.language.routes.separation import ARTIFACT, COMPLETION, OWNER, QUESTION, STOP, TRIGGER, find_split
from skillvet.language.routes.text import RouteText

PUMP = RouteText(
    question="Why is the pump vibrating?",
    trigger="Vibration exceeds 7 mm/s, or a bearing runs hot.",
    method_step="take a spectrum at each bearing",
    artifacts=("a vibration spectrum", "the faulty bearing or coupling"),
    stop="One source explains the vibration peak.",
)
STORES = RouteText(
    question="How many spare seals should the storeroom hold?",
    trigger="The storeroom has run out of seals twice this year.",
    artifacts=("a reorder point for seals", "supplier lead times"),
    stop="Every seal has a reorder point that covers its lead time.",
)


def route(question: str, trigger: str, method: str, artifacts: str, stop: str, separate_when: str = "") -> RouteText:
    return RouteText("a-route", question, trigger, method, tuple(artifacts.split("; ")), stop, separate_when)


def joined(first: RouteText, second: RouteText, joint: str) -> RouteText:
    def both(one: str, other: str) -> str:
        return f"{one} {other}" if joint == " " else f"{one[:-1]}{joint}{other[0].lower()}{other[1:]}"

    return first._replace(
        question=both(first.question, second.question),
        trigger=both(first.trigger, second.trigger),
        artifacts=first.artifacts + second.artifacts,
        stop=both(first.stop, second.stop),
    )


def signals(text: RouteText) -> set[str]:
    split = find_split(text)
    return {signal.name for signal in split.signals} if split else set()


@pytest.mark.parametrize("joint", [", or ", "; alternatively, ", " ", "; ", ", and also ", " / ", ", plus "])
@pytest.mark.parametrize(("first", "second"), [(PUMP, STORES), (STORES, PUMP)])
def test_two_routes_joined(first: RouteText, second: RouteText, joint: str) -> None:
    assert signals(joined(first, second, joint)) == {QUESTION, TRIGGER, ARTIFACT, STOP}


def test_branches_and_evidence_quote_the_route() -> None:
    split = find_split(joined(PUMP, STORES, ", or "))
    assert split is not None
    assert split.branches == ("Why is the pump vibrating", "how many spare seals should the storeroom hold?")
    assert split.signals[-1].name == STOP
    assert split.signals[-1].evidence.startswith('"One source explains the vibration peak" and "every seal has')


def test_split_under_a_general_question() -> None:
    text = route(
        "What does the fleet need?",
        "A van fails its emissions test, or drivers dispute their overtime.",
        "look into it",
        "a repair order; an overtime recalculation",
        "The van passes a retest, or the drivers accept the figures.",
    )
    split = find_split(text)
    assert split is not None
    assert split.branches == ("A van fails its emissions test", "drivers dispute their overtime")


def test_conditional_artifacts_with_an_owner_each() -> None:
    text = route(
        "Is the library in order?",
        "The annual review comes round.",
        "go through the stacks and accounts",
        "a weeding list, if shelves are full; an amnesty proposal, if borrowing has fallen",
        "The head librarian agrees.",
        "Weeding goes to collections; amnesty goes to the council.",
    )
    assert signals(text) == {ARTIFACT, OWNER}


def test_two_choices_joined() -> None:
    text = route(
        "Is the van contract a loan or a lease, or should the depot roof be patched or replaced?",
        "A van is ordered, or the depot leaks.",
        "weigh the costs",
        "a contract classification; a roof survey",
        "The contract is classified, or the roof has a repair date.",
    )
    assert {QUESTION, STOP} <= signals(text)


def test_dispatch_words() -> None:
    text = route(
        "Write the release notes; audit the IAM roles.",
        "A tag is pushed; the quarter ends.",
        "summarise commits; list grants",
        "release notes; a role audit",
        "Whichever applies is published.",
    )
    assert {QUESTION, COMPLETION} <= signals(text)


HELD_TOGETHER_BY_PAPERWORK = {
    "two questions": route(
        "Which roof membrane should we specify, and who is liable for the late steel delivery?",
        "An item is on the meeting agenda.",
        "review the file and record a decision",
        "a membrane specification; a liability letter",
        "The item is closed.",
    ),
    "two tasks": route(
        "Either choose a drought-proof hedge species or find out why the greenhouse boiler trips.",
        "A ticket is assigned.",
        "investigate and write up",
        "a short report",
        "A species is ordered, or the boiler runs for a week.",
    ),
    "artifacts by kind of request": route(
        "Is the manuscript ready?",
        "The author has submitted.",
        "work through the checklist",
        "a permissions log (image rights); an index (back matter only)",
        "Every image is licensed, or the index is typeset.",
    ),
    "an owner for each trigger": route(
        "What does the clinic need?",
        "The autoclave fails its spore test, or, quite apart from that, patients miss their appointments.",
        "look into the matter and advise",
        "a recommendation",
        "The manager has accepted the advice.",
        "Autoclave repairs are handed to the engineer; appointment reminders are passed to reception.",
    ),
    "announced": route(
        "This covers two matters: whether the pond is aerated, and whether the trout are priced well.",
        "Fish gasp at dawn, or a restaurant wants a quote.",
        "depending on the request, measure oxygen or cost the stock",
        "an aerator plan; a price list",
        "The owner agrees.",
    ),
}


@pytest.mark.parametrize("name", HELD_TOGETHER_BY_PAPERWORK)
def test_split_under_hollow_fields(name: str) -> None:
    assert len(signals(HELD_TOGETHER_BY_PAPERWORK[name])) >= 2


GIVEN_AWAY_BY_SHAPE = {
    "numbered": route(
        "1. Which font do we license? 2. When does the newsletter go out?",
        "1. The rebrand is approved. 2. Open rates are falling.",
        "1. compare foundries 2. test send times",
        "a licence; a send calendar",
        "1. Contract signed. 2. Opens above 30%.",
    ),
    "numbered without punctuation": route(
        "Covers (1) sizing the sump pump and (2) renewing the gas certificate",
        "(1) the cellar floods (2) twelve months have passed",
        "(1) measure inflow (2) book an engineer",
        "a pump specification; a safety record",
        "(1) dry after a storm (2) tenant holds a copy",
    ),
    "on lines of their own": route(
        "choose the index type\nset the password policy",
        "vector search is slow\nan audit flagged weak passwords",
        "benchmark both graphs\nread the standard",
        "a benchmark table; a policy page",
        "recall over 95%\nauditor closes the finding",
    ),
    "three of everything": route(
        "Shear the ewes; mend the north fence; file the subsidy claim.",
        "Fleeces are heavy; cattle stray onto the road; the ministry has written.",
        "book a contractor; restring the wire; total the hectares",
        "a wool tally; a repair bill; a claim receipt",
        "One job at a time suffices.",
    ),
    "a stop that would fit any route": route(
        "Should invoices be numbered per country? Do we still need the fax line?",
        "A German entity was opened; the phone bill has doubled.",
        "read local rules; count incoming pages",
        "a numbering scheme; a cancellation form",
        "The ticket is closed.",
    ),
}


@pytest.mark.parametrize("name", GIVEN_AWAY_BY_SHAPE)
def test_split_that_recurs_across_fields(name: str) -> None:
    assert {QUESTION, TRIGGER} <= signals(GIVEN_AWAY_BY_SHAPE[name])


SINGLES = {
    "divided everywhere, but the words cross over": route(
        "Why is the kiln firing unevenly? Where is the cold spot?",
        "Pots crack on one shelf; glaze runs on another.",
        "place cones on each shelf; compare their bend",
        "a cone map; the cold shelf",
        "The cold spot is located; a refire confirms it.",
    ),
    "a follow-up": route(
        "Write the postmortem and get it reviewed.",
        "An incident has closed, or a near miss is reported.",
        "build the timeline; interview responders",
        "a timeline; action items",
        "The document is published; each action has an owner.",
    ),
    "a second question without a verb": route(
        "Where does the warp break, and at what tension?",
        "Threads snap on one loom; the cloth shows streaks.",
        "mark each break; gauge the beam",
        "a break map; a tension reading",
        "The break point is found; lowering tension there stops it.",
    ),
    "answers after the question": route(
        "Why is the export slow: is it the query, or is the serializer to blame?",
        "Exports take minutes, or the worker times out.",
        "profile one export",
        "a flame graph; a query plan",
        "The query dominates the time, or the serializer does.",
    ),
    "a general question with a yes and a no": route(
        "Is the release ready?",
        "A release candidate is cut, or the product owner asks for a date.",
        "go through the checklist",
        "a sign-off, if all checks pass; a blocker list, if any fail",
        "The tag is pushed, or the blockers have owners.",
    ),
    "a general question with two outcomes": route(
        "What should we do about the failing vendor?",
        "Deliveries arrive late, or quality has slipped.",
        "review the record and recommend",
        "a recommendation",
        "A remediation plan is signed, or the contract is terminated.",
    ),
    "a choice settled by paperwork": route(
        "Is the defect ours, or is the supplier at fault?",
        "A ticket is raised.",
        "investigate and write up",
        "a findings report",
        "Our process is corrected, or the supplier accepts the claim.",
    ),
    "symptoms": PUMP,
    "answers to one question": route(
        "Is this expense capital or operating?",
        "An invoice exceeds 5,000 USD or covers more than a year.",
        "apply the capitalisation test",
        "a depreciation schedule, if capital; a ledger entry, if operating",
        "The asset is on the register, or the cost is booked to the period.",
    ),
    "answers worded as two questions": route(
        "Is the outage in our network, or is the provider at fault?",
        "Packets are lost to one region, or customers report timeouts.",
        "trace from both ends",
        "traceroutes from our network; the provider status history",
        "The faulty hop is inside our network, or the provider has confirmed the fault.",
    ),
    "an artifact for each outcome": route(
        "Is the claim covered?",
        "A policyholder reports damage, or a broker asks for a ruling.",
        "match the loss to the wording",
        "a payment authority, if the loss is insured; a denial letter, if an exclusion applies",
        "Payment is authorised, or the denial letter is sent.",
    ),
    "two parts of one question": route(
        "How should the rollout be staged, and what halts it?",
        "A risky change is ready, or a previous rollout went wrong.",
        "choose cohorts and guard metrics",
        "a stage plan with cohorts; halt criteria with thresholds",
        "Each stage has a cohort, and each halt criterion has a threshold.",
    ),
    "a question restated": route(
        "Where in the funnel do users leave? At which step is the drop steepest?",
        "Conversion fell week on week, or a redesign shipped.",
        "chart conversion by step",
        "a funnel chart; the steepest step",
        "One step explains most of the loss, or the decline is spread evenly.",
    ),
    "giving up": route(
        "How many participants does the study need?",
        "A protocol is being drafted, or a reviewer questions the power.",
        "run a power analysis",
        "effect size assumptions; a power curve",
        "Power reaches 80%, or the design is declared infeasible.",
    ),
    "not English": route(
        "Welche Ursache hat der Fehler, oder was ist kaputt?",
        "Der Test schlägt fehl, oder die Pipeline ist rot.",
        "Protokoll lesen",
        "ein Protokoll; eine Ursache",
        "Die Ursache ist benannt, oder die Zeit ist um.",
    ),
    "one signal": RouteText(question="Why is churn up, or where should the warehouse go?"),
    "empty": RouteText(),
}


@pytest.mark.parametrize("name", SINGLES)
def test_single_routes(name: str) -> None:
    assert find_split(SINGLES[name]) is None


@pytest.mark.parametrize("unit", ["a van fails or ", "or ", "(", "if ", "x", ", ", "for a; ", " "])
def test_work_is_bounded(unit: str) -> None:
    text = unit * 100_000
    started = time.process_time()
    find_split(RouteText(text, f"Why fail, or who pays? {text}", text, text, (text,) * 1000, text, text))
    assert time.process_time() - started < 1


TOKENS = "what which is or and also either if for the it not van fails seals whichever applies , ; . ? / ( ) : é 1"
TEXTS = st.lists(st.sampled_from(TOKENS.split()), max_size=14).map(" ".join) | st.text(max_size=20)


@given(st.builds(RouteText, TEXTS, TEXTS, TEXTS, TEXTS, st.lists(TEXTS, max_size=3).map(tuple), TEXTS, TEXTS))
def test_any_split_has_two_signals(text: RouteText) -> None:
    split = find_split(text)
    assert split is None or len(split.signals) >= 2
