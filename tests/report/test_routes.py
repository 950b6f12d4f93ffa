import re

from markdown_it import MarkdownIt

from tests.support import REFERENCE, route


def test_table(repo):
    repo.routed_skill("many", route("first", "a"), route("second", "a", "b", read_order="listed"))
    repo.routed_skill("one")
    repo.write("skills/one/references/extra.md", REFERENCE)
    repo.skill("plain")
    repo.skill("unrouted")
    repo.write("skills/unrouted/references/a.md", REFERENCE)
    assert repo.run("routes").out.splitlines()[2:] == [
        "| many | first, second | 2 of 2 routed | 1 singleton, 1 listed set, 1 shared reference |",
        "| one | lock-time | 1 of 2 routed | singleton |",
        "| plain | none | 0 | no packaged reference |",
        "| unrouted | none | 1 | no policy |",
    ]
    assert len(repo.run("routes", "skills/one/reference-policy.json").out.splitlines()) == 3


def test_graph_shows_order_and_gaps(repo):
    repo.routed_skill("demo", route("end", "a", "b", read_order="listed"))
    (repo.root / "skills/demo/references/b.md").rename("skills/demo/references/c.md")
    assert repo.run("routes", "--format", "mermaid").out.splitlines() == [
        "flowchart LR",
        '  subgraph s0["demo"]',
        '    s0f0["a.md"]',
        '    s0f1["b.md (missing)"]',
        '    s0f2["c.md (in no route)"]',
        '    s0r0(["end"])',
        "    s0r0 -->|1| s0f0",
        "    s0r0 -->|2| s0f1",
        "  end",
    ]


def test_names_are_not_markup(repo):
    name = '"]) <b> *a* _b_ ~~c~~ &amp; | `d` [e](f)'
    repo.routed_skill("demo", route(name, "a"))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(repo.run("routes").out)
    assert set(re.findall(r"<(\w+)", html)) == {"table", "thead", "tbody", "tr", "th", "td"}
    assert "&amp;amp; |" in html
    assert re.search(r's0r0\(\["[^"<`\]]*"\]\)\n', repo.run("routes", "--format", "mermaid").out)


def test_broken_policy_is_named(repo):
    repo.routed_skill().write_text("{")
    status, out, err = repo.run("routes")
    assert (status, "unusable policy" in out, "skills/demo/reference-policy.json:1" in err) == (1, True, True)


def test_nothing_to_show_is_said(repo):
    assert repo.run("routes").status == 2
    repo.skill()
    assert "No skill here has routes" in repo.run("routes", "--format", "mermaid").err


def test_a_skill_that_cannot_be_entered_is_named(repo):
    repo.routed_skill()
    (repo.root / "skills/gone").symlink_to("nowhere")
    run = repo.run("routes")
    assert (run.status, run.err) == (1, "error: skills/gone: This symbolic link leads to nothing\n")
    assert "lock-time" in run.out
