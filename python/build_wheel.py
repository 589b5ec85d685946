"""Adds the compiled module, the command, the C library and the headers to the wheel.

Cargo builds them, unless `SYMRA_BUILT` names a folder in which it has done so already.
"""

import json
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PLACES = {"libsymra_py.so": "_symra.abi3.so", "symra": "bin/symra", "libsymra.so": "lib/libsymra.so"}
OLDEST_GLIBC = 28


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise SystemExit("symra has no editable installation: leave out -e")
        built = Path(os.environ.get("SYMRA_BUILT") or self.build())
        files = {str(built / name): f"symra/{place}" for name, place in PLACES.items()}
        # They link to nothing but glibc and libgcc_s, so the newest version that they name is what they need.
        needs = [int(minor) for file in files for minor in re.findall(rb"\0GLIBC_2\.(\d+)", Path(file).read_bytes())]
        build_data["tag"] = f"cp310-abi3-manylinux_2_{max(OLDEST_GLIBC, *needs)}_{platform.machine()}"
        build_data["pure_python"] = False
        build_data["force_include"].update(files, include="symra/include")

    def build(self) -> Path:
        if not shutil.which("cargo"):
            raise SystemExit("building symra needs Rust 1.89 or later, and cargo is not on the PATH")
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=self.root, check=True)
        about = subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version=1"], cwd=self.root)
        return Path(json.loads(about)["target_directory"], "release")
