"""scikit-learn's LDA on the documents that Kith fitted: FILE. Prints JSON."""

import json
import sys
import time

import numpy as np
import scipy.sparse as sp
from scipy.special import psi
from sklearn.decomposition import LatentDirichletAllocation

fitted = json.load(open(sys.argv[1]))
counts = sp.csr_matrix((np.ones(len(fitted["columns"])), fitted["columns"], fitted["offsets"]))[:, fitted["vocabulary"]]
counts = counts[counts.getnnz(1) > 0]
theirs = np.reshape(fitted["lambda"], (counts.shape[1], -1)).T


def fit(iterations, jobs):
    began = time.perf_counter()
    model = LatentDirichletAllocation(len(theirs), max_iter=iterations, max_doc_update_iter=20, n_jobs=jobs, random_state=0)
    return model.fit(counts), time.perf_counter() - began


# Both are judged by scikit-learn's own bound. It then gets the fewest iterations that come within 1% of Kith's, up to 24.
judge, _ = fit(1, 1)
judge.components_, judge.exp_dirichlet_component_ = theirs, np.exp(psi(theirs) - psi(theirs.sum(1, keepdims=True)))
target = judge.perplexity(counts)
for iterations in (2, 4, 6, 8, 12, 16, 24):
    model, seconds = fit(iterations, 2)
    if model.bound_ <= 1.01 * target:
        break
seconds = min(seconds, fit(iterations, 1)[1])
print(json.dumps({"target": target, "perplexity": model.bound_, "iterations": iterations, "seconds": seconds}))
