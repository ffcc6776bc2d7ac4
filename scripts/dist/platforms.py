"""The seven targets, and how each ecosystem spells them."""

from typing import Literal, NamedTuple

System = Literal["glibc", "musl", "macos", "windows"]

OLDEST_GLIBC = (2, 17)
OLDEST_MACOS = "11.0"


class Platform(NamedTuple):
    arch: Literal["x86_64", "aarch64"]
    system: System

    def by_system(self, *, glibc: str, musl: str = "", macos: str, windows: str) -> str:
        names = {"glibc": glibc, "musl": musl or glibc, "macos": macos, "windows": windows}
        return names[self.system]

    def by_arch(self, x86_64: str, aarch64: str) -> str:
        return x86_64 if self.arch == "x86_64" else aarch64

    @property
    def triple(self) -> str:
        return f"{self.arch}-" + self.by_system(
            glibc="unknown-linux-gnu",
            musl="unknown-linux-musl",
            macos="apple-darwin",
            windows="pc-windows-gnu",
        )

    @property
    def go_os(self) -> str:
        return self.by_system(glibc="linux", macos="darwin", windows="windows")

    @property
    def go_arch(self) -> str:
        return self.by_arch("amd64", "arm64")

    @property
    def node_os(self) -> str:
        return self.by_system(glibc="linux", macos="darwin", windows="win32")

    @property
    def node_cpu(self) -> str:
        return self.by_arch("x64", "arm64")

    @property
    def node(self) -> str:
        return f"{self.node_os}-{self.node_cpu}{'-musl' if self.system == 'musl' else ''}"

    @property
    def jna(self) -> str:
        return f"{self.node_os}-{self.by_arch('x86-64', 'aarch64')}"

    def wheel(self, glibc: tuple[int, int]) -> str:
        return self.by_system(
            glibc=f"manylinux_{glibc[0]}_{glibc[1]}_{self.arch}",
            musl=f"musllinux_1_2_{self.arch}",
            macos=f"macosx_{OLDEST_MACOS.replace('.', '_')}_{self.by_arch('x86_64', 'arm64')}",
            windows="win_amd64",
        )

    @property
    def command(self) -> str:
        return "flakeline.exe" if self.system == "windows" else "flakeline"

    def library(self, name: str) -> str:
        """The file name of a shared library."""
        return self.by_system(
            glibc=f"lib{name}.so", macos=f"lib{name}.dylib", windows=f"{name}.dll"
        )


LINUX = Platform("x86_64", "glibc")
PLATFORMS = (
    LINUX,
    Platform("aarch64", "glibc"),
    Platform("x86_64", "musl"),
    Platform("aarch64", "musl"),
    Platform("x86_64", "macos"),
    Platform("aarch64", "macos"),
    Platform("x86_64", "windows"),
)
BY_TRIPLE = {platform.triple: platform for platform in PLATFORMS}
