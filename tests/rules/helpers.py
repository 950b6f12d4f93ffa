"""Expected positions are marked in the input, so that a test shows where a diagnostic points."""

from tests.support import policy, route

MARK = "‸"
SKILL = "skills/demo/SKILL.md"
POLICY = "skills/demo/reference-policy.json"


def write_marked(repo, path, text):
    """Writes the text without its marks, and returns `path:line:column` for each."""
    places, before = [], ""
    for part in text.split(MARK)[:-1]:
        before += part
        lines = before.split("\n")
        places.append(f"{path}:{len(lines)}:{len(lines[-1]) + 1}")
    repo.write(path, text.replace(MARK, ""))
    return places


def assert_marked(repo, code, path, text, *arguments):
    """The rule reports each mark, and nothing else is reported at all."""
    expected = [f"{code} {place}" for place in write_marked(repo, path, text)]
    assert repo.found(*arguments) == expected


def assert_fixed(repo, path, after, safe=True, arguments=()):
    """The fix gives these bytes and leaves no finding. An unsafe one waits for its flag."""
    before = repo.read(path)
    repo.run("check", "--fix", *arguments)
    if not safe:
        assert repo.read(path) == before
        repo.run("check", "--fix", "--unsafe-fixes", *arguments)
    assert repo.read(path) == after
    assert repo.found(*arguments) == []


def assert_no_fix(repo, path):
    before = repo.read(path)
    repo.run("check", "--fix", "--unsafe-fixes")
    assert repo.read(path) == before


def said(repo, *arguments):
    """The message and the help of the only diagnostic."""
    [only] = repo.diagnostics(*arguments)
    return f"{only['message']} | {only['help']}"


def edited_policy(old, new, *routes):
    text = policy(*routes or [route()])
    assert old in text
    return text.replace(old, new, 1)
