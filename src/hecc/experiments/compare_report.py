"""The table of the fastest strategy for each genus and size."""

from hecc._tables import Table
from hecc.timing.results import Measurement, Results, ratio_of, time_of


def strategy_name(m: Measurement) -> str:
    method = f"w={m['window']}" if m["method"] == "wnaf" and m["window"] else m["method"]
    return f"{m['coordinates']}, {method}, {m['reduction']}"


def best_table(results: Results) -> Table:
    table = Table(
        f"Scalar multiplication on {results.name}",
        [
            "bits",
            "genus",
            "p bits",
            "time (us)",
            "Q1",
            "Q3",
            "HEC/EC",
            "ratio Q1",
            "ratio Q3",
            "strategy",
        ],
        note="Medians, with the quartiles Q1 and Q3. Random dense curves over random primes; "
        f"precomputation included; back end {results.machine.get('backend')}.",
    )
    for m in sorted(results.select("best"), key=lambda m: (m["bits"], m["genus"])):
        elliptic = results.find("best", bits=m["bits"], genus=1)
        ratio = ratio_of(m, elliptic) if elliptic and m is not elliptic else [None] * 3
        microseconds = [ns / 1000 for ns in time_of(m)]
        table.rows.append(
            [m["bits"], m["genus"], m["field_bits"], *microseconds, *ratio, strategy_name(m)]
        )
    return table
