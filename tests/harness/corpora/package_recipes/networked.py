"""Programs in C that use the network. Their tests that could reach beyond loopback, or write to a device, are left out.

A name that is looked up counts as reaching out. So does one that a test only might use, where that is hard to tell.
"""

import re
from pathlib import Path
from xml.etree import ElementTree

from package_recipes import reports
from package_recipes.trial import HARDENED, SECONDS_FOR_A_TEST, BuildFailure, Recipe, Tests, Trial

#: The first asks for a host of example.com, and the second writes a certificate to /dev/null.
OPENSSL_LEFT_OUT = ("test_cmp_http", "test_x509")

#: The scripts that name another host, that send mail, or that drive Subversion, CVS, Perforce or a web server.
GIT_LEFT_OUT = """
    t0060 t0110 t0300 t0302 t1300 t4014 t5411 t5505 t5507 t5532 t5548 t5551 t5553 t5601 t5602 t5603 t5700 t5702 t5750
    t5811 t5813 t5815 t7006 t7400 t7416 t9001 t91 t92 t9300 t94 t95 t96 t98 t9901 t9902
""".split()

#: They look up "localhsot" and "999.999.999.999".
REDIS_TESTS_LEFT_OUT = ("exec with read commands and stale replica state change", "CONFIG SET bind address")
#: It writes to /dev/null.
REDIS_UNITS_LEFT_OUT = ("integration/psync2-reg",)

#: The first lines are of the modules that use other hosts or look up names, and the last of those that open a device.
PYTHON_LEFT_OUT = """
    asynchat asyncio asyncore distutils docxmlrpc ensurepip ftplib httplib httpservers imaplib logging
    multiprocessing_fork multiprocessing_forkserver multiprocessing_spawn nntplib poplib pydoc robotparser site smtpd
    smtplib smtpnet socket socketserver ssl support telnetlib timeout urllib urllib2 urllib2_localnet urllib2net
    urllibnet uuid venv wsgiref xmlrpc xmlrpc_net
    curses fileio ioctl ossaudiodev
""".split()

#: It tries to export an object to /dev/null.
POSTGRESQL_TESTS_LEFT_OUT = ("privileges",)
#: The first two connect to servers by name, and the last writes to /dev/null.
POSTGRESQL_EXTENSIONS_LEFT_OUT = ("dblink", "postgres_fdw", "sepgsql")

#: They write to /dev/null.
CURL_LEFT_OUT = (173, 3015)
#: An address in a test or in its program that is not that of the suite's own servers.
CURL_OTHER_HOST = r"""//(?!(?:[^/@\s"]*@)?(?:%HOST6?IP|127\.0\.0\.1|\[::1\]))[^\s/]"""
#: What makes curl, or a test's program, take a host from anywhere but the address.
CURL_OTHER_ROUTE = r"(?i)resolv|dns|doh|interface|ftp-?port|connect.to|alt-?svc|hsts|socks|non-existing|getaddrinfo"


def build_openssl(trial: Trial) -> None:
    options = ["enable-unit-test", "enable-rfc3779", "enable-cms", "enable-ec_nistp_64_gcc_128"]
    trial.step(["./Configure", "shared", *options, "debian-amd64"])
    trial.make("build_sw")


def test_openssl(trial: Trial) -> Tests:
    chosen = " ".join(["alltests", *(f"-{name}" for name in OPENSSL_LEFT_OUT)])
    return reports.prove(trial.output(["make", "test", f"TESTS={chosen}"], HARNESS_JOBS=str(trial.jobs)))


def build_curl(trial: Trial) -> None:
    for patch in ("99_nss", "90_gnutls"):  # Debian applies these only for its builds with other TLS libraries.
        trial.step(["patch", "--reverse", "--strip=1", f"--input=debian/patches/{patch}.patch"])
    trial.step(["autoreconf", "--force", "--install"])
    options = ["--disable-dependency-tracking", "--disable-symbol-hiding", "--disable-static", "--with-openssl"]
    trial.step(["./configure", *options])
    trial.make()
    trial.make(directory="tests")


def curl_test_is_local(case: Path) -> bool:
    """There are too many to list. One stays if its command starts from the suite's servers, and it names no others."""
    text = case.read_text(errors="replace")
    command = "".join(re.findall(r"(?s)<command[^>]*>(.*?)</command>", text))
    proxies = re.findall(r"(?:^|\s)(?:-x|--(?:pre)?proxy(?:1\.0)?)\s+(\S+)", command)
    proxies += re.findall(r"(?im)^(?:http|https|ftp|all)_proxy=(.*)", text)
    for tool in re.findall(r"<tool>\s*(\w+)", text):
        program = case.parents[1] / f"libtest/{tool}.c"
        if not program.exists() or "PROXY" in (source := program.read_text(errors="replace")):
            return False
        text += re.sub(r"(?s)/\*.*?\*/", "", source)
    if re.search(CURL_OTHER_HOST, text) or re.search(CURL_OTHER_ROUTE, text) or re.search(r"(^|\s)-P\b", command):
        return False
    has_bare_host = re.search(r"(^|\s)[\w.-]+\.(com|org|net|se|example|invalid)\b", command)
    return "%HOST" in command and not has_bare_host and all("%HOST" in proxy for proxy in proxies)


def test_curl(trial: Trial) -> Tests:
    trial.require_confinement()
    cases = {int(path.name.removeprefix("test")): path for path in trial.source.glob("tests/data/test[0-9]*")}
    numbers = [str(each) for each in sorted(cases) if each not in CURL_LEFT_OUT and curl_test_is_local(cases[each])]
    printed = trial.output(["perl", "runtests.pl", "-a", "-n", "-am", "!flaky", *numbers], "tests", USER="nobody")
    if "TESTDONE" not in printed:
        raise BuildFailure("runtests.pl stopped early")
    return {name: verdict == "PASS" for verdict, name in re.findall(r"(?m)^(PASS|FAIL): (\d+) ", printed)}


def git_settings(trial: Trial) -> list[str]:
    settings = [f"CC={trial.variables['CC']}", f"CFLAGS=-Wall {trial.with_preprocessor_flags('CFLAGS')}"]
    return [*settings, f"LDFLAGS={trial.variables['LDFLAGS']}", "NO_OPENSSL=1", "USE_LIBPCRE2=1", "NO_TCLTK=1"]


def build_git(trial: Trial) -> None:
    trial.make("all", *git_settings(trial))


def test_git(trial: Trial) -> Tests:
    trial.require_confinement()
    scripts = sorted(path.name for path in trial.source.glob("t/t[0-9]*.sh"))
    chosen = [name for name in scripts if not name.startswith(tuple(GIT_LEFT_OUT))]
    command = ["prove", f"--jobs={trial.jobs}", "--exec=sh", *chosen, "::", "--no-chain-lint"]
    return reports.prove(trial.output(command, "t", GIT_TEST_HTTPD="false", GIT_TEST_GIT_DAEMON="false"))


def build_redis(trial: Trial) -> None:
    trial.make("USE_SYSTEM_JEMALLOC=yes", "USE_JEMALLOC=yes", "USE_SYSTEMD=no", "BUILD_TLS=yes")


def test_redis(trial: Trial) -> Tests:
    command = ["./runtest", "--durable", "--no-latency", "--timeout", str(SECONDS_FOR_A_TEST)]
    command += ["--clients", str(4 * trial.jobs)]  # They mostly wait.
    command += [word for name in REDIS_TESTS_LEFT_OUT for word in ("--skiptest", name)]
    command += [word for name in REDIS_UNITS_LEFT_OUT for word in ("--skipunit", name)]
    printed = trial.output(command, TERM="dumb")
    passed = re.findall(r"(?m)^\[ok\]: (.*?)(?: \(\d+ ms\))?$", printed)
    failed = re.findall(r"(?m)^\[err\]: (.*?)(?: in tests/\S+)?$", printed)
    return reports.gather([*((name, True) for name in passed), *((name, False) for name in failed)])


def build_python(trial: Trial) -> None:
    trial.step(["./configure", "--with-computed-gotos", "--with-system-expat", "--without-ensurepip"])
    trial.make()


def test_python(trial: Trial) -> Tests:
    """Its tests use the network only if that resource is given to them, and we give none."""
    trial.require_confinement()
    (report := trial.source / "tests.xml").unlink(missing_ok=True)
    # A second worker makes up for the tests that only wait.
    options = [f"-j{2 * trial.jobs}", f"--timeout={SECONDS_FOR_A_TEST}", f"--junit-xml={trial.inside(report.name)}"]
    trial.output(["./python", "-m", "test", *options, "--exclude", *(f"test_{name}" for name in PYTHON_LEFT_OUT)])
    cases = ElementTree.parse(report).iter("testcase") if report.exists() else iter(())
    outcomes = ((case.get("name", ""), {child.tag for child in case}) for case in cases)
    return reports.gather((name, not tags & {"failure", "error"}) for name, tags in outcomes if "skipped" not in tags)


def build_postgresql(trial: Trial) -> None:
    trial.step(["./configure", "--with-openssl", "--with-icu", "--with-lz4", "--with-zstd"])
    trial.make("world-bin")


def test_postgresql(trial: Trial) -> Tests:
    """Its servers listen only on sockets in the tree."""
    schedule = re.findall(r"(?m)^test: (.*)", (trial.source / "src/test/regress/parallel_schedule").read_text())
    core = [name for group in schedule for name in group.split() if name not in POSTGRESQL_TESTS_LEFT_OUT]
    commands = {"src/test/regress": ["check-tests", f"TESTS={' '.join(core)}"]}
    extensions = sorted(path.parent.name for path in trial.source.glob("contrib/*/sql"))
    folders = ["src/test/isolation", "src/pl/plpgsql/src"]
    folders += [f"contrib/{name}" for name in extensions if name not in POSTGRESQL_EXTENSIONS_LEFT_OUT]
    tests: Tests = {}
    for folder, words in (commands | dict.fromkeys(folders, ["check"])).items():
        verdicts = re.findall(r"(?m)^(?:test| {4}) (\S+) +\.\.\. (\w+)", trial.output(["make", *words], folder))
        tests |= {f"{folder}/{name}": verdict == "ok" for name, verdict in verdicts}
    return tests


RECIPES = [
    Recipe("redis", "bookworm", build_redis, test_redis, flag_options=HARDENED),
    Recipe("curl", "bookworm", build_curl, test_curl, ["config.log"], flag_options=HARDENED),
    Recipe("postgresql-15", "bookworm", build_postgresql, test_postgresql, ["config.log"]),
    Recipe("openssl", "bookworm", build_openssl, test_openssl, ["include/openssl/configuration.h"], {}, HARDENED),
    Recipe("git", "bookworm", build_git, test_git),
    Recipe("python3.11", "bookworm", build_python, test_python, ["config.log"]),
]
