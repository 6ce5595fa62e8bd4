"""The comparison must see every kind of loss, or the suite that uses it proves nothing."""

import unittest

from compare import differences, parse


def found(old, new, unordered=()):
    return list(differences(parse(old.encode()), parse(new.encode()), frozenset(unordered)))


class Compare(unittest.TestCase):
    def test_losses_are_found(self):
        for old, new in [
            ("<a x='1'/>", "<a/>"),
            ("<a/>", "<a x='1'/>"),
            ("<a><b/><c/></a>", "<a><c/><b/></a>"),
            ("<a><b/></a>", "<a/>"),
            ("<a>1.10</a>", "<a>1.11</a>"),
            ("<a>x <b/> y</a>", "<a>x<b/>y</a>"),
            ("<a xmlns='urn:x'/>", "<a xmlns='urn:y'/>"),
            ("<a xmlns:p='urn:x'>p:n</a>", "<a>p:n</a>"),
            ("<a>12:00:00Z</a>", "<a>12:00:00</a>"),
        ]:
            self.assertTrue(found(old, new), old)

    def test_other_spellings_are_not(self):
        for old, new in [
            ("<a> +01.50 </a>", "<a>1.50</a>"),
            ("<a x='1'> <b/> </a>", "<a x='true'><b/></a>"),
            ("<a xmlns:p='urn:x'>p:n</a>", "<a xmlns:q='urn:x'>q:n</a>"),
            ("<a>12:00:00.50+00:00</a>", "<a>12:00:00.5Z</a>"),
        ]:
            self.assertEqual(found(old, new), [])
        self.assertEqual(found("<a><b/><c/></a>", "<a><c/><b/></a>", "bc"), [])
