"""Record a release for the compatibility tests: `python -m tests.compatibility.record COMMIT`.

The commit is unpacked into a temporary folder and this module runs again there, so that every answer comes
from the release's own code. The answers go to releases/VERSION/.
"""

import ast
import contextlib
import importlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import urlencode

import kernels
from tests.compatibility import cases

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LESSONS = ROOT / "assets" / "lessons"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_json(path, entries):
    """One entry a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items())
    write(path, "{\n" + ",\n".join(lines) + "\n}\n")


def code_blocks(document, language):
    return re.findall(rf"```{language}\n(.*?)```", document.read_text("utf-8"), re.DOTALL)


def copy_files(out):
    shutil.copytree(LESSONS, out / "lessons", dirs_exist_ok=True)
    write(out / "documented-lesson.toml", code_blocks(ROOT / "docs" / "lessons.md", "toml")[0])
    for document in DOCUMENTS:
        if examples := code_blocks(document, "pycon"):
            name = "-".join(document.relative_to(ROOT).with_suffix("").parts).removeprefix("docs-").lower()
            write(out / "examples" / f"{name}.txt", "\n".join(examples))
    exported = cases.follow("tune?view=export&data=sunspots", {}).panels["code"]["source"]
    write(out / "exported-code.txt", exported)


def modules():
    """Each module of the library, with the public names that it defines or exports."""
    for path in sorted((ROOT / "kernels").rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        names = set(getattr(importlib.import_module(module), "__all__", ()))
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                names |= {each.id for each in stored if isinstance(each.ctx, ast.Store)}
        found = vars(importlib.import_module(module))
        yield module, sorted(name for name in names if name in found and not name.startswith("_"))


def signatures():
    """Of each public name, and of each member that the library's reference shows where it is defined."""
    reference = "".join(path.read_text("utf-8") for path in DOCUMENTS if path.parent.name == "library")
    shown = set(re.findall(r"[`.]([a-z]\w*)", reference))
    for name in kernels.__all__:
        value = getattr(kernels, name)
        if name != "KernelError":
            yield name, cases.parameters(value)
        for member in sorted(shown & vars(value).keys()):
            if callable(method := getattr(value, member)):
                yield f"{name}.{member}", cases.parameters(method)


def shown(link):
    board = cases.follow(link, {})
    assert not board.notices, (link, board.notices)
    given = cases.settings_of(link)
    assert link.startswith("lessons") or given.keys() <= board.link.keys(), (link, board.link)
    return {
        "keeps": {key: board.link[key] for key in given if key in board.link},
        "panels": list(board.panels),
        "controls": [control["key"] for control in board.controls if control["type"] != "remark"],
        "facts": dict(board.facts),
    }


def lesson_links():
    for path in sorted(LESSONS.glob("*.toml")):
        for number, step in enumerate(tomllib.loads(path.read_text("utf-8"))["step"], 1):
            place = {"lesson": path.stem.partition("-")[2], "lesson.step": number}
            yield f"lessons?{urlencode(place)}"
            yield f"lessons?{urlencode(place | {'lesson.guess': step['correct']})}"


def results(command):
    rows, gram, report = cases.embed(Path("out"), *command.split())
    return {"rows": rows, "gram": gram.round(6).tolist(), "report": report}


def record(out):
    """Record the tree that this module is in."""
    assert Path(kernels.__file__).resolve().parents[1] == ROOT
    copy_files(out)
    write_json(out / "modules.json", dict(modules()))
    write_json(out / "signatures.json", dict(signatures()))
    write_json(out / "links.json", {link: shown(link) for link in cases.LINKS})
    write_json(out / "lessons.json", {link: shown(link) for link in lesson_links()})
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        cases.make_videos(Path(folder))
        write_json(out / "commands.json", {command: results(command) for command in cases.COMMANDS})
        for name, command in cases.SAVED.items():
            saved = out / "saved" / name
            if not saved.exists():
                cases.embed(saved, *command.split(), "--save-models")
                (saved / "embedding.html").unlink()  # it holds all of Plotly, and nothing reads it


def record_commit(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive, tree = Path(folder) / "release.zip", Path(folder) / "release"
        subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, tree)
        shutil.copytree(HERE, tree / "tests" / "compatibility", dirs_exist_ok=True)
        version = tomllib.loads((tree / "pyproject.toml").read_text("utf-8"))["project"]["version"]
        command = [sys.executable, "-m", "tests.compatibility.record", "--into", HERE / "releases" / version]
        subprocess.run(command, cwd=tree, check=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--into", out]:
            record(Path(out))
        case [commit] if not commit.startswith("-"):
            record_commit(commit)
        case _:
            sys.exit(__doc__)
