"""The layer check finds circles however their paths are written."""

import tempfile
import unittest
from pathlib import Path

from layers import Crate, circles


def circles_in(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(text)
        return circles(Crate(Path(folder)).graph())


class Layers(unittest.TestCase):
    def test_finds_a_circle_below_the_top_and_through_a_re_export(self):
        files = {
            "lib.rs": "pub use a::{x::{self, X as Renamed}};",
            "a/mod.rs": "",
            "a/x.rs": "fn f() { super::y::g() }",
            "a/y.rs": "use crate::{Other, Renamed};",
        }
        self.assertEqual(circles_in(files), [(("a", "x"), ("a", "y"))])

    def test_parts_comments_and_tests_make_no_circle(self):
        files = {
            "a/mod.rs": "use x::X;",
            "a/x.rs": "use super::A;\nuse crate::b::B;",
            "b.rs": "// crate::a::A\n#[cfg(test)]\nmod tests {\nuse crate::a::A; }",
        }
        self.assertEqual(circles_in(files), [])
