"""The examples of docs/gate.md, run."""

import json
import re
import shlex

from tests.support import PROJECT


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / "docs/gate.md").read_text("utf-8"), re.M | re.S)


def test_the_python_example(routed):
    [program] = examples("python")
    exec(program, {})


def test_the_commands(routed):
    host, fixture = examples("json")
    assert json.loads(host)["mcpServers"]["skillvet"]["args"] == ["serve", "."]
    routed.write("fixture.json", fixture)
    routed.write("trace.jsonl", *examples("jsonl"))
    routed.write("audits/migrate.md", "# Audit\n")
    assert [routed.run(*shlex.split(command)[1:]).status for command in examples("sh")] == [0, 0]
