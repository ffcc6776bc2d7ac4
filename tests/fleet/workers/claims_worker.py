"""One member of the claims' fleet test: does what each line of its input says, and answers it.

The arguments are the store's URL and the claims' name.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from flakeline import Claims, FlakelineError, GenerationError


def words(claim):
    """The verdict, and then the fence or the result if there is one."""
    detail = claim.fence if claim.result is None else claim.result.decode()
    return [claim.verdict] if detail is None else [claim.verdict, str(detail)]


class Commands:
    def __init__(self, claims):
        self.claims, self.granted, self.held = claims, None, None

    def run(self, first, last, lease_ms, threads):
        def once(number):
            try:
                claim = self.claims.begin(str(number), "f", lease_ms=int(lease_ms))
                if claim.fence is not None:
                    claim.finish(str(claim.fence))
                return ":".join(words(claim))
            except FlakelineError as error:
                return f"error:{error.code}"

        with ThreadPoolExecutor(int(threads)) as pool:
            return " ".join(pool.map(once, range(int(first), int(last) + 1)))

    def begin(self, key, fingerprint, lease_ms):
        claim = self.claims.begin(key, fingerprint, lease_ms=int(lease_ms))
        if claim.fence is not None:
            self.granted = claim
        return " ".join(words(claim))

    def finish(self, result):
        self.granted.finish(result)
        return "ok"

    def spend(self, token):
        return "true" if self.claims.spend_token(token) else "false"

    def lock(self, name, lease_ms, wait_ms):
        self.held = self.claims.lock(name, lease_ms=int(lease_ms), wait_ms=int(wait_ms))
        return self.held.fence

    def unlock(self):
        self.held.unlock()
        return "ok"


def open_claims(store, name):
    while True:
        try:
            return Claims.open(name, store=store, timeout_ms=1000)
        except GenerationError:
            time.sleep(0.05)


def main():
    with open_claims(*sys.argv[1:]) as claims:
        commands = Commands(claims)
        print("ready", flush=True)
        for line in sys.stdin:
            command, *arguments = line.split()
            try:
                answer = getattr(commands, command)(*arguments)
            except FlakelineError as error:
                answer = f"error {error.code}"
            print(answer, flush=True)


if __name__ == "__main__":
    main()
