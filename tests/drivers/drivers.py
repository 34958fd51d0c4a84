"""Runs lofx-probe on a real driver with no hardware, and reads what the driver made of it."""
import functools
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
PROBE = HERE.parents[1] / "build/bin/lofx-probe"
SCREEN_PIXELS = 1280 * 720
PATIENCE = 600  # seconds; a shim that lacks an answer can leave its driver waiting

Case = dict[str, Any]  # see probe.c


class Driver(NamedTuple):
    name: str
    renderer: str  # how GL_RENDERER begins
    shim: str
    environment: dict[str, str]
    built: bool = True  # otherwise Debian's own
    counts_jobs: bool = False
    stages: tuple[str, ...] = ("vertex", "fragment")  # those that the GPU runs
    words_an_instruction: int = 1


DRIVERS = {driver.name: driver for driver in (
    Driver("vc4", "VC4 V3D 2.1", "vc4", {"VC4_DEBUG": "shaderdb"}, counts_jobs=True),
    Driver("lima", "Mali400", "lima", {}, counts_jobs=True),
    Driver("v3d", "V3D 4.2", "v3d", {}),
    Driver("panfrost", "Mali-G31", "panfrost", {"PAN_GPU_ID": "7093"}),
    Driver("i915", "i915", "intel", {"INTEL_STUB_GPU_PLATFORM": "lpt"}, built=False,
           stages=("fragment",), words_an_instruction=3),
    Driver("r300", "ATI RV350", "radeon", {"RADEON_GPU_ID": "RV350"}, built=False),
)}

# Such as "FS shader: 23 inst". Panfrost splits a vertex shader in two. The cut-down copy that vc4
# and v3d make for binning has other names.
STATISTICS = re.compile(r"(?:MESA_SHADER_)?(FS|FRAGMENT|VS|VERTEX|POSITION|VARYING) shader: (\d+) inst")

# The shim's answer when v3d asks about features that it can do without.
HARMLESS = "Unknown DRM_IOCTL_V3D_GET_PARAM"


class Figure(NamedTuple):
    """Something counted: the instructions in a program's stage, or a case's jobs or reloads."""
    kind: str  # vertex, fragment, jobs or reloads
    subject: str
    way: str  # the profile and the path
    driver: str


@dataclass
class Findings:
    """The most of each figure, and all that went wrong."""
    figures: dict[Figure, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    screens: dict[tuple[str, str], float] = field(default_factory=dict)  # a chain's, by case and way

    def note(self, figure: Figure, count: int) -> None:
        self.figures[figure] = max(count, self.figures.get(figure, 0))


class Reader:
    """Takes the probe's events in order. Each kind has a method of its name."""

    def __init__(self, driver: Driver, way: str) -> None:
        self.driver, self.way = driver, way
        self.found = Findings()
        self.case_name = "starting"
        self.programs: dict[int, dict[str, str]] = {}
        # By stage and source, because a driver may compile once what two programs share.
        self.instructions: dict[tuple[str, str], dict[str, int]] = {}
        self.jobs = self.reloads = 0

    def read(self, line: str) -> None:
        if line.startswith('{"event"'):
            event = json.loads(line)
            getattr(self, event.pop("event"))(**event)
        elif line.strip() and not line.startswith(HARMLESS):
            self.fault(line.strip())

    def fault(self, text: str) -> None:
        fault = f"{self.driver.name}, {self.way}, {self.case_name}: {text}"
        if fault not in self.found.faults:
            self.found.faults.append(fault)

    def note(self, kind: str, subject: str, count: int) -> None:
        self.found.note(Figure(kind, subject, self.way, self.driver.name), count)

    def renderer(self, name: str) -> None:
        if not name.startswith(self.driver.renderer):
            self.fault(f'the renderer is "{name}", and should be "{self.driver.renderer}"')

    def case(self, name: str) -> None:
        self.case_name = name

    def link(self, program: int, **name_and_sources: str) -> None:
        self.programs[program] = name_and_sources

    def message(self, program: int, error: bool, text: str) -> None:
        statistics = STATISTICS.match(text)
        if error:
            self.fault(text)
        elif statistics and program in self.programs:
            part, words = statistics.groups()
            stage = "fragment" if part.startswith("F") else "vertex"
            parts = self.instructions.setdefault((stage, self.programs[program][stage]), {})
            parts[part] = max(int(words) // self.driver.words_an_instruction, parts.get(part, 0))

    def draw(self, program: int) -> None:
        """A shader that is too long may still link. Its draws are then skipped, with no error."""
        linked = self.programs.get(program)
        if not linked:
            return  # fixed function
        for stage in self.driver.stages:
            parts = self.instructions.get((stage, linked[stage]))
            if parts:
                self.note(stage, linked["name"], sum(parts.values()))
            else:
                self.fault(f'a draw is skipped: the {stage} shader of "{linked["name"]}" was not compiled')

    def chain(self, screens: float) -> None:
        self.found.screens[self.case_name, self.way] = screens

    def job(self, pixels: int, reloads: bool) -> None:
        self.jobs += 1
        self.reloads += reloads and pixels > SCREEN_PIXELS // 2

    def frame(self, counted: bool) -> None:
        if counted and self.driver.counts_jobs:
            if self.jobs == 0:
                self.fault("a frame submitted no job")
            self.note("jobs", self.case_name, self.jobs)
            self.note("reloads", self.case_name, self.reloads)
        self.jobs = self.reloads = 0


@functools.cache
def mesa() -> Path:
    return Path(subprocess.check_output([HERE / "build-mesa"], text=True).strip())


def environment(driver: Driver) -> dict[str, str]:
    """Nothing of the caller's goes in, because many variables steer Mesa."""
    return {
        "LD_PRELOAD": f"{PROBE.parent}/liblofx-kernel.so:{mesa()}/lib{driver.shim}_noop_drm_shim.so",
        "MESA_LOADER_DRIVER_OVERRIDE": driver.name,
        "MESA_SHADER_CACHE_DISABLE": "true",
        **({"LIBGL_DRIVERS_PATH": str(mesa())} if driver.built else {}),
        **driver.environment,
    }


def catalogue() -> list[str]:
    return subprocess.check_output([PROBE], text=True).split()


def run(driver: Driver, way: str, cases: list[Case]) -> Findings:
    """`way` is a profile and a path, such as "gles2 shader"."""
    probe = subprocess.run([str(PROBE), *way.split()], input=json.dumps(cases), env=environment(driver),
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                           timeout=PATIENCE)
    reader = Reader(driver, way)
    for line in probe.stdout.splitlines():
        reader.read(line)
    if probe.returncode:
        reader.fault(f"the probe ended with status {probe.returncode}")
    return reader.found
