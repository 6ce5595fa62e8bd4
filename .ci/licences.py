#!/usr/bin/env python3
"""Fails unless every dependency may be used under permissive licences alone."""

import json
import re
import subprocess
import sys

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_permissive(expression: str) -> bool:
    """Takes an SPDX expression, such as `(MIT OR Apache-2.0) AND Unicode-3.0`."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_permissive(inner[1]) else "other")
    # An exception after WITH only grants more.
    return any(
        all(part.split(" WITH ")[0].strip() in PERMISSIVE for part in choice.split(" AND "))
        for choice in re.split(" OR |/", expression)
    )


def main() -> int:
    command = ["cargo", "metadata", "--locked", "--all-features", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command))["packages"]
    refused = [each for each in packages if not is_permissive(each["license"] or "none")]
    for package in refused:
        print(f"error: {package['name']} has the licence {package['license']}", file=sys.stderr)
    print(f"{len(packages) - len(refused)} of {len(packages)} crates have a permissive licence")
    return bool(refused)


if __name__ == "__main__":
    sys.exit(main())
