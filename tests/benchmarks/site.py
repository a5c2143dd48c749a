"""Time the site's build apart from verification, for the library or for a larger copy of it.

python -m tests.benchmarks.site --entries 200
"""

import argparse
import pickle
import time
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from theorems import library
from theorems.api.verification import Plan, verify_all
from theorems.checking.steps import Settings
from theorems.checking.workers import Workers
from theorems.site.articles import verified


def verifications(cache):
    if cache and cache.exists():
        return pickle.loads(cache.read_bytes())
    start = time.perf_counter()
    with Workers(2) as workers:
        runs = list(verify_all(library.entries(), Plan(Settings(explain=True)), workers))
    print(f"verification, with explanations: {time.perf_counter() - start:.0f} s")
    if cache:
        cache.write_bytes(pickle.dumps(runs))
    return runs


def copies(articles):
    """The library, then copies whose pages and drawings are all made again."""
    from theorems.site.figures import registered

    yield from articles
    for copy in count(2):
        for article in articles:
            id = f"{article.id}-{copy}"
            registered()[id] = registered().get(article.id, [])
            links = {name: f"{target}-{copy}" for name, target in article.links.items()}
            chapter = article.chapter + "-again" * (copy % 2)
            yield replace(article, id=id, links=links, chapter=chapter)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=len(library.entries()))
    parser.add_argument("--cache", type=Path, help="a file that keeps the verification")
    options = parser.parse_args()
    runs = verifications(options.cache)
    start, cpu = time.perf_counter(), time.process_time()
    from theorems.site.building import write_site

    articles = [verified(library.get(run.id), run) for run in runs]
    articles = list(islice(copies(articles), options.entries))
    with TemporaryDirectory() as out:
        warnings = write_site(articles, Path(out), "Benchmark", Settings())
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
        size = sum(path.stat().st_size for path in Path(out).rglob("*") if path.is_file())
    print(
        f"{len(articles)} entries: {seconds:.0f} s ({cpu:.0f} s of processor time),"
        f" {size / 1e6:.1f} MB, {len(warnings)} warnings"
    )


if __name__ == "__main__":
    main()
