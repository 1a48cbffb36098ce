"""Sample sheets for the tests of batches."""

import csv
import io

SHOES = [(4, 4, 4, 4, 4 - gone, 4, 4, 4, 4, 16) for gone in range(4)]
BATCH = "batch --max-hands 1"


def sheet(shoes):
    lines = (f"s{at},{','.join(map(str, shoe))}\n" for at, shoe in enumerate(shoes))
    return "id,A,2,3,4,5,6,7,8,9,T\n" + "".join(lines)


def rows(text, separator=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


CLEAN = sheet(SHOES)
