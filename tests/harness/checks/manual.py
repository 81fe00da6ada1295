#!/usr/bin/env python3
"""Run the commands of the README and the docs, and follow their links.

A page's blocks run in turn, in one shell, in a directory that stands for the checkout.

  sh                  Every command must succeed.
  console             So must each line after `$ `. The other lines, but for `...`, must be printed, in order.
  console status=N    The same, but the last command must exit with N.
  sh not-run: REASON  Is not run.
  sh needs: PROGRAM   Outside CI, none of the page's commands is run unless that program is on PATH.
  cpp NAME            Is appended to the file NAME, before any command runs.

The paths that a page names in `src` must exist.
Every page must be reachable from the README, and docs/development.md must name exactly the Makefile's targets.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common.command_line import exit_with, make_parser
from common.toolchain import ROOT, Build, Failure, verify_ir

README = ROOT / "README.md"
BLOCK = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
LINK = re.compile(r"\]\(([^):#]*)(?:#([^)]*))?\)")
LAYERS = "|".join(folder.name for folder in (ROOT / "src").iterdir())
SOURCE_PATH = re.compile(rf"`(?:src/)?((?:{LAYERS})/[\w/.]+)`")
END_OF_BLOCK = "--- end of a block ---"


@dataclass(frozen=True)
class Commands:
    script: str
    shown: tuple[str, ...] = ()


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> Iterator[tuple[Path, str]]:
    for name, anchor in LINK.findall(prose_of(page)):
        yield ((page.parent / name).resolve() if name else page), anchor


def check_links(page: Path) -> None:
    for target, anchor in links_of(page):
        if not target.exists() or (anchor and anchor not in anchors(target)):
            raise Failure(f"the link to {target}#{anchor} leads nowhere")


def check_paths(page: Path) -> None:
    for path in SOURCE_PATH.findall(prose_of(page)):
        if not (ROOT / "src" / path).exists():
            raise Failure(f"src/{path} does not exist")


def check_reachable(pages: list[Path]) -> None:
    reached = [README]
    for page in reached:
        reached += {target for target, _ in links_of(page) if target in pages and target not in reached}
    if lost := [page for page in pages if page not in reached]:
        raise Failure(f"no link leads from the README to {lost[0]}")


def check_make_targets() -> None:
    rules = re.findall(r"^([a-z][\w -]*):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    defined = {target for rule in rules for target in rule.split()}
    described = set(re.findall(r"`make ([\w-]+)`", (ROOT / "docs/development.md").read_text()))
    if defined != described:
        raise Failure(f"the Makefile and docs/development.md differ in: {', '.join(sorted(defined ^ described))}")


def read_console(text: str, mark: str) -> Commands:
    lines = text.splitlines()
    commands = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    if mark:
        status = int(mark.removeprefix("status="))
        commands[-1] = f'status=0; {{ {commands[-1]}\n}} || status=$?; [ "$status" = {status} ]'
    shown = [line.strip() for line in lines if not line.startswith("$ ")]
    return Commands("\n".join(commands), tuple(line for line in shown if line not in ("", "...")))


def read_blocks(page: Path, checkout: Path) -> list[Commands]:
    """Write the page's files into the checkout, and return its commands."""
    blocks = []
    for language, mark, text in BLOCK.findall(page.read_text()):
        if mark.startswith("not-run: "):
            continue
        if not language:
            raise Failure(f"a block names no language, so it would not be run:\n{text}")
        if language == "sh":
            blocks.append(Commands(text))
        elif language == "console":
            blocks.append(read_console(text, mark))
        elif mark:
            with open(checkout / mark, "a") as file:
                file.write(text)
    return blocks


def absent_programs(page: Path) -> set[str]:
    """CI leaves nothing out: there, a page whose program is missing runs, and fails."""
    marks = (mark for _, mark, _ in BLOCK.findall(page.read_text()))
    needed = {mark.removeprefix("needs: ") for mark in marks if mark.startswith("needs: ")}
    return set() if os.environ.get("CI") else {name for name in needed if not shutil.which(name)}


def make_checkout(checkout: Path, build: Build) -> None:
    """Its `build` only has links into the real one, so that a page cannot reconfigure that."""
    shutil.copytree(ROOT / "examples", checkout / "examples")
    (checkout / ".git").mkdir()  # The cross-reference puts its database beside it.
    (checkout / "build").mkdir()
    for name in ("bin", "lib", "share", "cmake_install.cmake"):
        (checkout / "build" / name).symlink_to(build.directory / name)


def run_blocks(blocks: list[Commands], checkout: Path) -> None:
    script = "trap 'echo \"failed: $BASH_COMMAND\"' ERR\n"
    script += "".join(f"{block.script}\necho '{END_OF_BLOCK}'\n" for block in blocks)
    variables = {"PATH": f"{checkout}/build/bin:{os.environ['PATH']}", "CCACHE_DIR": f"{checkout}/ccache"}
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=checkout,
        env={**os.environ, **variables},
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    outputs = result.stdout.decode(errors="replace").replace(f"{checkout}/", "").split(END_OF_BLOCK)
    if result.returncode != 0:
        raise Failure(f"a command failed:\n{outputs[-1][-4000:]}")
    for block, output in zip(blocks, outputs[:-1], strict=True):
        unread = map(str.strip, output.splitlines())
        for line in block.shown:
            if line not in unread:
                raise Failure(f"{line!r} is missing, or out of order, in:\n{output[-4000:]}")


def check_page(page: Path, build: Build) -> int:
    """Return how many blocks were run."""
    check_links(page)
    check_paths(page)
    if absent := absent_programs(page):
        print(f"Left out: the commands of {page.name}. Put {', '.join(sorted(absent))} on PATH to include them.")
        return 0
    with tempfile.TemporaryDirectory(prefix="tenon-manual-") as scratch:
        checkout = Path(scratch).resolve()
        make_checkout(checkout, build)
        blocks = read_blocks(page, checkout)
        run_blocks(blocks, checkout)
    return len(blocks)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="default: all")
    args = parser.parse_args()
    verify_ir()
    manual = [README, *sorted(ROOT.glob("docs/**/*.md"))]
    for page in args.pages or manual:
        try:
            print(f"{os.path.relpath(page)}: {check_page(page, args.build)} blocks run", flush=True)
        except Failure as failure:
            raise Failure(f"{os.path.relpath(page)}: {failure}") from None
    check_reachable(manual)
    check_make_targets()


if __name__ == "__main__":
    exit_with(main)
