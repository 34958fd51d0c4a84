"""Adds what is new to the records. It takes nothing out of them."""
from surface import COMMANDS_RECORD, INTERFACE_RECORD, command_facts, interface_facts

for record, facts in (INTERFACE_RECORD, interface_facts()), (COMMANDS_RECORD, command_facts()):
    old = record.read_text().splitlines() if record.exists() else []
    lines = dict.fromkeys([*old, *facts])
    record.write_text("".join(f"{line}\n" for line in lines))
    print(f"{record.name}: {len(lines) - len(old)} lines added")
