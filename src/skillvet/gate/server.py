"""The session as MCP tools, on the official SDK."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import ValidationError

from skillvet import __version__
from skillvet.core.errors import SkillvetError
from skillvet.core.wording import series, shorten
from skillvet.gate.machine import Basis, Exemption, Refusal
from skillvet.gate.session import Session
from skillvet.parse.node import spell_path

_INSTRUCTIONS = (
    "Before a judgment with a skill that has references, call open_question. Load every reference of each route whose "
    "trigger you observe with load_reference, then call record_judgment. The skills with routes are: {skills}."
)
_MOST_FAULTS = 5
_FAULTS = {
    "missing": "is missing",
    "string_type": "must be text",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "dataclass_type": "must be an object",
}


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """The SDK drops a misspelt argument without a word, and reports a wrong one in pydantic's terms."""
        schema = next((tool.input_schema for tool in await self.list_tools() if tool.name == name), None)
        known = schema["properties"] if schema else arguments
        usage = f"The arguments of `{shorten(name)}` are {series(f'`{key}`' for key in known)}." if schema else ""
        if unknown := [key for key in arguments if key not in known]:
            raise ToolError(f"There is no argument `{shorten(unknown[0])}`. {usage}")
        try:
            return await super().call_tool(name, arguments, *args, **kwargs)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            faults = (
                f"`{spell_path(fault['loc'])}` {_FAULTS.get(fault['type'], 'has the wrong type')}"
                for fault in error.__cause__.errors()[:_MOST_FAULTS]
            )
            raise ToolError(f"{series(faults)}. {usage}") from None


def build_server(session: Session, skills: list[str], rules_for: Callable[[str | None], str]) -> MCPServer:
    instructions = _INSTRUCTIONS.format(skills=", ".join(skills) or "none")
    server = _Server("skillvet", instructions=instructions, version=__version__, log_level="ERROR")

    # The tools are coroutines that never wait, so calls that arrive together still run one at a time.
    @server.tool()
    async def open_question(skill: str, question: str | None = None) -> dict[str, Any]:
        """Open a question with a skill. Returns its routes, its exemption criteria and its policy's digest."""
        with _as_tool_error():
            return session.open_question(skill, question)

    @server.tool()
    async def load_reference(reference_route: str, path: str, reason: str) -> dict[str, Any]:
        """Read one reference of a route, which selects that route. `reason` is what you observed of its trigger."""
        with _as_tool_error():
            return session.load_reference(reference_route, path, reason)

    @server.tool()
    async def record_judgment(
        reference_basis: list[Basis] | None = None,
        reference_exemption: Exemption | None = None,
        result: str | None = None,
    ) -> dict[str, Any]:
        """Close the question, with one basis entry for each loaded path, or with an exemption if none was loaded.

        Every field of an entry or an exemption is required. `result` is the judgment in words.
        """
        with _as_tool_error():
            return session.record_judgment(reference_basis or (), reference_exemption, result)

    @server.tool()
    async def resolve(task: str | None = None) -> str:
        """The project's rules that apply to a task, as a block to put at the top of a worker's prompt."""
        with _as_tool_error():
            return rules_for(task)

    return server


@contextmanager
def _as_tool_error() -> Iterator[None]:
    try:
        yield
    except (Refusal, SkillvetError) as error:
        raise ToolError(str(error)) from None
