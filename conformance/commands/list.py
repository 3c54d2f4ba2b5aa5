"""`hurray-conformance list`: one line for each vector, rule or contested point."""

from argparse import Namespace
from collections import Counter

from conformance._generated.rules import RULES
from conformance.runner.reports.text import one_line, table
from conformance.suite import FILTERS, load_vectors, manifest, select


def main(options: Namespace) -> int:
    vectors = select(load_vectors(options.vectors), **{name: getattr(options, name) for name in FILTERS})
    counts = Counter(topic for vector in vectors for topic in (vector.rule, vector.point))
    if options.what == "rules":
        rows = [[rule.id, rule.level, str(counts[rule.id]), rule.doc] for rule in RULES.values() if counts[rule.id]]
    elif options.what == "points":
        rows = [[name, str(counts[name]), point["doc"]] for name, point in manifest()["points"].items() if counts[name]]
    else:
        rows = [[one_line(vector.id), vector.level, one_line(vector.doc)] for vector in vectors]
    print("\n".join(table(rows, indent="")))
    return 0
