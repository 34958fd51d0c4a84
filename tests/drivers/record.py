"""The recorded figures: record.csv, and the tables that docs/platforms.md takes from it."""
import csv
import re

from drivers import DRIVERS, HERE, Figure

RECORD = HERE / "record.csv"
MANUAL = HERE.parents[1] / "docs/platforms.md"

Figures = dict[Figure, int]


def read() -> Figures:
    with RECORD.open(newline="") as file:
        return {Figure(row["kind"], row["subject"], row["way"], driver): int(row[driver])
                for row in csv.DictReader(file) for driver in DRIVERS if row[driver]}


def compare(recorded: Figures, measured: Figures) -> tuple[list[str], list[str]]:
    """Gives the faults, and the changes that are welcome. A new figure is a fault until it is
    recorded, or a change of name would hide a rise."""
    faults, welcome = [], []
    for figure in sorted(recorded | measured):
        was, now = recorded.get(figure), measured.get(figure)
        what = figure.kind if figure.kind in ("jobs", "reloads") else f"{figure.kind} instructions"
        where = f"{figure.driver}, {figure.way}, {figure.subject}"
        if now is None:
            welcome.append(f"{where}: {what} are no longer counted")
        elif was is None:
            faults.append(f"{where}: {now} {what} are not in the record")
        elif now > was:
            faults.append(f"{where}: {what} rose from {was} to {now}")
        elif now < was:
            welcome.append(f"{where}: {what} fell from {was} to {now}")
    return faults, welcome


def instruction_rows(figures: Figures) -> list[list[str]]:
    def cell(program: str, driver: str) -> str:
        return " / ".join(str(figures.get(Figure(stage, program, "gles2 shader", driver), "-"))
                          for stage in ("fragment", "vertex"))

    programs = sorted({figure.subject for figure in figures
                       if figure.kind == "fragment" and figure.way == "gles2 shader"})
    return [["fragment / vertex instructions", *DRIVERS],
            *([f"`{program}`", *(cell(program, driver) for driver in DRIVERS)] for program in programs)]


def job_rows(figures: Figures) -> list[list[str]]:
    columns = {f"{driver}{suffix}": (way, driver) for driver in ("vc4", "lima")
               for suffix, way in (("", "gles2 shader"), (" as `gles1`", "gles1 fallback"))}
    rows = [[case, *(" / ".join(str(figures[Figure(kind, case, *column)]) for kind in ("jobs", "reloads"))
                     for column in columns.values())]
            for case in sorted({figure.subject for figure in figures if figure.kind == "jobs"})]
    least = ["1 / 0"] * len(columns)
    return [["jobs / reloads in a frame", *columns], *(row for row in rows if row[1:] != least),
            ["every other", *least]]


def replace_table(page: str, rows: list[list[str]]) -> str:
    """The table is known by its first cell."""
    table = "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
    page, found = re.subn(rf"^\| {re.escape(rows[0][0])} \|.*\n(\|.*\n)*", lambda _: table, page, flags=re.M)
    if found != 1:
        raise ValueError(f'{MANUAL} needs one table of "{rows[0][0]}"')
    return page


def manual_with(figures: Figures) -> str:
    return replace_table(replace_table(MANUAL.read_text(), instruction_rows(figures)), job_rows(figures))


def write(figures: Figures) -> None:
    MANUAL.write_text(manual_with(figures))
    with RECORD.open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["kind", "subject", "way", *DRIVERS])
        for kind, subject, way in sorted({figure[:3] for figure in figures}):
            rows.writerow([kind, subject, way,
                           *(figures.get(Figure(kind, subject, way, driver)) for driver in DRIVERS)])
