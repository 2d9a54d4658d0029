"""Prints the licences of all that is built into the game for one target: licences.py TARGET."""

import json
import re
import subprocess
import sys
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_crates(packages: list[dict], target: str) -> list[dict]:
    tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [crate for crate in packages if crate["source"] and (crate["name"], f"v{crate['version']}") in linked]


def licence_files(folder: Path) -> list[Path]:
    """A font's licence lies beside the font, under any name."""
    named = [path for path in folder.glob("*") if path.is_file() and LICENCE_FILE.match(path.name)]
    return sorted(named + list(folder.glob("fonts/*.txt")))


def typeface_licence(packages: list[dict]) -> str:
    """build.rs takes one font from a crate of many, whose notice has a section for each."""
    crate = next(crate for crate in packages if crate["name"] == "typst-assets")
    notice = Path(crate["manifest_path"]).with_name("NOTICE").read_text(encoding="utf-8")
    return next(section for section in re.split(r"(?m)^=+$", notice) if "Libertinus" in section).strip()


def main(target: str) -> None:
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))["packages"]
    sys.stdout.reconfigure(encoding="utf-8")
    print("Graveyard Shift contains Rust's standard library (MIT OR Apache-2.0), the typeface Libertinus Serif (OFL-1.1)")
    print("and these crates.\n")
    users_of_text: dict[str, list[str]] = {typeface_licence(packages): ["Libertinus Serif"]}
    for crate in linked_crates(packages, target):
        facts = [crate["license"], ", ".join(crate["authors"]), crate["repository"]]
        print(f"{crate['name']} {crate['version']}: {'; '.join(filter(None, facts))}")
        for path in licence_files(Path(crate["manifest_path"]).parent):
            text = path.read_text(encoding="utf-8", errors="replace").strip()
            users_of_text.setdefault(text, []).append(crate["name"])
    for text, users in users_of_text.items():
        print(f"\n{'=' * 80}\n{', '.join(users)}\n{'=' * 80}\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1])
