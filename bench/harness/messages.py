"""Small messages in a warm process, against libxml2 with its schema loaded."""

from collections.abc import Iterator

from . import inputs, programs
from .measure import Command, one_core, progress
from .report import Table, at_least
from .setup import Setup

# Each one's workload and file, below corpus/.
MESSAGES = {
    "SAML request": ("saml", "saml-2.0/valid/authn_request.xml"),
    "SAML response": ("saml", "saml-2.0/valid/pretty_signed_message_response.xml"),
    "camt.053": ("camt", "iso20022-camt053/valid/camt053.v2.minimal.xml"),
    "UBL, trivial": ("ubl", "ubl-2.1-invoice/valid/UBL-Invoice-2.1-Example-Trivial.xml"),
    "UBL, example": ("ubl", "ubl-2.1-invoice/valid/UBL-Invoice-2.1-Example.xml"),
}


def microseconds(commands: list[Command], rounds: int) -> dict[str, float]:
    """The least of each figure that the programs print, each after its name."""
    least: dict[str, float] = {}
    for command in commands * rounds:
        for name, figure in map(str.split, command.output().splitlines()):
            least[name] = min(float(figure), least.get(name, float("inf")))
    return least


def messages(setup: Setup) -> Iterator[Table]:
    times = ["first", "validate", "read", "write", "libxml2"]
    goals = [("validate", "libxml2", 3), ("read", "libxml2", 2.5), ("write", "read", 1)]
    ratios = [f"{ours} / {other} (≥ {goal})" for ours, other, goal in goals]
    table = Table("Small messages: µs, and times as fast", ["Message", "Bytes", *times, *ratios])
    libxml2 = programs.native_peer(setup, "libxml2", "libxml-2.0")
    names = {name for name, _ in MESSAGES.values()}
    typed = {name: programs.crate_for(setup, "typed", name).build() for name in names}
    for label, (name, file) in MESSAGES.items():
        progress(f"racing on {label}")
        message = setup.data_file(f"corpus/{file}")
        commands = [
            Command([*one_core(), typed[name], name, "message", message]),
            Command([*one_core(), libxml2, inputs.schema(setup, name), message]),
        ]
        spent = microseconds(commands, setup.rounds)
        table.add(
            label,
            f"{message.stat().st_size:,}",
            *(f"{spent[what]:.1f}" for what in times),
            *(at_least(spent[other] / spent[ours], goal) for ours, other, goal in goals),
        )
    yield table
