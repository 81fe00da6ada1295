#!/usr/bin/env python3
"""Run the commands of the README and the docs, and follow their links.

A page's `sh` blocks run in turn, in one shell, in a directory that stands for the checkout. So do the
lines after `$ ` in a `console` block, whose other lines must be among what they print. A block marked
with a file name, as in `cpp host.cpp`, is appended to that file. One marked `sh not-run: REASON` is not.
"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from command_line import exit_with, make_parser
from conda_forge import leaves_out
from toolchain import ROOT, Build, Failure, run

BLOCK = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
LINK = re.compile(r"\]\(([^):#]*)(?:#([^)]*))?\)")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: Path) -> None:
    for name, anchor in LINK.findall(BLOCK.sub("", page.read_text())):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            raise Failure(f"the link to {name}#{anchor} leads nowhere")


def run_blocks(page: Path, checkout: Path, prelude: str) -> int:
    """Return how many blocks were run."""
    scripts, expected = [], []
    for language, mark, text in BLOCK.findall(page.read_text()):
        if mark.startswith("not-run: ") or (mark == "conda-forge" and leaves_out(page.name)):
            continue
        if language == "sh":
            scripts.append(text)
        elif language == "console":
            lines = text.splitlines()
            scripts.append("".join(f"{line[2:]} || true\n" for line in lines if line.startswith("$ ")))
            expected += [line.strip() for line in lines if not line.startswith("$ ") and line.strip() != "..."]
        elif mark:
            with open(checkout / mark, "a") as file:
                file.write(text)
    command = ["bash", "-eo", "pipefail", "-c", "".join([prelude, *scripts])]
    result = subprocess.run(command, cwd=checkout, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = result.stdout.decode(errors="replace").replace(f"{checkout}/", "")
    if result.returncode != 0:
        raise Failure(f"a command failed:\n{printed[-4000:]}")
    if missing := [line for line in expected if line not in printed]:
        raise Failure(f"no command printed {missing[0]!r}:\n{printed[-4000:]}")
    return len(scripts)


def check_page(page: Path, build: Build, scratch: Path) -> int:
    checkout = Path(tempfile.mkdtemp(dir=scratch))
    shutil.copytree(ROOT / "examples", checkout / "examples")
    (checkout / "tests").symlink_to(ROOT / "tests")
    (checkout / "build").symlink_to(build.directory)
    prelude = """
        export PATH=$PWD/build/bin:$PATH
        export PKG_CONFIG_PATH=$PWD/../prefix/lib/pkgconfig LD_LIBRARY_PATH=$PWD/../prefix/lib
        trap 'echo "failed: $BASH_COMMAND"' ERR
    """
    check_links(page)
    return run_blocks(page, checkout, prelude)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="default: all")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tenon-manual-") as scratch:
        run(["cmake", "--install", args.build.directory, "--component", "libraries", "--prefix", f"{scratch}/prefix"])
        for page in args.pages or [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
            try:
                print(f"{page.name}: {check_page(page, args.build, Path(scratch))} blocks run", flush=True)
            except Failure as failure:
                raise Failure(f"{page.name}: {failure}") from None


if __name__ == "__main__":
    exit_with(main)
