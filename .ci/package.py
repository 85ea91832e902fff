#!/usr/bin/env python3
"""Builds a wheel and an archive of `kata` for this system, with the tools of package-requirements.txt on PATH."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
OLDEST_GLIBC = (2, 17)


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], cwd=PROJECT, check=True)


def output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], cwd=PROJECT, encoding="utf-8")


def build_wheel(target: str, profile: str, folder: Path) -> Path:
    options = []
    if sys.platform == "linux":
        # Zig links against an older glibc than this machine has.
        options = ["--zig", "--compatibility", "manylinux_{}_{}".format(*OLDEST_GLIBC), "--auditwheel", "check"]
    elif sys.platform == "win32":
        # Windows does not come with Visual C++'s runtime.
        os.environ["RUSTFLAGS"] = "-C target-feature=+crt-static"
    run("maturin", "build", "--target", target, "--profile", profile, "--out", folder, *options)
    (wheel,) = folder.glob("*.whl")
    return wheel


def check_glibc(program: Path) -> None:
    """Reads the versions in the file's bytes, and so also those of the shelf's tools, which are a program inside it."""
    versions = re.findall(rb"\0GLIBC_(\d+)\.(\d+)", program.read_bytes())
    newest = max((int(major), int(minor)) for major, minor in versions)
    if newest > OLDEST_GLIBC:
        sys.exit("error: kata needs glibc {}.{}, but must run on {}.{}".format(*newest, *OLDEST_GLIBC))


def write_licences(target: str, folder: Path) -> None:
    """Adds those of the editor, the crates and the standard library, which all ask to go with a binary."""
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target))
    fetched = Path(metadata["target_directory"], target).glob("*/build/kata-cli-*/out/ace-*/LICENSE")
    shutil.copyfile(max(fetched, key=lambda path: path.parent.stat().st_mtime), folder / "LICENSE-ace")

    sysroot = Path(output("rustc", "--print", "sysroot").strip())
    shutil.copyfile(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "LICENSE-rust.html")

    tree = output("cargo", "tree", "--locked", "-p", "kata-cli", "--edges=normal", "--prefix=none", "--target", target)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    with open(folder / "LICENSE-crates", "wb") as notices:
        for crate in metadata["packages"]:
            if crate["source"] is None or (crate["name"], "v" + crate["version"]) not in linked:
                continue
            notices.write("==== {name} {version} ({license}), from {repository}\n\n".format(**crate).encode())
            for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
                if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "COPYRIGHT", "NOTICE")):
                    notices.write(path.read_bytes() + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="release", help="Cargo's profile (default: release)")
    parser.add_argument("--out", type=Path, default=PROJECT / "target/dist", help="the folder (default: target/dist)")
    arguments = parser.parse_args()
    out = arguments.out.resolve()
    target = output("rustc", "--print", "host-tuple").strip()

    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        wheel = build_wheel(target, arguments.profile, work)
        version = wheel.name.split("-")[1]
        # The editor's licence comes with the build, and so too late for maturin.
        run("wheel", "unpack", "--dest", work, wheel)
        unpacked = work / f"kata_judge-{version}"
        (program,) = unpacked.glob("*.data/scripts/*")
        (licences,) = unpacked.glob("*.dist-info/licenses")
        if sys.platform == "linux":
            check_glibc(program)
        write_licences(target, licences)
        out.mkdir(parents=True, exist_ok=True)
        run("wheel", "pack", "--dest-dir", out, unpacked)

        name = f"kata-{version}-{target}"
        shutil.copytree(licences, work / name)
        shutil.copy(program, work / name)
        print(shutil.make_archive(str(out / name), "zip" if sys.platform == "win32" else "gztar", work, name))


if __name__ == "__main__":
    main()
