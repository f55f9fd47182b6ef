import inspect
import re
from pathlib import Path

import carom

MANUAL = Path(__file__).parents[3] / "docs/python.md"


def test_the_snippets_run_and_print_what_they_say(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL))
    exec(code, {})
    said = re.findall(r"print\(.*\)  # (.*)", code)
    assert said
    assert capsys.readouterr().out.splitlines() == said


def test_every_public_name_has_a_docstring():
    """Ruff does not ask for them in modules whose names begin with an underscore."""
    things = [getattr(carom, name) for name in carom.__all__ if not name.isupper()]
    members = [
        member
        for kind in filter(inspect.isclass, things)
        for name, member in inspect.getmembers(kind)
        if name[0] != "_" and (inspect.isroutine(member) or isinstance(member, property))
    ]
    assert [thing for thing in things + members if not thing.__doc__] == []
