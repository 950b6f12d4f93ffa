"""One agent's questions, one after another. A step counts only once it is in the trace."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from skillvet.core.escape import json_text
from skillvet.core.wording import series
from skillvet.gate.library import Library, OpenSkill
from skillvet.gate.machine import Basis, Exemption, Gate, Refusal
from skillvet.gate.trace import Event, JudgmentEvent, LoadEvent, RouteEvent


class Session:
    def __init__(self, library: Library, append: Callable[[str], None]) -> None:
        self._library = library
        self._append = append
        self._open: tuple[OpenSkill, Gate] | None = None

    def open_question(self, skill: str, question: str | None = None) -> dict[str, Any]:
        if self._open:
            gate = self._open[1]
            due = dict.fromkeys(path for paths in gate.due.values() for path in paths)
            steps = f"Load {series(f'`{path}`' for path in due)}, then record" if due else "Record"
            evidence = "a basis entry for each loaded path" if gate.loads else "an exemption if no route applies"
            next_step = f"{steps} its judgment, with {evidence}."
            raise Refusal(f"A question of `{self._open[0].contract.skill}` is still open", next_step)
        opened = self._library.open(skill)
        contract = opened.contract
        self._record(
            RouteEvent(version=1, event="route", skill=skill, question=question, policy_sha256=contract.policy_sha256)
        )
        self._open = opened, Gate(contract)
        return {
            "skill": contract.skill,
            "policy_sha256": contract.policy_sha256,
            "routes": [asdict(route) for route in contract.routes.values()],
            "exemption": {"when": contract.exemption_when, "evidence": contract.exemption_evidence},
        }

    def load_reference(self, route: str, path: str, reason: str) -> dict[str, Any]:
        skill, gate = self._current()
        gate = gate.load(route, path, reason)
        text, sha256, source_trace = skill.reference(path)
        self._record(
            LoadEvent(
                event="load", reference_route=route, path=path, reason=reason, sha256=sha256, source_trace=source_trace
            )
        )
        self._open = skill, gate
        return {"path": path, "sha256": sha256, "source_trace": source_trace, "still_due": gate.due, "content": text}

    def record_judgment(
        self, basis: Sequence[Basis], exemption: Exemption | None, result: str | None = None
    ) -> dict[str, Any]:
        gate = self._current()[1].judge(basis, exemption)
        self._record(
            JudgmentEvent(
                event="judgment", reference_basis=tuple(basis) or None, reference_exemption=exemption, result=result
            )
        )
        self._open = None
        return {"accepted": True, "routes": [route.id for route in gate.selected], "paths": gate.loaded}

    def _current(self) -> tuple[OpenSkill, Gate]:
        if self._open is None:
            raise Refusal("No question is open", "Open one first, with the skill's name.")
        return self._open

    def _record(self, event: Event) -> None:
        self._append(json_text(event.model_dump(exclude_none=True), indent=None))
