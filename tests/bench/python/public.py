"""Public IDs against sqids, with its default alphabet and blocklist, on the same IDs."""

import random

from flakeline import PublicIds
from race import race
from sqids import Sqids


def main():
    rng = random.Random(6)
    ids = [rng.randrange(2**60, 2**61) for _ in range(100)]
    ours, sqids = PublicIds("ord", keys=["k" * 32]), Sqids()
    texts, theirs = [ours.encode(id) for id in ids], [sqids.encode([id]) for id in ids]
    assert [ours.decode(text) for text in texts] == [sqids.decode(t)[0] for t in theirs] == ids
    names = {"ours": ours, "sqids": sqids, "ids": ids, "texts": texts, "theirs": theirs}
    encodes = {
        "flakeline": "for x in ids: ours.encode(x)",
        "sqids": "for x in ids: sqids.encode([x])",
    }
    decodes = {
        "flakeline": "for x in texts: ours.decode(x)",
        "sqids": "for x in theirs: sqids.decode(x)",
    }
    race("encode a public ID", encodes, names, calls=1, items=len(ids))
    race("decode a public ID", decodes, names, calls=1, items=len(ids))


if __name__ == "__main__":
    main()
