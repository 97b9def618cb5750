"""Surprise's BaselineOnly or SVD on an exported split: SPLIT bias|mf DIM. Prints JSON."""

import json
import resource
import sys
import time
from pathlib import Path

from surprise import SVD, BaselineOnly, Dataset, Reader, accuracy

folder, model, dim = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
reader = Reader(line_format="user item rating timestamp", sep="\t", rating_scale=(0, 5))
data = Dataset.load_from_folds([(str(folder / "train.tsv"), str(folder / "test.tsv"))], reader)
rows = [data.read_ratings(name) for name in data.folds_files[0]]

began = time.perf_counter()
training, tested = data.construct_trainset(rows[0]), data.construct_testset(rows[1])
prepared = time.perf_counter()
algorithm = BaselineOnly(verbose=False) if model == "bias" else SVD(n_factors=dim, random_state=0)
algorithm.fit(training)
fitted = time.perf_counter()
rmse = accuracy.rmse(algorithm.test(tested), verbose=False)
ended = time.perf_counter()
epochs = 10 if model == "bias" else algorithm.n_epochs
seconds = {"prepare": prepared - began, "epoch": (fitted - prepared) / epochs, "evaluate": ended - fitted, "total": ended - began}
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
print(json.dumps({"bestEpoch": epochs, "seconds": seconds, "peakMiB": peak, "metrics": {"rmse": rmse}}))
