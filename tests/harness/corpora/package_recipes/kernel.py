"""Linux in its default configuration, booted under QEMU with a first program from the same compiler."""

import re

from common.recipes import PROGRAMS
from package_recipes.trial import Recipe, Tests, Trial

MACHINE = "qemu-system-x86_64 -nodefaults -nic none -display none -no-reboot -m 512 -smp 2".split()
#: A busy host makes the emulated timer seem broken.
KERNEL_OPTIONS = "console=ttyS0 panic=-1 no_timer_check"
INITRAMFS = "dir /dev 755 0 0\nnod /dev/console 600 0 0 c 5 1\nfile /init first-program 755 0 0\n"


def build(trial: Trial) -> None:
    """The kernel chooses its own flags."""
    compilers = [f"CC={trial.variables['CC']}", f"HOSTCC={trial.variables['CC']}"]
    unset = {"CFLAGS": "", "CPPFLAGS": "", "LDFLAGS": ""}
    trial.make(*compilers, "x86_64_defconfig", directory=".", **unset)
    trial.make(*compilers, directory=".", **unset)


def test(trial: Trial) -> Tests:
    trial.copy_in(PROGRAMS / "linux_init.c", "linux_init.c")
    trial.step([*trial.compiler.cc, "-O2", "-static", "-pthread", "linux_init.c", "-o", "first-program"])
    (trial.source / "initramfs.txt").write_text(INITRAMFS)
    trial.step(["sh", "-c", "usr/gen_init_cpio initramfs.txt >initramfs.cpio"])
    (console := trial.source / "console.txt").unlink(missing_ok=True)
    boot = ["-kernel", "arch/x86/boot/bzImage", "-initrd", "initramfs.cpio", "-append", KERNEL_OPTIONS]
    has_ended = trial.passes([*MACHINE, *boot, "-serial", f"file:{console.name}"])
    printed = trial.output(["cat", console.name])
    verdicts = re.findall(r"(init: \w+) (passed|failed)", printed)
    tests = {name: verdict == "passed" for name, verdict in verdicts}
    if not tests:
        return {"boots": False}
    return tests | {
        "powers off": has_ended and "reboot: Power down" in printed,
        "no warning": not re.search(r"WARNING: |BUG: |Oops|Kernel panic|Call Trace:", printed),
    }


RECIPES = [Recipe("linux", "bookworm", build, test, [".config"])]
