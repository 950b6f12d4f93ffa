"""What each host is confirmed to skip or refuse, by its own documentation or loader."""

from typing import NamedTuple

from skillvet.model.config import Config, HostName


class Host(NamedTuple):
    title: str
    verdict: str = "skips"
    specified_keys_only: bool = False
    name_is_folder: bool = False
    reserved_words: tuple[str, ...] = ()
    no_tags: bool = False
    no_flow_lists: bool = False
    no_inner_dashes: bool = False
    no_byte_order_mark: bool = False
    one_level_in: tuple[str, ...] = ()
    """Its folders of skills, in which it looks no deeper than one level."""


# What every host needs is an error already. Those with nothing set ask no more than that, as far as is confirmed.
HOSTS: dict[HostName, Host] = {
    "claude-api": Host(
        "The Claude API", "refuses", specified_keys_only=True, reserved_words=("anthropic", "claude"), no_tags=True
    ),
    "claude-code": Host("Claude Code"),
    "codex": Host("Codex"),
    "copilot": Host("Copilot in VS Code", name_is_folder=True),
    "cursor": Host("Cursor"),
    "gemini": Host("Gemini CLI", no_byte_order_mark=True, one_level_in=(".gemini/skills", ".agents/skills")),
    "opencode": Host("OpenCode"),
    "pi": Host("Pi"),
    "spec": Host(
        "The Agent Skills validator",
        "refuses",
        specified_keys_only=True,
        name_is_folder=True,
        no_flow_lists=True,
        no_inner_dashes=True,
    ),
}


def named_hosts(config: Config) -> list[Host]:
    """What one of these refuses is reported as unportable, and a more general warning then stays silent."""
    return [HOSTS[name] for name in dict.fromkeys(config.hosts)]
